package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Opcode;
import gpucc.isa.Target;

/**
 * On gfx1250 the first vector instructions of a wave are {@code v_nop} and a prefetch. The window
 * holds those that have come.
 */
final class EntrySequence extends WindowTracker {
  EntrySequence(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new EntrySequence(target);
  }

  @Override
  public void issue(Located next) {

    if (recent.size() == 2 || !(next.is(Category.VALU) || next.is(Category.VMEM))) return;
    if (next.opcode != (recent.isEmpty() ? Opcode.V_NOP : Opcode.GLOBAL_PREFETCH_B8)) {
      throw new OrderViolation(
          "erratum: a kernel must begin with v_nop and global_prefetch_b8", next);
    }
    recent.addFirst(next);
  }
}
