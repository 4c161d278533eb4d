package gpucc.emulator.lanes;

/** Conversions between register bits and numbers, as the hardware does them. */
public final class Numbers {
  private Numbers() {}

  public static float f32(int bits) {
    return Float.intBitsToFloat(bits);
  }

  public static double f64(long bits) {
    return Double.longBitsToDouble(bits);
  }

  /** The half in the low 16 bits. */
  public static float f16(int bits) {
    return Float.float16ToFloat((short) bits);
  }

  public static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  public static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  /** The bits of the nearest half. */
  public static int half(double value) {
    float nearest = (float) value;
    int bits = bits(nearest);
    // Rounding to an odd float first keeps the second rounding right.
    if ((double) nearest != value && (bits & 1) == 0 && Float.isFinite(nearest)) {
      bits += Math.abs(value) > Math.abs(nearest) ? 1 : -1;
    }
    return Float.floatToFloat16(f32(bits)) & 0xffff;
  }

  static int halfTowardZero(float value) {
    int nearest = half(value);
    return Math.abs(f16(nearest)) > Math.abs(value) ? nearest - 1 : nearest;
  }

  /** The bits of the nearest bfloat16. */
  public static int bfloat(float value) {
    int bits = bits(value);
    return Float.isNaN(value) ? bits >>> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >>> 16;
  }

  /** A float's bits, with a denormal made a zero of the same sign. */
  public static int flush(int bits) {
    return (bits & 0x7f800000) == 0 ? bits & 0x80000000 : bits;
  }

  static float flush(float value) {
    return f32(flush(bits(value)));
  }

  public static long unsigned(int value) {
    return value & 0xffffffffL;
  }

  /** Truncates and saturates; NaN gives 0. */
  static int toUnsigned(double value) {
    return (int) Math.clamp((long) value, 0L, 0xffffffffL);
  }

  static int toUnsigned16(double value) {
    return Math.clamp((long) value, 0, 0xffff);
  }

  static int toSigned16(double value) {
    return Math.clamp((long) value, -0x8000, 0x7fff) & 0xffff;
  }

  static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  /** The smaller number; a NaN loses to a number. */
  public static double min(double a, double b) {
    if (Double.isNaN(a)) return b;
    return Double.isNaN(b) ? a : Math.min(a, b);
  }

  public static double max(double a, double b) {
    if (Double.isNaN(a)) return b;
    return Double.isNaN(b) ? a : Math.max(a, b);
  }

  static double median(double a, double b, double c) {
    if (Double.isNaN(a) || Double.isNaN(b) || Double.isNaN(c)) return min(min(a, b), c);
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  /** The part after the floor, kept below one by {@code limit}. */
  static double fraction(double value, double limit) {
    return Math.min(value - Math.floor(value), limit);
  }

  /** The exponent that {@code frexp} gives; 0 for zero, infinity and NaN. */
  static int frexpExponent(double value) {
    if (value == 0 || !Double.isFinite(value)) return 0;
    boolean denormal = Math.abs(value) < Double.MIN_NORMAL;
    return denormal ? Math.getExponent(value * 0x1p64) - 63 : Math.getExponent(value) + 1;
  }

  static double frexpMantissa(double value) {
    return Math.scalb(value, -frexpExponent(value));
  }

  /** Exponents past any that a float could survive are cut off, to keep the product a double. */
  static double powerOfTwo(int exponent) {
    return f64((Math.max(-400, Math.min(exponent, 400)) + 1023L) << 52);
  }

  /** Unlike {@link Math#scalb}, this rounds a denormal result only once. */
  static double ldexp(double value, int exponent) {
    int target = frexpExponent(value) + Math.clamp(exponent, -5000, 5000);
    if (target > -1000) return Math.scalb(value, exponent);
    return Math.scalb(frexpMantissa(value), Math.max(target, -1100) + 1000) * 0x1p-1000;
  }
}
