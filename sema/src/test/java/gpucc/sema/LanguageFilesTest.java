package gpucc.sema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.source.SourceFile;
import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files in {@code accepted} check themselves with static assertions, which clang must agree with.
 * In {@code rejected}, exactly the lines that end in {@code // error: TEXT} have errors.
 */
class LanguageFilesTest {
  private static final Path FILES = Project.root().resolve("sema/src/test/resources/gpucc/sema");
  private static final String MARK = "// error: ";

  private static List<Path> list(String directory) throws IOException {
    try (Stream<Path> files = Files.list(FILES.resolve(directory))) {
      return files.sorted().toList();
    }
  }

  static List<Path> accepted() throws IOException {
    return list("accepted");
  }

  static List<Path> rejected() throws IOException {
    return list("rejected");
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void hasNoErrors(Path file) throws IOException {
    assertEquals("", Analysis.of(SourceFile.read(file.toString(), false)).text());
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void clangAgrees(Path file) {
    Command clang = Oracle.tool("clang-22", "-fsyntax-only", "-w");
    if (file.toString().endsWith(".cl")) {
      clang = clang.with("-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", "-nogpulib");
    } else {
      clang = clang.with("-x", "c++", "-std=c++17");
      for (String marker : Analysis.MARKERS) clang = clang.with("-D__" + marker + "__=");
    }
    assertEquals("", clang.with(file).run().err());
  }

  @ParameterizedTest
  @MethodSource("rejected")
  void hasTheMarkedErrors(Path file) throws IOException {
    Map<Integer, String> expected = new TreeMap<>();
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      int mark = lines.get(i).indexOf(MARK);
      if (mark >= 0) expected.put(i + 1, lines.get(i).substring(mark + MARK.length()));
    }
    Analysis analysis = Analysis.of(SourceFile.read(file.toString(), false));
    Map<Integer, String> actual = new TreeMap<>();
    for (Diagnostic error : analysis.errors()) {
      actual.put(Objects.requireNonNull(error.position()).line(), error.text());
    }
    assertEquals(expected.keySet(), actual.keySet(), analysis.text());
    expected.forEach(
        (line, text) ->
            assertTrue(
                Objects.requireNonNull(actual.get(line)).contains(text),
                line + ": " + actual.get(line)));
  }
}
