package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import java.util.List;

/** Changes to the control flow graph that keep the phis right. */
public final class Edges {
  private Edges() {}

  /** Sends the edges from {@code sources} to {@code target} through a new block, and returns it. */
  public static Block funnel(List<Block> sources, Block target, String name) {
    Block funnel = target.function().addBlock(name);
    for (Instruction phi : target.phis()) {
      Value merged = phi.incomingValue(sources.getFirst());
      boolean agree = true;
      for (Block source : sources) agree &= phi.incomingValue(source).equals(merged);
      if (!agree) {
        Instruction inner = Builder.phi(funnel, phi.type());
        for (Block source : sources) inner.addIncoming(phi.incomingValue(source), source);
        merged = inner;
      }
      for (Block source : sources) phi.removeIncoming(phi.incomingIndex(source));
      phi.addIncoming(merged, funnel);
    }
    for (Block source : List.copyOf(sources)) source.terminator().replaceSuccessor(target, funnel);
    Builder.atEnd(funnel).branch(target);
    return funnel;
  }

  /** Replaces a block's terminator with a jump to one of its successors. */
  public static void keepOnly(Block block, Block kept) {
    Instruction old = block.terminator();
    for (Block successor : old.successors()) {
      if (successor != kept) successor.removePhiPredecessor(block);
    }
    replaceTerminator(block).branch(kept).setDetail(old.detail());
  }

  /** Erases a block's terminator, and returns a builder for the new one. Phis are not changed. */
  public static Builder replaceTerminator(Block block) {
    Builder builder = Builder.atEnd(block);
    builder.setLocation(block.terminator().location());
    block.terminator().erase();
    return builder;
  }

  /** Gives the phis of {@code target} an entry for {@code added}, the same as for {@code model}. */
  public static void copyPhiEntries(Block target, Block model, Block added) {
    for (Instruction phi : target.phis()) phi.addIncoming(phi.incomingValue(model), added);
  }

  /**
   * Deletes the blocks that the entry does not reach, and returns the others in reverse post-order.
   */
  public static List<Block> removeUnreachable(Function function) {
    List<Block> order = Cfg.reversePostOrder(function);
    List<Block> all = function.blocks();
    if (order.size() == all.size()) return order;
    boolean[] reachable = new boolean[function.blockCount()];
    for (Block block : order) reachable[block.id()] = true;
    for (Block block : all) {
      if (!reachable[block.id()]) block.erase();
    }
    return order;
  }
}
