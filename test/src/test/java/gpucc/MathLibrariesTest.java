package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** cuBLAS, its kin and their HIP twins. */
class MathLibrariesTest {
  private final Scratch scratch;

  MathLibrariesTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  static List<Path> programs() {
    return Programs.in("math");
  }

  private Command built(Path source) {
    scratch.gpucc("-o program").with(source).output();
    return Programs.onEmulator(scratch.path("program"));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void passes(Path program) {
    Programs.assertPasses(built(program));
  }

  @Test
  void randomNumbersAreNvidias() {
    Path source = Programs.resource("math/random-numbers.cu");
    Path library = Oracle.cudaMath("lib/libcurand.so.10");
    Oracle.tool("g++", "-w", "-o", scratch.path("nvidias"), "-xc++", source, "-xnone", library)
        .with("-I" + Oracle.cudaMath("include"), "-I" + Oracle.cudaHeaders())
        .with("-I" + Oracle.cudaHeaders().resolve("cccl"), "-Wl,-rpath," + library.getParent())
        .output();
    List<String> expected = Command.of(scratch.path("nvidias")).output().lines().toList();
    List<String> actual = built(source).output().lines().toList();
    assertTrue(expected.size() > 1000 && expected.size() == actual.size(), "" + actual.size());
    for (int i = 0; i < expected.size(); i++) {
      String line = expected.get(i);
      if (line.startsWith("~")) {
        double value = numberIn(line);
        assertEquals(value, numberIn(actual.get(i)), 2e-5 * (1 + Math.abs(value)), line);
      } else {
        assertEquals(line, actual.get(i));
      }
    }
  }

  private static double numberIn(String line) {
    return Double.parseDouble(line.substring(line.indexOf(' ')));
  }

  @Test
  void mistakesAreReported() {
    Command program = built(Programs.resource("math/faults.cu"));
    assertSays(
        program.with("long"), "cudaErrorIllegalAddress", "cublasSscal writes a vector of 20");
    assertSays(program.with("host"), "cudaErrorIllegalAddress", "cublasSaxpy reads a vector of 16");
    assertSays(program.with("index"), "cudaErrorIllegalAddress", "index that is out of range");
    assertSays(program.with("race").env("GPUCC_CHECK", "race"), "cudaError", "cublasSscal in");
    assertSays(
        Runtimes.ROCM_6_3.command(scratch.path("program"), "none"),
        "CUBLAS_STATUS_NOT_INITIALIZED",
        "libhipblas.so.2; install its package 'hipblas'");
  }

  private static void assertSays(Command program, String out, String err) {
    Command.Result result = program.run();
    assertTrue(result.out().startsWith(out) && result.err().contains(err), result.toString());
  }

  @Test
  void aUsersLibraryIsLinkedAndNvidiasIsNot() throws IOException {
    scratch.write("own.c", "int curandGetVersion(int *version) { return *version = 7, 0; }\n");
    scratch.write(
        "a.c",
        "#include <curand.h>\nint main() { int v; return curandGetVersion(&v), v == 7 ? 1 : v == CURAND_VERSION ? 2 : 3; }\n");
    Files.createDirectories(scratch.path("nvidia"));
    Files.createSymbolicLink(
        scratch.path("nvidia/libcurand.so"), Oracle.cudaMath("lib/libcurand.so.10"));
    scratch.gpucc("-lib own.c -o libcurand.a").output();
    scratch.gpucc("a.c -L. -lcurand -o own").output();
    scratch.gpucc("a.c -Lnvidia -lcurand -lnvidia-ml -lnvToolsExt -o ours").output();
    Files.delete(scratch.path("nvidia/libcurand.so"));
    assertEquals(1, Command.of(scratch.path("own")).run().status());
    assertEquals(2, Command.of(scratch.path("ours")).run().status());
  }

  @Test
  void theWalkThroughWorksAsWritten() throws IOException {
    String page = Files.readString(Project.root().resolve("docs/math-libraries.md"));
    Path example = Project.root().resolve("examples/blas");
    assertEquals(Files.readString(example.resolve("CMakeLists.txt")), block(page, "cmake"));
    Oracle.tool("cmake");
    Command.of("cp", "-r", example.getParent(), scratch.directory()).output();
    String printed =
        Command.of("sh", "-ec", block(page, "sh"))
            .in(scratch.directory())
            .env("GPUCC", Project.home())
            .env("GPUCC_DEVICE", "emulator")
            .output();
    assertTrue(printed.endsWith(block(page, "text")), printed);
  }

  private static String block(String page, String language) {
    int start = page.indexOf("```" + language + "\n") + language.length() + 4;
    return page.substring(start, page.indexOf("```", start));
  }
}
