package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Feature;
import gpucc.isa.Opcode;
import gpucc.isa.Target;

/**
 * The hazards between vector instructions on gfx1010 to gfx1013, and from gfx11 on. A {@code
 * v_permlane} may not directly follow {@code v_cmpx}. On gfx1100 to gfx1103, a transcendental's
 * result may be read only after six more vector instructions, two more transcendentals, a memory
 * instruction or a wait. The window holds the vector instructions since the pipeline was drained.
 */
final class VectorForwarding extends WindowTracker {
  private static final int WINDOW = 6;

  VectorForwarding(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new VectorForwarding(target);
  }

  @Override
  public void issue(Located next) {
    if (next.is(Category.VMEM) || next.is(Category.LDS) || AluWait.VA_VDST.isDrainedBy(next)) {
      recent.clear();
    }
    if (!next.is(Category.VALU)) return;
    if (next.opcode.name().startsWith("V_PERMLANE")) checkPermute();
    if (target.has(Feature.TRANSCENDENTAL_USE_HAZARD)) checkTranscendentalUse(next);
    recent.addFirst(next);
    // Forgetting what can no longer matter keeps the number of states small.
    while (recent.size() > WINDOW || !(recent.isEmpty() || startsHazard(recent.getLast()))) {
      recent.removeLast();
    }
  }

  private boolean startsHazard(Located located) {
    return located.opcode.signature().writesExec()
        || (located.isTranscendental() && target.has(Feature.TRANSCENDENTAL_USE_HAZARD));
  }

  private void checkPermute() {
    for (Located earlier : recent) {
      if (earlier.opcode.signature().writesExec()) {
        throw new OrderViolation(
            "hazard: v_cmpx, then v_permlane, needs another vector instruction in between",
            earlier);
      }
      if (earlier.opcode != Opcode.V_NOP) return;
    }
  }

  private void checkTranscendentalUse(Located next) {
    int transcendentals = 0;
    for (Located earlier : recent) {
      if (!earlier.isTranscendental()) continue;
      if (earlier.writes.sharesVector(next.reads)) {
        throw new OrderViolation(
            "hazard: a transcendental, then a use of its result, needs s_waitcnt_depctr va_vdst(0)",
            earlier);
      }
      if (++transcendentals == 2) return;
    }
  }
}
