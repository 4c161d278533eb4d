package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.List;

/** Inserts the {@code s_nop}s of gfx8 and gfx9, searching back through all predecessors. */
final class WaitStates {
  private static final int LONGEST_NOP = 16;

  private final WaitStateRules rules;
  private final ReplayClause clause;

  private WaitStates(Code code) {
    this.clause = new ReplayClause(code.target);
    this.rules = new WaitStateRules(code);
  }

  static void run(Code code) {
    WaitStates pass = new WaitStates(code);
    for (Run run : code.runs) pass.rewrite(run);
  }

  private void rewrite(Run run) {
    List<Step> out = new ArrayList<>(run.steps.size() + 4);
    for (Step step : run.steps) {
      if ((step.opcode == Opcode.S_CBRANCH_VCCZ || step.opcode == Opcode.S_CBRANCH_VCCNZ)
          && !wroteWholeVcc(out)) {
        // A write of one half leaves vccz stale.
        out.add(new Step(Instruction.of(Opcode.S_MOV_B64, Register.VCC, Register.VCC)));
      }
      int missing = missing(step, run, out, 0);
      if (missing > 0) clause.end();
      if (clause.isBrokenBy(step)) missing = 1;
      for (; missing > 0; missing -= LONGEST_NOP) {
        out.add(Step.of(Opcode.S_NOP, Math.min(missing, LONGEST_NOP) - 1));
      }
      out.add(step);
    }
    run.steps = out;
  }

  private static boolean wroteWholeVcc(List<Step> steps) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      for (Register register : steps.get(i).writes) {
        if (register.overlaps(Register.VCC)) return register.count() == 2;
      }
    }
    return false;
  }

  /** The wait states that a step lacks when {@code distance} lie between it and the steps' end. */
  private int missing(Step step, Run run, List<Step> steps, int distance) {
    int missing = 0;
    for (int i = steps.size() - 1; i >= 0 && distance < rules.most(); i--) {
      Step earlier = steps.get(i);
      missing = Math.max(missing, rules.missing(earlier, step, distance));
      distance += earlier.opcode == Opcode.S_NOP ? earlier.instruction.immediate() + 1 : 1;
    }
    if (distance >= rules.most()) return missing;
    for (Run predecessor : run.predecessors) {
      missing = Math.max(missing, missing(step, predecessor, predecessor.steps, distance));
    }
    return missing;
  }
}
