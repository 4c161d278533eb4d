package gpucc.ir;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Creates instructions at a position. Methods that return a {@link Value} fold constants and plain
 * identities, and then create nothing.
 */
public class Builder {
  private @Nullable Block block;
  private @Nullable Instruction before;
  private Location location = Location.UNKNOWN;

  /** A builder without a position yet. */
  public Builder() {}

  public static Builder atEnd(Block block) {
    Builder builder = new Builder();
    builder.positionAtEnd(block);
    return builder;
  }

  public static Builder before(Instruction instruction) {
    Builder builder = new Builder();
    builder.positionBefore(instruction);
    return builder;
  }

  public final void positionAtEnd(Block target) {
    block = target;
    before = null;
  }

  /** Also takes the instruction's source location. */
  public final void positionBefore(Instruction instruction) {
    block = instruction.block();
    before = instruction;
    location = instruction.location();
  }

  /** The first place where a value of the function is available, after any phis. */
  public final void positionAfter(Local value) {
    if (value instanceof Instruction instruction) {
      Instruction next =
          instruction.is(Op.PHI) ? instruction.block().firstNonPhi() : instruction.next;
      if (next == null) positionAtEnd(instruction.block());
      else positionBefore(next);
      location = instruction.location();
    } else {
      positionBefore(((Argument) value).function().entry().first());
    }
  }

  public final Block block() {
    if (block == null) throw new IllegalStateException("the builder has no position");
    return block;
  }

  /** The instruction that new ones go before, or null at the end of the block. */
  public final @Nullable Instruction position() {
    return before;
  }

  public final Function function() {
    return block().function();
  }

  public final Location location() {
    return location;
  }

  /** The source location of the instructions to come. */
  public final void setLocation(Location location) {
    this.location = location;
  }

  /** Places an instruction as it is. Every new instruction passes through here. */
  public Instruction insert(Instruction instruction) {
    if (!instruction.location().isKnown()) instruction.setLocation(location);
    instruction.place(block(), before);
    return instruction;
  }

  /** Any pure operation or intrinsic, folded where possible. */
  public final Value emit(Op op, Type type, int flags, @Nullable Detail detail, Value... operands) {
    Value folded = Folder.fold(op, type, flags, detail, operands);
    return folded != null ? folded : insert(new Instruction(op, type, flags, detail, operands));
  }

  // Arithmetic

  public final Value binary(Op op, Value left, Value right, int flags) {
    if (op.isCommutative() && left instanceof Constant) {
      return emit(op, left.type(), flags, null, right, left);
    }
    return emit(op, left.type(), flags, null, left, right);
  }

  public final Value binary(Op op, Value left, Value right) {
    return binary(op, left, right, Flags.NONE);
  }

  /** An integer operation with a constant of the left operand's type. */
  public final Value binary(Op op, Value left, long right) {
    return binary(op, left, Constant.of(left.type(), right), Flags.NONE);
  }

  public final Value add(Value left, Value right) {
    return binary(Op.ADD, left, right);
  }

  public final Value sub(Value left, Value right) {
    return binary(Op.SUB, left, right);
  }

  public final Value mul(Value left, Value right) {
    return binary(Op.MUL, left, right);
  }

  public final Value and(Value left, Value right) {
    return binary(Op.AND, left, right);
  }

  public final Value or(Value left, Value right) {
    return binary(Op.OR, left, right);
  }

  public final Value xor(Value left, Value right) {
    return binary(Op.XOR, left, right);
  }

  public final Value shl(Value value, long amount) {
    return binary(Op.SHL, value, amount);
  }

  public final Value lshr(Value value, long amount) {
    return binary(Op.LSHR, value, amount);
  }

  public final Value ashr(Value value, long amount) {
    return binary(Op.ASHR, value, amount);
  }

  public final Value not(Value value) {
    return binary(Op.XOR, value, -1);
  }

  public final Value negate(Value value) {
    return sub(Constant.of(value.type(), 0), value);
  }

  public final Value fneg(Value value, int flags) {
    return emit(Op.FNEG, value.type(), flags, null, value);
  }

  /** An icmp or an fcmp, as the predicate says. */
  public final Value compare(Predicate predicate, Value left, Value right) {
    return compare(predicate, left, right, Flags.NONE);
  }

  public final Value compare(Predicate predicate, Value left, Value right, int flags) {
    Op op = predicate.isFloat() ? Op.FCMP : Op.ICMP;
    return emit(op, left.type().withScalar(Type.I1), flags, predicate, left, right);
  }

  public final Value compare(Predicate predicate, Value left, long right) {
    return compare(predicate, left, Constant.of(left.type(), right));
  }

  public final Value select(Value condition, Value ifTrue, Value ifFalse) {
    return emit(Op.SELECT, ifTrue.type(), Flags.NONE, null, condition, ifTrue, ifFalse);
  }

  // Conversions

  /** A cast to the value's own type gives the value. */
  public final Value cast(Op op, Value value, Type type) {
    return emit(op, type, Flags.NONE, null, value);
  }

  public final Value trunc(Value value, Type type) {
    return cast(Op.TRUNC, value, type);
  }

  public final Value zext(Value value, Type type) {
    return cast(Op.ZEXT, value, type);
  }

  public final Value sext(Value value, Type type) {
    return cast(Op.SEXT, value, type);
  }

  public final Value bitcast(Value value, Type type) {
    return cast(Op.BITCAST, value, type);
  }

  /** Truncates or extends an integer. */
  public final Value resize(Value value, Type type, boolean signed) {
    if (type.bits() < value.type().bits()) return trunc(value, type);
    return cast(signed ? Op.SEXT : Op.ZEXT, value, type);
  }

  /** The same bits as another type of equal width; either may be or hold pointers. */
  public final Value reinterpret(Value value, Type type) {
    if (value.type().equals(type)) return value;
    Value bits = value;
    if (value.type().scalar().isPointer()) bits = cast(Op.PTRTOINT, value, asInteger(value.type()));
    if (!type.scalar().isPointer()) return bitcast(bits, type);
    return cast(Op.INTTOPTR, bitcast(bits, asInteger(type)), type);
  }

  private static Type asInteger(Type type) {
    return type.withScalar(Type.integer(type.scalar().bits()));
  }

  public final Value addressSpaceCast(Value pointer, int addressSpace) {
    return cast(Op.ADDRSPACECAST, pointer, Type.pointer(addressSpace));
  }

  /** A constant as an operand: any {@link Constant.Address} in it becomes instructions. */
  public final Value materialize(Constant constant) {
    Type type = constant.type();
    if (constant instanceof Constant.Address address) {
      Global base = address.base();
      if (base == null) {
        return cast(Op.INTTOPTR, Constant.of(asInteger(type), address.offset()), type);
      }
      Value pointer = offset(base, address.offset());
      if (type.isPointer()) return cast(Op.ADDRSPACECAST, pointer, type);
      boolean widened = type.bits() > base.type().bits();
      return cast(Op.PTRTOINT, widened ? addressSpaceCast(pointer, 0) : pointer, type);
    }
    if (!(constant instanceof Constant.Aggregate aggregate)) return constant;
    Value result = Constant.undef(type);
    for (int i = 0; i < aggregate.members().size(); i++) {
      Value member = materialize(aggregate.member(i));
      result = type.isVector() ? insertElement(result, member, i) : insertValue(result, member, i);
    }
    return result;
  }

  /** Joins scalars, the lowest bits first, into an integer of the given type. */
  public final Value concatenate(List<? extends Value> pieces, Type type) {
    Value whole = Constant.zero(type);
    int position = 0;
    for (Value piece : pieces) {
      Value bits = zext(reinterpret(piece, Type.integer(piece.type().bits())), type);
      whole = binary(Op.OR, whole, shl(bits, position), Flags.DISJOINT);
      position += piece.type().bits();
    }
    return whole;
  }

  /** The bits of a scalar from {@code position} on, as a scalar of the given type. */
  public final Value slice(Value value, int position, Type type) {
    if (position == 0 && type.bits() == value.type().bits()) return reinterpret(value, type);
    Value bits = reinterpret(value, Type.integer(value.type().bits()));
    return reinterpret(trunc(lshr(bits, position), Type.integer(type.bits())), type);
  }

  // Addresses

  /** Adds a byte offset, which is first truncated or sign-extended to the pointer's width. */
  public final Value ptrAdd(Value pointer, Value bytes, int flags) {
    Value offset = resize(bytes, Type.integer(pointer.type().bits()), true);
    return emit(Op.PTRADD, pointer.type(), flags, null, pointer, offset);
  }

  /** An address inside the same object, such as a field's. */
  public final Value offset(Value pointer, long bytes) {
    return ptrAdd(pointer, Constant.i64(bytes), Flags.INBOUNDS);
  }

  /** {@code pointer + index * stride}; the index is signed, so extend an unsigned one first. */
  public final Value element(Value pointer, Value index, long stride, int flags) {
    Type type = Type.integer(pointer.type().bits());
    int noWrap = ((flags & Flags.INBOUNDS) != 0 ? Flags.NSW : 0) | (flags & Flags.NUW);
    Value wide = resize(index, type, true);
    Value bytes =
        stride > 0 && Long.bitCount(stride) == 1
            ? binary(Op.SHL, wide, Constant.of(type, Long.numberOfTrailingZeros(stride)), noWrap)
            : binary(Op.MUL, wide, Constant.of(type, stride), noWrap);
    return ptrAdd(pointer, bytes, flags);
  }

  // Vectors and aggregates

  public final Value extractElement(Value vector, Value index) {
    return emit(Op.EXTRACTELEMENT, vector.type().scalar(), Flags.NONE, null, vector, index);
  }

  public final Value extractElement(Value vector, int index) {
    return extractElement(vector, Constant.i32(index));
  }

  public final Value insertElement(Value vector, Value element, Value index) {
    return emit(Op.INSERTELEMENT, vector.type(), Flags.NONE, null, vector, element, index);
  }

  public final Value insertElement(Value vector, Value element, int index) {
    return insertElement(vector, element, Constant.i32(index));
  }

  /** A vector of the given lanes. */
  public final Value vector(List<? extends Value> lanes) {
    Value result = Constant.undef(Type.vector(lanes.getFirst().type(), lanes.size()));
    for (int i = 0; i < lanes.size(); i++) result = insertElement(result, lanes.get(i), i);
    return result;
  }

  public final Value shuffle(Value first, Value second, int... mask) {
    Type type = Type.vector(first.type().scalar(), mask.length);
    return emit(Op.SHUFFLEVECTOR, type, Flags.NONE, new Indices(mask), first, second);
  }

  public final Value extractValue(Value aggregate, int... path) {
    Type type = aggregate.type();
    for (int index : path) type = type.member(index);
    return emit(Op.EXTRACTVALUE, type, Flags.NONE, new Indices(path), aggregate);
  }

  public final Value insertValue(Value aggregate, Value member, int... path) {
    return emit(Op.INSERTVALUE, aggregate.type(), Flags.NONE, new Indices(path), aggregate, member);
  }

  // Memory

  /** Private memory, reserved in the entry block wherever the builder is. */
  public final Instruction alloca(Type type, int alignment) {
    Instruction slot =
        new Instruction(Op.ALLOCA, Type.PRIVATE_PTR, Flags.NONE, new Allocation(type, alignment));
    slot.setLocation(location);
    function().entry().prepend(slot);
    return slot;
  }

  public final Instruction load(Type type, Value pointer, int alignment) {
    return load(type, pointer, MemoryAccess.plain(alignment), Flags.NONE);
  }

  public final Instruction load(Type type, Value pointer, MemoryAccess access, int flags) {
    return insert(new Instruction(Op.LOAD, type, flags, access, pointer));
  }

  public final Instruction store(Value pointer, Value value, int alignment) {
    return store(pointer, value, MemoryAccess.plain(alignment), Flags.NONE);
  }

  public final Instruction store(Value pointer, Value value, MemoryAccess access, int flags) {
    return insert(new Instruction(Op.STORE, Type.VOID, flags, access, pointer, value));
  }

  /** A part of another load: the same kind of access, {@code offset} bytes further on. */
  public final Instruction loadPart(Instruction model, long offset, Type type) {
    return load(type, offset(model.pointer(), offset), model.access().at(offset), model.flags());
  }

  /** A part of another store. */
  public final Instruction storePart(Instruction model, long offset, Value value) {
    return store(offset(model.pointer(), offset), value, model.access().at(offset), model.flags());
  }

  /** A naturally aligned read-modify-write, which gives the old value. */
  public final Instruction atomicRmw(
      AtomicOp operation, Value pointer, Value value, Ordering ordering, SyncScope scope) {
    MemoryAccess access = new MemoryAccess((int) value.type().size(), ordering, scope, operation);
    return insert(new Instruction(Op.ATOMICRMW, value.type(), Flags.NONE, access, pointer, value));
  }

  /** Gives a struct of the old value and whether it was the expected one. */
  public final Instruction compareExchange(
      Value pointer, Value expected, Value desired, Ordering ordering, SyncScope scope) {
    MemoryAccess access = MemoryAccess.atomic((int) desired.type().size(), ordering, scope);
    Type type = Type.struct(desired.type(), Type.I1);
    return insert(
        new Instruction(Op.CMPXCHG, type, Flags.NONE, access, pointer, expected, desired));
  }

  public final Instruction fence(Ordering ordering, SyncScope scope) {
    MemoryAccess access = MemoryAccess.atomic(1, ordering, scope);
    return insert(new Instruction(Op.FENCE, Type.VOID, Flags.NONE, access));
  }

  /** Copies between ranges that are disjoint or the same, and that both have the alignment. */
  public final Instruction memcpy(Value destination, Value source, Value bytes, int alignment) {
    return bulk(Intrinsic.MEMCPY, destination, source, bytes, alignment);
  }

  public final Instruction memmove(Value destination, Value source, Value bytes, int alignment) {
    return bulk(Intrinsic.MEMMOVE, destination, source, bytes, alignment);
  }

  public final Instruction memset(Value destination, Value fill, Value bytes, int alignment) {
    return bulk(Intrinsic.MEMSET, destination, fill, bytes, alignment);
  }

  private Instruction bulk(Intrinsic kind, Value to, Value from, Value bytes, int alignment) {
    int flags = Flags.ofBulkAlignment(alignment);
    Value isVolatile = Constant.bool(false);
    return insert(
        new Instruction(Op.INTRINSIC, Type.VOID, flags, kind, to, from, bytes, isVolatile));
  }

  // Calls

  public final Instruction call(Function callee, Value... arguments) {
    return call(callee, List.of(arguments));
  }

  public final Instruction call(Function callee, List<? extends Value> arguments) {
    return call(callee.returnType(), callee, arguments, CallSite.PLAIN);
  }

  /** A direct or indirect call with attributes of its own. */
  public final Instruction call(
      Type result, Value callee, List<? extends Value> arguments, CallSite site) {
    Value[] operands = arguments.toArray(new Value[arguments.size() + 1]);
    operands[arguments.size()] = callee;
    return insert(new Instruction(Op.CALL, result, Flags.NONE, site, operands));
  }

  /** An intrinsic whose result type follows from its arguments, or else is i32. */
  public final Value intrinsic(Intrinsic intrinsic, Value... arguments) {
    return intrinsic(intrinsic, intrinsic.signature().resultFor(arguments), Flags.NONE, arguments);
  }

  public final Value intrinsic(Intrinsic intrinsic, Type result, int flags, Value... arguments) {
    return emit(Op.INTRINSIC, result, flags, intrinsic, arguments);
  }

  // Control flow

  /** One of the intrinsics that hold GCN assembly, with a result of so many words. */
  public final Instruction assembly(
      Intrinsic kind, String text, int resultWords, List<Value> words) {
    Type result =
        resultWords == 0
            ? Type.VOID
            : resultWords == 1 ? Type.I32 : Type.vector(Type.I32, resultWords);
    List<Value> operands = new ArrayList<>(words);
    operands.addFirst(Constant.bytes(text.getBytes(StandardCharsets.UTF_8)));
    return insert(
        new Instruction(Op.INTRINSIC, result, Flags.NONE, kind, operands.toArray(new Value[0])));
  }

  /** An empty phi at the top of the current block; fill it with {@link Instruction#addIncoming}. */
  public final Instruction phi(Type type) {
    return phi(block(), type);
  }

  public static Instruction phi(Block target, Type type) {
    Instruction phi = new Instruction(Op.PHI, type, Flags.NONE, null);
    target.prepend(phi);
    return phi;
  }

  public final Instruction branch(Block target) {
    return terminate(Op.BR, List.of(target));
  }

  public final Instruction branch(Value condition, Block ifTrue, Block ifFalse) {
    return terminate(Op.CONDBR, List.of(ifTrue, ifFalse), condition);
  }

  /** {@code cases} are distinct integer constants, and {@code targets} are their blocks. */
  public final Instruction switchOn(
      Value value, Block otherwise, List<? extends Constant> cases, List<Block> targets) {
    List<Value> operands = new ArrayList<>(cases);
    operands.addFirst(value);
    List<Block> successors = new ArrayList<>(targets);
    successors.addFirst(otherwise);
    return terminate(Op.SWITCH, successors, operands.toArray(new Value[0]));
  }

  public final Instruction ret() {
    return terminate(Op.RET, List.of());
  }

  public final Instruction ret(Value result) {
    return terminate(Op.RET, List.of(), result);
  }

  public final Instruction unreachable() {
    return terminate(Op.UNREACHABLE, List.of());
  }

  private Instruction terminate(Op op, List<Block> successors, Value... operands) {
    Instruction terminator = new Instruction(op, Type.VOID, Flags.NONE, null, operands);
    terminator.setSuccessors(successors);
    return insert(terminator);
  }
}
