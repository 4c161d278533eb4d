package gpucc.frontend.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import gpucc.frontend.source.SourceFile;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreprocessorTest {
  private final Diagnostics diagnostics = new Diagnostics();
  @TempDir Path directory;

  private static String text(Preprocessed output) {
    return output.tokens().stream().map(Token::text).collect(Collectors.joining(" ")).strip();
  }

  private Preprocessed run(String source, PreprocessorOptions options) {
    String name = directory.resolve("main.cu").toString();
    return Preprocessor.run(SourceFile.of(name, source), options, diagnostics);
  }

  private String expand(String source) {
    String text = text(run(source, PreprocessorOptions.PLAIN));
    assertEquals("", diagnostics.render(false));
    return text;
  }

  private void write(String name, String content) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
  }

  private PreprocessorOptions withDirectories(List<String> forced) {
    return new PreprocessorOptions(
        Dialect.CXX,
        List.of(directory + "/first", directory + "/second"),
        List.of(directory + "/bundled"),
        List.of(),
        forced);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          #define A A B|#define B A|A B => A A A B
          #define F(x) x G|#define G(x) F(x)|F(1)(2)(3) => 1 F ( 2 ) ( 3 )
          #define F(x) [x]|F F(F(1)) F|(2) => F [ [ 1 ] ] [ 2 ]
          #define S(x) #x|S( a  + "b\\n" ) S() => "a + \\"b\\\\n\\"" ""
          #define C(a,b,c) a##b##c|C(x,,1) C(,,) C(,<,<=) => x1 <<=
          #define P(f,...) p(f,##__VA_ARGS__)|P(1) P(1,2,3) => p ( 1 ) p ( 1 , 2 , 3 )
          #define O(a,...) a __VA_OPT__(+ __VA_ARGS__)|O(1) O(1,2) => 1 1 + 2
          #define N(rest...) <rest>|N(1,2) => < 1 , 2 >
          #define F(x) x|F(|#ifdef F|yes|#endif|) => yes
          #if -1 < 0u|no|#elif 2 > 1 ? 3 : 1/0|yes|#else|no|#endif => yes
          #if 0|#if 1/0|don't|#else|#endif|#elif not defined X and 'a' == 97|yes|#endif => yes
          #if defined F && F(1, (2))|no|#else|yes|#endif => yes
          #define U #pragma unroll 2|U for => unroll 2  for
          #define D defined(D)|#if D && true && 0x10 >> 4|yes|#endif => yes
          __LINE__|#line 40 "x.cu"|__LINE__ __FILE__ __COUNTER__ __COUNTER__ => 1 40 "x.cu" 0 1
          #define M 1|#pragma push_macro("M")|#undef M|M|#pragma pop_macro("M")|M => M 1
          #define N 4|#define U _Pragma("unroll N")|U for => unroll 4  for
          a\\|b 1'0e+3 x<::y> <%%> R"d(\\|)d" /**/ z => ab 1'0e+3 x < :: y > <% %> R"d(\\|)d" z
          """)
  void expands(String source, String expected) {
    assertEquals(expected.replace('|', '\n'), expand(source.replace('|', '\n')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          #frobnicate => 1:2: error: invalid preprocessing directive '#frobnicate'
          #error stop here => 1:2: error: stop here
          #define 3 => 1:9: error: macro name must be an identifier
          #define F(a,a) => 1:14: error: invalid macro parameter list
          #define F(a) #b => 1:14: error: '#' is not followed by a macro parameter
          #define F a## => 1:12: error: '##' cannot appear at either end
          #define F(a) a##+|F(x) => 2:3: error: pasting formed 'x+'
          #define F(a,b)|F(1) => 2:1: error: too few arguments provided to function-like macro 'F'
          #define F(a)|F(1 => 2:1: error: unterminated invocation of function-like macro 'F'
          #endif => 1:2: error: #endif without #if
          #if 1|#else|#else|#endif => 3:2: error: #else after #else
          #ifdef X => 1:2: error: unterminated conditional directive
          #if 1 +|#endif => 1:8: error: expected value in expression
          #if 1 % 0|#endif => 1:7: error: division by zero
          #if 1.5|#endif => 1:5: error: invalid token in preprocessor expression
          #include nothing => 1:10: error: expected "FILENAME" or <FILENAME>
          #line x => 1:2: error: #line directive requires a positive integer
          _Pragma(3) => 1:1: error: _Pragma takes a parenthesized string literal
          a /* b => 1:3: error: unterminated /* comment
          """)
  void reports(String source, String expected) {
    run(source.replace('|', '\n'), PreprocessorOptions.PLAIN);
    assertEquals(1, diagnostics.errorCount(), diagnostics.render(false));
    assertTrue(
        diagnostics.render(false).contains("main.cu:" + expected), diagnostics.render(false));
  }

  @Test
  void readsFilesHoweverTheyWereSaved() {
    String clean = "#define S \"a\" \\\n \"b\" // é\nS R\"(x\ny)\" __LINE__\n";
    String expected = expand(clean);
    assertEquals(expected, expand("\uFEFF" + clean.replace("\n", "\r\n")));
    assertEquals(expected, expand(clean.replace('\n', '\r').strip()));
    SourceFile latin1 = new SourceFile("a.cu", clean.getBytes(ISO_8859_1), false);
    assertEquals(expected, text(Preprocessor.run(latin1, PreprocessorOptions.PLAIN, diagnostics)));
  }

  @Test
  void appliesCommandLineMacrosInOrderAndAsText() {
    List<PreprocessorOptions.MacroOption> macros =
        List.of(
            new Define("A"),
            new Define("F(x)=x==\\"),
            new Define("B=2\n#error injected"),
            new Undefine("__linux__"));
    PreprocessorOptions options =
        new PreprocessorOptions(Dialect.CXX, List.of(), List.of(), macros, List.of());
    assertEquals("1 2 == __linux__", text(run("A F(B) __linux__", options)));
    assertFalse(diagnostics.hasErrors());
  }

  @Test
  void searchesForHeadersAsGxxDoes() throws IOException {
    write("a.h", "beside");
    write("first/a.h", "first\n#include_next <a.h>");
    write("second/a.h", "second");
    write("first/once.h", "#pragma once\nonce");
    write("first/half.h", "#ifndef G\n#define G\n#endif\nunguarded");
    Preprocessed output =
        run(
            """
            #include "a.h"
            #define NAME <a.h>
            #include NAME
            #include <once.h>
            #include "second/../first/once.h"
            #include <half.h>
            #include <half.h>
            #include <some/host/header>
            #if __has_include(<a.h>) && !__has_include("absent.h")
            end
            #endif
            """,
            withDirectories(List.of()));
    assertEquals("beside first second once unguarded unguarded end", text(output));

    assertEquals(6, output.files().size());
  }

  @Test
  void readsOnDemandHeadersFirstAndOnlyWhenMentioned() throws IOException {
    write(
        "bundled/prelude.h",
        """
        #pragma gpucc on_demand <one.h> other is_*
        #pragma gpucc on_demand <two.h> std::size
        #pragma gpucc on_demand <three.h> std::data
        """);
    for (String name : List.of("one", "two", "three")) write("bundled/" + name + ".h", name);
    String source = "#define one clobbered\nis_same std::size data";
    assertEquals(
        "one two is_same std :: size data",
        text(run(source, withDirectories(List.of("prelude.h")))));
  }

  @Test
  void readsInstalledLibrariesButNotTheSystems() {
    Oracle.file(Path.of("/usr/include/CL/cl.h"));
    Preprocessed output =
        run(
            "#include <unistd.h>\n#include <CL/cl.h>\nCL_DEVICE_NOT_FOUND STDOUT_FILENO",
            PreprocessorOptions.PLAIN);
    assertTrue(text(output).endsWith(" - 1 STDOUT_FILENO"));
    assertFalse(diagnostics.hasErrors());
  }

  @Test
  void asksTheHostOnlyAboutWhatIsInDoubt() {
    HostAnswers answers = new HostAnswers();
    SourceFile file =
        SourceFile.of(
            "main.cu",
"""
#ifndef GUARD_H
#define GUARD_H
#if defined(__CUDA_ARCH__) || defined(EARLY)
#endif
#include <unistd.h>
#if LATE > 1
LATE
#endif
#endif
""");
    HostQuestions first = new HostQuestions(answers);
    assertEquals("", text(Preprocessor.run(file, PreprocessorOptions.PLAIN, first, diagnostics)));
    assertEquals(
        List.of("#ifdef EARLY", "#include <unistd.h>", "#ifdef LATE"),
        first.probe().lines().filter(line -> line.matches("#(ifdef|include).*")).toList());
    assertFalse(
        answers.learn(
            first,
            "#define %s \n#define LATE INNER\n#define INNER 2\n"
                .formatted(first.open().getLast().marker())));

    HostQuestions second = new HostQuestions(answers);
    assertEquals("2", text(Preprocessor.run(file, PreprocessorOptions.PLAIN, second, diagnostics)));
    assertEquals("", second.probe());
  }

  @Test
  void aNoBreakSpaceSeparatesTokens() {
    assertEquals("a 1 b", expand("a\u00a01\u00a0\u00a0b"));
  }

  @Test
  void printsAMarkerForEveryFileThatItRead() throws IOException {
    write("macros.h", "#define A 1");
    String printed =
        new String(
            run("#include \"macros.h\"\nA", PreprocessorOptions.PLAIN).print(true), ISO_8859_1);
    assertEquals(
        "# 1 \"/main.cu\"\n# 1 \"/macros.h\"\n# 2 \"/main.cu\"\n1\n",
        printed.replace(directory.toString(), ""));
  }

  @Test
  void reportsABundledHeadersErrorAtTheProgramsInclude() throws IOException {
    write("bundled/outer.h", "#include <inner.h>");
    write("bundled/inner.h", "#error not supported");
    FatalError error =
        assertThrows(
            FatalError.class, () -> run("\n#include <outer.h>", withDirectories(List.of())));
    assertTrue(error.getMessage().endsWith("main.cu:2:10: fatal error: not supported"));
  }

  private void assertRefused(String source, String reason) {
    FatalError error = assertThrows(FatalError.class, () -> run(source, PreprocessorOptions.PLAIN));
    assertTrue(error.getMessage().contains(reason), error.getMessage());
  }

  @Test
  void refusesWhatHasNoEnd() throws IOException {
    write("self.h", "#include \"self.h\"");
    assertRefused("#include \"self.h\"", "self.h:1:10: fatal error: #include nested more than 200");
    assertRefused("#include \"absent.h\"", "'absent.h' file not found");
    assertRefused("#define F(x) x\n" + "F(".repeat(1100) + ")".repeat(1100), "nested more than");
    StringBuilder bomb = new StringBuilder("#define M0\n");
    for (int i = 1; i < 60; i++) bomb.append("#define M%d M%d M%d\n".formatted(i, i - 1, i - 1));
    assertRefused(bomb + "M59", "main.cu:61:1: fatal error: macro expansion produces more than");
  }

  /** Random macros that call, paste and stringise one another expand as with g++. */
  @Test
  void agreesWithGxxOnRandomMacros() {
    Random random = new Random(1);
    StringBuilder source = new StringBuilder();
    for (int round = 0; round < 300; round++) {
      source.append("#undef A\n#undef B\n#undef F\n#undef G\n#undef V\n");
      source.append("#define A ").append(phrase(random, 1, List.of())).append('\n');
      source.append("#define B ").append(phrase(random, 1, List.of())).append('\n');
      source
          .append("#define F(x) ")
          .append(phrase(random, 1, List.of("x", "#x", "q##q")))
          .append('\n');
      source
          .append("#define G(x,y) ")
          .append(phrase(random, 1, List.of("x", "y", "y")))
          .append('\n');
      List<String> rest = List.of("x", "p(__VA_ARGS__)", "p(x, ##__VA_ARGS__)");
      source.append("#define V(x,...) ").append(phrase(random, 1, rest)).append('\n');
      source.append(phrase(random, 2, List.of())).append(";\n");
    }
    String peer =
        Oracle.tool("g++", "-E", "-P", "-x", "c++", "-").stdin(source.toString()).output();
    Preprocessed ours = run(source.toString(), PreprocessorOptions.PLAIN);
    assertEquals(expand(peer).replace(";", "\n"), text(ours).replace(";", "\n"));
    assertEquals(text(ours), expand(new String(ours.print(true), ISO_8859_1)));
  }

  private static String phrase(Random random, int depth, List<String> extras) {
    List<String> words = new ArrayList<>();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      int choice = random.nextInt(depth == 0 ? 5 : 9);
      words.add(
          switch (choice) {
            case 0 -> "A";
            case 1 -> "B";
            case 2 -> random.nextBoolean() ? "F" : "+";
            case 3, 4 -> extras.isEmpty() ? "1" : extras.get(random.nextInt(extras.size()));
            case 5 -> "F(" + phrase(random, depth - 1, extras) + ")";
            case 6 -> "G(" + phrase(random, depth - 1, extras) + ",)";
            case 7 ->
                "V(" + phrase(random, depth - 1, extras) + (random.nextBoolean() ? ",1,B)" : ")");
            default -> "(" + phrase(random, depth - 1, extras) + ")";
          });
    }
    return String.join(" ", words);
  }
}
