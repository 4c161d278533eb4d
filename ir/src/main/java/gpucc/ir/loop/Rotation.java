package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.Costs;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns {@code while (c) body} into {@code if (c) do body while (c)}. An iteration then takes one
 * branch instead of two, and the body is sure to run once the preheader has.
 */
public final class Rotation {
  private static final int LARGEST_TEST = 40;

  private Rotation() {}

  public static void run(Function function) {
    List<SimpleLoop> chosen = new ArrayList<>();
    for (SimpleLoop loop : SimpleLoop.normalize(function).loops()) {
      if (isWorthwhile(loop)) chosen.add(loop);
    }
    for (SimpleLoop loop : chosen) {
      // The body gets a header of its own, since it may begin with another loop.
      Instruction test = loop.header().terminator();
      Block body = test.successor(loop.loop().contains(test.successor(0)) ? 0 : 1);
      Edges.funnel(List.of(loop.header()), body, "loop");
    }
    Variables variables = new Variables(function);
    for (SimpleLoop loop : chosen) {
      for (Instruction i : loop.header()) variables.demoteOutsideUses(i);
    }
    for (SimpleLoop loop : chosen) rotate(loop);
    variables.promote();
  }

  private static boolean isWorthwhile(SimpleLoop simple) {
    Block header = simple.header();
    Instruction test = header.terminator();
    if (!test.is(Op.CONDBR)
        || simple.loop().contains(test.successor(0)) == simple.loop().contains(test.successor(1))) {
      return false;
    }
    for (Block successor : simple.latch().successors()) {
      if (!simple.loop().contains(successor)) return false;
    }
    // A latch that does little more than jump back already has its test at the bottom.
    if (test.successors().contains(simple.latch()) && simple.latch().firstNonPhi().is(Op.BR)) {
      return false;
    }
    for (Instruction i : header) {
      if (i.isConvergent() || i.synchronizes()) {
        return false;
      }
    }
    return Costs.of(List.of(header)) <= LARGEST_TEST;
  }

  private static void rotate(SimpleLoop loop) {
    Block header = loop.header();
    Block preheader = loop.preheader();
    Instruction test = header.terminator();
    Cloner cloner = new Cloner();
    for (Instruction phi : header.phis()) cloner.map(phi, phi.incomingValue(preheader));
    header.removePhiPredecessor(preheader);
    Builder builder = Edges.replaceTerminator(preheader);
    for (Instruction i : header) {
      if (!i.is(Op.PHI)) builder.insert(cloner.copy(i));
    }
    for (Block successor : header.successors()) {
      for (Instruction phi : successor.phis()) {
        phi.addIncoming(cloner.value(phi.incomingValue(header)), preheader);
      }
    }
    test.setDetail(loop.hint());
    loop.latch().terminator().setDetail(null);
  }
}
