package gpucc.isa;

import org.jspecify.annotations.Nullable;

/**
 * Consecutive registers of one file. Scalar indices are the same on every generation: {@code s0} to
 * {@code s105}, then the special registers below; those from 128 are read-only.
 */
public record Register(File file, int index, int count) implements Operand {
  /** A register file. */
  public enum File {
    SCALAR,
    VECTOR,
    ACCUMULATOR
  }

  /** Only on gfx8 and gfx9; later these are ordinary SGPRs. */
  public static final Register FLAT_SCRATCH = sgpr(102, 2);

  public static final Register VCC = sgpr(106, 2);
  public static final Register VCC_LO = sgpr(106);
  public static final Register VCC_HI = sgpr(107);
  public static final Register TTMP0 = sgpr(108);
  public static final Register M0 = sgpr(124);

  /** From gfx10: reads 0 and drops writes, at any width. */
  public static final Register NULL = sgpr(125);

  public static final Register EXEC = sgpr(126, 2);
  public static final Register EXEC_LO = sgpr(126);

  /** On gfx1250: the 64-bit base of scratch memory in the flat address space. */
  public static final Register FLAT_SCRATCH_BASE = sgpr(230, 2);

  /** From gfx9: read as 64 bits, the aperture is in the high half. */
  public static final Register SHARED_BASE = sgpr(235, 2);

  public static final Register PRIVATE_BASE = sgpr(237, 2);
  public static final Register VCCZ = sgpr(251);
  public static final Register EXECZ = sgpr(252);
  public static final Register SCC = sgpr(253);

  public static Register sgpr(int index) {
    return sgpr(index, 1);
  }

  public static Register sgpr(int index, int count) {
    return new Register(File.SCALAR, index, count);
  }

  public static Register vgpr(int index) {
    return vgpr(index, 1);
  }

  public static Register vgpr(int index, int count) {
    return new Register(File.VECTOR, index, count);
  }

  public static Register agpr(int index, int count) {
    return new Register(File.ACCUMULATOR, index, count);
  }

  public static Register ttmp(int index) {
    return sgpr(TTMP0.index + index);
  }

  public boolean isScalar() {
    return file == File.SCALAR;
  }

  /** Whether this is {@link #NULL}, at any width. */
  public boolean isNull() {
    return isScalar() && index == NULL.index;
  }

  /** One register of the tuple. */
  public Register part(int offset) {
    return new Register(file, index + offset, 1);
  }

  public boolean overlaps(Register other) {
    return file == other.file
        && index < other.index + other.count
        && other.index < index + count
        && !isNull()
        && !other.isNull();
  }

  // The generated methods cost a cold JVM milliseconds to link.
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Register other
        && file == other.file
        && index == other.index
        && count == other.count;
  }

  @Override
  public int hashCode() {
    return (file.ordinal() * 256 + index) * 32 + count;
  }
}
