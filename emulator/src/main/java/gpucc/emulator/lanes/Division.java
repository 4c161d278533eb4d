package gpucc.emulator.lanes;

import java.math.BigDecimal;

/**
 * The three helpers of correctly rounded division. {@code v_div_scale} moves operands away from the
 * ends of the range and notes whether that changed the quotient, {@code v_div_fmas} undoes the
 * change in its one rounding, and {@code v_div_fixup} handles the special cases. Floats are carried
 * in doubles here.
 */
public enum Division {
  FLOAT(64, 96, 23, Float.MIN_NORMAL, 150),
  DOUBLE(128, 768, 53, Double.MIN_NORMAL, 1075);

  private final int shift;
  private final int hugeQuotient;
  private final int tinyNumerator;
  private final double minNormal;
  private final int underflow;

  Division(int shift, int hugeQuotient, int tinyNumerator, double minNormal, int underflow) {
    this.shift = shift;
    this.hugeQuotient = hugeQuotient;
    this.tinyNumerator = tinyNumerator;
    this.minNormal = minNormal;
    this.underflow = underflow;
  }

  /** The value of a register's bits. */
  public double value(long bits) {
    return this == FLOAT ? Numbers.f32((int) bits) : Numbers.f64(bits);
  }

  public long bits(double value) {
    return this == FLOAT ? Numbers.bits((float) value) : Numbers.bits(value);
  }

  /** Whether {@link #scale} scales only one of the two operands. */
  public boolean changesQuotient(double denominator, double numerator) {
    if (areModerate(denominator, numerator) || denominator == 0 || numerator == 0) return false;
    return isHuge(denominator, numerator) || isTiny(denominator, numerator);
  }

  /** Scales {@code operand}, which is the denominator or the numerator. */
  public double scale(double operand, double denominator, double numerator) {
    if (areModerate(denominator, numerator)) return operand;
    if (denominator == 0 || numerator == 0) return Double.NaN;
    double up = Math.scalb(operand, shift);
    double down = Math.scalb(operand, -shift);
    if (isHuge(denominator, numerator)) return operand == denominator ? up : operand;
    if (Math.abs(denominator) < minNormal) return up;
    boolean tinyReciprocal = Math.abs(denominator) > 1 / minNormal;
    if (isTiny(denominator, numerator)) {
      if (tinyReciprocal) return operand == denominator ? down : operand;
      return operand == numerator ? up : operand;
    }
    if (tinyReciprocal) return down;
    return exponent(numerator) <= tinyNumerator ? up : operand;
  }

  /** {@code a * b + quotient}; if {@code rescale}, scaled back before it is rounded. */
  public double fusedStep(double a, double b, double quotient, boolean rescale) {
    double plain =
        this == FLOAT ? Math.fma((float) a, (float) b, (float) quotient) : Math.fma(a, b, quotient);
    if (!rescale || plain == 0 || !Double.isFinite(plain)) return plain;
    if (Math.abs(quotient) >= 1) return Math.scalb(plain, shift);
    BigDecimal exact =
        new BigDecimal(a)
            .multiply(new BigDecimal(b))
            .add(new BigDecimal(quotient))
            .multiply(new BigDecimal(Math.scalb(1.0, -shift)));
    return this == FLOAT ? exact.floatValue() : exact.doubleValue();
  }

  double fixUp(double quotient, double denominator, double numerator) {
    boolean special =
        denominator == 0
            || numerator == 0
            || !Double.isFinite(denominator)
            || !Double.isFinite(numerator);
    if (special || exponent(numerator) - exponent(denominator) < -underflow) {
      return numerator / denominator;
    }
    // The steps before give no number when the quotient overflows.
    double magnitude = Double.isNaN(quotient) ? Double.POSITIVE_INFINITY : Math.abs(quotient);
    return (numerator < 0) != (denominator < 0) ? -magnitude : magnitude;
  }

  /** The usual case, which is far from every limit. */
  private static boolean areModerate(double denominator, double numerator) {
    double a = Math.abs(denominator);
    double b = Math.abs(numerator);
    return a > 0x1p-40 && a < 0x1p40 && b > 0x1p-40 && b < 0x1p40;
  }

  private boolean isHuge(double denominator, double numerator) {
    return exponent(numerator) - exponent(denominator) >= hugeQuotient;
  }

  private boolean isTiny(double denominator, double numerator) {
    return Math.abs(numerator) < Math.abs(denominator) * minNormal;
  }

  /** The biased exponent field. */
  private int exponent(double value) {
    return this == FLOAT ? Math.getExponent((float) value) + 127 : Math.getExponent(value) + 1023;
  }
}
