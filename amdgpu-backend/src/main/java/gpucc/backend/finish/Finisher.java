package gpucc.backend.finish;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.Function;
import java.util.List;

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
    if (target.has(Opcode.S_CLAUSE) && !target.has(Opcode.S_WAIT_XCNT)) HardClauses.run(code);
    if (target.has(Opcode.S_DELAY_ALU)) AluDelays.run(code);
    if (code.isKernel && target.has(Feature.NEEDS_ENTRY_SEQUENCE)) addEntrySequence(code);
    code.store();
    SymbolOffsets.run(function.blocks());
    LongBranches.run(function.blocks(), target);
    if (target.has(Feature.BRANCH_OFFSET_BUG)) BranchPadding.run(function.blocks(), target);
  }

  /** LLVM's very sequence, because ROCm's loader looks for it. Nothing waits for a prefetch. */
  private static void addEntrySequence(Code code) {
    Register nowhere = Register.sgpr(64, 2);
    Instruction prefetch = Instruction.of(Opcode.GLOBAL_PREFETCH_B8, Register.vgpr(0), nowhere);
    List<Step> sequence =
        List.of(
            new Step(Instruction.of(Opcode.S_MOV_B64, nowhere, Operand.constant(0))),
            new Step(Instruction.of(Opcode.V_NOP)),
            new Step(prefetch.with(Modifiers.NONE.withFlags(Modifiers.SCOPE_SE))));
    code.runs.getFirst().steps.addAll(1, sequence); // After the replay mode has been set.
  }

  static void resolveHazards(Code code) {
    Target target = code.target;
    if (!target.atLeast(Generation.GFX10)) WaitStates.run(code);
    if (target.atLeast(Generation.GFX11) && code.hasMatrices) MatrixForwarding.run(code);
    boolean unguarded = target.has(Feature.UNGUARDED_READS);
    if (unguarded || target.atLeast(Generation.GFX11)) ForwardingHazards.run(code);
    if (unguarded) ReadHazards.run(code);
    if (target.has(Feature.SGPR_REWRITE_HAZARD)) ScalarHazards.run(code);
    if (target.has(Feature.TRANSCENDENTAL_COEXECUTION)) CoexecutionHazards.run(code);
  }
}
