package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;

/** A WMMA's result reaches the next vector instruction's C, but not its factors or indices. */
final class MatrixForwarding extends WindowTracker {
  MatrixForwarding(Target target) {
    super(target);
  }

  @Override
  WindowTracker fresh() {
    return new MatrixForwarding(target);
  }

  @Override
  public void issue(Located next) {
    if (!next.is(Category.VALU)) return;
    if (next.isMatrix() && !recent.isEmpty()) {
      Register result = (Register) recent.getFirst().instruction.result(0);
      int factors = next.opcode.signature().accumulates() ? 3 : 2;
      for (Operand source : next.instruction.sources().subList(0, factors)) {
        if (source instanceof Register register && register.overlaps(result)) {
          throw new OrderViolation(
              "hazard: a WMMA, then one with its result as a factor, needs v_nop",
              recent.getFirst());
        }
      }
    }
    recent.clear();
    if (next.isMatrix()) recent.add(next);
  }
}
