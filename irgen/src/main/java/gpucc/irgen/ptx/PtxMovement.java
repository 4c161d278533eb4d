package gpucc.irgen.ptx;

import static gpucc.ir.Type.I64;

import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Moves, loads, stores, atomics, fences and conversions of addresses. */
final class PtxMovement extends PtxTranslator {
  private static final PtxType U64 = new PtxType(I64, false);

  PtxMovement(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the instruction is of another family. */
  boolean translate() {
    switch (instruction.name) {
      case "mov" -> result(source(1));
      case "ld", "ldu" -> access(true);
      case "st" -> access(false);
      case "atom" -> result(atomic(1));
      case "red" -> atomic(0);
      case "cvta" -> convertAddress();
      case "isspacep" -> result(isInSpace());
      case "membar", "fence" -> {
        if (instruction.take("relaxed")) throw instruction.unsupported();
        builder.fence(ordering(Ordering.SEQ_CST), scope());
      }
      case "prefetch", "prefetchu" -> instruction.takeAny("global", "local", "L1", "L2");
      case "cp" -> copy();
      default -> {
        return false;
      }
    }
    return true;
  }

  private Type space() {
    return switch (instruction.takeAny("global", "const", "shared", "shared::cta", "local")) {
      case "global", "const" -> Type.GLOBAL_PTR;
      case "shared", "shared::cta" -> Type.LOCAL_PTR;
      case "local" -> Type.PRIVATE_PTR;
      default -> Type.PTR;
    };
  }

  private Value address(int index, Type pointer) {
    String operand = instruction.operand(index);
    if (!operand.startsWith("[") || !operand.endsWith("]")) {
      throw new AssemblyException("'" + instruction.mnemonic + "' needs an address in brackets");
    }
    String inside = operand.substring(1, operand.length() - 1).strip();
    int sign = inside.indexOf('+') >= 0 ? inside.indexOf('+') : inside.indexOf('-');
    Value base =
        pointer(machine.read(sign < 0 ? inside : inside.substring(0, sign).strip(), U64), pointer);
    return sign < 0
        ? base
        : builder.ptrAdd(
            base, Constant.i64(PtxMachine.integer(inside.substring(sign))), Flags.NONE);
  }

  /** The low half of a flat address of shared or private memory is its offset there. */
  private Value pointer(Value address, Type pointer) {
    return builder.cast(Op.INTTOPTR, builder.trunc(address, Type.integer(pointer.bits())), pointer);
  }

  private Ordering ordering(Ordering otherwise) {
    return switch (instruction.takeAny("weak", "relaxed", "acquire", "release", "acq_rel", "sc")) {
      case "relaxed" -> Ordering.MONOTONIC;
      case "acquire" -> Ordering.ACQUIRE;
      case "release" -> Ordering.RELEASE;
      case "acq_rel" -> Ordering.ACQ_REL;
      default -> otherwise;
    };
  }

  private SyncScope scope() {
    return switch (instruction.takeAny("cta", "gl", "gpu", "sys")) {
      case "cta" -> SyncScope.WORKGROUP;
      case "sys" -> SyncScope.SYSTEM;
      default -> SyncScope.AGENT;
    };
  }

  private void access(boolean isLoad) {
    PtxType element = instruction.type(0);
    Value pointer = address(isLoad ? 1 : 0, space());
    List<String> registers = PtxMachine.parts(instruction.operand(isLoad ? 0 : 1));
    String vector = instruction.takeAny("v2", "v4", "v8");
    if (registers.size() != (vector.isEmpty() ? 1 : vector.charAt(1) - '0')) {
      throw instruction.unsupported();
    }
    Type lane = Type.integer(element.bits());
    Type type = registers.size() == 1 ? lane : Type.vector(lane, registers.size());
    // Programs poll memory with accesses that bypass the first-level cache, or with `asm volatile`.
    String cache = instruction.takeAny("volatile", "cv", "cg", "wt", "nc", "ca", "cs", "lu", "wb");
    boolean isVolatile =
        List.of("volatile", "cv", "cg", "wt").contains(cache)
            || (machine.isVolatile && !cache.equals("nc"));
    int flags = isVolatile ? Flags.VOLATILE : Flags.NONE;
    Ordering ordering = ordering(Ordering.NOT_ATOMIC);
    if (element.bits() == 1 || (isLoad ? ordering.releases() : ordering.acquires())) {
      throw instruction.unsupported();
    }
    SyncScope scope = scope();
    if (ordering != Ordering.NOT_ATOMIC && type.isVector()) throw instruction.unsupported();
    int size = (int) type.size();
    MemoryAccess access =
        ordering == Ordering.NOT_ATOMIC
            ? MemoryAccess.plain(size)
            : MemoryAccess.atomic(size, ordering, scope);
    if (isLoad) {
      Value value = builder.load(type, pointer, access, flags);
      for (int i = 0; i < registers.size(); i++) {
        machine.write(
            registers.get(i),
            type.isVector() ? builder.extractElement(value, i) : value,
            element.isSigned());
      }
      return;
    }
    List<Value> lanes = new ArrayList<>();
    for (String register : registers) {
      lanes.add(builder.bitcast(machine.read(register, element), lane));
    }
    builder.store(
        pointer, type.isVector() ? builder.vector(lanes) : lanes.getFirst(), access, flags);
  }

  private Value atomic(int addressIndex) {
    PtxType type = instruction.type(0);
    if (type.bits() < 16 || (type.type().isVector() && !type.isFloat())) {
      throw instruction.unsupported();
    }
    Value pointer = address(addressIndex, space());
    Ordering ordering = ordering(Ordering.MONOTONIC);
    SyncScope scope = scope();
    instruction.take("noftz");
    Value value = source(addressIndex + 1);
    if (!type.isFloat() && instruction.take("cas")) {
      return builder.extractValue(
          builder.compareExchange(pointer, value, source(addressIndex + 2), ordering, scope), 0);
    }
    AtomicOp op =
        switch (type.isFloat()
            ? instruction.takeAny("add")
            : instruction.takeAny("add", "and", "or", "xor", "exch", "inc", "dec", "min", "max")) {
          case "add" -> type.isFloat() ? AtomicOp.FADD : AtomicOp.ADD;
          case "and" -> AtomicOp.AND;
          case "or" -> AtomicOp.OR;
          case "xor" -> AtomicOp.XOR;
          case "exch" -> AtomicOp.XCHG;
          case "inc" -> AtomicOp.UINC_WRAP;
          case "dec" -> AtomicOp.UDEC_WRAP;
          case "min" -> type.isSigned() ? AtomicOp.MIN : AtomicOp.UMIN;
          case "max" -> type.isSigned() ? AtomicOp.MAX : AtomicOp.UMAX;
          default -> throw instruction.unsupported();
        };
    return builder.atomicRmw(op, pointer, value, ordering, scope);
  }

  private void convertAddress() {
    Type space = space();
    Value address = source(1, U64);
    if (instruction.take("to")) result(builder.trunc(address, Type.integer(space.bits())));
    else
      result(
          builder.cast(
              Op.PTRTOINT,
              builder.addressSpaceCast(pointer(address, space), AddressSpace.FLAT),
              I64));
  }

  private Value isInSpace() {
    if (instruction.take("const")) throw instruction.unsupported();
    Type space = space();
    Value pointer = pointer(source(1, U64), Type.PTR);
    Value isShared = builder.intrinsic(Intrinsic.AMDGCN_IS_SHARED, pointer);
    Value isPrivate = builder.intrinsic(Intrinsic.AMDGCN_IS_PRIVATE, pointer);
    return space.equals(Type.LOCAL_PTR)
        ? isShared
        : space.equals(Type.PRIVATE_PTR) ? isPrivate : builder.not(builder.or(isShared, isPrivate));
  }

  /** {@code cp.async} completes at once, so there is never anything to wait for. */
  private void copy() {
    if (!instruction.take("async")) throw instruction.unsupported();
    if (!instruction.takeAny("commit_group", "wait_group", "wait_all").isEmpty()) return;
    instruction.takeAny("ca", "cg", "shared", "shared::cta", "global");
    long bytes = PtxMachine.integer(instruction.operand(2));
    if (instruction.operands.size() != 3 || (bytes != 4 && bytes != 8 && bytes != 16)) {
      throw instruction.unsupported();
    }
    builder.memcpy(
        address(0, Type.LOCAL_PTR), address(1, Type.GLOBAL_PTR), Constant.i64(bytes), (int) bytes);
  }
}
