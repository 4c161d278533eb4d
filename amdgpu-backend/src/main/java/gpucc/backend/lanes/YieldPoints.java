package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The places in some blocks where a lane may have to let others run, in the order of the code. Each
 * loop that holds one has another on its back edge, so the code between them has no cycle that
 * waits.
 */
final class YieldPoints {
  /** A place, which is just before an instruction. */
  sealed interface Point {
    Instruction at();

    /** Whether a lane goes on after the instruction, rather than with it. */
    default boolean isDoneElsewhere() {
      return !(this instanceof Pause pause) || pause.reason().isServed();
    }
  }

  /**
   * A wait for other lanes, or the end of a round of a loop.
   *
   * @param comparesMasks whether lanes that are together may have masks that do not agree
   */
  record Pause(Instruction at, Wait reason, boolean comparesMasks) implements Point {
    Pause(Instruction at, Wait reason) {
      this(at, reason, false);
    }
  }

  /** A call inside which a lane may have to yield. */
  record Call(Instruction at, Summary callee) implements Point {}

  /**
   * What makes a point, beside the waits.
   *
   * @param rollCallsWait whether a question of which lanes are active waits for those behind
   * @param ownsStack whether the {@link LaneStack} may take all free stack, so that other recursion
   *     has to be on it too
   */
  record Rules(boolean rollCallsWait, boolean ownsStack) {}

  final List<Block> blocks = new ArrayList<>();
  final List<Point> points = new ArrayList<>();

  /** The atomic and volatile reads in loops that poll. */
  final Set<Instruction> polledReads = new LinkedHashSet<>();

  private final Summaries summaries;
  private final Rules rules;

  /** For each loop with points, whether some operation in it counts on lockstep. */
  private final Map<Integer, Boolean> loops = new HashMap<>();

  /** Looks at the blocks from {@code from} up to {@code to}. Back edges with points get blocks. */
  YieldPoints(Convergence code, int from, int to, Summaries summaries, Rules rules) {
    this.summaries = summaries;
    this.rules = rules;
    BlockOrder order = code.order;
    for (Block block : order.blocks().subList(from, to)) {
      blocks.add(block);
      int loop = order.loopOf(block.id());
      boolean together = false;
      for (Instruction it : block) {
        Point point = pointAt(it, code);
        if (point == null) continue;
        // No lane can fall behind between two such operations, and a block may have thousands.
        boolean wasTogether = together;
        together = point instanceof Pause pause && pause.reason() == Wait.LOCKSTEP;
        if (together && wasTogether) continue;
        points.add(point);
        loops.merge(loop, countsOnLockstep(summaries.traitsOf(it)), Boolean::logicalOr);
      }
      if (!code.joins.isLatch(block.id())) continue;
      boolean polls = code.polls.of(loop) != null;
      if (polls) notePolledReads(order.blocks().subList(loop, block.id() + 1));
      if (!polls && !loops.containsKey(loop)) continue;
      boolean inLockstep = loops.getOrDefault(loop, false);
      cutBackEdge(block, order.blocks().get(loop), inLockstep, polls);
      loops.merge(order.parent(loop), inLockstep, Boolean::logicalOr);
    }
  }

  private void notePolledReads(List<Block> loop) {
    for (Block block : loop) {
      for (Instruction it : block) {
        if (it.op().isMemoryAccess() && summaries.traitsOf(it) != 0) polledReads.add(it);
      }
    }
  }

  boolean countsOnLockstep() {
    return points.stream()
        .anyMatch(it -> it instanceof Pause pause && pause.reason() == Wait.LOCKSTEP);
  }

  private @Nullable Point pointAt(Instruction it, Convergence code) {
    if (it.is(Op.CALL)
        && (summaries.ofCall(it).yields() || (rules.ownsStack() && summaries.mayRecurse(it)))) {
      return new Call(it, summaries.ofCall(it));
    }
    int traits = summaries.traitsOf(it);
    if (countsOnLockstep(traits)) return new Pause(it, Wait.LOCKSTEP);
    Wait wait = Wait.of(it);
    return wait == null ? null : new Pause(it, wait, code.masks.mayDisagree(it));
  }

  private boolean countsOnLockstep(int traits) {
    return (traits & (Summary.LOCKSTEP | (rules.rollCallsWait() ? Summary.ROLL_CALLS : 0))) != 0;
  }

  /** In a loop that counts on lockstep, no lane may start the next round ahead of the others. */
  private void cutBackEdge(Block latch, Block header, boolean inLockstep, boolean polls) {
    if (latch.successors().size() > 1) blocks.add(Edges.funnel(List.of(latch), header, "again"));
    Instruction jump = blocks.getLast().terminator();
    if (inLockstep) points.add(new Pause(jump, Wait.LOCKSTEP));
    if (polls || !inLockstep) points.add(new Pause(jump, polls ? Wait.POLL : Wait.NOTHING));
  }
}
