package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Target;

/**
 * On gfx1250 a page fault replays all accesses since the last {@code s_wait_xcnt}, so one that must
 * happen once has to start a group. The window holds the latest vector access of the group.
 */
final class ReplayGroups extends WindowTracker {
  ReplayGroups(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new ReplayGroups(target);
  }

  @Override
  public void issue(Located next) {

    if (next.opcode == Opcode.S_WAIT_XCNT && next.instruction.immediate() == 0) recent.clear();
    boolean accesses = next.is(Category.VMEM) && !next.instruction.sources().isEmpty();
    if (!accesses || next.opcode == Opcode.GLOBAL_PREFETCH_B8) return;
    boolean once =
        next.opcode.isAtomic() || (next.instruction.modifiers().flags() & Modifiers.SCOPE_SYS) != 0;
    if (once && !recent.isEmpty()) {
      throw new OrderViolation(
          "hazard: an access, then a volatile or atomic one, needs s_wait_xcnt", recent.getFirst());
    }
    recent.clear();
    recent.add(next);
  }
}
