package gpucc.sema;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import gpucc.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs that still parse but no longer make sense get errors, never an exception. */
class DamagedSourceTest {
  private static final int MUTANTS = 40;
  private static final Pattern TOKEN =
      Pattern.compile(
          "#.*\\n|//.*\\n|\"[^\"\\n]*\"|[\\w.]*\\d[\\w.]*|\\w+|\\.\\.\\.|::|->|&&|\\s+|.");

  @ParameterizedTest
  @MethodSource("gpucc.sema.LanguageFilesTest#accepted")
  void neverThrows(Path file) throws IOException {
    String original = Files.readString(file);
    Random random = new Random(file.getFileName().toString().hashCode());
    for (int i = 0; i < MUTANTS; i++) {
      SourceFile mutant = SourceFile.of(file.toString(), mutate(original, random));
      assertDoesNotThrow(() -> Analysis.of(mutant).text(), "mutant " + i);
    }
  }

  /** Swaps words for other words of the file, which mostly keeps the syntax intact. */
  static String mutate(String text, Random random) {
    List<String> tokens = new ArrayList<>();
    List<Integer> words = new ArrayList<>();
    for (Matcher matcher = TOKEN.matcher(text); matcher.find(); ) {
      if (Character.isLetterOrDigit(matcher.group().charAt(0))) words.add(tokens.size());
      tokens.add(matcher.group());
    }
    for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
      int place = random.nextInt(words.size());
      int source =
          random.nextBoolean()
              ? random.nextInt(words.size())
              : Math.clamp(place + random.nextInt(21) - 10L, 0, words.size() - 1);
      if (random.nextInt(6) > 0) {
        tokens.set(words.get(place), tokens.get(words.get(source)));
      } else {
        int other = Math.min(words.get(place) + 1, tokens.size() - 1);
        tokens.set(
            other,
            List.of("", " ", "...", "*", "&", "()", "{}", "[]", "<>", "::").get(random.nextInt(10))
                + (random.nextBoolean() ? tokens.get(other) : " "));
      }
    }
    return String.join("", tokens);
  }
}
