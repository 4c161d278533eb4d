package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which products reach a matrix unit. The programs in matrices/ check the results. */
class MatrixProductsTest {
  private static final String PROLOGUE =
      """
      #include <mma.h>
      using namespace nvcuda::wmma;
      typedef fragment<accumulator, 16, 16, 16, float> Sums;
      __device__ __forceinline__ void step(Sums &c, const half *p) {
        fragment<matrix_a, 16, 16, 16, half, row_major> a;
        fragment<matrix_b, 16, 16, 16, half, col_major> b;
        load_matrix_sync(a, p, 64), load_matrix_sync(b, p + 16, 64), mma_sync(c, a, b, c);
      }
      constexpr __device__ auto chosen() { return step; }
      """;

  private static final List<String> BODIES =
      List.of(
          "for (int k = 0; k < n; k++) step(c, p + 32 * k);",
          "for (int k = 0; k < n; k++) if (warp < n) step(c, p + 32 * k);",
          "if (warp >= n) return; step(c, p); atomicAdd(out, c.x[0]);",
          "for (int k = warp; k < n; k += 4) step(c, p + 32 * k);",
          "if (warp < n) step(c, p); else step(c, p + 32), step(c, p + 64);",
          "constexpr auto f = chosen(); f(c, p); f(c, p + 32);");

  private final Scratch scratch;

  MatrixProductsTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void productsUnderBranchesReachTheUnit(String target) {
    StringBuilder source = new StringBuilder(PROLOGUE);
    for (String body : BODIES) {
      source.append(
          """
          __global__ void k%d(const half *all, float *out, int n) {
            int warp = threadIdx.x / 32; const half *p = all + 1024 * warp; Sums c; fill_fragment(c, 0);
            %s
            store_matrix_sync(out + 256 * warp, c, 16, mem_row_major);
          }
          """
              .formatted(BODIES.indexOf(body), body));
    }
    scratch.write("k.cu", source.toString());
    String code =
        scratch.gpucc("-O3 --cuda-device-only -S -o - k.cu --offload-arch=" + target).output();
    List<String> kernels = List.of(code.split("\n_Z2k\\d\\w+:", -1));
    assertEquals(BODIES.size() + 1, kernels.size(), code);
    for (String kernel : kernels.subList(1, kernels.size())) {
      assertTrue(kernel.contains("v_mfma") || kernel.contains("v_wmma"), kernel);
      assertFalse(kernel.contains("v_dot") || kernel.contains("s_swappc"), kernel);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100", "gfx1201"})
  void aGemmsLoopChangesNoLayout(String target) {
    scratch.write("k.cu", "#include \"" + Programs.directory() + "/matrices/mma-gemm.cu\"\n");
    String code =
        scratch.gpucc("-O3 --cuda-device-only -S -o - k.cu --offload-arch=" + target).output();
    int lastProduct = Math.max(code.lastIndexOf("v_mfma"), code.lastIndexOf("v_wmma"));
    assertTrue(lastProduct > code.indexOf("s_barrier"), code);
    String loop = code.substring(code.indexOf("s_barrier"), lastProduct);
    assertFalse(Pattern.compile("permute|swizzle|permlane|v_cndmask").matcher(loop).find(), loop);
  }

  @Test
  void aFragmentOfTheWrongSizeIsAnError() {
    scratch.write(
        "k.cu",
        """
        __global__ void k(int *p) {
          asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %0}, {%0, %0}, {%0}, {%0, %0};" : "+r"(*p));
        }
        """);
    String message = scratch.refused("-c k.cu");
    assertTrue(message.contains("k.cu:2:") && message.contains("operand 2 of 'mma."), message);
  }
}
