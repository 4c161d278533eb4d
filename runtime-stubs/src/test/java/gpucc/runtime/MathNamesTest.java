package gpucc.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The math libraries have the vendors' functions, parameters and constants. No package has ROCm 6's
 * headers, so their facts are recorded: {@code -Drocm.math.include=DIRECTORY} records them again,
 * from a copy whose few lines of C++ have been made C.
 */
class MathNamesTest {
  private static final Path INCLUDE = Project.headers().resolve("include");
  private static final Path ROCM_RECORD =
      Project.root().resolve("runtime-stubs/src/test/resources/abi/rocm-math-names.txt");

  private static final String CUDA_HEADERS = "cublas_v2.h cublasLt.h cufftXt.h curand.h cusparse.h";
  private static final String HIP_HEADERS =
      "hipblas/hipblas.h hipblaslt/hipblaslt.h hipfft/hipfftXt.h hiprand/hiprand.h hipsparse/hipsparse.h";

  private static final Pattern OF_A_LIBRARY =
      Pattern.compile("(?i)(function |type )?(cu|hip)(blas|fft|rand|sparse).*");

  /** What only tunes NVIDIA's kernels, or serves the vendors' headers themselves. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          ".*(_MATMUL_(TILE|STAGES|INNER_SHAPE)_|_CLUSTER_SHAPE_|_RESERVED_|_EMULATION_|_MODE_MASK_"
              + "|_VER_|_MAX =|_DEFAULT_M(AX|IN)_|_internal|POINTER_ARRAY_BATCH).*"
              + "|type \\w+(EmulationDescAttributes|ModeMask|Factors|JITCallback|Histogram|dDistribution|_st).*");

  @TempDir Path scratch;

  @Test
  void cudasNamesAreDeclared() {
    List<String> flags = List.of("-I" + Oracle.cudaMath("include"), "-I" + Oracle.cudaHeaders());
    assertDeclared(CUDA_HEADERS, facts(CUDA_HEADERS, flags));
  }

  @Test
  void rocmsNamesAreDeclared() throws IOException {
    String directory = System.getProperty("rocm.math.include");
    if (directory != null) {
      List<String> flags = List.of("-D__HIP_PLATFORM_AMD__", "-I" + directory, "-I" + INCLUDE);
      Files.write(ROCM_RECORD, facts(HIP_HEADERS, flags));
    }
    assertDeclared(HIP_HEADERS, Files.readAllLines(ROCM_RECORD));
  }

  private List<String> facts(String headers, List<String> flags) {
    String all = headers.replace(" ", ">\n#include <");
    return VendorHeader.factsWithParameters(all, flags, scratch).stream()
        .filter(OF_A_LIBRARY.asMatchPredicate())
        .filter(LEFT_OUT.asMatchPredicate().negate())
        .toList();
  }

  /** A function that is not supported has no parameters, and a macro may stand for a function. */
  private void assertDeclared(String headers, Collection<String> vendors) {
    assertTrue(vendors.size() > 1500, "only " + vendors.size());
    String all = headers.replace(" ", ">\n#include <");
    Set<String> own = VendorHeader.factsWithParameters(all, List.of("-I" + INCLUDE), scratch);
    List<String> missing =
        vendors.stream()
            .filter(fact -> !own.contains(fact))
            .filter(fact -> !own.contains(fact.replaceFirst("^(function \\w+ ).*", "$1")))
            .filter(fact -> !own.contains(fact.replaceFirst("^function (\\w+) .*", "macro $1")))
            .toList();
    assertEquals(List.of(), missing);
    String uses =
        own.stream()
            .filter(fact -> fact.startsWith("function ") && OF_A_LIBRARY.matcher(fact).matches())
            .map(fact -> fact.split(" ", -1)[1])
            .collect(Collectors.joining(", ", "void *all[] = {", "};\n"));
    Command.of("cc", "-w", "-I" + INCLUDE, "-shared", "-fPIC", "-Wl,-z,defs", "-xc", "-", "-xnone")
        .with(Project.root().resolve("runtime-stubs/target/libgpucc.so"), "-lm")
        .with("-o", scratch.resolve("all.so"))
        .stdin("#include <" + all + ">\n" + uses)
        .output();
  }
}
