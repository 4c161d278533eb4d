package gpucc.ir.analysis;

/**
 * What is known of an integer of at most 64 bits: which bits are 0, which are 1, and its signed
 * range. All four numbers are sign-extended from the integer's width.
 */
public record KnownBits(int width, long zeros, long ones, long min, long max) {
  public static KnownBits unknown(int width) {
    return new KnownBits(width, 0, 0, lowest(width), highest(width));
  }

  public static KnownBits constant(int width, long value) {
    return new KnownBits(width, ~value, value, value, value);
  }

  public static KnownBits range(int width, long min, long max) {
    return of(width, 0, 0, min, max);
  }

  static KnownBits bits(int width, long zeros, long ones) {
    return of(width, zeros, ones, lowest(width), highest(width));
  }

  /** Lets the bits and the range sharpen each other. */
  static KnownBits of(int width, long zeroBits, long oneBits, long low, long high) {
    int spare = 64 - width;
    long zeros = zeroBits << spare >> spare;
    long ones = oneBits << spare >> spare;
    long sign = lowest(width);
    long min = Math.max(low, zeros < 0 ? ones : ones | sign);
    long max = Math.min(high, ones < 0 ? ~zeros : ~zeros & ~sign);
    // A contradiction arises only in code that cannot run, or from an overflow that is undefined.
    if (min > max || (zeros & ones) != 0) return unknown(width);
    long shared = min == max ? -1 : ~(-1L >>> Long.numberOfLeadingZeros(min ^ max));
    return new KnownBits(width, zeros | (~min & shared), ones | (min & shared), min, max);
  }

  public static long lowest(int width) {
    return Long.MIN_VALUE >> (64 - width);
  }

  public static long highest(int width) {
    return Long.MAX_VALUE >> (64 - width);
  }

  public boolean isConstant() {
    return min == max;
  }

  public boolean isNonNegative() {
    return min >= 0;
  }

  public boolean isNonZero() {
    return ones != 0 || min > 0;
  }

  /** Whether zero-extending the low bits gives the value. */
  public boolean fitsUnsigned(int bits) {
    return bits >= width || (min >= 0 && max >>> bits == 0);
  }

  /** Whether sign-extending the low bits gives the value. */
  public boolean fitsSigned(int bits) {
    return min >= lowest(bits) && max <= highest(bits);
  }

  public int trailingZeros() {
    return Math.min(width, Long.numberOfTrailingZeros(~zeros));
  }

  /** Whether no bit can be set in both. */
  public boolean isDisjointFrom(KnownBits other) {
    return (zeros | other.zeros) == -1;
  }

  /** What holds for a value that is one of the two. */
  KnownBits either(KnownBits other) {
    return new KnownBits(
        width,
        zeros & other.zeros,
        ones & other.ones,
        Math.min(min, other.min),
        Math.max(max, other.max));
  }

  KnownBits within(long low, long high) {
    return of(width, zeros, ones, Math.max(min, low), Math.min(max, high));
  }

  /** Whether the signed sum, or difference, is sure not to wrap. */
  public boolean addsExactly(KnownBits other, boolean subtract) {
    long[] bounds = sumBounds(other, subtract);
    return fits(bounds[0], bounds[1]);
  }

  public boolean multipliesExactly(KnownBits other) {
    long[] bounds = productBounds(other);
    return fits(bounds[0], bounds[1]);
  }

  /** Saturated bounds count as overflow. */
  private boolean fits(long low, long high) {
    return low != Long.MIN_VALUE
        && high != Long.MAX_VALUE
        && low >= lowest(width)
        && high <= highest(width);
  }

  private long[] sumBounds(KnownBits other, boolean subtract) {
    return subtract
        ? new long[] {difference(min, other.max), difference(max, other.min)}
        : new long[] {sum(min, other.min), sum(max, other.max)};
  }

  private long[] productBounds(KnownBits other) {
    long a = product(min, other.min);
    long b = product(min, other.max);
    long c = product(max, other.min);
    long d = product(max, other.max);
    return new long[] {
      Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d))
    };
  }

  private KnownBits bounded(long zeroBits, long oneBits, long[] bounds, boolean noWrap) {
    return noWrap || fits(bounds[0], bounds[1])
        ? of(width, zeroBits, oneBits, bounds[0], bounds[1])
        : bits(width, zeroBits, oneBits);
  }

  KnownBits plus(KnownBits other, boolean subtract, boolean noWrap) {
    long otherZeros = subtract ? other.ones : other.zeros;
    long otherOnes = subtract ? other.zeros : other.ones;
    long carry = subtract ? 1 : 0;
    long least = ones + otherOnes + carry;
    long most = ~zeros + ~otherZeros + carry;
    long knownCarries = ~(most ^ zeros ^ otherZeros) | (least ^ ones ^ otherOnes);
    long known = (zeros | ones) & (otherZeros | otherOnes) & knownCarries;
    return bounded(~least & known, least & known, sumBounds(other, subtract), noWrap);
  }

  KnownBits times(KnownBits other, boolean noWrap) {
    return bounded(
        lowMask(trailingZeros() + other.trailingZeros()), 0, productBounds(other), noWrap);
  }

  KnownBits shiftedLeft(int amount, boolean noWrap) {
    long zeroBits = zeros << amount | lowMask(amount);
    if (amount == 63) return bits(width, zeroBits, ones << amount);
    return bounded(zeroBits, ones << amount, productBounds(constant(64, 1L << amount)), noWrap);
  }

  KnownBits shiftedRight(int amount, boolean signed) {
    if (signed || min >= 0) {
      return of(width, zeros >> amount, ones >> amount, min >> amount, max >> amount);
    }
    long kept = lowMask(width - amount);
    return bits(width, zeros >> amount | ~kept, ones >> amount & kept);
  }

  KnownBits resized(int newWidth, boolean signed) {
    if (newWidth < width && !fitsSigned(newWidth)) return bits(newWidth, zeros, ones);
    if (newWidth <= width || signed || min >= 0) return of(newWidth, zeros, ones, min, max);
    return bits(newWidth, zeros | ~lowMask(width), ones & lowMask(width));
  }

  public static long lowMask(int bits) {
    return bits >= 64 ? -1 : (1L << bits) - 1;
  }

  private static long sum(long a, long b) {
    long result = a + b;
    return ((a ^ result) & (b ^ result)) < 0 ? a >> 63 ^ Long.MAX_VALUE : result;
  }

  private static long difference(long a, long b) {
    long result = a - b;
    return ((a ^ b) & (a ^ result)) < 0 ? a >> 63 ^ Long.MAX_VALUE : result;
  }

  private static long product(long a, long b) {
    long result = a * b;
    return Math.multiplyHigh(a, b) == result >> 63 ? result : (a ^ b) >> 63 ^ Long.MAX_VALUE;
  }
}
