package gpucc.emulator.check;

import gpucc.emulator.decode.Located;
import java.util.List;

/** Follows the instructions that a wave issues, and holds what one kind of rule needs of them. */
interface Tracker {
  /** Takes the next instruction, or throws an {@link OrderViolation} if it may not come next. */
  void issue(Located next);

  Tracker copy();

  /** Appends values that are equal exactly when two trackers will judge the same from now on. */
  void describe(List<Object> key);
}
