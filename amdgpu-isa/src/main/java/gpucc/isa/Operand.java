package gpucc.isa;

import org.jspecify.annotations.Nullable;

/** A result or source of a physical instruction. The decoder gives registers, constants and OFF. */
public sealed interface Operand
    permits Register,
        Operand.Constant,
        Operand.Off,
        Operand.Label,
        Operand.Symbol,
        Operand.LabelDistance {
  /** An absent part of an address. */
  Operand OFF = Off.INSTANCE;

  static Constant constant(long bits) {
    return new Constant(bits);
  }

  /**
   * The bits that the instruction sees, in the operand's type; bits above its width are ignored.
   * The encoder picks an inline constant or a literal. Decoded values are zero-extended.
   */
  record Constant(long bits) implements Operand {
    // The generated methods cost a cold JVM milliseconds to link.
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Constant other && bits == other.bits;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(bits);
    }
  }

  /** The type of {@link #OFF}. */
  enum Off implements Operand {
    INSTANCE
  }

  /** The start of the block with this label in the same function. */
  record Label(int id) implements Operand {}

  /**
   * Half of {@code symbol + addend - (address of this literal)}. After {@code s_getpc_b64}, the
   * addends of {@code s_add_u32} and {@code s_addc_u32} are 4 and 12.
   */
  record Symbol(String name, long addend, boolean high) implements Operand {}

  /** Half of the distance in bytes between the starts of two blocks, for long branches. */
  record LabelDistance(int to, int from, boolean high) implements Operand {}
}
