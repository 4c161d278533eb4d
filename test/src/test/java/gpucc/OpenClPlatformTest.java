package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Host programs that reach the platform through the system's ICD loader. */
class OpenClPlatformTest {
  private static final Path SOURCES = Programs.resource("opencl");
  private static final Path PIGLIT = Path.of("/usr/lib/x86_64-linux-gnu/piglit");
  private static String vendors;

  @TempDir Path directory;

  @BeforeAll
  static void findPlatform() {
    vendors = Project.gpucc("--print-opencl-vendors").output().strip();
  }

  private static Command on(Runtimes runtime, Object... words) {
    return runtime.command(words).env("OCL_ICD_VENDORS", vendors);
  }

  private Path build(String name) {
    Path program = directory.resolve(name);
    Oracle.tool("gcc", SOURCES.resolve(name + ".c"), "-lOpenCL", "-lpthread", "-o", program)
        .output();
    return program;
  }

  @Test
  void runsCommands() {
    Path program = build("commands");
    Programs.assertPasses(on(Runtimes.EMULATOR, program).env("GPUCC_EMULATOR_DEVICES", "2"));
    Programs.assertPasses(on(Runtimes.ROCM_6_3, program));
  }

  @Test
  void buildsLinksAndLoadsPrograms() {
    Object[] words = {build("programs"), SOURCES.resolve("format-1.bin")};
    Programs.assertPasses(on(Runtimes.EMULATOR, words).env("GPUCC_EMULATOR_TARGET", "gfx1100"));
    Programs.assertPasses(on(Runtimes.ROCM_6_3, words));
  }

  @Test
  void readsAndWritesImagesAsPoclDoes() {
    Path program = build("images");
    List<String> ours = on(Runtimes.EMULATOR, program).output().lines().toList();
    Command peer = Command.of(program).env("OCL_ICD_VENDORS", Oracle.poclVendors());
    List<String> theirs = peer.env("POCL_CACHE_DIR", directory).output().lines().toList();
    assertEquals(theirs.size(), ours.size());
    assertFalse(ours.isEmpty());
    for (int i = 0; i < ours.size(); i++) {
      if (ours.get(i).contains("bytes")) assertEquals(theirs.get(i), ours.get(i));
      else assertEquals(number(theirs.get(i)), number(ours.get(i)), 1e-3, ours.get(i));
    }
  }

  private static double number(String line) {
    return Double.parseDouble(line.substring(line.lastIndexOf(' ')));
  }

  @Test
  void answersAllThatClinfoAsks() {
    String report = on(Runtimes.EMULATOR, Oracle.file(Path.of("/usr/bin/clinfo"))).output();
    assertTrue(report.contains("gpucc emulator"), report);
    assertFalse(report.contains(": error"), report);
  }

  @Test
  void runsPyOpenCl() {
    Oracle.file(Path.of("/usr/lib/python3/dist-packages/pyopencl"));
    Command script = on(Runtimes.EMULATOR, "/usr/bin/python3", SOURCES.resolve("arrays.py"));
    Programs.assertPasses(script.env("XDG_CACHE_HOME", directory));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cl-api-create-buffer",
        "cl-api-link-program",
        "cl-api-set-kernel-arg",
        "cl-program-tester tests/cl/program/execute/global-offset.cl",
        "cl-program-tester tests/cl/program/execute/image-attributes.cl"
      })
  void passesPiglits(String test) {
    Object[] words = (Oracle.file(PIGLIT) + "/bin/" + test).split(" ", -1);
    String report = on(Runtimes.EMULATOR, words).in(PIGLIT).output();
    assertTrue(report.contains("{\"result\": \"pass\" }"), report);
  }
}
