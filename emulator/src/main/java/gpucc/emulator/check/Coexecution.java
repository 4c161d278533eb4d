package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Target;
import java.util.List;

/**
 * On gfx1250 a transcendental runs beside the next vector instruction, and nothing checks their
 * registers. The window holds it until then.
 */
final class Coexecution extends WindowTracker {
  Coexecution(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new Coexecution(target);
  }

  @Override
  public void issue(Located next) {

    if (!next.is(Category.VALU)) return;
    for (Located running : next.isTranscendental() ? List.<Located>of() : recent) {
      if (running.writes.sharesVector(next.reads) || running.reads.sharesVector(next.writes)) {
        throw new OrderViolation(
            "hazard: a transcendental, then an instruction that depends on it, needs v_nop",
            running);
      }
    }
    recent.clear();
    if (next.isTranscendental()) recent.add(next);
  }
}
