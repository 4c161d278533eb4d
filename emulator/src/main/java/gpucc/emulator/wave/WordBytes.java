package gpucc.emulator.wave;

/** The bytes of a little-endian word; a position counts modulo 4. */
final class WordBytes {
  private WordBytes() {}

  static int get(int word, int position) {
    return (word >>> (8 * position)) & 0xff;
  }

  static int replace(int word, int position, int value) {
    return (word & ~(0xff << (8 * position))) | ((value & 0xff) << (8 * position));
  }
}
