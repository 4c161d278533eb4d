package gpucc.cli;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostic.Place;
import gpucc.frontend.diagnostics.Severity;
import gpucc.frontend.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the messages that g++ and clang++ print. */
final class ToolMessages {
  private static final String ID = "HOST_COMPILER";
  private static final Pattern MESSAGE =
      Pattern.compile(
          "(?m)^(\\S.*?):(\\d{1,9}):(?:(\\d{1,9}):)? (?:fatal )?(error|warning|note): (.*)$");

  private ToolMessages() {}

  /** Output in any other form, such as the linker's, becomes one message without a place. */
  static List<Diagnostic> read(String output, boolean failed) {
    List<Diagnostic> found = new ArrayList<>();
    boolean hasError = false;
    for (Matcher line = MESSAGE.matcher(output); line.find(); ) {
      int column = line.group(3) == null ? 0 : Integer.parseInt(line.group(3));
      Place place =
          new Place.At(new Position(line.group(1), Integer.parseInt(line.group(2)), column));
      String kind = line.group(4);
      hasError |= kind.equals("error");
      Diagnostic diagnostic = message(kind.equals("error"), place, line.group(5));
      boolean isNote = kind.equals("note") && !found.isEmpty();
      found.add(isNote ? found.removeLast().withNote(diagnostic) : diagnostic);
    }
    if (!output.isBlank() && (found.isEmpty() || (failed && !hasError))) {
      found.add(message(failed, new Place.Nowhere(), output.strip()));
    }
    return found;
  }

  private static Diagnostic message(boolean isError, Place place, String text) {
    return new Diagnostic(ID, isError ? Severity.ERROR : Severity.WARNING, place, text, List.of());
  }
}
