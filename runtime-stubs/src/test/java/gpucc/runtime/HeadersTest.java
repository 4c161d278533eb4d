package gpucc.runtime;

import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The headers as the host compiler sees them. */
class HeadersTest {
  private static final Path INCLUDE = Project.headers().resolve("include");

  @ParameterizedTest
  @CsvSource({"rocm.txt, hip/hip_runtime_api.h", "cuda.txt, cuda_runtime_api.h"})
  void valuesAndLayoutsAreTheVendors(String record, String header) throws IOException {
    List<String> facts =
        Files.readAllLines(
            Project.root().resolve("runtime-stubs/src/test/resources/abi/" + record));
    String assertions =
        facts.stream()
            .filter(fact -> !fact.startsWith("#"))
            .map(
                fact -> "_Static_assert((long long)(" + fact.replace(" = ", ") == ") + ", \"\");\n")
            .collect(Collectors.joining());
    assertTrue(facts.size() > 200);
    compile("c", "-std=gnu11", "#include <" + header + ">\n" + assertions);
  }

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
