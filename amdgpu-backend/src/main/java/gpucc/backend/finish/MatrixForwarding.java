package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.backend.finish.CoexecutionHazards.Running;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.List;

/** Puts a {@code v_nop} between a WMMA and a next one that takes its result as A, B or indices. */
final class MatrixForwarding implements Code.Flow<Running> {
  static void run(Code code) {
    code.solve(new MatrixForwarding(), new Running(new ArrayList<>()));
  }

  @Override
  public List<Step> rewrite(Run run, Running state) {
    List<Step> out = new ArrayList<>(run.steps.size() + 4);
    for (Step step : run.steps) {
      boolean leaves = step.isCall() || step.isReturn();
      if (leaves || step.format.isValu()) {
        boolean conflicts = false;
        for (Step running : state.steps()) conflicts |= leaves || givesFactor(running, step);
        if (conflicts) out.add(new Step(Instruction.of(Opcode.V_NOP)));
        state.steps().clear();
        if (step.format.isMatrix()) state.steps().add(step);
      }
      out.add(step);
    }
    return out;
  }

  private static boolean givesFactor(Step first, Step second) {
    Instruction it = second.instruction;
    return second.format.isMatrix()
        && (first.writes(it.source(0))
            || first.writes(it.source(1))
            || (second.opcode.signature().accumulates() && first.writes(it.source(2))));
  }
}
