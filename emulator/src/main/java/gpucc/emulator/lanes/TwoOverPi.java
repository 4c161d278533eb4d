package gpucc.emulator.lanes;

import java.math.BigInteger;

/** The table behind {@code v_trig_preop_f64}: the first 1,201 bits of 2/pi. */
final class TwoOverPi {
  private static final int BITS = 1201;
  private static final int PRECISION = BITS + 64;

  /** By Machin's formula, pi/4 = 4 atan(1/5) - atan(1/239). */
  private static final BigInteger FRACTION =
      BigInteger.ONE
          .shiftLeft(PRECISION + BITS - 1)
          .divide(arctangentOfInverse(5).shiftLeft(2).subtract(arctangentOfInverse(239)));

  private TwoOverPi() {}

  /** The {@code index}th run of 53 bits that matters for reducing {@code argument}, scaled. */
  static double segment(double argument, int index) {
    int exponent = Math.getExponent(argument) + 1023;
    int skipped = 53 * index + Math.max(0, exponent - 1077);
    long run = FRACTION.shiftRight(BITS - 53 - skipped).longValue() & ((1L << 53) - 1);
    return Math.scalb((double) run, -53 - skipped + (exponent >= 1968 ? 128 : 0));
  }

  private static BigInteger arctangentOfInverse(int x) {
    BigInteger power = BigInteger.ONE.shiftLeft(PRECISION).divide(BigInteger.valueOf(x));
    BigInteger sum = BigInteger.ZERO;
    for (int n = 1; power.signum() != 0; n += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(n)));
      power = power.divide(BigInteger.valueOf((long) -x * x));
    }
    return sum;
  }
}
