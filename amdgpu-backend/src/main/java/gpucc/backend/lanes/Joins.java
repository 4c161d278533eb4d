package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import java.util.ArrayList;
import java.util.List;

/**
 * Where lanes that part are together again in lockstep. That is not always the post-dominator: a
 * lane that leaves a loop, or starts its next round, first waits for the others to end this round.
 * So these are the post-dominators of the acyclic graph in which such edges lead to the loop's
 * latch, and the latch leads to all of the loop's exits.
 */
final class Joins {
  private final BlockOrder order;
  private final int[] joins;
  private final List<List<Block>> exits = new ArrayList<>();

  Joins(BlockOrder order) {
    this.order = order;
    List<Block> blocks = order.blocks();
    joins = new int[blocks.size()];
    for (int id = 0; id < joins.length; id++) exits.add(new ArrayList<>(0));
    for (Block block : blocks) {
      for (Block target : block.successors()) {
        int loop = order.loopOf(block.id());
        for (; !order.contains(loop, target.id()); loop = order.parent(loop)) {
          exits.get(loop).add(target);
        }
      }
    }
    for (int id = joins.length - 1; id >= 0; id--) {
      int join = BlockOrder.NONE;
      for (Block way : ways(id)) {
        int next = next(id, way);
        join = join == BlockOrder.NONE ? next : meet(join, next);
      }
      joins[id] = join == BlockOrder.NONE ? joins.length : join;
    }
  }

  /** The number of blocks stands for the function's end. */
  int of(int block) {
    return joins[block];
  }

  boolean isLatch(int block) {
    int loop = order.loopOf(block);
    return loop != BlockOrder.NONE && order.latch(loop) == block;
  }

  /** The blocks between which lanes choose: for a latch, the exits of its loop. */
  List<Block> ways(int block) {
    return isLatch(block) ? exits.get(order.loopOf(block)) : order.blocks().get(block).successors();
  }

  /** Where one of a block's ways leads in the acyclic graph. */
  int next(int block, Block way) {
    int loop = isLatch(block) ? order.parent(order.loopOf(block)) : order.loopOf(block);
    return order.contains(loop, way.id()) ? way.id() : order.latch(loop);
  }

  private int meet(int first, int second) {
    int a = first;
    int b = second;
    while (a != b) {
      if (a < b) a = joins[a];
      else b = joins[b];
    }
    return a;
  }
}
