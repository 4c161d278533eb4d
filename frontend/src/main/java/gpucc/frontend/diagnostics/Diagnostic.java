package gpucc.frontend.diagnostics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.frontend.source.Position;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One message with its place and notes. It is a value: it may be kept, dropped or reported. */
public record Diagnostic(
    String id, Severity severity, Place place, String text, List<Diagnostic> notes) {

  public static Diagnostic of(Span span, Message message, Object... arguments) {
    return of(new Place.InSource(span), message, arguments);
  }

  /** For stages that know only a file, a line and a column; null if not even that. */
  public static Diagnostic at(@Nullable Position position, Message message, Object... arguments) {
    return of(position == null ? new Place.Nowhere() : new Place.At(position), message, arguments);
  }

  private static Diagnostic of(Place place, Message message, Object... arguments) {
    String text = readable(message.format(arguments));
    return new Diagnostic(message.name(), message.severity(), place, text, List.of());
  }

  /** Tokens have one char for each byte, so a quoted name that is not ASCII needs decoding. */
  private static String readable(String text) {
    String decoded = new String(text.getBytes(ISO_8859_1), UTF_8);
    return decoded.length() < text.length() && decoded.indexOf('\uFFFD') < 0 ? decoded : text;
  }

  public Diagnostic withNote(Span span, Message message, Object... arguments) {
    return withNote(of(span, message, arguments));
  }

  /** Appends a diagnostic as a note, whatever its own severity. */
  public Diagnostic withNote(Diagnostic note) {
    List<Diagnostic> all = new ArrayList<>(notes);
    all.add(new Diagnostic(note.id, Severity.NOTE, note.place, note.text, List.of()));
    all.addAll(note.notes);
    return new Diagnostic(id, severity, place, text, all);
  }

  /**
   * An error inside gpucc's own headers, moved to the first place in the program that its notes
   * name.
   */
  public Diagnostic movedToProgram() {
    if (!(place instanceof Place.InSource(Span own)) || !own.isBundled()) return this;
    for (int i = 0; i < notes.size(); i++) {
      if (notes.get(i).place instanceof Place.InSource(Span span) && !span.isBundled()) {
        return new Diagnostic(
            id, severity, notes.get(i).place, text, notes.subList(i, notes.size()));
      }
    }
    return this;
  }

  public Diagnostic withSeverity(Severity changed) {
    return new Diagnostic(id, changed, place, text, notes);
  }

  public @Nullable Position position() {
    return switch (place) {
      case Place.InSource(Span span) -> span.position();
      case Place.At(Position position) -> position;
      case Place.Nowhere _ -> null;
    };
  }

  /** The first line of the rendering: {@code file:line:column: error: text}. */
  @Override
  public String toString() {
    Position position = position();
    return (position == null ? "gpucc" : position) + ": " + severity.label() + ": " + text;
  }

  /** What a diagnostic points at. */
  public sealed interface Place {
    record InSource(Span span) implements Place {}

    record At(Position position) implements Place {}

    record Nowhere() implements Place {}
  }
}
