package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.List;

/**
 * On gfx1250 {@code s_getreg} does not wait for the instructions that change the status and
 * exception registers. The window holds a wait that nothing has followed.
 */
final class IdleReads extends WindowTracker {
  /** STATUS, STATE_PRIV, EXCP_FLAG_PRIV and EXCP_FLAG_USER. */
  private static final List<Integer> UNGUARDED = List.of(2, 4, 17, 18);

  IdleReads(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new IdleReads(target);
  }

  @Override
  public void issue(Located next) {

    boolean readsState =
        next.opcode == Opcode.S_GETREG_B32 && UNGUARDED.contains(next.instruction.immediate() & 63);
    if (readsState && recent.isEmpty()) {
      throw new OrderViolation(
          "hazard: s_getreg of this register needs s_wait_alu 0 before it", next);
    }
    if (next.is(Category.VALU) || next.is(Category.SALU)) recent.clear();
    if (next.opcode == Opcode.S_WAITCNT_DEPCTR
        && next.instruction.immediate() == 0
        && recent.isEmpty()) recent.add(next);
  }
}
