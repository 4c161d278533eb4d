package gpucc;

import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks each half of gpucc with LLVM's other half, so that a fault in one cannot hide behind a
 * matching fault in the other. {@code -Dsweep} takes every kernel instead of every third.
 */
class LlvmHalvesTest {
  private static final String TARGET = "--offload-arch=gfx942";

  @TempDir Path directory;

  static List<Path> kernels() {
    List<Path> all = Programs.in("kernels");
    List<Path> chosen = new ArrayList<>();
    for (int i = 0; i < all.size(); i += System.getProperty("sweep") == null ? 3 : 1) {
      chosen.add(all.get(i));
    }
    return chosen;
  }

  static List<Path> kernelsAndLanguageCorners() {
    // The IR has matrix instructions in a form of its own, which llc does not know.
    List<Path> chosen = kernels();
    chosen.removeIf(program -> program.getFileName().toString().startsWith("matrix-"));
    chosen.addAll(Programs.in("codegen"));
    return chosen;
  }

  @ParameterizedTest
  @MethodSource("kernelsAndLanguageCorners")
  void ourIrPassesThroughLlc(Path program) {
    Path object = directory.resolve("program.o");
    Path ir = directory.resolve("device.ll");
    Path device = directory.resolve("device.o");
    Path codeObject = directory.resolve("device.hsaco");
    Path bundle = directory.resolve("bundle");
    Project.gpucc(TARGET, "--cuda-device-only", "-S", "-emit-llvm", program, "-o", ir).output();
    Oracle.tool("llc-22", "-mcpu=gfx942", "-filetype=obj", ir, "-o", device).output();
    Oracle.tool("ld.lld-22", "-shared", "--no-undefined", device, "-o", codeObject).output();
    Oracle.tool(
            "clang-offload-bundler-22",
            "-type=o",
            "-bundle-align=4096",
            "-targets=host-x86_64-unknown-linux-gnu-,hipv4-amdgcn-amd-amdhsa--gfx942",
            "-input=/dev/null",
            "-input=" + codeObject,
            "-output=" + bundle)
        .output();
    Project.gpucc(TARGET, "-c", program, "-o", object).output();
    Oracle.tool("objcopy", "--update-section", ".hip_fatbin=" + bundle, object).output();
    linkAndRun(object);
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void clangsIrPassesThroughOurBackend(Path program) {
    Path ir = directory.resolve("device.ll");
    Oracle.clangHip("-O3", TARGET, "--cuda-device-only", "-S", "-emit-llvm", program, "-o", ir)
        .output();
    linkAndRun(TARGET, "--device-ir=" + ir, program);
  }

  private void linkAndRun(Object... inputs) {
    Path executable = directory.resolve("program");
    Project.gpucc(inputs).with("-o", executable).output();
    Programs.assertPasses(executable);
  }
}
