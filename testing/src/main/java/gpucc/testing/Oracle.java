package gpucc.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/**
 * Programs and libraries that gpucc is checked against. A test that asks for a missing one is
 * skipped, or fails when GPUCC_REQUIRE_ORACLES is set, as it is by {@code scripts/test}.
 */
public final class Oracle {
  private Oracle() {}

  /** A command that starts {@code program}, such as {@code llvm-mc-22}, from the PATH. */
  public static Command tool(String program, Object... arguments) {
    return Command.of(require(find(program), program)).with(arguments);
  }

  /** Where {@code program} is on the PATH. */
  public static Optional<Path> find(String program) {
    for (String directory : System.getenv("PATH").split(":", -1)) {
      Path candidate = Path.of(directory, program);
      if (Files.isExecutable(candidate)) return Optional.of(candidate);
    }
    return Optional.empty();
  }

  /** A file of the ROCm 6 installation, such as {@code lib/libamd_comgr.so}. */
  public static Path rocm(String file) {
    return file(Path.of(rocmPrefix(), file));
  }

  /** A file of the oldest ROCm that gpucc supports, 6.0. */
  public static Path oldestRocm(String file) {
    return file(Path.of(rocmPrefix() + "-6.0", file));
  }

  /** The directory of CUDA 13's headers. */
  public static Path cudaHeaders() {
    return file(Path.of(rocmPrefix() + "-cuda", "targets/x86_64-linux/include"));
  }

  /** NVIDIA's compiler: the one on the PATH, or else conda-forge's. */
  public static Command nvcc(Object... arguments) {
    return Command.of(
            find("nvcc").orElseGet(() -> file(Path.of(rocmPrefix() + "-nvcc", "bin/nvcc"))))
        .with(arguments);
  }

  /** NVIDIA's NVRTC. */
  public static Path nvrtc() {
    return file(Path.of(rocmPrefix() + "-nvrtc", "lib/libnvrtc.so.13"));
  }

  /** A file of CUDA 13's math libraries, of which only cuRAND is more than headers. */
  public static Path cudaMath(String file) {
    return file(Path.of(rocmPrefix() + "-cuda-math", "targets/x86_64-linux", file));
  }

  private static String rocmPrefix() {
    return System.getenv().getOrDefault("GPUCC_REFERENCE_ROCM", "/opt/gpucc-reference-rocm");
  }

  /** A file that an outside package installs. */
  public static Path file(Path file) {
    return require(Optional.of(file).filter(Files::exists), file.toString());
  }

  /** clang 22 as a HIP compiler; add the target, the level and the files. */
  public static Command clangHip(Object... arguments) {
    file(Path.of("/usr/include/hip/hip_runtime.h"));
    List<Object> flags = new ArrayList<>();
    flags.add("--rocm-path=/usr");
    flags.add("--rocm-device-lib-path=" + rocm("lib/amdgcn/bitcode"));
    flags.add("-Wno-unused-command-line-argument");
    flags.addAll(List.of("-include", Project.root().resolve("testing/clang-hip-compat.h")));
    return tool("clang++-22", flags.toArray()).with("-x", "hip").with(arguments);
  }

  private static Path require(Optional<Path> found, String name) {
    if (found.isEmpty() && System.getenv("GPUCC_REQUIRE_ORACLES") != null) {
      throw new AssertionError(name + " is missing; scripts/install-oracles installs it");
    }
    Assumptions.assumeTrue(found.isPresent(), name + " is not installed");
    return found.orElseThrow();
  }

  /** The directory in which an ICD loader finds PoCL. */
  public static Path poclVendors() {
    return file(Path.of(rocm("") + "-pocl/etc/OpenCL/vendors"));
  }
}
