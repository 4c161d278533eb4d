package gpucc.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A test that is IR text. It starts with {@code ;;; title}, and its comments say what to expect.
 */
public record TextCase(String text) {
  /** Those in the files of the module's {@code src/test/resources/cases}. */
  public static List<TextCase> all() throws IOException {
    List<TextCase> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
      for (Path file : files.sorted().toList()) {
        for (String text : Files.readString(file).split("(?m)^(?=;;; )", -1)) {
          cases.add(new TextCase(text));
        }
      }
    }
    return cases;
  }

  /** The comment lines that have a form. */
  public List<MatchResult> comments(String pattern) {
    return Pattern.compile("(?m)^; " + pattern + "$").matcher(text).results().toList();
  }

  @Override
  public String toString() {
    return text.lines().findFirst().orElseThrow();
  }
}
