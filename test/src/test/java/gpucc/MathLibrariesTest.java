package gpucc;

import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** cuBLAS, its kin and their HIP twins. */
class MathLibrariesTest {
  @TempDir Path directory;

  static List<Path> programs() {
    return Programs.in("math");
  }

  @ParameterizedTest
  @MethodSource("programs")
  void passes(Path program) {
    Path executable = directory.resolve("program");
    Project.gpucc(program, "-o", executable).output();
    Programs.assertPasses(executable);
  }
}
