package gpucc.backend.finish;

import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import gpucc.isa.program.Function;

/** Makes a function whose registers are allocated ready to run. */
public final class Finisher {
  private Finisher() {}

  /**
   * Edits the function's blocks in place. Waits that order memory must be there already: they are
   * merged with those that registers need, and dropped where nothing is outstanding. SCC and the
   * convention's spare SGPRs must not be live across a branch.
   */
  public static void run(Function function, Target target) {
    Code code = new Code(function, target);
    if (target.has(Feature.DUAL_ISSUE) && target.waveSize() == 32) DualPairing.run(code);
    if (!target.atLeast(Generation.GFX10)) WaitStateFilling.run(code);
    WaitInsertion.run(code);
    // Hazards come after waits, since they count the instructions between two others.
    resolveHazards(code);
    if (target.has(Opcode.S_DELAY_ALU)) AluDelays.run(code);
    code.store();
    SymbolOffsets.run(function.blocks());
    LongBranches.run(function.blocks(), target);
  }

  static void resolveHazards(Code code) {
    Target target = code.target;
    if (!target.atLeast(Generation.GFX10)) WaitStates.run(code);
    if (target.atLeast(Generation.GFX11)) ForwardingHazards.run(code);
    if (target.family() == Family.GFX1200) ScalarHazards.run(code);
    if (target.family() == Family.GFX1250) CoexecutionHazards.run(code);
  }
}
