package gpucc.isa.encoding;

/** Bits of an instruction, counted from the lowest of its first word. None spans two words. */
record Field(int position, int width) {
  /** A field that the target lacks: it reads 0, and holds only 0. */
  static final Field NONE = new Field(0, 0);

  static Field bit(int position) {
    return new Field(position, 1);
  }

  boolean exists() {
    return width > 0;
  }

  int get(int[] words) {
    return words[position / 32] >>> position & ((1 << width) - 1);
  }

  int getSigned(int[] words) {
    return get(words) << -width >> -width;
  }

  boolean isSet(int[] words) {
    return get(words) != 0;
  }

  void put(int[] words, int value) {
    if (value >>> width != 0) {
      throw new IllegalArgumentException(
          value + " does not fit the " + width + " bits at " + position);
    }
    words[position / 32] |= value << position;
  }

  void put(int[] words, boolean value) {
    put(words, value ? 1 : 0);
  }

  /** Stores the low bits of a value that may be negative. */
  void putTruncated(int[] words, int value) {
    put(words, value & ((1 << width) - 1));
  }
}
