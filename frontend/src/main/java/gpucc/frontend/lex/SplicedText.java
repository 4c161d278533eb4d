package gpucc.frontend.lex;

import java.util.Arrays;

/**
 * A file's bytes without its backslash-newline pairs, and the way back to offsets in the file. The
 * text is followed by line breaks, so that the lexer can look ahead without checking bounds.
 */
final class SplicedText {
  private static final int PADDING = 4;

  final byte[] bytes;
  final int length;

  // Splice i lies before bytes[positions[i]]; removed[i] bytes are gone up to and including it.
  private int[] positions = new int[0];
  private int[] removed = new int[0];
  private int count;

  SplicedText(byte[] original) {
    bytes = new byte[original.length + PADDING];
    int copied = 0;
    int written = 0;
    for (int i = 0; i < original.length; i++) {
      if (original[i] != '\\') continue;
      int end = spliceEnd(original, i + 1);
      if (end < 0) continue;
      System.arraycopy(original, copied, bytes, written, i - copied);
      written += i - copied;
      copied = end;
      record(written, end - written);
    }
    System.arraycopy(original, copied, bytes, written, original.length - copied);
    length = written + original.length - copied;
    Arrays.fill(bytes, length, length + PADDING, (byte) '\n');
  }

  /** Like g++, allows blanks between the backslash and the line break. */
  private static int spliceEnd(byte[] text, int from) {
    int i = from;
    while (i < text.length && (text[i] == ' ' || text[i] == '\t')) i++;
    if (i == text.length) return -1;
    if (text[i] == '\r') return i + 1 < text.length && text[i + 1] == '\n' ? i + 2 : i + 1;
    return text[i] == '\n' ? i + 1 : -1;
  }

  private void record(int position, int total) {
    if (count > 0 && positions[count - 1] == position) count--;
    if (count == positions.length) {
      positions = Arrays.copyOf(positions, 2 * count + 16);
      removed = Arrays.copyOf(removed, 2 * count + 16);
    }
    positions[count] = position;
    removed[count++] = total;
  }

  int toOriginal(int offset) {
    int splice = spliceBefore(offset);
    return splice < 0 ? offset : offset + removed[splice];
  }

  int fromOriginal(int offset) {
    int low = 0;
    int high = length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (toOriginal(middle) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The offset of the first splice after this offset. */
  int nextSplice(int offset) {
    int next = spliceBefore(offset) + 1;
    return next < count ? positions[next] : Integer.MAX_VALUE;
  }

  private int spliceBefore(int offset) {
    int found = Arrays.binarySearch(positions, 0, count, offset);
    return found >= 0 ? found : -found - 2;
  }
}
