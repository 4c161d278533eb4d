package gpucc.backend;

import java.math.BigInteger;

/** A floating-point type of the IR, with correct rounding to it. */
enum FloatFormat {
  HALF("half", "f16", 16, 10),
  BFLOAT("bfloat", "bf16", 16, 7),
  FLOAT("float", "f32", 32, 23),
  DOUBLE("double", "f64", 64, 52);

  final String type;
  final String suffix;
  final int bits;
  private final int fractionBits;

  FloatFormat(String type, String suffix, int bits, int fractionBits) {
    this.type = type;
    this.suffix = suffix;
    this.bits = bits;
    this.fractionBits = fractionBits;
  }

  /** The format of a type, or null for an integer. */
  static FloatFormat named(String type) {
    for (FloatFormat format : values()) {
      if (format.type.equals(type)) return format;
    }
    return null;
  }

  double decode(long value) {
    return switch (this) {
      case HALF -> Float.float16ToFloat((short) value);
      case BFLOAT -> Float.intBitsToFloat((int) value << 16);
      case FLOAT -> Float.intBitsToFloat((int) value);
      case DOUBLE -> Double.longBitsToDouble(value);
    };
  }

  long encode(double value) {
    if (this == DOUBLE) return Double.doubleToLongBits(value);
    int unit = Math.max(Math.getExponent(value), this == HALF ? -14 : -126) - fractionBits;
    float rounded = (float) Math.scalb(Math.rint(Math.scalb(value, -unit)), unit);
    if (this == HALF) return Float.floatToFloat16(rounded) & 0xffff;
    return Integer.toUnsignedLong(Float.floatToIntBits(rounded)) >>> (32 - bits);
  }

  long encode(BigInteger value) {
    BigInteger magnitude = value.abs();
    int excess = magnitude.bitLength() - 53;
    if (this != DOUBLE && excess > 0 && magnitude.getLowestSetBit() < excess) {
      magnitude = magnitude.shiftRight(excess).setBit(0).shiftLeft(excess);
    }
    return encode(value.signum() * magnitude.doubleValue());
  }
}
