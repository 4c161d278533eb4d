package gpucc.driver.device;

import gpucc.driver.job.Options;
import java.nio.file.Path;
import java.util.List;

/** The CUDA toolkit that gpucc stands in for, in the words that programs and CMake look for. */
public final class CudaToolkit {
  /** nvcc 13's default. Programs test for later ones before they use NVIDIA-only instructions. */
  static final int DEFAULT_ARCHITECTURE = 750;

  /** Those of nvcc 13 whose instructions gpucc translates. */
  public static final List<Integer> ARCHITECTURES = List.of(75, 80, 86, 87, 89);

  private static final int MAJOR = 12;
  private static final int MINOR = 4;

  public static final String RELEASE = MAJOR + "." + MINOR;

  static final List<String> VERSION_MACROS =
      List.of(
          "__CUDACC_VER_MAJOR__=" + MAJOR,
          "__CUDACC_VER_MINOR__=" + MINOR,
          "__CUDACC_VER_BUILD__=0");

  private CudaToolkit() {}

  /** The value of {@code __CUDA_ARCH__}. */
  public static int architecture(Options options) {
    return options.device.cudaArchitecture == 0
        ? DEFAULT_ARCHITECTURE
        : options.device.cudaArchitecture;
  }

  /**
   * Of two values of {@code __CUDA_ARCH__} that a build names, the highest that gpucc translates,
   * or else the lowest. The first is 0 if there is none yet.
   */
  public static int preferred(int chosen, int named) {
    int higher = Math.max(chosen, named);
    return chosen == 0 || higher <= 10 * ARCHITECTURES.getLast() ? higher : Math.min(chosen, named);
  }

  /** The line of {@code --version} by which CMake picks nvcc's flags. */
  public static String compatibility() {
    return "Takes the flags of nvcc: NVIDIA (R) Cuda compiler driver, release "
        + RELEASE
        + ", V"
        + RELEASE
        + ".0";
  }

  /** The lines of {@code -v} from which CMake learns the directories and how to link. */
  public static String settings(Path home, String hostCompiler) {
    String libraries = "\"-L" + home.resolve("lib") + "\"";
    return String.join(
        "\n#$ ",
        "gpucc: toolkit settings",
        "TOP=" + home,
        "NVVMIR_LIBRARY_DIR=" + home + "/nvvm/libdevice",
        "PATH=" + home.resolve("bin"),
        "INCLUDES=\"-I" + Headers.shared(home) + "\"",
        "SYSTEM_INCLUDES=\"-isystem\" \"" + Headers.cccl(home) + "\"",
        "LIBRARIES=" + libraries,
        "DEFAULT_ARCHITECTURE=-arch compute_" + DEFAULT_ARCHITECTURE / 10,
        "\"" + hostCompiler + "\" " + libraries + " -lcudart");
  }
}
