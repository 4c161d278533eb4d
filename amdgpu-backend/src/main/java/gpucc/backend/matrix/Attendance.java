package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.ir.Block;
import gpucc.ir.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the blocks that a warp runs with all its lanes or with none, where words may be spread over
 * lanes without loss.
 *
 * <p>PTX demands that of a block with a matrix product. The rest follows from counting: a block's
 * lanes are those of its incoming edges, and also those of its outgoing ones.
 */
final class Attendance {
  private record Edge(int from, int to) {}

  private final BlockOrder order;
  private final Divergence divergence;

  /** For each block, a dominator that runs with the same lanes, or {@code NONE}. */
  private final int[] twins;

  private final BitSet blocks = new BitSet();
  private final Set<Edge> edges = new HashSet<>();

  /** The blocks that all lanes of a wave which enter the function run together, if any does. */
  private final BitSet undivided = new BitSet();

  Attendance(BlockOrder order, Divergence divergence, Collection<Block> multiplying) {
    this.order = order;
    this.divergence = divergence;
    twins = new int[order.blocks().size()];
    for (Block block : order.blocks()) {
      twins[block.id()] = twinOf(block.id());
      undivided.set(block.id(), staysUndivided(block));
    }
    for (Block block : multiplying) blocks.set(block.id());
    for (int known = -1; known != blocks.cardinality() + edges.size(); ) {
      known = blocks.cardinality() + edges.size();
      order.blocks().forEach(this::infer);
      order.blocks().reversed().forEach(this::infer);
    }
  }

  boolean isWhole(Block block) {
    return blocks.get(block.id());
  }

  /** Whether a warp's lanes also come to the block by one edge. */
  boolean arrivesWhole(Block block) {
    return isWhole(block) && edges.containsAll(incoming(block));
  }

  boolean isUndivided(Block block) {
    return undivided.get(block.id());
  }

  /** From now on a block counts as whole only if the two warps of a wave run it together. */
  void requireBothWarps() {
    blocks.and(undivided);
    edges.removeIf(edge -> !undivided.get(edge.from) || parts(order.blocks().get(edge.from)));
  }

  private int twinOf(int block) {
    int dominator = order.dominator(block);
    while (dominator != BlockOrder.NONE && order.loopOf(dominator) != order.loopOf(block)) {
      dominator = order.dominator(dominator);
    }
    for (int between = block - 1; dominator != BlockOrder.NONE && between >= dominator; between--) {
      for (Block target : order.blocks().get(between).successors()) {
        if (target.id() > block) return BlockOrder.NONE;
      }
    }
    return dominator;
  }

  private boolean parts(Block block) {
    return block.terminator().is(Op.CONDBR) && divergence.isDivergent(block.terminator());
  }

  private boolean staysUndivided(Block block) {
    int id = block.id();
    if (order.loopOf(id) == id && divergence.isDivergentLoop(id)) return false;
    if (twins[id] != BlockOrder.NONE) return undivided.get(twins[id]);
    for (Block source : block.predecessors()) {
      if (source.id() < id && (!undivided.get(source.id()) || parts(source))) return false;
    }
    return true;
  }

  private static List<Edge> incoming(Block block) {
    return block.predecessors().stream().map(it -> new Edge(it.id(), block.id())).toList();
  }

  private void infer(Block block) {
    int id = block.id();
    List<Edge> in = incoming(block);
    List<Edge> out = block.successors().stream().map(it -> new Edge(id, it.id())).toList();
    int twin = twins[id];
    if ((twin != BlockOrder.NONE && blocks.get(twin))
        || (!in.isEmpty() && edges.containsAll(in))
        || (!out.isEmpty() && edges.containsAll(out))) {
      blocks.set(id);
    }
    if (!blocks.get(id)) return;
    if (twin != BlockOrder.NONE) blocks.set(twin);
    for (Edge edge : balancing(in, !divergence.isJoin(block))) {
      // Lanes may take a loop's exit at different times and still be together after it.
      if (!divergence.leavesDivergentLoop(edge.from, id)) edges.add(edge);
    }
    edges.addAll(balancing(out, !parts(block)));
  }

  /** If a whole warp takes all but one of some edges whole or not at all, so it does the last. */
  private List<Edge> balancing(List<Edge> some, boolean takesOnlyOne) {
    List<Edge> unknown = new ArrayList<>(some);
    unknown.removeAll(edges);
    return takesOnlyOne || unknown.size() == 1 ? unknown : List.of();
  }
}
