package gpucc.frontend.outline;

/** The tokens from {@code start} up to, but not including, {@code end}. */
public record Range(int start, int end) {
  public static final Range EMPTY = new Range(0, 0);

  public boolean isEmpty() {
    return end <= start;
  }

  public boolean contains(int index) {
    return start <= index && index < end;
  }

  /** Without the first and last token: the inside of a bracketed group. */
  public Range inside() {
    return new Range(start + 1, end - 1);
  }
}
