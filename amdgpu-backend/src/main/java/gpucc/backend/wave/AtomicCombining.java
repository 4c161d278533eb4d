package gpucc.backend.wave;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.CfgNormalizer;
import gpucc.backend.flow.Divergence;
import gpucc.ir.AddressSpace;
import gpucc.ir.AtomicOp;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * When the lanes of a wave update one place, one lane does it for all: the memory system would
 * serve them one after another. Equal addends are multiplied by the number of lanes. Other values
 * are reduced across a full wave, if nothing reads the old value.
 */
public final class AtomicCombining {
  private AtomicCombining() {}

  public static void run(Function function, Target target) {
    if (!function.isKernel() || candidates(function).isEmpty()) return;
    CfgNormalizer.run(function);
    BlockOrder order = new BlockOrder(function);
    Divergence divergence = new Divergence(function, order, target.waveSize());
    List<Instruction> counting = new ArrayList<>();
    List<Instruction> reducing = new ArrayList<>();
    for (Instruction atomic : candidates(function)) {
      int block = atomic.block().id();
      if (!divergence.isUniformAt(atomic.pointer(), block)
          || isLikelyOneLane(atomic.block(), order, divergence)) {
        continue;
      }
      AtomicOp operation = atomic.access().operation();
      boolean adds = operation == AtomicOp.ADD || operation == AtomicOp.SUB;
      boolean global = atomic.pointer().type().addressSpace() == AddressSpace.GLOBAL;
      boolean addsFloats = operation == AtomicOp.FADD && atomic.isUnused();
      if ((adds || addsFloats) && divergence.isUniformAt(atomic.operand(1), block)) {
        counting.add(atomic);
      } else if (global && atomic.isUnused()) {
        reducing.add(atomic);
      }
    }
    for (Instruction atomic : counting) count(atomic, target);
    for (Instruction atomic : reducing) reduce(atomic, target);
  }

  private static List<Instruction> candidates(Function function) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction it : block) {
        if (!it.is(Op.ATOMICRMW) || it.has(Flags.VOLATILE) || it.operand(1).isConstant(0)) continue;
        boolean plain = !it.type().isVector() && it.type().bits() >= 32;
        int space = it.pointer().type().addressSpace();
        boolean shared = space == AddressSpace.GLOBAL || space == AddressSpace.LOCAL;
        // The other lanes would miss the ordering that a stronger atomic gives its own thread.
        boolean relaxed = !it.access().ordering().acquires() && !it.access().ordering().releases();
        if (shared && relaxed && plain && WaveReduction.supports(it.access().operation())) {
          found.add(it);
        }
      }
    }
    return found;
  }

  /** Whether the block is under a test such as {@code threadIdx.x == 0}. */
  private static boolean isLikelyOneLane(Block start, BlockOrder order, Divergence divergence) {
    for (int id = start.id(); id > 0; id = order.dominator(id)) {
      Block block = order.blocks().get(id);
      Instruction branch = block.predecessors().getFirst().terminator();
      if (block.predecessors().size() == 1
          && branch.is(Op.CONDBR)
          && divergence.isDivergent(branch)
          && branch.operand(0) instanceof Instruction compare
          && compare.is(Op.ICMP)
          && compare.predicate() == (branch.successor(0) == block ? Predicate.EQ : Predicate.NE)
          && isIndex(compare.operand(0))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIndex(Value value) {
    if (value instanceof Instruction it && (it.is(Op.AND) || it.is(Op.OR) || it.is(Op.ADD))) {
      return isIndex(it.operand(0)) || it.operand(1).is(Intrinsic.AMDGCN_WORKITEM_ID_X);
    }
    return value.is(Intrinsic.AMDGCN_WORKITEM_ID_X)
        || value.is(Intrinsic.AMDGCN_MBCNT_LO)
        || value.is(Intrinsic.AMDGCN_MBCNT_HI);
  }

  private static Value activeLanes(Builder builder, Target target) {
    return builder.intrinsic(
        Intrinsic.AMDGCN_BALLOT, Type.integer(target.waveSize()), 0, Constant.bool(true));
  }

  /** How many of the lanes in a mask come before each lane. */
  private static Value rank(Builder builder, Value lanes) {
    Value low =
        builder.intrinsic(
            Intrinsic.AMDGCN_MBCNT_LO, builder.resize(lanes, Type.I32, false), Constant.i32(0));
    if (lanes.type().bits() == 32) return low;
    return builder.intrinsic(
        Intrinsic.AMDGCN_MBCNT_HI, builder.trunc(builder.lshr(lanes, 32), Type.I32), low);
  }

  /** Puts an atomic under a condition, and gives the block after it. */
  private static Block guard(Instruction atomic, Value condition) {
    Block before = atomic.block();
    Block after = before.splitAt(Objects.requireNonNull(atomic.next()), "combined");
    Block leader = before.splitAt(atomic, "leader");
    Builder.atEnd(before).branch(condition, leader, after);
    Builder.atEnd(leader).branch(after);
    return after;
  }

  private static void reduce(Instruction atomic, Target target) {
    Block before = atomic.block();
    Block join = before.splitAt(atomic, "reduced");
    Block full = before.function().addBlock("reduce");
    Builder builder = Builder.atEnd(before);
    builder.setLocation(atomic.location());
    Value active = activeLanes(builder, target);
    builder.branch(builder.compare(Predicate.EQ, active, -1), full, join);
    builder.positionAtEnd(full);
    Value lane = rank(builder, Constant.of(active.type(), -1));
    Value total =
        WaveReduction.reduce(
            builder, atomic.access().operation(), atomic.operand(1), lane, target.waveSize());
    Value first = builder.compare(Predicate.EQ, lane, 0);
    builder.branch(join);
    Instruction operand = Builder.phi(join, atomic.type());
    operand.addIncoming(atomic.operand(1), before);
    operand.addIncoming(total, full);
    Instruction acts = Builder.phi(join, Type.I1);
    acts.addIncoming(Constant.bool(true), before);
    acts.addIncoming(first, full);
    atomic.setOperand(1, operand);
    guard(atomic, acts);
  }

  private static void count(Instruction atomic, Target target) {
    Block before = atomic.block();
    Type type = atomic.type();
    Value each = atomic.operand(1);
    Builder builder = Builder.before(atomic);
    Value active = activeLanes(builder, target);
    Value rank = rank(builder, active);
    Value count = builder.resize(builder.intrinsic(Intrinsic.CTPOP, active), Type.I32, false);
    atomic.setOperand(
        1,
        type.isFloat()
            ? builder.binary(Op.FMUL, builder.cast(Op.UITOFP, count, type), each)
            : builder.mul(builder.resize(count, type, false), each));
    Block after = guard(atomic, builder.compare(Predicate.EQ, rank, 0));
    if (atomic.isUnused()) return;
    builder.positionBefore(after.first());
    Instruction old = Builder.phi(after, type);
    Value first = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, old);
    Value earlier = builder.mul(builder.resize(rank, type, false), each);
    Op step = atomic.access().operation() == AtomicOp.ADD ? Op.ADD : Op.SUB;
    atomic.replaceUsesWith(builder.binary(step, first, earlier));
    old.addIncoming(atomic, atomic.block());
    old.addIncoming(Constant.undef(type), before);
  }
}
