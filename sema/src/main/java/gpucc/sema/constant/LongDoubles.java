package gpucc.sema.constant;

import gpucc.frontend.lex.Extended;
import gpucc.sema.constant.Constant.Real;
import gpucc.sema.tree.BinaryOp;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Constants of type {@code long double}, rounded as the host compiler rounds them. */
final class LongDoubles {
  /** Below this a double has no room for the eleven further bits. */
  private static final double SMALLEST = 0x1p-1010;

  private LongDoubles() {}

  static Real of(BigInteger integer) {
    return integer.bitLength() < Double.PRECISION
        ? new Real(integer.doubleValue())
        : quotient(new BigDecimal(integer), BigDecimal.ONE);
  }

  static BigDecimal exact(Real real) {
    return new Extended(real.value(), real.excess()).exact();
  }

  /**
   * {@code approximate} is the result in double, which is right for zeros and what is not finite.
   */
  static Real binary(BinaryOp op, Real left, Real right, double approximate) {
    if (!Double.isFinite(left.value()) || !Double.isFinite(right.value()) || right.value() == 0) {
      return op == BinaryOp.ADD || op == BinaryOp.SUBTRACT
          ? new Real(approximate, Double.isFinite(approximate) ? left.excess() : 0)
          : new Real(approximate);
    }
    BigDecimal a = exact(left);
    BigDecimal b = exact(right);
    BigDecimal top =
        switch (op) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          default -> a;
        };
    if (top.signum() == 0) return new Real(approximate);
    return quotient(top, op == BinaryOp.DIVIDE ? b : BigDecimal.ONE);
  }

  private static Real quotient(BigDecimal dividend, BigDecimal divisor) {
    Extended result = Extended.quotient(dividend, divisor);
    if (Double.isInfinite(result.value()) || Math.abs(result.value()) < SMALLEST) {
      throw new NotConstantException(
          "the value is outside the range of the device's 'long double'");
    }
    return new Real(result.value(), result.excess());
  }

  /** A double that a narrower type rounds as it would the whole value: the odd one of two. */
  static double forNarrowing(Real real) {
    boolean isOdd = (Double.doubleToRawLongBits(real.value()) & 1) != 0;
    if (real.excess() == 0 || isOdd) return real.value();
    return real.excess() > 0 ? Math.nextUp(real.value()) : Math.nextDown(real.value());
  }
}
