package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dominator or post-dominator tree, by the iteration of Cooper, Harvey and Kennedy. Nodes are
 * numbered in reverse post-order under a virtual root 0, which for post-dominators stands for every
 * way out of the function. It describes the blocks as they were when it was built.
 */
public final class Dominators {
  private final List<Block> order;
  private final int[] numbers;
  private final int[] parents;
  private final int[] depths;
  private final int[] starts;
  private final int[] sizes;

  public static Dominators of(Function function) {
    Dominators known = function.cached(Dominators.class);
    if (known != null) return known;
    return function.cache(
        new Dominators(function, Cfg.reversePostOrder(function), List.of(function.entry()), false));
  }

  /** Post-dominators. A loop without an exit is treated as if its last block left the function. */
  public static Dominators post(Function function) {
    List<Block> forward = Cfg.reversePostOrder(function);
    boolean[] visited = new boolean[function.blockCount()];
    Arrays.fill(visited, true);
    for (Block block : forward) visited[block.id()] = false;
    List<Block> roots = new ArrayList<>();
    List<Block> order = new ArrayList<>();
    for (boolean exitsOnly : new boolean[] {true, false}) {
      for (Block block : forward.reversed()) {
        if (visited[block.id()] || (exitsOnly && !block.successors().isEmpty())) continue;
        roots.add(block);
        Cfg.postOrder(block, true, visited, order);
      }
    }
    Collections.reverse(order);
    return new Dominators(function, order, roots, true);
  }

  private Dominators(Function function, List<Block> order, List<Block> roots, boolean backward) {
    this.order = Collections.unmodifiableList(order);
    int count = order.size() + 1;
    numbers = new int[function.blockCount()];
    for (int n = 1; n < count; n++) numbers[order.get(n - 1).id()] = n;
    parents = new int[count];
    Arrays.fill(parents, 1, count, -1);
    boolean[] isRoot = new boolean[count];
    for (Block root : roots) isRoot[numbers[root.id()]] = true;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int n = 1; n < count; n++) {
        int parent = isRoot[n] ? 0 : -1;
        List<Block> sources = Cfg.edges(order.get(n - 1), !backward);
        for (int i = sources.size() - 1; i >= 0; i--) {
          int source = numbers[sources.get(i).id()];
          if (source != 0 && parents[source] >= 0) {
            parent = parent < 0 ? source : meet(parent, source);
          }
        }
        changed |= parents[n] != parent;
        parents[n] = parent;
      }
    }
    // A parent's number is below its children's, so intervals need no traversal.
    sizes = new int[count];
    starts = new int[count];
    depths = new int[count];
    for (int n = count - 1; n > 0; n--) sizes[parents[n]] += ++sizes[n];
    int[] used = new int[count];
    for (int n = 1; n < count; n++) {
      starts[n] = starts[parents[n]] + 1 + used[parents[n]];
      used[parents[n]] += sizes[n];
      depths[n] = depths[parents[n]] + 1;
    }
  }

  private int meet(int first, int second) {
    int a = first;
    int b = second;
    while (a != b) {
      if (a > b) a = parents[a];
      else b = parents[b];
    }
    return a;
  }

  private int number(Block block) {
    return block.id() < numbers.length ? numbers[block.id()] : 0;
  }

  private @Nullable Block block(int number) {
    return number == 0 ? null : order.get(number - 1);
  }

  public boolean isReachable(Block block) {
    return number(block) != 0;
  }

  /** The reachable blocks in reverse post-order; for post-dominators, of the reversed graph. */
  public List<Block> order() {
    return order;
  }

  /** A block's index in {@link #order}, or -1. */
  public int position(Block block) {
    return number(block) - 1;
  }

  /** The blocks so that each subtree is contiguous and starts with its root. */
  public List<Block> preorder() {
    Block[] blocks = new Block[order.size()];
    for (int n = 1; n <= blocks.length; n++) blocks[starts[n] - 1] = order.get(n - 1);
    return Arrays.asList(blocks);
  }

  /** The nearest strict dominator; null for the entry, or where only leaving post-dominates. */
  public @Nullable Block immediate(Block block) {
    return block(parents[number(block)]);
  }

  /** 1 for a root. */
  public int depth(Block block) {
    return depths[number(block)];
  }

  /** A block dominates itself. False if either block is unreachable. */
  public boolean dominates(Block dominator, Block block) {
    int a = number(dominator);
    int b = number(block);
    return a != 0 && b != 0 && starts[b] >= starts[a] && starts[b] < starts[a] + sizes[a];
  }

  /** The nearest block that dominates both. */
  public @Nullable Block common(Block first, Block second) {
    return block(meet(number(first), number(second)));
  }
}
