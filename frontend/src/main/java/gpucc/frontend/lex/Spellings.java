package gpucc.frontend.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Makes one string for each distinct word, so that its hash is computed once. */
public final class Spellings {
  private static final int SLOTS = 1 << 13;

  // A cache, not a set: a collision replaces the older word, so no input can make it slow.
  private final String[] words = new String[SLOTS];
  private final byte[][] wordBytes = new byte[SLOTS][];

  String of(byte[] text, int start, int end, int hash) {
    int slot = (hash ^ hash >>> 13) & (SLOTS - 1);
    byte[] known = wordBytes[slot];
    int length = end - start;
    if (known != null && known.length == length) {
      int i = 0;
      while (i < length && known[i] == text[start + i]) i++;
      if (i == length) return words[slot];
    }
    byte[] copy = new byte[length];
    System.arraycopy(text, start, copy, 0, length);
    wordBytes[slot] = copy;
    words[slot] = new String(copy, ISO_8859_1);
    return words[slot];
  }
}
