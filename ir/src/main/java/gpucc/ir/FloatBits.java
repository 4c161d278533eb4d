package gpucc.ir;

/** Converts between doubles and the encodings of the four floating-point types. */
public final class FloatBits {
  private FloatBits() {}

  public static double decode(Type.Fp type, long bits) {
    return switch (type.fractionBits()) {
      case 52 -> Double.longBitsToDouble(bits);
      case 23 -> Float.intBitsToFloat((int) bits);
      case 10 -> Float.float16ToFloat((short) bits);
      default -> Float.intBitsToFloat((int) bits << 16);
    };
  }

  /** Rounds once, to nearest even. */
  public static long encode(Type.Fp type, double value) {
    return switch (type.fractionBits()) {
      case 52 -> Double.doubleToRawLongBits(value);
      case 23 -> Float.floatToRawIntBits((float) value) & 0xffffffffL;
      case 10 -> Float.floatToFloat16(roundToOdd(value)) & 0xffffL;
      default -> {
        int bits = Float.floatToRawIntBits(roundToOdd(value));
        yield Double.isNaN(value) ? bits >>> 16 | 0x40 : (bits + 0x7fff + (bits >>> 16 & 1)) >>> 16;
      }
    };
  }

  /** Keeps inexactness in the last bit, so that a second rounding gives what a single one would. */
  private static float roundToOdd(double value) {
    float nearest = (float) value;
    int bits = Float.floatToRawIntBits(nearest);
    if (nearest == value || Double.isNaN(value) || (bits & 1) != 0) return nearest;
    return Float.intBitsToFloat(Math.abs(nearest) > Math.abs(value) ? bits - 1 : bits + 1);
  }
}
