package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that reach an edge back to it without passing it. */
public final class Loop {
  private final Loops forest;
  private final Block header;
  @Nullable Loop parent;
  int depth;
  final List<Loop> children = new ArrayList<>();
  final List<Block> blocks = new ArrayList<>();

  Loop(Loops forest, Block header) {
    this.forest = forest;
    this.header = header;
  }

  public Block header() {
    return header;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  /** 1 for an outermost loop. */
  public int depth() {
    return depth;
  }

  public List<Loop> children() {
    return children;
  }

  /** All blocks, those of inner loops included, in reverse post-order. */
  public List<Block> blocks() {
    return blocks;
  }

  public boolean contains(Block block) {
    Loop loop = forest.loopOf(block);
    while (loop != null && loop.depth > depth) loop = loop.parent;
    return loop == this;
  }

  /** Whether the value is computed outside the loop. */
  public boolean isInvariant(Value value) {
    return !(value instanceof Instruction instruction && contains(instruction.block()));
  }

  /** The blocks that jump back to the header. */
  public List<Block> latches() {
    List<Block> latches = new ArrayList<>();
    for (Block predecessor : header.predecessors()) {
      if (contains(predecessor)) latches.add(predecessor);
    }
    return latches;
  }

  /** The one block outside that leads to the header, if it leads nowhere else. */
  public @Nullable Block preheader() {
    Block found = null;
    for (Block predecessor : header.predecessors()) {
      if (contains(predecessor)) continue;
      if (found != null) return null;
      found = predecessor;
    }
    return found != null && found.successors().size() == 1 ? found : null;
  }

  /** The blocks inside that have a successor outside. */
  public List<Block> exitingBlocks() {
    List<Block> exiting = new ArrayList<>();
    for (Block block : blocks) {
      for (Block successor : block.successors()) {
        if (!contains(successor)) {
          exiting.add(block);
          break;
        }
      }
    }
    return exiting;
  }

  /** The blocks outside that have a predecessor inside, each once. */
  public List<Block> exitBlocks() {
    List<Block> exits = new ArrayList<>();
    for (Block block : blocks) {
      for (Block successor : block.successors()) {
        if (!contains(successor) && !exits.contains(successor)) exits.add(successor);
      }
    }
    return exits;
  }
}
