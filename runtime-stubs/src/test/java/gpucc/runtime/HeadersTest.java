package gpucc.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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
        #include <cublasLt.h>
        #include <cufftXt.h>
        #include <curand_kernel.h>
        #include <cusparse.h>
        #include <hipblaslt/hipblaslt.h>
        #include <hipfft/hipfftXt.h>
        #include <hiprand/hiprand_kernel.h>
        #include <hipsparse/hipsparse.h>
        """;
    compile(language, standard, source);
  }

  private static void compile(String language, String standard, String source) {
    Command.of("cc", standard, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-I" + INCLUDE)
        .with("-x", language, "-")
        .stdin(source)
        .output();
  }

  /**
   * Headers are read in any order, so one's passing macro would take away another's lasting one.
   */
  @Test
  void noHeaderBorrowsTheNameOfALastingMacro() throws IOException {
    Pattern directive = Pattern.compile("(?m)^#(define|undef) (__GPUCC_\\w+\\(?)");
    Set<String> lasting = new TreeSet<>();
    Set<String> passing = new HashSet<>();
    try (Stream<Path> files = Files.walk(Project.headers())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Set<String> defined = new HashSet<>();
        for (MatchResult line : directive.matcher(Files.readString(file)).results().toList()) {
          String name = line.group(2);
          if (name.endsWith("(")) {
            defined.add(name);
          } else if (line.group(1).equals("undef") && defined.remove(name + "(")) {
            passing.add(name + "(");
          }
        }
        if (file.startsWith(Project.headers().resolve("device-include"))) lasting.addAll(defined);
      }
    }
    lasting.retainAll(passing);
    assertEquals(Set.of(), lasting);
  }
}
