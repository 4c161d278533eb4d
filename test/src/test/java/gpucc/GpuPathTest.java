package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The way to a real GPU, as far as it goes without one. */
class GpuPathTest {
  private static final Path SOURCES = Project.root().resolve("test/src/test/resources/gpu-path");
  private static final Path PROGRAM = SOURCES.resolve("program.hip");
  private static final String GPU = "gfx942:sramecc+:xnack-";

  @TempDir static Path directory;

  @BeforeAll
  static void build() {
    Command.of("cc", "-w", "-shared", "-fPIC", "-I" + Project.headers().resolve("include"))
        .with(SOURCES.resolve("recorder.c"), SOURCES.resolve("unexpected.c"), "-o", recorder())
        .output();
    Project.gpucc("--offload-arch=gfx942:xnack-", "--offload-arch=gfx1100", PROGRAM, "-o", ours())
        .output();
  }

  @Test
  void makesTheSameCallsAsClangsProgram() {
    Path object = directory.resolve("clang.o");
    Path theirs = directory.resolve("clang");
    Oracle.clangHip("-w", "--offload-arch=gfx942", "-c", PROGRAM, "-o", object).output();
    Command.of("c++", object, recorder(), "-o", theirs).output();
    List<String> expected = withSortedRegistrations(onRecorder(theirs, GPU).output());
    assertEquals(12, expected.size(), expected.toString());
    assertEquals(expected, withSortedRegistrations(onRecorder(ours(), GPU).output()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx90a:sramecc+:xnack-", "gfx942:sramecc+:xnack+"})
  void namesTheMissingTarget(String gpu) {
    Command.Result result = onRecorder(ours(), gpu).run();
    assertEquals(
        "gpucc: this program has device code for gfx942:xnack-, gfx1100, but the GPU is "
            + gpu
            + "; compile it with --offload-arch="
            + gpu.substring(0, gpu.indexOf(':'))
            + "\n",
        result.err());
    assertTrue(result.out().contains("last error 209"), result.out());
    assertFalse(result.out().contains("launch"), result.out());
  }

  @Test
  void theRealLibraryHasEveryFunctionAndReportsNoDevice() {
    Command.Result result =
        Command.of(ours())
            .env("GPUCC_DEVICE", "gpu")
            .env("HIP_VISIBLE_DEVICES", "-1")
            .env("LD_LIBRARY_PATH", Oracle.rocm("lib/libamdhip64.so.6").getParent())
            .run();
    assertTrue(result.err().contains("but ROCm reports no device"), result.err());
    assertEquals("last error 100\n", result.out());
  }

  private static Path recorder() {
    return directory.resolve("libamdhip64.so.7");
  }

  private static Path ours() {
    return directory.resolve("gpucc");
  }

  private static Command onRecorder(Path program, String gpu) {
    return Command.of(program)
        .env("GPUCC_DEVICE", "gpu")
        .env("LD_LIBRARY_PATH", directory)
        .env("RECORDER_GPU", gpu);
  }

  /** The order of registrations among themselves means nothing. */
  private static List<String> withSortedRegistrations(String log) {
    List<String> lines = new ArrayList<>(log.lines().toList());
    int registrations = (int) lines.stream().filter(line -> line.startsWith("register")).count();
    lines.subList(1, 1 + registrations).sort(null);
    return lines;
  }
}
