package gpucc.isa;

/** The constants that fit in an operand field, and those that fit in a literal. */
public final class InlineConstants {
  /** The operand code of 0.5, the first float. */
  public static final int FIRST_FLOAT = 240;

  // 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1/(2 pi).
  private static final long[] HALVES = {
    0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118
  };
  private static final long[] FLOATS = {
    0x3f000000L,
    0xbf000000L,
    0x3f800000L,
    0xbf800000L,
    0x40000000L,
    0xc0000000L,
    0x40800000L,
    0xc0800000L,
    0x3e22f983L
  };
  private static final long[] DOUBLES = {
    0x3fe0L << 48,
    0xbfe0L << 48,
    0x3ff0L << 48,
    0xbff0L << 48,
    0x4000L << 48,
    0xc000L << 48,
    0x4010L << 48,
    0xc010L << 48,
    0x3fc45f306dc9c882L
  };
  private static final long[] BFLOATS = {
    0x3f00, 0xbf00, 0x3f80, 0xbf80, 0x4000, 0xc000, 0x4080, 0xc080, 0x3e22
  };

  private InlineConstants() {}

  public static boolean isInline(long bits, OperandType type) {
    return code(bits, type) >= 0;
  }

  /** Whether a 32-bit literal gives these bits, however the hardware extends it. */
  public static boolean fitsLiteral(long bits, OperandType type) {
    if (type == OperandType.F64) return (int) bits == 0;
    return width(type) < 64 || bits >>> 31 == 0;
  }

  /** The operand code of an inline constant, or -1. */
  public static int code(long bits, OperandType type) {
    int unused = 64 - width(type);
    long signed = bits << unused >> unused;
    if (signed >= -16 && signed <= 64) return (int) (signed >= 0 ? 128 + signed : 192 - signed);
    // A 16-bit integer operand sees the low half of a float, which is of no use.
    if (type == OperandType.B16) return -1;
    long[] floats = floats(type);
    for (int i = 0; i < floats.length; i++) {
      if (floats[i] == truncate(bits, type)) return FIRST_FLOAT + i;
    }
    return -1;
  }

  public static boolean isCode(int code) {
    return (code >= 128 && code <= 208)
        || (code >= FIRST_FLOAT && code < FIRST_FLOAT + FLOATS.length);
  }

  /** The bits that an operand sees for an inline constant's code. */
  public static long value(int code, OperandType type) {
    if (code >= FIRST_FLOAT) return truncate(floats(type)[code - FIRST_FLOAT], type);
    return truncate(code <= 192 ? code - 128 : 192 - code, type);
  }

  /** The bits without those above the width of a constant of this type. */
  public static long truncate(long bits, OperandType type) {
    return bits & (-1L >>> (64 - width(type)));
  }

  /** The width of a constant. That of a lane mask is sign-extended to 64 bits in wave32 too. */
  public static int width(OperandType type) {
    return switch (type) {
      case B16, F16, IMM16, LABEL -> 16;
      case B64, I64, F64, MASK -> 64;
      default -> 32;
    };
  }

  private static long[] floats(OperandType type) {
    if (type == OperandType.F16 || type == OperandType.PK_F16) return HALVES;
    if (type == OperandType.PK_BF16) return BFLOATS;
    return width(type) == 64 ? DOUBLES : FLOATS;
  }
}
