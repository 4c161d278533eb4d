package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.backend.flow.Divergence.Hint;
import gpucc.backend.wave.LaneValues;
import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which branches and loops can part lanes that wait for each other. Barriers and polls concern the
 * whole wave. A mask concerns one warp, which may be half of it.
 */
final class Parting {
  /**
   * What the analysis is to take as given.
   *
   * @param skewed the blocks that lanes may run at different times
   * @param rowLanes how many aligned lanes are sure to be in one row of their block; see {@link
   *     UnevenRows}
   */
  record Given(Set<Block> skewed, int rowLanes) {
    static final Given NOTHING = new Given(Set.of(), 1);
  }

  final LaneValues byLane;
  private final Function function;
  private final BlockOrder order;
  private final Joins joins;
  private final Wave wave;
  private final Given given;
  private @Nullable Divergence inWave;
  private @Nullable Divergence inWarp;

  Parting(Function function, BlockOrder order, Joins joins, Wave wave, Given given) {
    this.function = function;
    this.order = order;
    this.joins = joins;
    this.wave = wave;
    this.given = given;
    byLane = new LaneValues(wave.size());
  }

  /** Those of some events whose lanes a block's branch, or a latch's loop, may part. */
  long parted(int block, long events) {
    long meetings = events & Events.MEETINGS;
    long others = events & ~Events.MEETINGS;
    return (meetings != 0 && parts(inWarp(), block) ? meetings : 0)
        | (others != 0 && parts(inWave(), block) ? others : 0);
  }

  private boolean parts(Divergence divergence, int block) {
    return joins.isLatch(block)
        ? divergence.isDivergentLoop(order.loopOf(block))
        : divergence.isDivergent(order.blocks().get(block).terminator());
  }

  Divergence inWave() {
    if (inWave == null) inWave = within(wave.size());
    return inWave;
  }

  Divergence inWarp() {
    if (inWarp == null) inWarp = wave.hasTwoWarps() ? within(wave.warpSize()) : inWave();
    return inWarp;
  }

  private Divergence within(int lanes) {
    Ranks ranks = new Ranks(lanes, given.rowLanes() >= lanes);
    return new Divergence(function, order, lanes, it -> hint(it, ranks, lanes));
  }

  private Hint hint(Instruction it, Ranks ranks, int lanes) {
    if (isSkewed(it)) return Hint.DIFFERS;
    if (ranks.ignoresLane(it) || isSameWithin(it, lanes)) return Hint.AGREES;
    // Lanes that poll one address together see the same.
    boolean isShared =
        it.is(Op.LOAD)
            && !AddressSpace.overlap(it.pointer().type().addressSpace(), AddressSpace.PRIVATE);
    return isShared ? Hint.FOLLOWS : Hint.NONE;
  }

  /** What lanes read at different times may differ, even from one address. */
  boolean isSkewed(Instruction it) {
    if (given.skewed().isEmpty() || it.isPure() || !given.skewed().contains(it.block())) {
      return false;
    }
    return !it.op().isTerminator() && !(it.is(Op.LOAD) && it.has(Flags.INVARIANT));
  }

  private boolean isSameWithin(Instruction it, int lanes) {
    if (!it.is(Op.AND) && !it.is(Op.ICMP) && !it.is(Op.LSHR)) return false;
    Constant[] values = it.operand(1) instanceof Constant ? byLane.of(it) : null;
    if (values == null) return false;
    for (int lane = 0; lane < values.length; lane++) {
      if (!values[lane].equals(values[lane & -lanes])) return false;
    }
    return true;
  }
}
