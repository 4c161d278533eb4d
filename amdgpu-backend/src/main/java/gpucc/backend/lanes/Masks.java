package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What can be proved about the masks of a function's operations. */
final class Masks {
  /** Enough for the 64 votes of a match. */
  private static final int LONGEST_WALK = 80;

  private final Function function;
  private final BlockOrder order;
  private final Joins joins;
  private final Parting parting;
  private final Wave wave;

  /** For each kind of operation, the mask of one, and whether another's may differ. */
  private final Map<Intrinsic, Value> first = new HashMap<>();

  private final List<Intrinsic> varied = new ArrayList<>();
  private @Nullable ValueFacts facts;

  Masks(
      Function function,
      BlockOrder order,
      Joins joins,
      Parting parting,
      Wave wave,
      Summaries summaries) {
    this.function = function;
    this.order = order;
    this.joins = joins;
    this.parting = parting;
    this.wave = wave;
    boolean seesAll = function.isKernel();
    for (Block block : order.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        seesAll &= !it.is(Op.CALL) || !summaries.ofCall(it).has(Summary.MASKS);
        Value mask = it.laneMask();
        if (mask != null) {
          note(
              it.intrinsic(),
              mask instanceof Instruction wide && wide.is(Op.ZEXT) ? wide.operand(0) : mask);
        }
      }
    }
    if (!seesAll) varied.addAll(first.keySet());
  }

  private void note(Intrinsic kind, Value mask) {
    boolean changes =
        mask instanceof Instruction it && order.loopOf(it.block().id()) != BlockOrder.NONE;
    if (!varied.contains(kind)
        && (changes || !first.computeIfAbsent(kind, _ -> mask).equals(mask))) {
      varied.add(kind);
    }
  }

  /**
   * Whether a lane may name one that is with it here, but under another mask, and that will only
   * later come to an operation with the same.
   */
  boolean mayDisagree(Instruction operation) {
    Value mask = operation.laneMask();
    return mask != null
        && varied.contains(operation.intrinsic())
        && !isPartition(mask, operation.block().id(), LONGEST_WALK);
  }

  /** Whether the masks of any two lanes are equal or disjoint. Each names itself, so they agree. */
  private boolean isPartition(Value mask, int block, int depth) {
    if (mask instanceof Constant) return true;
    if (depth > 0 && mask instanceof Instruction it) {
      boolean byForm =
          switch (it.op()) {
            case ZEXT, TRUNC -> isPartition(it.operand(0), block, depth - 1);
            case AND ->
                isPartition(it.operand(1), block, depth / 8)
                    && isPartition(it.operand(0), block, depth - 1);
            case SHL ->
                it.operand(0) instanceof Constant.Int tile
                    && arePartition(shifts(tile, it.operand(1)));
            case SELECT ->
                areSides(it.operand(1), it.operand(2), block)
                    || areSides(it.operand(2), it.operand(1), block);
            default -> false;
          };
      if (byForm) return true;
    }
    Constant[] byLane = parting.byLane.of(mask);
    if (byLane == null) return parting.inWarp().isUniformAt(mask, block);
    return arePartition(
        List.of(byLane).stream().map(one -> ((Constant.Int) one).unsigned()).distinct().toList());
  }

  private boolean areSides(Value one, Value other, int block) {
    if (one instanceof Constant.Int a && other instanceof Constant.Int b) {
      return (a.value() & b.value()) == 0;
    }
    return other instanceof Instruction not
        && not.is(Op.XOR)
        && not.operand(0) == one
        && not.operand(1).isConstant(-1)
        && parting.inWarp().isUniformAt(one, block);
  }

  private List<Long> shifts(Constant.Int tile, Value amount) {
    if (facts == null) facts = new ValueFacts(function);
    KnownBits known = facts.of(amount);
    List<Long> masks = new ArrayList<>();
    for (int by = 0; by < known.width(); by++) {
      if ((by & known.zeros()) == 0) {
        masks.add(tile.unsigned() << by & KnownBits.lowMask(known.width()));
      }
    }
    return masks;
  }

  private static boolean arePartition(List<Long> masks) {
    long all = 0;
    for (long mask : masks) {
      if ((all & mask) != 0) return false;
      all |= mask;
    }
    return true;
  }

  /**
   * Whether every lane that a masked operation names is sure to be with it. That holds for a mask
   * of one lane, and for a part of a vote's result if no branch since has parted the voters.
   */
  boolean hasAllItsLanes(Instruction operation, Value mask) {
    Instruction source = sourceOf(mask, LONGEST_WALK);
    if (source == null) return false;
    return source.is(Op.SHL)
        || (!parting.isSkewed(source)
            && staysWith(source, operation.block().id())
            && !mayDisagree(operation));
  }

  /** A vote, or a single bit, of which a mask is a part. */
  private @Nullable Instruction sourceOf(Value mask, int depth) {
    if (!(mask instanceof Instruction it) || depth == 0) return null;
    if (it.is(Intrinsic.AMDGCN_BALLOT) || it.is(Intrinsic.MASKED_BALLOT)) return it;
    return switch (it.op()) {
      case SHL -> it.operand(0).isConstant(1) ? it : null;
      case ZEXT, TRUNC -> sourceOf(it.operand(0), depth - 1);
      // A warp picks its half of the wave's vote with these two.
      case LSHR -> wave.hasTwoWarps() ? sourceOf(it.operand(0), depth - 1) : null;
      case SELECT -> {
        Instruction source = sourceOf(it.operand(1), depth / 8);
        yield source == sourceOf(it.operand(2), depth / 8) ? source : null;
      }
      case AND -> {
        Instruction source = sourceOf(it.operand(1), depth / 8);
        yield source != null ? source : sourceOf(it.operand(0), depth - 1);
      }
      default -> null;
    };
  }

  private boolean staysWith(Instruction vote, int block) {
    int at = block;
    for (int step = 0; step < LONGEST_WALK && at != vote.block().id(); step++) {
      int loop = order.loopOf(at);
      if ((at == loop || joins.isLatch(at)) && parting.inWarp().isDivergentLoop(loop)) return false;
      int above = order.dominator(at);
      if (joins.of(above) != at && !takesAllVoters(above, order.blocks().get(at), vote)) {
        return false;
      }
      at = above;
    }
    return at == vote.block().id();
  }

  private boolean takesAllVoters(int from, Block to, Instruction vote) {
    if (to.predecessors().size() > 1) return false;
    Instruction branch = order.blocks().get(from).terminator();
    if (order.loopOf(from) != order.loopOf(to.id())
        && parting.inWarp().leavesDivergentLoop(from, to.id())) {
      return false;
    }
    return !parting.inWarp().isDivergent(branch)
        || (branch.operand(0).equals(vote.operand(0)) && branch.successor(0) == to);
  }
}
