package gpucc.emulator.check;

import gpucc.emulator.decode.Located;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** A tracker that needs only the last few instructions. */
abstract class WindowTracker implements Tracker {
  final Target target;

  /** Newest first. */
  final List<Located> recent = new ArrayList<>();

  WindowTracker(Target target) {
    this.target = target;
  }

  /** A tracker of the same kind that has seen nothing. */
  abstract WindowTracker fresh();

  @Override
  public final Tracker copy() {
    WindowTracker copy = fresh();
    copy.recent.addAll(recent);
    return copy;
  }

  @Override
  public final void describe(List<Object> key) {
    key.add(recent);
  }
}
