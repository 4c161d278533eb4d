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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Both sides of LLVM's AMDGPU calling convention. Arguments take a word each of v0 to v30 and then
 * of the stack, where {@code byval} ones always go; {@code inreg} ones try SGPRs first. Results
 * take v0 to v31, and larger ones come back through a hidden pointer.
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
  private @Nullable Arg resultPointer;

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

  private static @Nullable Type copied(Attributes attributes) {
    return attributes.has(Attribute.BY_VALUE) ? attributes.type(Attribute.BY_VALUE) : null;
  }

  private static int copyAlignment(Attributes attributes, Type type) {
    return (int) Math.max(Math.max(4, type.alignment()), attributes.number(Attribute.ALIGN));
  }

  /** Starts a callable function. */
  void enter() {
    returnAddress = inputs.receive(Bank.SCALAR, Convention.RETURN_ADDRESS.index(), 2);
    Places places = new Places();
    if (new Passing(s.source.returnType()).returnsInMemory()) {
      resultPointer = receive(places.next(Attributes.NONE));
    }
    List<@Nullable Arg> received = new ArrayList<>();
    for (Argument argument : s.source.arguments()) {
      if (copied(argument.attributes()) != null) continue;
      for (int i = new Passing(argument.type()).registers(); i > 0; i--) {
        received.add(receive(places.next(argument.attributes())));
      }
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
      Passing passing = new Passing(argument.type());
      Arg[] parts = new Arg[passing.registers()];
      for (int i = 0; i < parts.length; i++) {
        Arg register = received.get(next++);
        parts[i] = register != null ? emit.vgpr(register) : load(frame.allocate(4, 4), 4);
      }
      s.setFromMember(argument, passing.gather(s.alu, parts));
    }
  }

  private @Nullable Arg receive(@Nullable Place place) {
    return place == null ? null : inputs.receive(place.bank(), place.register(), 1);
  }

  private Arg load(int offset, int bytes) {
    MemoryOperand operand = MemoryOperand.internal(Kind.LOAD, AddressSpace.PRIVATE, bytes);
    return memory.load(addresses.inFrame(frame.base(), offset), bytes, false, 0, operand);
  }

  private void store(Address address, int bytes, Arg word) {
    MemoryOperand operand = MemoryOperand.internal(Kind.STORE, AddressSpace.PRIVATE, bytes);
    memory.store(address, bytes, Words.of(word), 0, operand);
  }

  private Address onStack(int offset) {
    return addresses.inFrame(Convention.STACK_POINTER, offset);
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
    Passing passing = new Passing(s.source.returnType());
    if (result != null && resultPointer != null) {
      for (int i = 0; i < words.size(); i++) {
        Passing.Piece piece = passing.pieces().get(i);
        store(addresses.inScratch(resultPointer, piece.offset()), piece.bytes(), words.get(i));
      }
    } else if (result != null) {
      int register = 0;
      for (Arg part : passing.spread(s.alu, words)) pinned.add(Bank.VECTOR, register++, part);
    }
    emit.add(new Inst(Inst.Kind.RETURN, Inst.NONE, pinned.fill()));
  }

  void call(Instruction call) {
    Pinned pinned = new Pinned();
    int stack = 0;
    Places places = new Places();
    Passing result = new Passing(call.type());
    int slot = -1;
    if (result.returnsInMemory()) {
      slot = frame.allocate((int) call.type().size(), Convention.STACK_ALIGNMENT);
      Place first = Objects.requireNonNull(places.next(Attributes.NONE));
      pinned.add(first.bank(), first.register(), inputs.frameAddress(slot));
    }
    for (int index = 0; index < call.argumentCount(); index++) {
      Attributes attributes = call.argumentAttributes(index);
      Type copy = copied(attributes);
      if (copy != null) {
        stack = (int) Type.alignUp(stack, copyAlignment(attributes, copy));
        copyToStack(call.operand(index), copy, stack);
        stack += (int) copy.size();
        continue;
      }
      Value value = call.operand(index);
      for (Arg part : new Passing(value.type()).spread(s.alu, outgoing(value, attributes))) {
        Place place = places.next(attributes);
        if (place == null) {
          stack = (int) Type.alignUp(stack, 4) + 4;
          store(onStack(stack - 4), 4, part);
        } else if (place.bank() == Bank.SCALAR && part.isVector()) {
          pinned.add(Bank.SCALAR, place.register(), emit.scalar(part));
        } else {
          pinned.add(place.bank(), place.register(), part);
        }
      }
    }
    frame.passOnStack(stack);
    passInputs(graph.needsOfCall(call), pinned);
    Slice callee = emit.in(Bank.SCALAR, s.get(call.callee()));
    Arg[] sources = pinned.fill(callee);
    Arg[] returned = new Arg[slot < 0 ? result.registers() : 0];
    Arg[] kept = new Arg[returned.length];
    for (int i = 0; i < returned.length; i++) {
      returned[i] = s.function.newPinned(Bank.VECTOR, i, 1);
      kept[i] = emit.temp(Bank.VECTOR, 1);
    }
    emit.add(new Inst(Inst.Kind.CALL, returned, sources));
    if (slot >= 0) {
      List<Arg> words = new ArrayList<>();
      for (Passing.Piece piece : result.pieces()) {
        words.add(load(slot + piece.offset(), piece.bytes()));
      }
      s.setFromMember(call, Words.of(words.toArray(Inst.NONE)));
    } else if (kept.length > 0) {
      emit.add(new Inst(Inst.Kind.COPY, kept.clone(), returned.clone()));
      s.setFromMember(call, result.gather(s.alu, kept));
    }
  }

  private void copyToStack(Value pointer, Type type, int offset) {
    int step = Math.min(4, type.alignment());
    for (int at = 0; at < type.size(); at += step) {
      MemoryOperand operand = MemoryOperand.internal(Kind.LOAD, AddressSpace.PRIVATE, step);
      Arg piece = memory.load(addresses.vector(pointer, at, false), step, false, 0, operand);
      store(onStack(offset + at), step, piece);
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

  private record Place(Bank bank, int register) {}

  /** Hands out the argument registers in order. */
  private final class Places {
    private int scalars;
    private int vectors;

    /** The register for an argument's next word, or null for the stack. */
    @Nullable Place next(Attributes attributes) {
      if (attributes.has(Attribute.IN_REGISTER)) {
        int register = Convention.scalarArgument(s.target, scalars++);
        if (register >= 0) return new Place(Bank.SCALAR, register);
      }
      return vectors < Convention.ARGUMENT_VGPRS ? new Place(Bank.VECTOR, vectors++) : null;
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
