package gpucc.backend.exec;

import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The path of a wave through a reducible CFG, by partial linearisation (Moll and Hack, 2018).
 *
 * <p>Blocks are in topological order, with loops and dominator subtrees contiguous. After a block
 * the wave goes to the earliest block that any of its lanes may be waiting for; the other such
 * blocks are deferred. Uniform branches with nothing deferred before their targets stay as they
 * are.
 */
final class WavePlan {
  static final int NOWHERE = -1;

  private final List<MachineBlock> blocks;
  private final List<TreeSet<Integer>> deferred = new ArrayList<>();
  private final boolean[] masked;
  private final int[] furthestSuccessor;
  private final @Nullable MachineBlock[] twins;

  WavePlan(List<MachineBlock> blocks) {
    this.blocks = blocks;
    masked = new boolean[blocks.size()];
    furthestSuccessor = new int[blocks.size()];
    twins = new MachineBlock[blocks.size()];
    Arrays.fill(furthestSuccessor, NOWHERE);
    for (MachineBlock block : blocks) {
      deferred.add(new TreeSet<>());
      for (MachineBlock successor : block.logicalSuccessors()) {
        int index = block.index();
        furthestSuccessor[index] = Math.max(furthestSuccessor[index], successor.index());
      }
    }
    for (MachineBlock block : blocks) plan(block);
  }

  /** Whether exec has to be set on entry, because the block's lanes may have been waiting. */
  boolean isMasked(MachineBlock block) {
    return masked[block.index()];
  }

  /** A dominator that runs with exactly the same lanes as this masked block, if there is one. */
  @Nullable MachineBlock twin(MachineBlock block) {
    return twins[block.index()];
  }

  /** Whether the wave can reach the block with no lanes for it. */
  boolean mayBeEmpty(MachineBlock block) {
    return isMasked(block) && twin(block) == null && firstDeferred(block) != NOWHERE;
  }

  boolean isDeferred(MachineBlock at, MachineBlock other) {
    return deferred.get(at.index()).contains(other.index());
  }

  /** The earliest block that other lanes may be waiting for while this one runs. */
  int firstDeferred(MachineBlock block) {
    TreeSet<Integer> waiting = deferred.get(block.index());
    return waiting.isEmpty() ? NOWHERE : waiting.first();
  }

  /** Where the wave goes after a block whose lanes have left for the given blocks. */
  int next(MachineBlock block, List<MachineBlock> targets) {
    int next = firstDeferred(block);
    for (MachineBlock target : targets) {
      if (target.index() > block.index() && (next == NOWHERE || target.index() < next)) {
        next = target.index();
      }
    }
    return next;
  }

  /** The blocks outside a loop that it branches to. */
  List<MachineBlock> exits(MachineLoop loop) {
    List<MachineBlock> exits = new ArrayList<>();
    for (int index = loop.header().index(); index <= loop.latch().index(); index++) {
      for (MachineBlock successor : blocks.get(index).logicalSuccessors()) {
        if (!loop.contains(successor) && !exits.contains(successor)) exits.add(successor);
      }
    }
    return exits;
  }

  private void plan(MachineBlock block) {
    MachineLoop loop = block.loop();
    if (loop != null && loop.header() == block && loop.isDivergent()) {
      for (MachineBlock exit : exits(loop)) defer(block.index(), exit.index());
    }
    if (isMasked(block)) twins[block.index()] = findTwin(block);
    if (mayBeEmpty(block)) leave(block, List.of());
    if (block.terminator().kind() == Inst.Kind.DIVERGENT_BRANCH) {
      for (MachineBlock target : block.logicalSuccessors()) {
        if (target.index() > block.index()) masked[target.index()] = true;
      }
      leave(block, block.logicalSuccessors());
      return;
    }
    for (MachineBlock target : block.logicalSuccessors()) {
      if (target.index() > block.index()) leave(block, List.of(target));
    }
  }

  private void leave(MachineBlock block, List<MachineBlock> targets) {
    int next = next(block, targets);
    for (int waiting : deferred.get(block.index())) {
      if (waiting != next) defer(next, waiting);
    }
    for (MachineBlock target : targets) {
      if (target.index() > next) defer(next, target.index());
    }
  }

  private void defer(int at, int waiting) {
    deferred.get(at).add(waiting);
    masked[waiting] = true;
  }

  /** The nearest dominator in the same loop, if all its lanes have to arrive at the block. */
  private @Nullable MachineBlock findTwin(MachineBlock block) {
    MachineBlock dominator = block.dominator();
    while (dominator != null && dominator.loop() != block.loop()) dominator = dominator.dominator();
    if (dominator == null) return null;
    for (int index = block.index() - 1; index >= dominator.index(); index--) {
      if (furthestSuccessor[index] > block.index()) return null;
    }
    return dominator;
  }
}
