package gpucc.emulator.wave;

/**
 * What registers, LDS and scratch hold before a kernel writes them. Each word is a NaN as a float
 * and as the high half of a double, no valid address, and different from its neighbours.
 */
final class Garbage {
  private static final int SIZE = 4096;
  private static final int[] WORDS = new int[SIZE];

  static {
    for (int i = 0; i < SIZE; i++) WORDS[i] = 0x7ff80000 | ((i + 1) * 0x9e3779b1) >>> 13;
  }

  private Garbage() {}

  /** Fills the first {@code count} words; {@code salt} picks among patterns. */
  static void fill(int[] words, int count, int salt) {
    int from = salt * 67 % (SIZE / 2);
    for (int done = 0; done < count; done += SIZE / 2) {
      System.arraycopy(WORDS, from, words, done, Math.min(SIZE / 2, count - done));
    }
  }
}
