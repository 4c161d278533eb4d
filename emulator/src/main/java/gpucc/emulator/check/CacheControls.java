package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Feature;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.Objects;

/**
 * Accesses that must not be in flight together with a write-back or an invalidate. The window holds
 * the latest unfinished instruction of each counter that matters.
 */
final class CacheControls extends WindowTracker {
  CacheControls(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new CacheControls(target);
  }

  @Override
  public void issue(Located next) {

    recent.removeIf(earlier -> counter(earlier).allowedBy(next, target) == 0);
    if (!next.is(Category.VMEM) || next.opcode == Opcode.GLOBAL_PREFETCH_B8) return;
    for (Located earlier : recent) check(earlier, next);
    if (!target.has(Feature.CACHE_CONTROLS_ARE_UNORDERED) && next.writes.isEmpty()) return;
    recent.removeIf(earlier -> counter(earlier) == counter(next));
    recent.addFirst(next);
  }

  private Counter counter(Located access) {
    return Objects.requireNonNull(Counter.of(access, target));
  }

  private static void check(Located earlier, Located next) {
    if (next.opcode == Opcode.BUFFER_GL0_INV || next.opcode == Opcode.BUFFER_GL1_INV) {
      throw new OrderViolation("missing wait: a load is in flight across an invalidate", earlier);
    }
    if (next.opcode == Opcode.GLOBAL_WB) {
      throw new OrderViolation("missing wait: global_wb can pass an earlier access", earlier);
    }
    if (earlier.opcode == Opcode.GLOBAL_INV) {
      throw new OrderViolation("missing wait: an access can pass global_inv", earlier);
    }
  }
}
