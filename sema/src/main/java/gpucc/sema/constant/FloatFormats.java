package gpucc.sema.constant;

import gpucc.sema.model.Primitive;

/** Moves values between Java's double and the bits of the floating types. */
public final class FloatFormats {
  private FloatFormats() {}

  /** Rounds to the nearest value of a type, ties to even. */
  public static double round(Primitive type, double value) {
    return switch (type) {
      case FLOAT -> (float) value;
      case HALF ->
          Float.float16ToFloat(Float.floatToFloat16((float) roundSignificand(value, 10, -14)));
      case BFLOAT16 -> (float) roundSignificand(value, 7, -126);
      default -> value;
    };
  }

  public static long toBits(Primitive type, double value) {
    return switch (type) {
      case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
      case HALF -> Short.toUnsignedLong(Float.floatToFloat16((float) value));
      case BFLOAT16 -> Float.floatToRawIntBits((float) value) >>> 16;
      default -> Double.doubleToRawLongBits(value);
    };
  }

  public static double fromBits(Primitive type, long bits) {
    return switch (type) {
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case HALF -> Float.float16ToFloat((short) bits);
      case BFLOAT16 -> Float.intBitsToFloat((int) bits << 16);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** Rounds in one step: going through float would round twice. */
  private static double roundSignificand(double value, int fractionBits, int minExponent) {
    if (!Double.isFinite(value)) return value;
    int scale = Math.max(Math.getExponent(value), minExponent) - fractionBits;
    return Math.scalb(Math.rint(Math.scalb(value, -scale)), scale);
  }
}
