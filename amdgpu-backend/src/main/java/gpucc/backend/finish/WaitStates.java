package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** Inserts the {@code s_nop}s of gfx8 and gfx9, searching back through all predecessors. */
final class WaitStates {
  private static final int LONGEST_NOP = 16;

  private final Target target;
  private final WaitStateRules rules;

  /** The memory steps of one kind that directly precede the current one. */
  private final List<Step> clause = new ArrayList<>();

  private WaitStates(Code code) {
    this.target = code.target;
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
      if (missing > 0) clause.clear();
      if (breaksClause(step)) missing = 1;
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

  /**
   * With xnack, consecutive memory instructions of one kind may all be replayed. So none may
   * overwrite a source of any, and no store may follow a load. Extends the clause, or starts one.
   */
  private boolean breaksClause(Step step) {
    boolean replayable = step.format.isMemory() && step.format != Format.DS;
    if (!replayable || !target.xnack().mayBeOn()) {
      clause.clear();
      return false;
    }
    if (!clause.isEmpty()
        && (clause.getLast().format == Format.SMEM) != (step.format == Format.SMEM)) {
      clause.clear();
    }
    boolean stores =
        step.format != Format.SMEM && (step.writes.length == 0 || step.opcode.isAtomic());
    boolean breaks = false;
    // The counters stop a clause long before it is 64 steps old.
    for (int i = Math.max(0, clause.size() - 64); i < clause.size(); i++) {
      Step other = clause.get(i);
      breaks |= (stores && other.writes.length > 0) || other.feeds(step) || other.feeds(other);
      breaks |= step.feeds(other) || step.feeds(step);
    }
    if (breaks) clause.clear();
    clause.add(step);
    return breaks;
  }
}
