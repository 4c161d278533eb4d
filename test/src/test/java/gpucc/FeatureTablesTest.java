package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the tables of docs/features.md true. */
class FeatureTablesTest {
  @TempDir Path directory;

  /** The cells of the table under a heading, without their code marks. */
  private static List<List<String>> table(String heading) throws IOException {
    String page = Files.readString(Project.root().resolve("docs/features.md"));
    return page.split("## " + heading, -1)[1]
        .lines()
        .dropWhile(line -> !line.startsWith("|"))
        .takeWhile(line -> line.startsWith("|"))
        .skip(2)
        .map(row -> Arrays.stream(row.replace("`", "").split("\\|", -1)).skip(1))
        .map(cells -> cells.map(String::strip).toList())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cu", "hip"})
  void deviceExamplesCompile(String extension) throws IOException {
    boolean hip = extension.equals("hip");
    StringBuilder source = new StringBuilder(hip ? "#include <hip/hip_runtime.h>\n" : "");
    int kernels = 0;
    for (List<String> row : table("In device code")) {
      String header = row.get(hip ? 2 : 1);
      if (!header.isEmpty()) source.append("#include <" + header + ">\n");
      String example = hip && !row.get(4).isEmpty() ? row.get(4) : row.get(3);
      source.append("__global__ void k" + kernels++ + "(int *p, float *f) { " + example + "; }\n");
    }
    assertTrue(kernels > 20);
    Path file = Files.writeString(directory.resolve("features." + extension), source);
    Project.gpucc("-c", file, "-o", directory.resolve("features.o")).output();
  }

  static List<List<String>> unsupported() throws IOException {
    return table("Not supported");
  }

  @ParameterizedTest
  @MethodSource("unsupported")
  void whatIsMissingGetsOneErrorThatNamesIt(List<String> row) throws IOException {
    Path file = Files.writeString(directory.resolve("missing.cu"), row.get(1) + "\n");
    Command.Result result = Project.gpucc("-c", file, "-o", directory.resolve("missing.o")).run();
    List<String> errors = result.err().lines().filter(line -> line.contains("error:")).toList();
    assertEquals(1, result.status());
    assertEquals(1, errors.size(), result.err());
    assertTrue(errors.getFirst().contains(row.get(2)), result.err());
    assertTrue(result.err().contains("missing.cu:1"), result.err());
  }
}
