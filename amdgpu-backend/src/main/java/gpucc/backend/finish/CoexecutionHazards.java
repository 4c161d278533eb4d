package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.List;

/**
 * On gfx1250 a transcendental runs beside the next VALU instruction, which therefore may neither
 * touch its result nor overwrite its source. Two reads of hardware state lack an interlock too.
 */
final class CoexecutionHazards implements Code.Flow<CoexecutionHazards.Running> {
  /** A recent write of these is wrongly forwarded to a read of the flat scratch base. */
  private static final Register SCRATCH_BASE_ALIAS = Register.sgpr(102, 2);

  /** The transcendentals that may be running. */
  record Running(List<Step> steps) implements Code.State<Running> {
    @Override
    public Running copy() {
      return new Running(new ArrayList<>(steps));
    }

    @Override
    public boolean merge(Running other) {
      int before = steps.size();
      for (Step step : other.steps) {
        if (!steps.contains(step)) steps.add(step);
      }
      return steps.size() != before;
    }
  }

  private boolean writesAlias;
  private boolean getregNeedsIdle;

  static void run(Code code) {
    CoexecutionHazards pass = new CoexecutionHazards();
    pass.getregNeedsIdle = code.target.has(Feature.GETREG_NEEDS_IDLE);
    pass.writesAlias = !code.isKernel;
    for (Run run : code.runs) {
      for (Step step : run.steps) {
        pass.writesAlias |= step.isCall() || step.writes(SCRATCH_BASE_ALIAS);
      }
    }
    code.solve(pass, new Running(new ArrayList<>()));
  }

  @Override
  public List<Step> rewrite(Run run, Running state) {
    List<Step> running = state.steps();
    List<Step> out = new ArrayList<>(run.steps.size() + 4);
    for (Step step : run.steps) {
      if (writesAlias && step.reads(Register.FLAT_SCRATCH_BASE)) {
        AluWait.append(out, AluWait.SALU_SGPRS | AluWait.VALU_SGPRS);
      }
      if (step.opcode == Opcode.S_GETREG_B32 && getregNeedsIdle) AluWait.append(out, AluWait.ALL);
      boolean leaves = step.isCall() || step.isReturn();
      if (leaves || step.format.isValu()) {
        boolean conflicts = false;
        for (Step other : running) {
          conflicts |=
              leaves || other.feeds(step) || step.feeds(other) || step.sharesResultWith(other);
        }
        if (conflicts && !step.isTranscendental()) out.add(new Step(Instruction.of(Opcode.V_NOP)));
        running.clear();
        if (step.isTranscendental()) running.add(step);
      }
      out.add(step);
    }
    return out;
  }
}
