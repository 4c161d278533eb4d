package gpucc.boundary.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.boundary.plan.Range;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Replacements in the host's preprocessed text. Whatever follows one keeps its line number. An edit
 * inside text that another replaces is dropped.
 */
final class SourceEdits {
  private record Edit(int start, int end, String text) implements Comparable<Edit> {
    /** Insertions come first, in the order of their making, and then the longest replacement. */
    @Override
    public int compareTo(Edit other) {
      if (start != other.start) return Integer.compare(start, other.start);
      if (end == start || other.end == start) {
        return Boolean.compare(end > start, other.end > start);
      }
      return Integer.compare(other.end, end);
    }
  }

  private final HostSource source;
  private final List<Edit> edits = new ArrayList<>();
  private final BitSet silenced = new BitSet();

  SourceEdits(HostSource source) {
    this.source = source;
  }

  void replace(Range range, String text) {
    if (range.isEmpty()) return;
    int last = range.end() - 1;
    boolean movesLines = text.indexOf('\n') >= 0 || !source.onOneLine(range.start(), last);
    String marker = movesLines ? source.markerFor(last, true, false) : " ";
    edits.add(new Edit(source.start(range.start()), source.end(last), " " + text + marker));
  }

  void replaceBytes(int start, int end, String text) {
    edits.add(new Edit(start, end, text));
  }

  void insertBefore(int token, String text) {
    String marker = text.indexOf('\n') >= 0 ? source.markerFor(token, false, false) : " ";
    replaceBytes(source.start(token), source.start(token), " " + text + marker);
  }

  /** Inserts text of one line. */
  void insertAfter(int token, String text) {
    replaceBytes(source.end(token), source.end(token), " " + text + " ");
  }

  /** Inserts text of one line, about which the host compiler shows no warning. */
  void insertSilentlyAfter(int token, String text) {
    replaceBytes(
        source.end(token),
        source.end(token),
        source.markerFor(token, true, true) + text + source.markerFor(token, true, false));
  }

  /** Keeps the host compiler from warning about code that it sees only in part. */
  void silenceWarnings(Range range) {
    int start = source.start(range.start());
    int end = source.end(range.end() - 1);
    silenced.set(start, end);
    replaceBytes(start, start, source.markerFor(range.start(), false, true));
    replaceBytes(end, end, source.markerFor(range.end() - 1, true, false));
  }

  byte[] apply() {
    edits.sort(null);
    byte[] text = source.bytes();
    ByteArrayOutputStream result = new ByteArrayOutputStream(text.length + 4096);
    int copied = 0;
    for (Edit edit : edits) {
      if (edit.start() < copied) continue;
      if (silenced.get(copied)) {
        result.writeBytes(
            asSystemHeader(new String(text, copied, edit.start() - copied, ISO_8859_1)));
      } else {
        result.write(text, copied, edit.start() - copied);
      }
      result.writeBytes(
          silenced.get(edit.start())
              ? asSystemHeader(edit.text())
              : edit.text().getBytes(ISO_8859_1));
      copied = edit.end();
    }
    result.write(text, copied, text.length - copied);
    return result.toByteArray();
  }

  /** Every macro from a system header leaves a line marker that would end the silence. */
  private static byte[] asSystemHeader(String text) {
    StringBuilder marked = new StringBuilder(text);
    for (int at = marked.indexOf("\n# "); at >= 0; at = marked.indexOf("\n# ", at + 1)) {
      int end = marked.indexOf("\n", at + 1);
      if (end > 0 && marked.charAt(end - 1) == '"') marked.insert(end, " 3");
    }
    return marked.toString().getBytes(ISO_8859_1);
  }
}
