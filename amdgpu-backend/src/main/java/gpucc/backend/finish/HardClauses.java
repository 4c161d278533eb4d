package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Format;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts {@code s_clause} before plain global loads from one base that follow each other, so that no
 * other wave's come between them and evict their cache lines.
 */
final class HardClauses {
  /** For two loads the hint costs about what it saves. */
  private static final int SHORTEST = 3;

  /** LLVM's limit from gfx11. */
  private static final int LONGEST = 32;

  private HardClauses() {}

  static void run(Code code) {
    for (Run run : code.runs) {
      List<Step> out = new ArrayList<>(run.steps.size());
      int start = 0;
      while (start < run.steps.size()) {
        int end = endOfClause(run.steps, start);
        if (end - start >= SHORTEST) out.add(Step.of(Opcode.S_CLAUSE, end - start - 1));
        while (start < end) out.add(run.steps.get(start++));
      }
      run.steps = out;
    }
  }

  private static int endOfClause(List<Step> steps, int start) {
    Step first = steps.get(start);
    int end = start + 1;
    while (isPlainLoad(first)
        && end < Math.min(steps.size(), start + LONGEST)
        && isPlainLoad(steps.get(end))
        && baseOf(steps.get(end)).equals(baseOf(first))) {
      end++;
    }
    return end;
  }

  private static boolean isPlainLoad(Step step) {
    // An atomic has its data as a third source.
    return step.format == Format.GLOBAL
        && step.instruction.results().size() == 1
        && step.instruction.sources().size() == 2
        && step.instruction.modifiers().flags() == 0;
  }

  private static Operand baseOf(Step load) {
    return load.instruction.source(load.instruction.source(1) instanceof Register ? 1 : 0);
  }
}
