package gpucc.frontend.diagnostics;

import gpucc.frontend.source.Location;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.Span;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Shows diagnostics as a SARIF 2.1.0 log. Notes become related locations. */
public final class SarifRenderer {
  private SarifRenderer() {}

  public static String render(List<Diagnostic> diagnostics) {
    StringJoiner results = new StringJoiner(",\n", "[\n", "\n]").setEmptyValue("[]");
    for (Diagnostic diagnostic : diagnostics) results.add(result(diagnostic));
    return "{\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":{\"name\":\"gpucc\"}},"
        + "\"columnKind\":\"unicodeCodePoints\",\"results\":"
        + results
        + "}]}\n";
  }

  private static String result(Diagnostic diagnostic) {
    Severity severity = diagnostic.severity();
    StringJoiner fields = new StringJoiner(",", "{", "}");
    fields.add("\"ruleId\":" + quote(diagnostic.id()));
    fields.add("\"level\":" + quote(severity.isError() ? "error" : severity.label()));
    fields.add(message(diagnostic));
    String place = physicalLocation(diagnostic);
    if (place != null) fields.add("\"locations\":[{" + place + "}]");
    StringJoiner related = new StringJoiner(",", "\"relatedLocations\":[", "]");
    int id = 0;
    for (Diagnostic note : diagnostic.notes()) {
      String at = physicalLocation(note);
      related.add("{\"id\":" + id++ + "," + message(note) + (at == null ? "" : "," + at) + "}");
    }
    if (id > 0) fields.add(related.toString());
    return fields.toString();
  }

  private static String message(Diagnostic diagnostic) {
    return "\"message\":{\"text\":" + quote(diagnostic.text()) + "}";
  }

  private static @Nullable String physicalLocation(Diagnostic diagnostic) {
    Position position = diagnostic.position();
    if (position == null) return null;
    String artifact = "\"artifactLocation\":{\"uri\":" + quote(uri(position.file())) + "}";
    if (position.line() == 0) return "\"physicalLocation\":{" + artifact + "}";
    int column = position.column();
    if (diagnostic.place() instanceof Diagnostic.Place.InSource(Span span)) {
      Location use = span.point().use();
      for (int i = use.offset() - position.column() + 1; i < use.offset(); i++) {
        if ((use.file().bytes()[i] & 0xc0) == 0x80) column--; // It continues a character.
      }
    }
    String region =
        "\"startLine\":" + position.line() + (column > 0 ? ",\"startColumn\":" + column : "");
    return "\"physicalLocation\":{" + artifact + ",\"region\":{" + region + "}}";
  }

  /** A relative path stays relative, which is what code review tools match files by. */
  private static String uri(String path) {
    try {
      boolean looksLikeScheme = path.indexOf(':') >= 0;
      if (path.startsWith("/")) return new URI("file", "", path, null).toASCIIString();
      return new URI(null, null, looksLikeScheme ? "./" + path : path, null).toASCIIString();
    } catch (URISyntaxException e) {
      return new File(path).toURI().toASCIIString();
    }
  }

  private static String quote(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') out.append('\\').append(c);
      else if (c < ' ' || c > '~') {
        out.append("\\u%04x".formatted((int) c));
      } else out.append(c);
    }
    return out.append('"').toString();
  }
}
