package gpucc.emulator.lanes;

/**
 * Applies an operation to the lanes of a mask. Operands are rows, with one word for each lane; a
 * 64-bit operand is a low and a high row. A result may be the same row as a source.
 */
public interface Loops {
  void apply(Lane32 operation, long lanes, int[] result, int[] a, int[] b, int[] c);

  /** {@code rows} holds the low and the high row of three sources, and then of the result. */
  void apply(Lane64 operation, long lanes, int[][] rows);

  /** The mask of all the lanes, active or not, for which a test gives 1. */
  long test(Lane32 test, int[] a, int[] b);

  long test(Lane64 test, int[] aLow, int[] aHigh, int[] bLow, int[] bHigh);
}
