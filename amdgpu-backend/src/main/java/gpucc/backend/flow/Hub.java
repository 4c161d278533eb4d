package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.List;

/** A block through which edges to several targets pass, and which dispatches on a flag. */
public final class Hub {
  private Hub() {}

  /**
   * Reroutes the edges to the targets that start at chosen blocks, and gives the hub. It branches
   * straight to the first target. Phis are mended; other values may stop dominating their uses.
   */
  public static Block insert(List<Block> targets, java.util.function.Predicate<Block> isChosen) {
    List<Block> sources = new ArrayList<>();
    Block hub = targets.getFirst().function().addBlock("hub");
    Instruction wanted = Builder.phi(hub, Type.I32);
    for (int i = 0; i < targets.size(); i++) {
      for (Block source : List.copyOf(targets.get(i).predecessors())) {
        if (!isChosen.test(source)) continue;
        boolean both = source.successors().size() > 1 && targets.containsAll(source.successors());
        Block own = both ? Edges.funnel(List.of(source), targets.get(i), "edge") : source;
        sources.add(own);
        wanted.addIncoming(Constant.i32(i), own);
      }
    }
    Block test = hub;
    for (int i = 0; i < targets.size(); i++) {
      Block target = targets.get(i);
      for (Instruction phi : target.phis()) movePhi(phi, sources, hub, test);
      for (Block source : sources) source.terminator().replaceSuccessor(target, hub);
      if (i == targets.size() - 1) break;
      boolean last = i == targets.size() - 2;
      Block otherwise = last ? targets.getLast() : hub.function().addBlock("hub");
      Builder builder = Builder.atEnd(test);
      builder.branch(builder.compare(Predicate.EQ, wanted, i), target, otherwise);
      if (!last) test = otherwise;
    }
    return hub;
  }

  private static void movePhi(Instruction phi, List<Block> sources, Block hub, Block dispatcher) {
    Instruction moved = Builder.phi(hub, phi.type());
    for (Block source : sources) {
      int index = phi.incomingIndex(source);
      moved.addIncoming(index < 0 ? Constant.undef(phi.type()) : phi.operand(index), source);
      if (index >= 0) phi.removeIncoming(index);
    }
    if (phi.operandCount() == 0) phi.replaceWith(moved);
    else phi.addIncoming(moved, dispatcher);
  }
}
