package gpucc.emulator.lanes;

import static gpucc.emulator.wave.Wave.join;

/** The loops themselves. {@link LoopSelector} makes copies of this class, so it has no state. */
final class LaneLoops extends Loops {
  @Override
  public void apply(Lane32 operation, long lanes, int[] result, int[] a, int[] b, int[] c) {
    if (Long.bitCount(lanes) == result.length) {
      for (int i = 0; i < result.length; i++) result[i] = operation.apply(a[i], b[i], c[i]);
      return;
    }
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      result[i] = operation.apply(a[i], b[i], c[i]);
    }
  }

  @Override
  public void apply(Lane64 operation, long lanes, int[][] rows) {
    int[] aLow = rows[0];
    int[] aHigh = rows[1];
    int[] bLow = rows[2];
    int[] bHigh = rows[3];
    int[] cLow = rows[4];
    int[] cHigh = rows[5];
    int[] low = rows[6];
    int[] high = rows[7];
    for (int i = 0; i < low.length; i++) {
      if (((lanes >>> i) & 1) == 0) continue;
      long value =
          operation.apply(
              join(aLow[i], aHigh[i]), join(bLow[i], bHigh[i]), join(cLow[i], cHigh[i]));
      low[i] = (int) value;
      high[i] = (int) (value >>> 32);
    }
  }

  @Override
  public long test(Lane32 test, long lanes, int[] a, int[] b) {
    long mask = 0;
    if (Long.bitCount(lanes) > a.length / 2) {
      for (int i = a.length - 1; i >= 0; i--) mask = 2 * mask + test.apply(a[i], b[i], 0);
      return mask;
    }
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      mask |= (long) test.apply(a[i], b[i], 0) << i;
    }
    return mask;
  }

  @Override
  public long test(Lane64 test, int[][] rows) {
    int[] aLow = rows[0];
    int[] aHigh = rows[1];
    int[] bLow = rows[2];
    int[] bHigh = rows[3];
    int[] cLow = rows[4];
    int[] cHigh = rows[5];
    long mask = 0;
    for (int i = aLow.length - 1; i >= 0; i--) {
      mask =
          2 * mask
              + test.apply(
                  join(aLow[i], aHigh[i]), join(bLow[i], bHigh[i]), join(cLow[i], cHigh[i]));
    }
    return mask;
  }
}
