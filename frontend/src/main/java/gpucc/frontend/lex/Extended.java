package gpucc.frontend.lex;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/**
 * A value of the host's {@code long double}, whose significand has 64 bits, as the nearest double
 * and the exact rest. It has only a double's range.
 */
public record Extended(double value, double excess) {
  private static final int PRECISION = 64;
  private static final int HEX_DIGIT_BITS = 4;

  /** The value of a floating literal without its suffix. */
  public static Extended parse(String digits) {
    double nearest = Double.parseDouble(digits);
    if (nearest == 0 || Double.isInfinite(nearest)) return new Extended(nearest, 0);
    int power = digits.toLowerCase(Locale.ROOT).indexOf('p');
    if (power < 0) return quotient(new BigDecimal(digits), BigDecimal.ONE);
    String hex = digits.substring("0x".length(), power);
    int fraction = hex.contains(".") ? hex.length() - 1 - hex.indexOf('.') : 0;
    return scaled(
        new BigInteger(hex.replace(".", ""), 16),
        Integer.parseInt(digits.substring(power + 1)) - HEX_DIGIT_BITS * fraction);
  }

  public BigDecimal exact() {
    return new BigDecimal(value).add(new BigDecimal(excess));
  }

  /** The quotient, rounded to the nearest and ties to even. */
  public static Extended quotient(BigDecimal dividend, BigDecimal divisor) {
    int scale = Math.max(dividend.scale(), divisor.scale());
    BigInteger top = dividend.setScale(scale).unscaledValue();
    BigInteger bottom = divisor.setScale(scale).unscaledValue();
    int shift = Math.max(0, 2 * PRECISION + bottom.bitLength() - top.bitLength());
    BigInteger[] parts = top.abs().shiftLeft(shift).divideAndRemainder(bottom.abs());
    // The lowest bit stands for all that the division left over.
    BigInteger bits = parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0);
    return scaled(top.signum() == bottom.signum() ? bits : bits.negate(), -shift);
  }

  private static Extended scaled(BigInteger bits, int exponent) {
    BigInteger magnitude = bits.abs();
    int dropped = Math.max(0, magnitude.bitLength() - PRECISION);
    BigInteger kept = magnitude.shiftRight(dropped);
    if (dropped > 0
        && magnitude.testBit(dropped - 1)
        && (kept.testBit(0) || magnitude.getLowestSetBit() < dropped - 1)) {
      kept = kept.add(BigInteger.ONE);
    }
    double high = kept.doubleValue();
    double low = kept.subtract(new BigDecimal(high).toBigInteger()).doubleValue();
    return new Extended(
        Math.scalb(bits.signum() * high, exponent + dropped),
        low == 0 ? 0 : Math.scalb(bits.signum() * low, exponent + dropped));
  }
}
