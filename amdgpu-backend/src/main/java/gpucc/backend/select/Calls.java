package gpucc.backend.select;

import gpucc.backend.abi.CallGraph;
import gpucc.backend.abi.Need;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.MemoryOperand.Kind;
import gpucc.backend.mir.Slice;
import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Instruction;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Both sides of LLVM's AMDGPU calling convention. Arguments take a word each of v0 to v30 and then
 * of the stack, where {@code byval} ones always go. Results take v0 to v31; further words, for
 * which LLVM would add a hidden pointer, come back in the stack area of the arguments.
 */
final class Calls {
  private final Selection s;
  private final Emitter emit;
  private final Inputs inputs;
  private final Addresses addresses;
  private final MemoryOps memory;
  private final CallGraph graph;
  private final Frame frame;
  private @Nullable Slice returnAddress;

  Calls(
      Selection selection, Inputs inputs, Addresses addresses, MemoryOps memory, CallGraph graph) {
    this.s = selection;
    this.emit = selection.emit;
    this.inputs = inputs;
    this.addresses = addresses;
    this.memory = memory;
    this.graph = graph;
    this.frame = selection.function.frame();
  }

  private static int stackedResultBytes(Type result) {
    return 4 * Math.max(0, Words.count(result) - Convention.RESULT_VGPRS);
  }

  private static @Nullable Type copied(Attributes attributes) {
    return attributes.has(Attribute.BY_VALUE) ? attributes.type(Attribute.BY_VALUE) : null;
  }

  private static int copyAlignment(Attributes attributes, Type type) {
    return (int) Math.max(Math.max(4, type.alignment()), attributes.number(Attribute.ALIGN));
  }

  /** Starts a callable function. */
  void enter() {
    returnAddress = inputs.receive(Bank.SCALAR, Convention.RETURN_ADDRESS.index(), 2);
    int inRegisters = 0;
    for (Argument argument : s.source.arguments()) {
      if (copied(argument.attributes()) == null) inRegisters += Words.count(argument.type());
    }
    List<Arg> registers = new ArrayList<>();
    for (int i = 0; i < Math.min(inRegisters, Convention.ARGUMENT_VGPRS); i++) {
      registers.add(inputs.receive(Bank.VECTOR, i, 1));
    }
    inputs.start();
    int next = 0;
    for (Argument argument : s.source.arguments()) {
      Type copy = copied(argument.attributes());
      if (copy != null) {
        int offset = frame.allocate((int) copy.size(), copyAlignment(argument.attributes(), copy));
        s.set(argument, inputs.frameAddress(offset));
        continue;
      }
      Arg[] words = new Arg[Words.count(argument.type())];
      for (int i = 0; i < words.length; i++) {
        words[i] =
            next < registers.size()
                ? registers.get(next++)
                : load(frame.base(), frame.allocate(4, 4));
      }
      s.setFromMember(argument, Words.of(words));
    }
    frame.allocate(Math.max(0, stackedResultBytes(s.source.returnType()) - frame.localBytes()), 1);
  }

  private Arg load(@Nullable Register base, int offset) {
    MemoryOperand operand = MemoryOperand.internal(Kind.LOAD, AddressSpace.PRIVATE, 4);
    return memory.load(addresses.inFrame(base, offset), 4, false, 0, operand);
  }

  private void store(@Nullable Register base, int offset, int bytes, Arg word) {
    MemoryOperand operand = MemoryOperand.internal(Kind.STORE, AddressSpace.PRIVATE, bytes);
    memory.store(addresses.inFrame(base, offset), bytes, Words.of(word), 0, operand);
  }

  private Words outgoing(Value value, Attributes attributes) {
    boolean signed = attributes.has(Attribute.SIGN_EXTEND);
    boolean extend = signed || attributes.has(Attribute.ZERO_EXTEND);
    int bits = value.type().isInt() ? value.type().bits() : 0;
    return extend && bits > 1 && bits < 32 ? Words.of(s.extended(value, signed)) : s.member(value);
  }

  void leave(@Nullable Value result) {
    Pinned pinned = new Pinned();
    pinned.add(
        Bank.SCALAR, Convention.RETURN_ADDRESS.index(), Objects.requireNonNull(returnAddress));
    Words words = result == null ? Words.of() : outgoing(result, s.source.returnAttributes());
    for (int i = 0; i < words.size(); i++) {
      if (i < Convention.RESULT_VGPRS) pinned.add(Bank.VECTOR, i, words.get(i));
      else store(frame.base(), 4 * (i - Convention.RESULT_VGPRS), 4, words.get(i));
    }
    emit.add(new Inst(Inst.Kind.RETURN, Inst.NONE, pinned.fill()));
  }

  void call(Instruction call) {
    Pinned pinned = new Pinned();
    int stack = 0;
    int next = 0;
    for (int index = 0; index < call.argumentCount(); index++) {
      Attributes attributes = call.argumentAttributes(index);
      Type copy = copied(attributes);
      if (copy != null) {
        stack = (int) Type.alignUp(stack, copyAlignment(attributes, copy));
        copyToStack(call.operand(index), copy, stack);
        stack += (int) copy.size();
        continue;
      }
      for (Arg word : outgoing(call.operand(index), attributes).toArray()) {
        if (next < Convention.ARGUMENT_VGPRS) {
          pinned.add(Bank.VECTOR, next++, word);
        } else {
          stack = (int) Type.alignUp(stack, 4) + 4;
          store(Convention.STACK_POINTER, stack - 4, 4, word);
        }
      }
    }
    frame.passOnStack(Math.max(stack, stackedResultBytes(call.type())));
    passInputs(graph.needsOfCall(call), pinned);
    Slice callee = emit.in(Bank.SCALAR, s.get(call.callee()));
    Arg[] sources = pinned.fill(callee);
    Arg[] words = new Arg[Words.count(call.type())];
    Arg[] returned = new Arg[Math.min(words.length, Convention.RESULT_VGPRS)];
    Arg[] kept = new Arg[returned.length];
    for (int i = 0; i < returned.length; i++) {
      returned[i] = s.function.newPinned(Bank.VECTOR, i, 1);
      kept[i] = emit.temp(Bank.VECTOR, 1);
    }
    emit.add(new Inst(Inst.Kind.CALL, returned, sources));
    if (words.length == 0) return;
    emit.add(new Inst(Inst.Kind.COPY, kept.clone(), returned.clone()));
    for (int i = 0; i < words.length; i++) {
      words[i] = i < kept.length ? kept[i] : load(Convention.STACK_POINTER, 4 * (i - kept.length));
    }
    s.setFromMember(call, Words.of(words));
  }

  private void copyToStack(Value pointer, Type type, int offset) {
    int step = Math.min(4, type.alignment());
    for (int at = 0; at < type.size(); at += step) {
      MemoryOperand operand = MemoryOperand.internal(Kind.LOAD, AddressSpace.PRIVATE, step);
      Arg piece = memory.load(addresses.vector(pointer, at, false), step, false, 0, operand);
      store(Convention.STACK_POINTER, offset + at, step, piece);
    }
  }

  private void passInputs(Set<Need> needs, Pinned pinned) {
    for (Need need : needs) {
      int register = inputs.conventionRegister(need);
      if (register >= 0) pinned.add(Bank.SCALAR, register, emit.tuple(inputs.get(need)));
    }
    if (Inputs.needsWorkitems(needs)) {
      pinned.add(Bank.VECTOR, Inputs.PACKED_IDS, inputs.packedWorkitems());
    }
  }

  /** Values that one parallel copy moves into the registers of the convention. */
  private final class Pinned {
    private final List<Arg> registers = new ArrayList<>();
    private final List<Arg> values = new ArrayList<>();

    void add(Bank bank, int register, Arg value) {
      registers.add(s.function.newPinned(bank, register, value.size()));
      values.add(value);
    }

    /** Emits the copy, and gives the registers after some leading operands. */
    Arg[] fill(Arg... leading) {
      if (!values.isEmpty()) {
        emit.add(new Inst(Inst.Kind.COPY, registers.toArray(Inst.NONE), values.toArray(Inst.NONE)));
      }
      registers.addAll(0, List.of(leading));
      return registers.toArray(Inst.NONE);
    }
  }
}
