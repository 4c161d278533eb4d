package gpucc.emulator.lanes;

/**
 * Applies an operation to the lanes of a mask. Operands are rows, with one word for each lane; a
 * 64-bit operand is a low and a high row. A result may be the same row as a source. This is no
 * interface, because a call through one costs more.
 */
public abstract class Loops {
  public abstract void apply(Lane32 operation, long lanes, int[] result, int[] a, int[] b, int[] c);

  /** {@code rows} holds the low and the high row of three sources, and then of the result. */
  public abstract void apply(Lane64 operation, long lanes, int[][] rows);

  /** The lanes for which a test gives 1. The bits of those outside {@code lanes} mean nothing. */
  public abstract long test(Lane32 test, long lanes, int[] a, int[] b);

  public abstract long test(Lane64 test, int[][] rows);
}
