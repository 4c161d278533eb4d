package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts and renumbers the blocks of a normalised function: topologically but for back edges, with
 * each loop contiguous, and each dominator subtree too, except that exits follow their whole loop.
 * A loop is then named by the id of its header, and ends at its latch.
 */
public final class BlockOrder {
  /** In place of a block or a loop. */
  public static final int NONE = -1;

  private final List<Block> blocks;
  private final int[] dominator;
  private final int[] innermost;
  private final int[] latch;

  public BlockOrder(Function function) {
    Dominators dominators = Dominators.of(function);
    Loops loops = Loops.of(function, dominators);
    blocks = sort(function, dominators, loops);
    @Nullable Block[] dominatorBlocks = new Block[blocks.size()];
    @Nullable Block[] headers = new Block[blocks.size()];
    for (int i = 0; i < blocks.size(); i++) {
      dominatorBlocks[i] = dominators.immediate(blocks.get(i));
      Loop loop = loops.loopOf(blocks.get(i));
      headers[i] = loop == null ? null : loop.header();
    }
    function.orderBlocks(blocks);
    function.renumber();
    dominator = ids(dominatorBlocks);
    innermost = ids(headers);
    latch = new int[blocks.size()];
    for (Block block : blocks) {
      for (Block target : block.successors()) {
        if (target.id() <= block.id()) latch[target.id()] = block.id();
      }
    }
  }

  private static int[] ids(@Nullable Block[] blocks) {
    int[] ids = new int[blocks.length];
    for (int i = 0; i < ids.length; i++) {
      Block block = blocks[i];
      ids[i] = block == null ? NONE : block.id();
    }
    return ids;
  }

  private static List<Block> sort(Function function, Dominators dominators, Loops loops) {
    List<List<Block>> children = new ArrayList<>();
    List<List<Block>> afterLoop = new ArrayList<>();
    for (int i = 0; i < function.blockCount(); i++) {
      children.add(new ArrayList<>(2));
      afterLoop.add(new ArrayList<>(0));
    }
    for (Block block : Cfg.reversePostOrder(function)) {
      Block parent = dominators.immediate(block);
      if (parent == null) continue;
      Loop left = null;
      for (Loop loop = loops.loopOf(parent); loop != null; loop = loop.parent()) {
        if (loop.contains(block)) break;
        left = loop;
      }
      (left == null ? children.get(parent.id()) : afterLoop.get(left.header().id())).add(block);
    }
    List<Block> order = new ArrayList<>();
    ArrayDeque<Block> stack = new ArrayDeque<>(List.of(function.entry()));
    while (!stack.isEmpty()) {
      Block block = stack.pop();
      order.add(block);
      afterLoop.get(block.id()).reversed().forEach(stack::push);
      children.get(block.id()).reversed().forEach(stack::push);
    }
    return order;
  }

  public List<Block> blocks() {
    return blocks;
  }

  public int dominator(int block) {
    return dominator[block];
  }

  /** The innermost loop that holds a block. */
  public int loopOf(int block) {
    return innermost[block];
  }

  /** The loop around a loop: that of its preheader. */
  public int parent(int loop) {
    return innermost[dominator[loop]];
  }

  public int latch(int loop) {
    return latch[loop];
  }

  public boolean contains(int loop, int block) {
    return loop == NONE || (loop <= block && block <= latch[loop]);
  }
}
