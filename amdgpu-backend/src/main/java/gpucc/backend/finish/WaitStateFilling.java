package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import java.util.Collections;
import java.util.List;

/**
 * Moves independent instructions up between those that must be apart, which spares {@code s_nop}s.
 */
final class WaitStateFilling {
  private static final int WINDOW = 10;

  private final WaitStateRules rules;

  private WaitStateFilling(WaitStateRules rules) {
    this.rules = rules;
  }

  static void run(Code code) {
    WaitStateFilling pass = new WaitStateFilling(new WaitStateRules(code));
    for (Run run : code.runs) {
      for (int i = 1; i < run.steps.size(); i++) {
        if (pass.isTooEarly(run.steps.get(i), run.steps, i)) pass.fill(run.steps, i);
      }
    }
  }

  private boolean isTooEarly(Step step, List<Step> steps, int index) {
    for (int distance = 0; distance < Math.min(index, rules.most()); distance++) {
      if (rules.missing(steps.get(index - 1 - distance), step, distance) > 0) return true;
    }
    return false;
  }

  private void fill(List<Step> steps, int index) {
    int end = Math.min(steps.size(), index + WINDOW);
    for (int i = index; i < end && steps.get(i).isMovable(); i++) {
      Step candidate = steps.get(i);
      boolean free = i > index;
      for (int j = index; free && j < i; j++) {
        Step passed = steps.get(j);
        free =
            !passed.feeds(candidate)
                && !candidate.feeds(passed)
                && !passed.sharesResultWith(candidate);
      }
      if (free && !isTooEarly(candidate, steps, index)) {
        Collections.rotate(steps.subList(index, i + 1), 1);
        return;
      }
    }
  }
}
