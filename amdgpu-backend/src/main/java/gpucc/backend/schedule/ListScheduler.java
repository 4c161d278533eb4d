package gpucc.backend.schedule;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.isa.Format;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Top-down scheduling that keeps the source order but for two reasons: loads and their addresses go
 * first, and a stall is filled with later work. A node moves up only if its results fit under the
 * limit at every point that it passes.
 */
final class ListScheduler {
  private static final int WINDOW = 256;
  private static final int MOST_CANDIDATES = 48;
  private static final int RETRY_AFTER = 4;
  private static final int LONG_STALL = 8;

  private final List<Node> nodes;
  private final int[] limits;

  /** The demand before each node, were the rest to follow in source order. */
  private final int[][] demand;

  private final BitSet ready = new BitSet();
  private final List<Inst> order = new ArrayList<>();
  private int front;
  private int cycle;
  private int matrixFreeAt;
  private int busy;
  private boolean wasCramped;

  ListScheduler(List<Node> nodes, int[][] profile, int start, int[] limits) {
    this.nodes = nodes;
    this.limits = limits;
    demand = new int[2][nodes.size()];
    int position = start;
    for (Node node : nodes) {
      for (int file = 0; file < 2; file++) {
        demand[file][node.index] = profile[file][position];
        node.growth[file] = profile[file][position + node.insts.size()] - profile[file][position];
      }
      position += node.insts.size();
      for (Arg result : node.last().results()) {
        if (result instanceof Slice slice) node.defined[Demand.file(slice)] += slice.size();
      }
      if (node.waitingFor == 0) ready.set(node.index);
    }
  }

  List<Inst> run() {
    while (front < nodes.size()) issue(pick());
    return order;
  }

  Estimate estimate() {
    return new Estimate(busy, cycle);
  }

  /** Whether a load, or something that it needs, stayed behind for want of VGPRs. */
  boolean wasCramped() {
    return wasCramped;
  }

  private Node pick() {
    Node load = firstFitting(true);
    if (load != null) return load;
    Node filler = firstFitting(false);
    return filler != null ? filler : soonest();
  }

  /** Everything stalls. A short wait for an address is better than a long one for a load. */
  private Node soonest() {
    Node best = nodes.get(front);
    int bound = startOf(best) - LONG_STALL;
    int seen = 0;
    for (int i = ready.nextSetBit(front + 1);
        i >= 0 && i < front + WINDOW && seen++ < MOST_CANDIDATES;
        i = ready.nextSetBit(i + 1)) {
      Node node = nodes.get(i);
      if (startOf(node) < Math.min(bound, startOf(best)) && fits(node)) best = node;
    }
    return best;
  }

  private @Nullable Node firstFitting(boolean towardsLoad) {
    int seen = 0;
    for (int i = ready.nextSetBit(front);
        i >= 0 && i < front + WINDOW;
        i = ready.nextSetBit(i + 1)) {
      Node node = nodes.get(i);
      if (towardsLoad && (node.leadsToLoad < 0 || node.leadsToLoad >= front + WINDOW)) continue;
      if (startOf(node) == cycle && (i == front || fits(node))) return node;
      if (++seen == MOST_CANDIDATES) break;
    }
    return null;
  }

  private int startOf(Node node) {
    return Math.max(Math.max(cycle, node.readyAt), node.matrixSlots > 0 ? matrixFreeAt : 0);
  }

  private boolean fits(Node node) {
    if (order.size() < node.retryAt || node.last().touchesFixedRegisters()) return false;
    for (int file = 0; file < 2; file++) {
      int room = limits[file] - added(node, file);
      for (int i = front; i <= node.index && room < limits[file]; i++) {
        if (demand[file][i] <= room || nodes.get(i).scheduled) continue;
        wasCramped |= file == 1 && node.leadsToLoad >= 0;
        node.retryAt = order.size() + RETRY_AFTER;
        return false;
      }
    }
    return true;
  }

  /** A source that dies at the node stays live while another of its readers is still to come. */
  private static int added(Node node, int file) {
    int defined = node.defined[file];
    // A load in flight holds its whole tuple, and three registers leave a gap before the next.
    if (node.last().isMemoryFormat() && defined > 1) return (defined + 1) & -2;
    Node other = node.otherReader;
    int kept = file == 1 && other != null && !other.scheduled ? 1 : 0;
    return Math.clamp(
        Math.max(node.growth[file] + kept, defined - 2), 0, Math.max(defined, node.growth[file]));
  }

  private void issue(Node node) {
    for (int file = 0; file < 2; file++) {
      int added = added(node, file);
      for (int i = front; i < node.index && added > 0; i++) demand[file][i] += added;
    }
    node.scheduled = true;
    ready.clear(node.index);
    order.addAll(node.insts);
    int start = startOf(node);
    cycle = isFree(node.last()) ? cycle : start + node.insts.size();
    if (!isFree(node.last())) busy += Math.max(node.insts.size(), node.matrixSlots);
    if (node.matrixSlots > 0) {
      matrixFreeAt = start + node.matrixSlots;
      // Other work goes on beside an MFMA, while a WMMA takes the vector unit itself.
      if (node.last().opcode().format() != Format.MFMA) cycle = matrixFreeAt;
    }
    for (Node.Edge edge : node.successors) {
      Node next = edge.to();
      next.readyAt = Math.max(next.readyAt, start + edge.latency());
      if (--next.waitingFor == 0) ready.set(next.index);
    }
    while (front < nodes.size() && nodes.get(front).scheduled) front++;
  }

  /** A copy within a bank will most likely be coalesced. */
  private static boolean isFree(Inst inst) {
    return inst.isCopy()
        && inst.sources()[0] instanceof Slice source
        && source.isVector() == inst.results()[0].isVector();
  }
}
