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

/** Makes a cycle with several entries into a loop with one. */
final class Hub {
  private Hub() {}

  /** Sends every edge to any of the targets through one block, which dispatches on a flag. */
  static void insert(List<Block> targets) {
    Block hub = targets.getFirst().function().addBlock("hub");
    Instruction wanted = Builder.phi(hub, Type.I32);
    List<Block> sources = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      for (Block source : List.copyOf(targets.get(i).predecessors())) {
        boolean both = source.successors().size() > 1 && targets.containsAll(source.successors());
        Block own = both ? Edges.funnel(List.of(source), targets.get(i), "edge") : source;
        sources.add(own);
        wanted.addIncoming(Constant.i32(i), own);
      }
    }
    for (Block target : targets) {
      for (Instruction phi : target.phis()) {
        Instruction moved = Builder.phi(hub, phi.type());
        for (Block source : sources) {
          int index = phi.incomingIndex(source);
          moved.addIncoming(index < 0 ? Constant.undef(phi.type()) : phi.operand(index), source);
        }
        phi.replaceWith(moved);
      }
    }
    for (Block source : sources) {
      for (Block target : targets) source.terminator().replaceSuccessor(target, hub);
    }
    Block test = hub;
    for (int i = 0; i < targets.size() - 1; i++) {
      boolean last = i == targets.size() - 2;
      Block otherwise = last ? targets.getLast() : hub.function().addBlock("hub");
      Builder builder = Builder.atEnd(test);
      builder.branch(builder.compare(Predicate.EQ, wanted, i), targets.get(i), otherwise);
      test = otherwise;
    }
  }
}
