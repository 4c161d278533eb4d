package gpucc.emulator.lanes;

import static gpucc.emulator.lanes.Numbers.bits;

/**
 * The transcendental unit. Its results are only as good as the manuals promise, so that code which
 * leaves out a refinement step is wrong here too. They are repeatable, and exact where the true
 * result is a short number.
 */
final class Approximations {
  private static final double LOG2_E = 1.4426950408889634;
  private static final long DROPPED_BITS = (1L << 29) - 1;

  private Approximations() {}

  /** Either of the two floats around a value; denormals are flushed in any mode. */
  static float withinAnUlp(double exact) {
    if (!(Math.abs(exact) < Float.MAX_VALUE)) return (float) exact;
    long bits = bits(exact);
    // A bit of the float's own significand decides, which keeps the function monotonic.
    long rounded = bits + (DROPPED_BITS & -((bits >> 30) & 1));
    return Numbers.flush((float) Numbers.f64(rounded & ~DROPPED_BITS));
  }

  /** Good to 2^29 units in the last place of a double. */
  static double roughly(double exact) {
    boolean normal = Math.abs(exact) >= Double.MIN_NORMAL;
    return normal ? Numbers.f64(bits(exact) & ~(DROPPED_BITS >> 1)) : exact;
  }

  // Newton's iteration cannot reach the reciprocal of a significand of all ones from below, and
  // the division sequences rely on hardware to start them right in that case.

  static float reciprocal(float value) {
    boolean allOnes = (~bits(value) & 0x7fffff) == 0;
    float divisor = Numbers.flush(value);
    return allOnes ? Numbers.flush(1 / divisor) : withinAnUlp(1.0 / divisor);
  }

  static double reciprocal(double value) {
    return ~bits(value) << 12 == 0 ? 1 / value : roughly(1 / value);
  }

  static double exp2(double value) {
    double whole = Math.rint(value);
    if (!(Math.abs(value) < 2000)) return Math.exp(value);
    return Math.exp((value - whole) / LOG2_E) * Numbers.powerOfTwo((int) whole);
  }

  static double log2(double value) {
    boolean powerOfTwo = bits(value) << 12 == 0 && value > 0 && Double.isFinite(value);
    return powerOfTwo ? Math.getExponent(value) : Math.log(value) * LOG2_E;
  }

  static double sinOfTurns(double turns) {
    if (turns == 0) return turns;
    double reduced = turns - Math.rint(turns);
    if (Math.abs(reduced) > 0.25) reduced = Math.copySign(0.5, reduced) - reduced;
    return Math.sin(2 * Math.PI * reduced);
  }

  static double cosOfTurns(double turns) {
    return sinOfTurns(0.25 - Math.abs(turns - Math.rint(turns)));
  }
}
