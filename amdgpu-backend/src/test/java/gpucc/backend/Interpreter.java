package gpucc.backend;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Dpp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs one thread of a random program on the IR's constant folder. Pointers are 64-bit integers.
 */
final class Interpreter {
  private static final long OBJECT_SPACING = 1 << 20;

  private final Map<Long, Byte> memory = new HashMap<>();
  private final List<Global> globals;
  private long nextObject = 1L << 50;
  private int thread;

  Interpreter(List<Global> globals) {
    this.globals = globals;
  }

  void write(long address, byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) memory.put(address + i, bytes[i]);
  }

  byte[] read(long address, int count) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) bytes[i] = memory.getOrDefault(address + i, (byte) 0);
    return bytes;
  }

  void run(Function kernel, int threadId, long... arguments) {
    thread = threadId;
    List<Constant> values = new ArrayList<>();
    for (long argument : arguments) values.add(Constant.i64(argument));
    call(kernel, values);
  }

  private Constant call(Function function, List<Constant> arguments) {
    Constant[] values = new Constant[function.valueCount()];
    for (int i = 0; i < arguments.size(); i++) values[i] = arguments.get(i);
    for (Block block = function.entry(); ; ) {
      for (Instruction it : block) {
        if (!it.is(Op.PHI) && !it.op().isTerminator()) values[it.id()] = execute(it, values);
      }
      Instruction end = block.terminator();
      if (end.is(Op.RET)) {
        return end.operandCount() == 0 ? Constant.i32(0) : get(end.operand(0), values);
      }
      Block next = end.successor(end.is(Op.CONDBR) && get(end.operand(0), values).isZero() ? 1 : 0);
      List<Constant> incoming = new ArrayList<>();
      for (Instruction phi : next.phis()) incoming.add(get(phi.incomingValue(block), values));
      for (Instruction phi : next.phis()) values[phi.id()] = incoming.removeFirst();
      block = next;
    }
  }

  private Constant get(Value value, Constant[] values) {
    if (value instanceof Global global) {
      return Constant.i64((globals.indexOf(global) + 1) * OBJECT_SPACING);
    }
    return value instanceof Local local ? values[local.id()] : (Constant) value;
  }

  private static long bits(Constant value) {
    return value instanceof Constant.Fp number ? number.bits() : ((Constant.Int) value).value();
  }

  private Constant execute(Instruction it, Constant[] values) {
    Constant[] operands = new Constant[it.operandCount()];
    for (int i = 0; i < operands.length; i++) operands[i] = get(it.operand(i), values);
    if (it.is(Intrinsic.AMDGCN_WORKITEM_ID_X)) return Constant.i32(thread);
    if (it.is(Op.BITCAST) && it.type().bits() == 128) {
      // A wide argument is only ever taken apart again.
      return operands[0] instanceof Constant.WideInt wide ? limbs(wide, it.type()) : operands[0];
    }
    if (it.is(Intrinsic.AMDGCN_UPDATE_DPP)) {
      // Programs shift only the thread's id, and discard the lanes that get nothing.
      return Constant.i32(thread - ((int) it.constantOperand(2) - Dpp.ROW_SHR));
    }
    return switch (it.op()) {
      case ALLOCA -> Constant.i64(nextObject += OBJECT_SPACING);
      case PTRADD -> Constant.i64(bits(operands[0]) + bits(operands[1]));
      case ADDRSPACECAST -> operands[0];
      case SELECT -> operands[operands[0].isZero() ? 2 : 1];
      case UITOFP -> Constant.fp(it.type(), (double) ((Constant.Int) operands[0]).unsigned());
      case LOAD -> load(it.type(), bits(operands[0]));
      case STORE -> store(bits(operands[0]), operands[1]);
      case CALL -> {
        Function callee =
            (Function)
                globals.get((int) (bits(operands[operands.length - 1]) / OBJECT_SPACING) - 1);
        yield call(callee, List.of(operands).subList(0, it.argumentCount()));
      }
      default ->
          (Constant)
              Objects.requireNonNull(
                  Folder.fold(it.op(), it.type(), 0, it.detail(), operands), it::toString);
    };
  }

  private static Constant limbs(Constant.WideInt wide, Type vector) {
    long high = wide.unsigned().shiftRight(64).longValue();
    return Constant.aggregate(
        vector, List.of(Constant.i64(wide.unsigned().longValue()), Constant.i64(high)));
  }

  private Constant load(Type type, long address) {
    if (type.isVector()) {
      List<Constant> lanes = new ArrayList<>();
      for (int i = 0; i < type.memberCount(); i++) {
        lanes.add(load(type.scalar(), address + type.memberOffset(i)));
      }
      return Constant.aggregate(type, lanes);
    }
    long bits = 0;
    byte[] bytes = read(address, (int) type.storeSize());
    for (int i = 0; i < bytes.length; i++) bits |= (bytes[i] & 0xffL) << (8 * i);
    return Constant.of(type, bits);
  }

  private Constant store(long address, Constant value) {
    Type type = value.type();
    for (int i = 0; i < type.memberCount(); i++) {
      store(address + type.memberOffset(i), value.member(i));
    }
    for (int i = 0; i < type.storeSize() && !type.isVector(); i++) {
      memory.put(address + i, (byte) (bits(value) >>> (8 * i)));
    }
    return value;
  }
}
