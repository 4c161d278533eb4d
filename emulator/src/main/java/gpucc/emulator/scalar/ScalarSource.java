package gpucc.emulator.scalar;

import gpucc.emulator.wave.Lds;
import gpucc.emulator.wave.Scratch;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Operand;
import gpucc.isa.Register;

/** A source that is the same in all lanes: scalar registers, a constant or a condition bit. */
public record ScalarSource(int index, boolean wide, long constantValue) {
  public static final ScalarSource ZERO = constant(0);
  private static final int CONSTANT = -1;
  private static final int FIRST_READ_ONLY = 128;

  public static ScalarSource constant(long value) {
    return new ScalarSource(CONSTANT, false, value);
  }

  /** An absent operand reads as zero. */
  public static ScalarSource of(Operand operand) {
    if (operand instanceof Operand.Constant given) return constant(given.bits());
    if (!(operand instanceof Register register) || register.isNull()) return ZERO;
    if (!register.isScalar()) throw WaveFault.illegal("an operand must be scalar, and is not");
    int index = register.index();
    boolean wide = register.count() > 1;
    if (index < FIRST_READ_ONLY || index >= Register.VCCZ.index()) {
      return new ScalarSource(index, wide, 0);
    }
    long value;
    if (index == Register.SHARED_BASE.index()) {
      value = (long) Lds.APERTURE << 32;
    } else if (index == Register.PRIVATE_BASE.index()) {
      value = (long) Scratch.APERTURE << 32;
    } else if (index == Register.FLAT_SCRATCH_BASE.index()) {
      value = Scratch.GLOBAL_BASE;
    } else if (index == Register.FLAT_SCRATCH_BASE.index() + 1) {
      value = Scratch.GLOBAL_BASE >>> 32;
    } else {
      throw WaveFault.illegal("the emulator has no scalar operand " + index);
    }
    return constant(wide ? value : value & 0xffffffffL);
  }

  /** Where in {@link Wave#sgprs} a result goes. */
  public static int slotOfResult(Operand operand) {
    if (!(operand instanceof Register register) || register.isNull()) return Wave.DISCARD;
    if (!register.isScalar() || register.index() >= FIRST_READ_ONLY) {
      throw WaveFault.illegal("the result must be a scalar register that can be written");
    }
    return register.index();
  }

  public boolean isConstant() {
    return index == CONSTANT;
  }

  /** The value; that of one register is zero-extended. */
  public long read(Wave wave) {
    if (index == CONSTANT) return constantValue;
    if (index < FIRST_READ_ONLY) return wide ? wave.pair(index) : wave.sgprs[index] & 0xffffffffL;
    if (index == Register.VCCZ.index()) return wave.mask(Wave.VCC) == 0 ? 1 : 0;
    if (index == Register.EXECZ.index()) return wave.exec() == 0 ? 1 : 0;
    return wave.scc ? 1 : 0;
  }
}
