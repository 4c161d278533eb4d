package gpucc.backend.select;

import static gpucc.backend.mir.Arg.Imm.ZERO;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MaskOps;
import gpucc.backend.mir.Slice;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the selectors of one function share: the machine form of each value, and facts about it. */
final class Selection {
  final Function source;
  final MachineFunction function;
  final Target target;
  final BlockOrder order;
  final Divergence divergence;
  final Emitter emit;
  final Alu alu;
  final MaskOps masks;

  private final Constants constants;
  private final ValueFacts facts;
  private final @Nullable Words[] values;
  private final @Nullable Words[] perLane;
  private final BitSet zeroExtended = new BitSet();
  private final BitSet signExtended = new BitSet();
  private final BitSet fused = new BitSet();
  private final Map<Integer, Arg> flags = new HashMap<>();
  private int block;

  Selection(Function source, MachineFunction function, BlockOrder order, Divergence divergence) {
    this.source = source;
    this.function = function;
    this.target = function.target();
    this.order = order;
    this.divergence = divergence;
    emit = new Emitter(function);
    alu = new Alu(emit, target);
    masks = new MaskOps(target);
    constants = new Constants(emit, masks, source);
    facts = new ValueFacts(source);
    values = new Words[source.valueCount()];
    perLane = new Words[source.valueCount()];
  }

  void enter(int index) {
    block = index;
    emit.redirect(function.blocks().get(index).insts());
    emit.setInLoop(order.loopOf(index) != BlockOrder.NONE);
  }

  /** Runs the emitter as at the end of a block that already has its terminator. */
  <T> T atEndOf(int index, Supplier<T> action) {
    int previousBlock = block;
    List<Inst> added = new ArrayList<>();
    List<Inst> previous = emit.redirect(added);
    block = index;
    T result = action.get();
    MachineBlock into = function.blocks().get(index);
    for (Inst inst : added) into.addBeforeBranch(inst);
    block = previousBlock;
    emit.redirect(previous);
    return result;
  }

  void set(Local value, Words words) {
    values[value.id()] = words;
  }

  void set(Local value, Arg... parts) {
    set(value, Words.of(parts));
  }

  /** Notes that the bits above a narrow integer are zeros, or copies of its sign. */
  void setExtended(Local value, boolean signed) {
    (signed ? signExtended : zeroExtended).set(value.id());
  }

  Words get(Value value) {
    if (value instanceof Constant constant) return constants.of(constant);
    Local local = (Local) value;
    Words words = Objects.requireNonNull(values[local.id()]);
    return outlivesItsLoop(local) ? afterLoop((Instruction) local, words) : words;
  }

  Arg word(Value value) {
    return get(value).low();
  }

  Arg tuple(Value value) {
    return emit.tuple(get(value));
  }

  private boolean outlivesItsLoop(Local value) {
    return value instanceof Instruction instruction
        && divergence.leavesDivergentLoop(instruction.block().id(), block);
  }

  /** Each lane needs the value from its own last iteration, which only a VGPR can keep. */
  private Words afterLoop(Instruction value, Words words) {
    if (words.joined() instanceof Arg.Imm) return words;
    Words kept = perLane[value.id()];
    if (kept == null) {
      kept = atEndOf(value.block().id(), () -> inVectors(value.type(), words));
      perLane[value.id()] = kept;
    }
    return value.type().isInt(1) ? Words.of(nonZero(kept.low())) : kept;
  }

  private Words inVectors(Type type, Words words) {
    if (type.isInt(1)) return Words.of(zeroOrOne(emit.tuple(words)));
    Arg[] kept = words.toArray();
    for (int i = 0; i < kept.length; i++) {
      if (kept[i] instanceof Slice slice && slice.bank() == Bank.SCALAR) kept[i] = emit.vgpr(slice);
    }
    return Words.of(kept);
  }

  /** A lane mask as a word. */
  Arg zeroOrOne(Arg mask) {
    if (mask instanceof Arg.Imm constant) return Arg.imm(constant.bits() == 0 ? 0 : 1);
    return emit.valu(Opcode.V_CNDMASK_B32, ZERO, Arg.imm(1), mask);
  }

  /** The mask of the lanes where a word is not zero. */
  Arg nonZero(Arg word) {
    return emit.valu(Opcode.V_CMP_NE_U32, ZERO, word);
  }

  /** A value as it travels in an aggregate or through a call. */
  Words member(Value value) {
    return value.type().isInt(1) ? Words.of(zeroOrOne(tuple(value))) : get(value);
  }

  void setFromMember(Local value, Words words) {
    if (value.type().isInt(1)) set(value, nonZero(alu.and(words.low(), Arg.imm(1))));
    else set(value, words);
  }

  /** Whether all active lanes of the current block see the same value. */
  boolean isUniform(Value value) {
    return divergence.isUniformAt(value, block);
  }

  /** An integer of at most 32 bits, with the rest of its word filled. */
  Arg extended(Value value, boolean signed) {
    int bits = value.type().bits();
    if (bits == 32 || isExtended(value, signed)) return word(value);
    if (value instanceof Instruction part
        && part.is(Op.TRUNC)
        && part.operand(0) instanceof Instruction shift
        && (shift.is(Op.LSHR) || shift.is(Op.ASHR))
        && shift.type().isInt(32)
        && isNear(shift)
        && shift.operand(1) instanceof Constant.Int amount
        && amount.unsigned() <= 32 - bits) {
      return alu.field(word(shift.operand(0)), (int) amount.unsigned(), bits, signed);
    }
    return alu.field(word(value), 0, bits, signed);
  }

  boolean isExtended(Value value, boolean signed) {
    return value instanceof Local local && (signed ? signExtended : zeroExtended).get(local.id());
  }

  /** How many low bits hold the value, read as unsigned. */
  int unsignedBits(Value value) {
    if (!ValueFacts.isTracked(value)) return value.type().bits();
    KnownBits known = facts.of(value);
    return known.isNonNegative() ? 64 - Long.numberOfLeadingZeros(known.max()) : known.width();
  }

  /** How many low bits hold the value, its sign included. */
  int signedBits(Value value) {
    if (!ValueFacts.isTracked(value)) return value.type().bits();
    KnownBits known = facts.of(value);
    return 65 - Long.numberOfLeadingZeros(Math.max(known.max(), ~known.min()));
  }

  int trailingZeros(Value value) {
    return facts.of(value).trailingZeros();
  }

  /** Whether an already selected value has no word in a VGPR, without emitting anything. */
  boolean isScalarResident(Value value) {
    return !(value instanceof Local local) || Objects.requireNonNull(values[local.id()]).isScalar();
  }

  /** The value's instruction, if it is of this kind and can vanish into its only user. */
  @Nullable Instruction foldable(Value value, Op op) {
    if (!(value instanceof Instruction inner) || !inner.is(op) || fused.get(inner.id())) {
      return null;
    }
    return inner.hasOneUse() && isNear(inner) ? inner : null;
  }

  /** Notes that an instruction has absorbed another, which absorbing it in turn would undo. */
  void markFused(Instruction instruction) {
    fused.set(instruction.id());
  }

  /** Defines a struct of a value and an i1, keeping the flag as a mask for those who extract it. */
  void setWithFlag(Instruction pair, Words value, Arg mask) {
    set(pair, value.concat(Words.of(zeroOrOne(mask))));
    flags.put(pair.id(), mask);
  }

  /** The mask that {@link #setWithFlag} kept, if it holds for the current block. */
  @Nullable Arg flag(Value pair) {
    return pair instanceof Local local && !outlivesItsLoop(local) ? flags.get(local.id()) : null;
  }

  /** Whether repeating the instruction here would run it no more often. */
  boolean isNear(Instruction instruction) {
    return order.loopOf(instruction.block().id()) == order.loopOf(block);
  }
}
