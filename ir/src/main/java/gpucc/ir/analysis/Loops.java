package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Function;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's natural loops and their nesting. A cycle with two entries is not a loop. */
public final class Loops {
  private final @Nullable Loop[] innermost;
  private final List<Loop> innermostFirst = new ArrayList<>();
  private boolean irreducible;

  public static Loops of(Function function) {
    return of(function, Dominators.of(function));
  }

  public static Loops of(Function function, Dominators dominators) {
    return new Loops(function, dominators);
  }

  private Loops(Function function, Dominators dominators) {
    innermost = new Loop[function.blockCount()];
    List<Block> work = new ArrayList<>();
    for (Block header : dominators.order().reversed()) {
      for (Block source : header.predecessors()) {
        if (dominators.dominates(header, source)) work.add(source);
        else irreducible |= dominators.position(source) > dominators.position(header);
      }
      if (!work.isEmpty()) discover(new Loop(this, header), work, dominators);
    }
    for (Loop loop : innermostFirst.reversed()) {
      loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
      if (loop.parent != null) loop.parent.children.add(loop);
    }
    for (Block block : dominators.order()) {
      for (Loop loop = loopOf(block); loop != null; loop = loop.parent) loop.blocks.add(block);
    }
  }

  /** Walks back from the latches; inner loops are known already, and are crossed in one step. */
  private void discover(Loop loop, List<Block> work, Dominators dominators) {
    innermostFirst.add(loop);
    innermost[loop.header().id()] = loop;
    while (!work.isEmpty()) {
      Block block = work.removeLast();
      if (!dominators.isReachable(block)) continue;
      Loop inner = innermost[block.id()];
      if (inner == null) {
        innermost[block.id()] = loop;
        work.addAll(block.predecessors());
        continue;
      }
      while (inner.parent != null) inner = inner.parent;
      if (inner != loop) {
        inner.parent = loop;
        work.addAll(inner.header().predecessors());
      }
    }
  }

  /** The innermost loop around a block. Blocks that were added since are in no loop. */
  public @Nullable Loop loopOf(Block block) {
    return block.id() < innermost.length ? innermost[block.id()] : null;
  }

  public int depth(Block block) {
    Loop loop = loopOf(block);
    return loop == null ? 0 : loop.depth;
  }

  public boolean isHeader(Block block) {
    Loop loop = loopOf(block);
    return loop != null && loop.header() == block;
  }

  /** Every loop, each before the loop around it. */
  public List<Loop> all() {
    return innermostFirst;
  }

  /** Whether some cycle can be entered at two blocks. */
  public boolean isIrreducible() {
    return irreducible;
  }
}
