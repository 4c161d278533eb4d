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
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files in {@code accepted} check themselves with static assertions, which clang must agree with.
 * In {@code rejected}, exactly the lines that end in {@code // error: TEXT} have errors, and those
 * that end in {@code // warning: TEXT} have warnings.
 */
class LanguageFilesTest {
  private static final Path FILES = Project.root().resolve("sema/src/test/resources/gpucc/sema");
  private static final Pattern MARK = Pattern.compile("// (error|warning): (.*)");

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
      clang =
          clang.with("-x", "c++", Analysis.isCxx20(file.toString()) ? "-std=c++20" : "-std=c++17");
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
      Matcher mark = MARK.matcher(lines.get(i));
      if (mark.find()) expected.put(i + 1, mark.group(2));
    }
    Analysis analysis = Analysis.of(SourceFile.read(file.toString(), false));
    Map<Integer, String> actual = new TreeMap<>();
    for (Diagnostic error : analysis.diagnostics().all()) {
      actual.put(Objects.requireNonNull(error.position()).line(), error.text() + error.notes());
    }
    assertEquals(expected.keySet(), actual.keySet(), analysis.text());
    expected.forEach(
        (line, text) ->
            assertTrue(
                Objects.requireNonNull(actual.get(line)).contains(text),
                line + ": " + actual.get(line)));
  }

  @Test
  void everyMessageIsShownForSomeFile() throws IOException, ClassNotFoundException {
    Set<String> unseen = new TreeSet<>();
    for (Object problem : Class.forName("gpucc.sema.scope.Problem").getEnumConstants()) {
      unseen.add(problem.toString());
    }
    for (Path file : rejected()) {
      for (Diagnostic diagnostic :
          Analysis.of(SourceFile.read(file.toString(), false)).diagnostics().all()) {
        unseen.remove(diagnostic.id());
        diagnostic.notes().forEach(note -> unseen.remove(note.id()));
      }
    }
    // TranslationUnitTest shows the first; the others only reject a candidate or poison a name.
    assertEquals(
        Set.of("HOST_TYPE", "ALREADY_REPORTED", "NOTE_TYPE_MISMATCH", "NOT_A_MEMBER"), unseen);
  }
}
