package gpucc.backend.finish;

import gpucc.isa.Matrix;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.List;

/**
 * Inserts {@code s_delay_alu} from gfx11 on. A vector instruction that issues before its source is
 * ready holds up every wave of the SIMD; with this hint the wave lets the others go first.
 */
final class AluDelays {
  /** In cycles, from issue to result. */
  private static final int LATENCY = 5;

  private static final int TRANSCENDENTAL_LATENCY = 9;
  private static final int TRANSCENDENTAL_INTERVAL = 4;

  /** A shorter stall is announced only in the spare half of an earlier hint. */
  private static final int WORTH_A_HINT = 2;

  private static final int MOST_VALU_BACK = 4;
  private static final int MOST_TRANSCENDENTALS_BACK = 3;
  private static final int MOST_SKIPPED = 5;
  private static final int SKIP_SHIFT = 4;
  private static final int SECOND_SHIFT = 7;

  private record Issued(Step step, int ready) {}

  private final List<Step> out = new ArrayList<>();
  private final List<Issued> plain = new ArrayList<>();
  private final List<Issued> transcendental = new ArrayList<>();
  private int cycle;

  /** Where the last hint is, while its second half is free. */
  private int open = -1;

  /** Where the last second half applies. A new hint before that would cancel it. */
  private int claimed = -1;

  private final int worthAHint;

  private AluDelays(int worthAHint) {
    this.worthAHint = worthAHint;
  }

  static void run(Code code) {
    for (Code.Run run : code.runs) {
      // WMMAs keep the vector unit so busy that each stall is lost to some other wave.
      AluDelays pass = new AluDelays(code.hasMatrices ? 1 : WORTH_A_HINT);
      for (Step step : run.steps) pass.append(step);
      run.steps = pass.out;
    }
  }

  private void append(Step step) {
    if (step.format.isValu()) {
      if (step.isTranscendental() && !transcendental.isEmpty()) {
        int issued = transcendental.getLast().ready() - TRANSCENDENTAL_LATENCY;
        cycle = Math.max(cycle, issued + TRANSCENDENTAL_INTERVAL);
      }
      int slow = lastAwaited(step, transcendental, MOST_TRANSCENDENTALS_BACK);
      if (slow > 0) await(transcendental, slow, MOST_VALU_BACK + slow);
      int back = lastAwaited(step, plain, MOST_VALU_BACK);
      if (back > 0) await(plain, back, back);
      if (step.format.isMatrix()) {
        cycle += step.opcode.matrix().firstPasses() * Matrix.PASS_CYCLES - 1;
      }
      if (step.isTranscendental()) {
        transcendental.add(new Issued(step, cycle + TRANSCENDENTAL_LATENCY));
      } else plain.add(new Issued(step, cycle + LATENCY));
    } else if (step.isCall() || AluWait.covers(step, AluWait.VALU_VGPRS)) {
      cycle += TRANSCENDENTAL_LATENCY;
      if (step.isCall()) open = -1;
    }
    out.add(step);
    cycle++;
  }

  /** How far back the latest unfinished instruction is that feeds the step, or 0. */
  private int lastAwaited(Step step, List<Issued> issued, int reach) {
    for (int back = 1; back <= Math.min(reach, issued.size()); back++) {
      Issued earlier = issued.get(issued.size() - back);
      if (earlier.ready() <= cycle) break;
      // A sum passes from one WMMA to the next with no stall.
      boolean accumulates =
          step.format.isMatrix()
              && step.opcode == earlier.step().opcode
              && step.sharesResultWith(earlier.step());
      if (earlier.step().feeds(step) && !accumulates) return back;
    }
    return 0;
  }

  private void await(List<Issued> issued, int back, int code) {
    int ready = issued.get(issued.size() - back).ready();
    int skip = out.size() - open - 1;
    if (open >= 0 && skip <= MOST_SKIPPED) {
      int first = out.get(open).instruction.immediate();
      out.set(open, Step.of(Opcode.S_DELAY_ALU, first | skip << SKIP_SHIFT | code << SECOND_SHIFT));
      open = -1;
      claimed = out.size();
    } else if (ready - cycle >= worthAHint && out.size() > claimed) {
      open = out.size();
      out.add(Step.of(Opcode.S_DELAY_ALU, code));
    }
    cycle = ready;
  }
}
