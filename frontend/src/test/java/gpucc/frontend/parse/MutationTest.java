package gpucc.frontend.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Valid code with tokens dropped, swapped or added gets diagnostics, and nothing worse. */
class MutationTest {
  /** A longer campaign sets these system properties. */
  private static final int ROUNDS = Integer.getInteger("mutation.rounds", 8_000);

  private static final long SEED = Long.getLong("mutation.seed", 1);

  private static final String PREPROCESSOR =
      """
      #define F(x, ...) #x x ## 1 __VA_OPT__(, __VA_ARGS__) \n F(F(1), 2) _Pragma("unroll") \n
      #if defined(F) && 1 << 2 ? 'a' : __has_include(<x>) \n #else \n #endif \n #line 3 "a" \n
      #pragma pack(1) \n R"x( )x" u8'\\u' "\\x" 0x.p /* */ \\ \n
      """;

  private static List<List<String>> corpus() throws IOException {
    List<List<String>> samples = new ArrayList<>();
    samples.add(words(PREPROCESSOR));
    for (String name : List.of("statements.txt", "declarations.txt")) {
      try (InputStream in = MutationTest.class.getResourceAsStream(name)) {
        for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
          String source = line.split("==>")[0];
          samples.add(words(name.startsWith("statements") ? "void t() {" + source + "}" : source));
        }
      }
    }
    return samples;
  }

  private static List<String> words(String text) {
    return List.of(text.split(" +|(?<=[(){}\\[\\];,#])|(?=[(){}\\[\\];,])"));
  }

  @Test
  void neverCrashes() throws IOException {
    List<List<String>> corpus = corpus();
    Random random = new Random(SEED);
    int rejected = 0;
    for (int round = 0; round < ROUNDS; round++) {
      List<String> words =
          new ArrayList<>(corpus.get(round % 8 == 0 ? 0 : random.nextInt(corpus.size())));
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        List<String> donor = corpus.get(random.nextInt(corpus.size()));
        String word =
            random.nextInt(4) == 0
                ? TokenKind.values()[random.nextInt(TokenKind.values().length)].spelling()
                : donor.get(random.nextInt(donor.size()));
        int at = random.nextInt(words.size());
        switch (random.nextInt(3)) {
          case 0 -> words.set(at, "");
          case 1 -> words.set(at, word);
          default -> words.add(at, word);
        }
      }
      String source = "struct T; template <class> struct X; int a, b;\n" + String.join(" ", words);
      if (isRejected(source)) rejected++;
    }
    assertTrue(rejected > ROUNDS / 10 && rejected < ROUNDS, rejected + " inputs were rejected");
  }

  private static boolean isRejected(String source) {
    Diagnostics diagnostics = new Diagnostics();
    try {
      TreeText.of(Parser.parse(SourceFile.of("t.cu", source), diagnostics).declarations());
    } catch (FatalError e) {
      return true;
    } catch (RuntimeException | StackOverflowError e) {
      throw new AssertionError("crashed on: " + source, e);
    }
    assertFalse(diagnostics.render(false).contains("a different token"), source);
    return diagnostics.hasErrors();
  }
}
