package gpucc.runtime;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The headers as the host compiler sees them. */
class HeadersTest {
  private static final Path INCLUDE = Project.headers().resolve("include");

  @ParameterizedTest
  @CsvSource({"c, -std=c99", "c++, -std=c++11", "c++, -std=c++20"})
  void bothApisCompileTogetherWithoutWarnings(String language, String standard) {
    String source =
        """
        #define N 64
        #include <hip/hip_runtime.h>
        #include <cuda.h>
        #include <cuComplex.h>
        #include <cuda_bf16.h>
        """;
    compile(language, standard, source);
  }

  private static void compile(String language, String standard, String source) {
    Command.of("cc", standard, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-I" + INCLUDE)
        .with("-x", language, "-")
        .stdin(source)
        .output();
  }
}
