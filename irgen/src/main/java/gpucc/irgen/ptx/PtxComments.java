package gpucc.irgen.ptx;

/** Takes out of PTX what has no meaning for its translation. */
final class PtxComments {
  private PtxComments() {}

  /**
   * The text with spaces for its comments and inside its strings, which only name files and give
   * hints. Offsets and line breaks stay.
   */
  static String blanked(String source) {
    char[] text = source.toCharArray();
    for (int at = 0; at < text.length; at++) {
      int end = at;
      if (text[at] == '"') {
        end = ++at;
        while (end < text.length && text[end] != '"' && !isLineBreak(text[end])) end++;
        blank(text, at, end);
        at = end;
      } else if (text[at] == '/' && source.startsWith("//", at)) {
        while (end < text.length && !isLineBreak(text[end])) end++;
        blank(text, at, end);
      } else if (text[at] == '/' && source.startsWith("/*", at)) {
        end = source.indexOf("*/", at + 2);
        blank(text, at, end < 0 ? text.length : end + 2);
      }
    }
    return new String(text);
  }

  /** The offset at which the line that holds an offset ends. */
  static int endOfLine(String text, int offset) {
    int end = offset;
    while (end < text.length() && !isLineBreak(text.charAt(end))) end++;
    return end;
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }

  private static void blank(char[] text, int start, int end) {
    for (int i = start; i < end; i++) {
      if (!isLineBreak(text[i])) text[i] = ' ';
    }
  }
}
