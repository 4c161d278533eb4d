package gpucc.cli;

import gpucc.driver.job.Options;
import gpucc.driver.job.Targets;
import java.nio.file.Path;

/**
 * CMake builds HIP for AMD's GPUs only with a compiler that it takes for clang, whose flags gpucc
 * reads. It takes gpucc for nvcc everywhere else, and the two questions differ only in where they
 * are asked.
 */
final class CMakeHip {
  static final String VERSION = "gpucc, which takes the flags of clang version 18.0.0\n";

  private CMakeHip() {}

  static boolean isAsking() {
    return System.getProperty("user.dir").endsWith("/CompilerIdHIP");
  }

  /** The lines of {@code -v} from which CMake learns its package's place and the default GPU. */
  static String settings(Options options, Path home) {
    return "Found HIP installation: "
        + home
        + ", which is gpucc's own\nTarget: -target-cpu "
        + Targets.of(options.device, Targets.TOPOLOGY).getFirst().processor()
        + " ";
  }
}
