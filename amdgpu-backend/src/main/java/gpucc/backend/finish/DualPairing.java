package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import gpucc.isa.encoding.DualIssue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins independent VALU instructions that are near each other into VOPD pairs. */
final class DualPairing {
  private static final int WINDOW = 12;
  private static final int MOST_POSTPONED = 32;

  private DualPairing() {}

  static void run(Code code) {
    for (Run run : code.runs) {
      run.steps = pair(run.steps, code.target);
      // It takes longer, and pays where WMMAs leave the vector unit no idle cycle.
      if (code.hasMatrices) run.steps = pairDistant(run.steps, code.target);
    }
  }

  private static List<Step> pair(List<Step> steps, Target target) {
    List<Step> out = new ArrayList<>(steps.size());
    for (Step step : steps) {
      if (!DualIssue.isCandidate(step.instruction, target) || !joinEarlier(out, step, target)) {
        out.add(step);
      }
    }
    return out;
  }

  /** Moves the step up to the nearest partner, past only ALU instructions it is independent of. */
  private static boolean joinEarlier(List<Step> out, Step step, Target target) {
    for (int i = out.size() - 1; i >= Math.max(0, out.size() - WINDOW); i--) {
      Step other = out.get(i);
      if (!other.isMovable() || other.feeds(step) || other.sharesResultWith(step)) {
        return false;
      }
      // Where order matters, X is the earlier one, which is right however the halves overlap in
      // time.
      boolean overwritesSource = step.feeds(other);
      Instruction pair = pair(other.instruction, step.instruction, target);
      if (pair == null && !overwritesSource) {
        pair = pair(step.instruction, other.instruction, target);
      }
      if (pair != null) {
        out.set(i, new Step(pair));
        return true;
      }
      if (overwritesSource) return false;
    }
    return false;
  }

  /** Moves a step down to a later partner, if nothing on the way has to do with its registers. */
  private static List<Step> pairDistant(List<Step> steps, Target target) {
    List<Step> out = new ArrayList<>(steps.size());
    List<Step> postponable = new ArrayList<>();
    Set<Step> moved = new HashSet<>();
    for (Step step : steps) {
      boolean isPassable = (step.isMovable() || step.format.isMemory()) && !step.isCall();
      postponable.removeIf(
          it -> !isPassable || it.feeds(step) || step.feeds(it) || it.sharesResultWith(step));
      Instruction pair = null;
      for (int i = 0; pair == null && i < postponable.size(); i++) {
        Instruction earlier = postponable.get(i).instruction;
        pair = pair(earlier, step.instruction, target);
        if (pair == null) pair = pair(step.instruction, earlier, target);
        if (pair != null) moved.add(postponable.remove(i));
      }
      out.add(pair == null ? step : new Step(pair));
      if (pair == null
          && postponable.size() < MOST_POSTPONED
          && DualIssue.isCandidate(step.instruction, target)) {
        postponable.add(step);
      }
    }
    out.removeAll(moved);
    return out;
  }

  private static @Nullable Instruction pair(Instruction x, Instruction y, Target target) {
    if (!DualIssue.isCandidate(x, target) || !DualIssue.isCandidate(y, target)) return null;
    for (int swaps = 0; swaps < 4; swaps++) {
      Instruction first = (swaps & 1) == 0 ? x : commuted(x);
      Instruction second = (swaps & 2) == 0 ? y : commuted(y);
      if (first != null
          && second != null
          && DualIssue.keepsInterlocks(first, second, target)
          && DualIssue.canPair(first, second, target)) {
        return first.with(Modifiers.NONE.withDual(second));
      }
    }
    return null;
  }

  /** The same operation with its sources exchanged, which puts them in other banks. */
  private static @Nullable Instruction commuted(Instruction instruction) {
    Opcode opcode =
        switch (instruction.opcode()) {
          case V_FMAC_F32, V_MUL_F32, V_ADD_F32, V_ADD_U32, V_AND_B32 -> instruction.opcode();
          case V_SUB_F32 -> Opcode.V_SUBREV_F32;
          case V_SUBREV_F32 -> Opcode.V_SUB_F32;
          default -> null;
        };
    if (opcode == null) return null;
    return new Instruction(
        opcode,
        instruction.results(),
        instruction.sources().reversed(),
        Modifiers.NONE,
        instruction.line());
  }
}
