package gpucc.backend.allocate;

import java.util.Arrays;

/**
 * When one 32-bit word is occupied: sorted, disjoint, half-open segments of program positions. Each
 * segment names the value that it holds, and equal values may share a register.
 */
final class LiveRange {
  private static final int[] NONE = new int[0];
  private static final int STRIDE = 3;

  /** Start, end and value of each segment. */
  private int[] segments = NONE;

  private int used;

  /** What the last search found. The next one mostly asks about a position nearby. */
  private int recent;

  boolean isEmpty() {
    return used == 0;
  }

  int start() {
    return segments[0];
  }

  int end() {
    return segments[used - 2];
  }

  int segmentCount() {
    return used / STRIDE;
  }

  int start(int segment) {
    return segments[segment * STRIDE];
  }

  int end(int segment) {
    return segments[segment * STRIDE + 1];
  }

  int length() {
    int total = 0;
    for (int i = 0; i < used; i += STRIDE) total += segments[i + 1] - segments[i];
    return total;
  }

  boolean covers(int position) {
    int at = firstEndingAfter(position);
    return at < used && segments[at] <= position;
  }

  /** The first occupied position from one on, or the largest int. */
  int nextOccupied(int position) {
    int at = firstEndingAfter(position);
    return at < used ? Math.max(segments[at], position) : Integer.MAX_VALUE;
  }

  /** Where the last segment ends that is over by a position, or 0. */
  int lastEnd(int position) {
    int at = firstEndingAfter(position);
    return at == 0 ? 0 : segments[at - STRIDE + 1];
  }

  /** Adds a segment that overlaps only segments of the same value. */
  void add(int start, int end, int value) {
    int from = firstEndingAfter(start - 1);
    if (from < used && segments[from + 1] == start && segments[from + 2] != value) from += STRIDE;
    int to = from;
    int low = start;
    int high = end;
    while (to < used
        && (segments[to] < end || (segments[to] == end && segments[to + 2] == value))) {
      low = Math.min(low, segments[to]);
      high = Math.max(high, segments[to + 1]);
      to += STRIDE;
    }
    int size = used + STRIDE - (to - from);
    if (size > segments.length) segments = Arrays.copyOf(segments, Math.max(STRIDE, used * 2));
    System.arraycopy(segments, to, segments, from + STRIDE, used - to);
    segments[from] = low;
    segments[from + 1] = high;
    segments[from + 2] = value;
    used = size;
  }

  void addAll(LiveRange other) {
    int[] theirs = other.segments;
    for (int i = 0; i < other.used; i += STRIDE) add(theirs[i], theirs[i + 1], theirs[i + 2]);
  }

  /** Whether the two hold different values at some position. */
  boolean conflictsWith(LiveRange other) {
    if (used > other.used) return other.conflictsWith(this);
    int[] theirs = other.segments;
    for (int i = 0; i < used; i += STRIDE) {
      int at = other.firstEndingAfter(segments[i]);
      for (; at < other.used && theirs[at] < segments[i + 1]; at += STRIDE) {
        if (theirs[at + 2] != segments[i + 2]) return true;
      }
    }
    return false;
  }

  private int firstEndingAfter(int position) {
    if (!isFirstEndingAfter(recent, position)) {
      recent = isFirstEndingAfter(recent + STRIDE, position) ? recent + STRIDE : search(position);
    }
    return recent;
  }

  private boolean isFirstEndingAfter(int at, int position) {
    return at <= used
        && (at == used || segments[at + 1] > position)
        && (at == 0 || segments[at - STRIDE + 1] <= position);
  }

  private int search(int position) {
    int low = 0;
    int high = used / STRIDE;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (segments[middle * STRIDE + 1] > position) high = middle;
      else low = middle + 1;
    }
    return low * STRIDE;
  }
}
