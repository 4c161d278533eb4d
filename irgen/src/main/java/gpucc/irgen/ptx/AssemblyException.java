package gpucc.irgen.ptx;

/** PTX or inline assembly that is wrong or not supported. The message is ready for a diagnostic. */
public final class AssemblyException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_EXCERPT = 80;

  public AssemblyException(String message) {
    super(message, null, false, false);
  }

  /** As much of a statement as a message should quote. */
  static String excerpt(String text) {
    String start = text.strip();
    int end = Math.min(PtxComments.endOfLine(start, 0), LONGEST_EXCERPT);
    return end == start.length() ? start : start.substring(0, end) + "...";
  }
}
