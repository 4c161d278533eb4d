package gpucc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every public device function of the vendors' headers is declared in device code. */
class DeviceNamesTest {
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\"[^\"\\n]*\"|__attribute(__)?\\s*\\(\\((?:[^()]|\\([^()]*\\))*+\\)\\)");
  private static final Pattern FUNCTION =
      Pattern.compile("@(?:(?!operator)[^(){};])*?(?<![\\w:])(\\w+)\\s*\\(");

  /** NVIDIA's helpers, what needs long double, and the votes that sm_70 took away. */
  private static final String CUDA_INTERNAL =
      "__(cuda|nvvm|internal|float_simpl|cmath|pow_helper|nv_memcpy_async).*|.*_(impl|internal|ptsz)"
          + "|(awbarrier|pipeline)_.*|cp_async|cudaCG.*|__(finite|isinf|isnan|signbit)l|all|any|ballot";

  private static final String HIP_INTERNAL =
      "__(ockl|ocml|llvm|hip_hc|hip[A-Z]|make_mantissa|amdgcn|static_assert|suppress|asan|cxa|builtin).*"
          + "|__(clamp_01|barrier|work_group_barrier|get_dynamicgroupbaseptr|local_to_generic|to_local)"
          + "|__(mul|div).c3|__atomic_work_item_fence|mapFrom|_hip_any_zero|Native_vec_|HIP_vector_base";

  @TempDir Path scratch;

  @Test
  void cuda() throws IOException {
    String includes =
        includes(
            "cuda_runtime cuda_fp16 cuda_bf16 cuda_fp8 cuda_pipeline_primitives cuda_awbarrier_primitives cuComplex");
    Command preprocessor =
        Command.of("g++", "-xc++", "-I" + Oracle.cudaHeaders(), "-D__CUDACC__", "-D__NVCC__")
            .with("-D__CUDA_ARCH__=890", "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_RDC__");
    assertDeclared(includes, names(preprocessor, includes, CUDA_INTERNAL), "names.cu");
  }

  @Test
  void hip() throws IOException {
    String includes = includes("hip/hip_runtime hip/hip_fp16 hip/hip_complex");
    Command preprocessor =
        Oracle.tool("clang-22", "-xhip", "--cuda-device-only", "-nogpulib", "-nogpuinc")
            .with("-include", "__clang_hip_runtime_wrapper.h");
    assertDeclared(includes, names(preprocessor, includes, HIP_INTERNAL), "names.hip");
  }

  private static String includes(String headers) {
    return headers.replaceAll("(\\S+) ?", "#include <$1.h>\n");
  }

  private static List<String> names(Command preprocessor, String includes, String internal) {
    String text = preprocessor.with("-E", "-P", "-w", "-").stdin(includes).output();
    String marked =
        ATTRIBUTE.matcher(text.replace("__attribute__((device))", " @ ")).replaceAll("");
    return FUNCTION
        .matcher(marked)
        .results()
        .map(match -> match.group(1))
        .filter(name -> !name.matches(internal + "|__attribute__|operator|decltype|sizeof"))
        .distinct()
        .toList();
  }

  private void assertDeclared(String includes, List<String> names, String file) throws IOException {
    assertTrue(names.size() > 500, "only " + names.size());
    StringBuilder text = new StringBuilder(includes + "__global__ void kernel() {\n");
    for (String name : names) text.append("{ using ::").append(name).append("; }\n");
    Path source = Files.writeString(scratch.resolve(file), text + "}\n");
    Project.gpucc("-arch=sm_89", "-rdc=true", "--cuda-device-only", "-fsyntax-only", source)
        .output();
  }
}
