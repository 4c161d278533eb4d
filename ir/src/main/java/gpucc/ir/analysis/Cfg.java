package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Orders of a function's blocks. */
public final class Cfg {
  private record Order(List<Block> blocks) {}

  private Cfg() {}

  /**
   * The reachable blocks, each before its successors except along back edges. Of two successors the
   * first comes first where it can.
   */
  public static List<Block> reversePostOrder(Function function) {
    Order known = function.cached(Order.class);
    if (known != null) return new ArrayList<>(known.blocks());
    List<Block> order = new ArrayList<>();
    postOrder(function.entry(), false, new boolean[function.blockCount()], order);
    Collections.reverse(order);
    return new ArrayList<>(function.cache(new Order(order)).blocks());
  }

  /** False if every edge leads to a later block in the layout, which rules out loops. */
  public static boolean mayHaveCycle(Function function) {
    boolean[] seen = new boolean[function.blockCount()];
    for (Block block : function.blocks()) {
      seen[block.id()] = true;
      for (Block successor : block.successors()) {
        if (seen[successor.id()]) return true;
      }
    }
    return false;
  }

  /** Appends the unvisited blocks that {@code start} reaches, following edges forward or back. */
  static void postOrder(Block start, boolean backward, boolean[] visited, List<Block> order) {
    List<Block> path = new ArrayList<>();
    int[] remaining = new int[16];
    Block entered = start;
    while (entered != null || !path.isEmpty()) {
      if (entered != null) {
        visited[entered.id()] = true;
        if (path.size() == remaining.length) remaining = Arrays.copyOf(remaining, 2 * path.size());
        remaining[path.size()] = edges(entered, backward).size();
        path.add(entered);
        entered = null;
      }
      int top = path.size() - 1;
      if (remaining[top] == 0) {
        order.add(path.removeLast());
      } else {
        Block target = edges(path.get(top), backward).get(--remaining[top]);
        if (!visited[target.id()]) entered = target;
      }
    }
  }

  static List<Block> edges(Block block, boolean backward) {
    return backward ? block.predecessors() : block.successors();
  }
}
