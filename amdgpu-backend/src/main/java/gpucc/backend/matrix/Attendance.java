package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which lanes run each block of a normalised function. A block is <em>whole</em> if a warp runs it
 * with all its lanes or with none, and <em>shared</em> if a warp never runs it without the other
 * one of its wave.
 *
 * <p>PTX demands that a block with a matrix instruction is whole. The rest follows from counting: a
 * block's lanes are those of its incoming edges, and also those of its outgoing ones.
 */
final class Attendance {
  private record Edge(int from, int to) {}

  final BlockOrder order;
  final Divergence divergence;
  private final Set<Value> sharedConditions;

  /** For each block, a dominator that runs with the same lanes, or {@code NONE}. */
  private final int[] equals;

  private final BitSet whole = new BitSet();
  private final Set<Edge> wholeEdges = new HashSet<>();
  private final BitSet shared = new BitSet();

  /** Each of {@code sharedConditions} holds somewhere in both warps of a wave, or in neither. */
  Attendance(Function function, int waveSize, Set<Value> sharedConditions) {
    order = new BlockOrder(function);
    divergence = new Divergence(function, order, waveSize);
    this.sharedConditions = sharedConditions;
    equals = new int[order.blocks().size()];
    for (Block block : order.blocks()) {
      equals[block.id()] = findEqual(block.id());
      shared.set(block.id(), staysShared(block));
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.is(Intrinsic.GPUCC_MATRIX_PRODUCT) || it.is(Intrinsic.GPUCC_WHOLE_WARP)) {
          whole.set(block.id());
        }
      }
    }
    for (int known = -1; known != whole.cardinality() + wholeEdges.size(); ) {
      known = whole.cardinality() + wholeEdges.size();
      order.blocks().forEach(this::infer);
      order.blocks().reversed().forEach(this::infer);
    }
  }

  boolean isWhole(Block block) {
    return whole.get(block.id());
  }

  boolean isShared(Block block) {
    return shared.get(block.id());
  }

  /** Whether the lanes of a warp that run a block have all come by one edge, at one time. */
  boolean warpArrivesTogether(Block block) {
    if (!divergence.isJoin(block)) return true;
    List<Edge> others = new ArrayList<>(incoming(block));
    others.removeAll(wholeEdges);
    return others.isEmpty() || (others.size() == 1 && !leavesDivergentLoop(others.getFirst()));
  }

  /** The same of a wave, if its warps are whole later on. */
  boolean waveArrivesTogether(Block block) {
    return !divergence.isJoin(block)
        || (warpArrivesTogether(block)
            && block.predecessors().stream().allMatch(it -> isShared(it) && !partsWarps(it)));
  }

  boolean partsWarps(Block block) {
    return partsLanes(block) && !sharedConditions.contains(block.terminator().operand(0));
  }

  private boolean partsLanes(Block block) {
    return block.terminator().is(Op.CONDBR) && divergence.isDivergent(block.terminator());
  }

  private int findEqual(int block) {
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

  private boolean staysShared(Block block) {
    int id = block.id();
    if (order.loopOf(id) == id && divergence.isDivergentLoop(id)) return false;
    if (equals[id] != BlockOrder.NONE) return shared.get(equals[id]);
    for (Block source : block.predecessors()) {
      if (source.id() >= id) continue;
      boolean isOtherwise = partsLanes(source) && source.successors().getLast() == block;
      if (!isShared(source) || partsWarps(source) || isOtherwise) return false;
    }
    return true;
  }

  private static List<Edge> incoming(Block block) {
    return block.predecessors().stream().map(it -> new Edge(it.id(), block.id())).toList();
  }

  /** Lanes may take such an edge at different times and still be together after it. */
  private boolean leavesDivergentLoop(Edge edge) {
    return divergence.leavesDivergentLoop(edge.from, edge.to);
  }

  private void infer(Block block) {
    int id = block.id();
    List<Edge> in = incoming(block);
    List<Edge> out = block.successors().stream().map(it -> new Edge(id, it.id())).toList();
    int equal = equals[id];
    if ((equal != BlockOrder.NONE && whole.get(equal))
        || (!in.isEmpty() && wholeEdges.containsAll(in))
        || (!out.isEmpty() && wholeEdges.containsAll(out))) {
      whole.set(id);
    }
    if (!whole.get(id)) return;
    if (equal != BlockOrder.NONE) whole.set(equal);
    for (Edge edge : balancing(in, !divergence.isJoin(block))) {
      if (!leavesDivergentLoop(edge)) wholeEdges.add(edge);
    }
    wholeEdges.addAll(balancing(out, !partsLanes(block)));
  }

  /** If a whole warp takes all but one of some edges whole or not at all, so it does the last. */
  private List<Edge> balancing(List<Edge> some, boolean takesOnlyOne) {
    List<Edge> unknown = new ArrayList<>(some);
    unknown.removeAll(wholeEdges);
    return takesOnlyOne || unknown.size() == 1 ? unknown : List.of();
  }
}
