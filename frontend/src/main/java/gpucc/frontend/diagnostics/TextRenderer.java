package gpucc.frontend.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.frontend.diagnostics.Diagnostic.Place;
import gpucc.frontend.source.Location;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows diagnostics as clang does: a heading, the source line, a caret, and the macros between. */
final class TextRenderer {
  private static final int MAX_MACRO_NOTES = 6;
  private static final int MAX_CONTEXT_BYTES = 160;
  private static final String BOLD = "\033[1m";
  private static final String GREEN = "\033[1;32m";
  private static final String RESET = "\033[0m";

  private final boolean colour;
  private final StringBuilder out = new StringBuilder();

  private @Nullable SourceFile lastFile;

  TextRenderer(boolean colour) {
    this.colour = colour;
  }

  String text() {
    return out.toString();
  }

  void add(Diagnostic diagnostic) {
    if (diagnostic.place() instanceof Place.InSource(Span span)) {
      // What gpucc's own headers are made of would only distract.
      if (span.isBundled() && diagnostic.severity() == Severity.NOTE) {
        heading(null, Severity.NOTE, diagnostic.text());
        return;
      }
      if (diagnostic.severity() != Severity.NOTE) includeStack(span.point());
    }
    heading(diagnostic.position(), diagnostic.severity(), diagnostic.text());
    switch (diagnostic.place()) {
      case Place.InSource(Span span) -> {
        excerpt(span);
        macroNotes(span.point());
      }
      case Place.At(Position position) -> excerptFromDisk(position);
      case Place.Nowhere _ -> {}
    }
    for (Diagnostic note : diagnostic.notes()) add(note);
  }

  /** Shown when the file is another than that of the diagnostic before. */
  private void includeStack(Location point) {
    List<Location> trail = point.trail();
    SourceFile file = trail.removeLast().file();
    if (file.equals(lastFile)) return;
    lastFile = file;
    for (Location include : trail) {
      Position position = include.position();
      out.append("In file included from " + position.file() + ":" + position.line() + ":\n");
    }
  }

  private void heading(@Nullable Position position, Severity severity, String text) {
    styled(BOLD, (position == null ? "gpucc" : position) + ": ");
    String style =
        switch (severity) {
          case NOTE -> "\033[1;36m";
          case WARNING -> "\033[1;35m";
          case ERROR, FATAL -> "\033[1;31m";
        };
    styled(style, severity.label() + ": ");
    styled(BOLD, text);
    out.append('\n');
  }

  private void macroNotes(Location point) {
    List<Diagnostic> notes = new ArrayList<>();
    Location at = point;
    for (Location.Expansion from = at.expansion(); from != null; from = at.expansion()) {
      Location spelling = new Location(at.file(), at.offset(), at.length(), null);
      if (!spelling.isBundled()) {
        notes.add(Diagnostic.of(Span.of(spelling), FrontendMessage.EXPANDED_FROM, from.macro()));
      }
      at = from.use();
    }
    for (int i = notes.size() - 1; i >= 0; i--) {
      if (i < MAX_MACRO_NOTES / 2 || i >= notes.size() - MAX_MACRO_NOTES / 2) add(notes.get(i));
    }
  }

  private void excerpt(Span span) {
    Location point = span.point().use();
    Location first = span.first().use();
    Location last = span.last().use();
    SourceFile file = point.file();
    if (file.bytes().length == 0) return;
    int start = first.file().equals(file) ? first.offset() : point.offset();
    Location end = last.file().equals(file) ? last : point;
    excerpt(file, point.offset(), start, end.offset() + end.length());
  }

  private void excerpt(SourceFile file, int caret, int rangeStart, int rangeEnd) {
    int line = file.lineOf(caret);
    int from = Math.max(file.lineStart(line), caret - MAX_CONTEXT_BYTES);
    int to = Math.min(file.lineEnd(line), caret + MAX_CONTEXT_BYTES);
    byte[] bytes = file.bytes();
    String number = Integer.toString(file.position(caret).line());
    String gutter = " ".repeat(Math.max(5, number.length()));
    out.append(gutter, number.length(), gutter.length()).append(number).append(" | ");
    for (char c : new String(bytes, from, to - from, UTF_8).toCharArray()) {
      // A file's control characters must not reach the terminal.
      out.append(Character.isISOControl(c) && c != '\t' ? '?' : c);
    }
    StringBuilder marks = new StringBuilder();
    for (int i = from; i < Math.max(to, caret + 1); i++) {
      if (i == caret) marks.append('^');
      else if (i < to && bytes[i] == '\t') {
        marks.append('\t');
      } else if (i >= to || (bytes[i] & 0xc0) != 0x80) {
        marks.append(i >= rangeStart && i < rangeEnd ? '~' : ' ');
      }
    }
    out.append('\n').append(gutter).append(" | ");
    styled(GREEN, marks.toString().stripTrailing());
    out.append('\n');
  }

  private void excerptFromDisk(Position position) {
    if (position.line() == 0 || !new File(position.file()).isFile()) return;
    SourceFile file;
    try {
      file = SourceFile.read(position.file(), false);
    } catch (IOException e) {
      return; // The heading alone still says where the error is.
    }
    if (position.line() > file.lineCount()) return;
    int caret = file.lineStart(position.line()) + Math.max(0, position.column() - 1);
    if (caret <= file.lineEnd(position.line())) excerpt(file, caret, caret, caret);
  }

  private void styled(String style, String text) {
    if (colour) out.append(style).append(text).append(RESET);
    else out.append(text);
  }
}
