package gpucc.backend.wave;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.backend.flow.Normalizer;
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
 * When all lanes add the same integer to the same place, as with a counter, one lane adds for the
 * whole wave. The memory system would otherwise serve the lanes one after another.
 */
public final class AtomicCombining {
  private AtomicCombining() {}

  public static void run(Function function, Target target) {
    if (!function.isKernel() || candidates(function).isEmpty()) return;
    Normalizer.run(function);
    BlockOrder order = new BlockOrder(function);
    Divergence divergence = new Divergence(function, order, target.waveSize());
    List<Instruction> chosen = candidates(function);
    chosen.removeIf(
        atomic ->
            !divergence.isUniformAt(atomic.pointer(), atomic.block().id())
                || !divergence.isUniformAt(atomic.operand(1), atomic.block().id())
                || isLikelyOneLane(atomic.block(), order, divergence));
    for (Instruction atomic : chosen) combine(atomic, target);
  }

  private static List<Instruction> candidates(Function function) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction it : block) {
        if (!it.is(Op.ATOMICRMW) || it.has(Flags.VOLATILE) || it.operand(1).isConstant(0)) continue;
        AtomicOp operation = it.access().operation();
        int space = it.pointer().type().addressSpace();
        boolean shared = space == AddressSpace.GLOBAL || space == AddressSpace.LOCAL;
        // The other lanes would miss the ordering that a stronger atomic gives its own thread.
        boolean relaxed = !it.access().ordering().acquires() && !it.access().ordering().releases();
        if (shared && relaxed && (operation == AtomicOp.ADD || operation == AtomicOp.SUB)) {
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

  private static void combine(Instruction atomic, Target target) {
    Block before = atomic.block();
    Type type = atomic.type();
    Value each = atomic.operand(1);
    Builder builder = Builder.before(atomic);
    Value active =
        builder.intrinsic(
            Intrinsic.AMDGCN_BALLOT, Type.integer(target.waveSize()), 0, Constant.bool(true));
    Value rank =
        builder.intrinsic(
            Intrinsic.AMDGCN_MBCNT_LO, builder.resize(active, Type.I32, false), Constant.i32(0));
    if (target.waveSize() == 64) {
      rank =
          builder.intrinsic(
              Intrinsic.AMDGCN_MBCNT_HI, builder.trunc(builder.lshr(active, 32), Type.I32), rank);
    }
    Value count = builder.resize(builder.intrinsic(Intrinsic.CTPOP, active), type, false);
    atomic.setOperand(1, builder.mul(count, each));
    Block after = before.splitAt(Objects.requireNonNull(atomic.next()), "combined");
    Block leader = before.splitAt(atomic, "leader");
    builder.positionAtEnd(before);
    builder.branch(builder.compare(Predicate.EQ, rank, 0), leader, after);
    Builder.atEnd(leader).branch(after);
    if (atomic.isUnused()) return;
    builder.positionBefore(after.first());
    Instruction old = Builder.phi(after, type);
    Value first = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, old);
    Value earlier = builder.mul(builder.resize(rank, type, false), each);
    Op step = atomic.access().operation() == AtomicOp.ADD ? Op.ADD : Op.SUB;
    atomic.replaceUsesWith(builder.binary(step, first, earlier));
    old.addIncoming(atomic, leader);
    old.addIncoming(Constant.undef(type), before);
  }
}
