package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Which kernels pay for independent thread scheduling. The programs in warps/ check the results.
 */
class LaneSchedulerTest {
  private static final String PROLOGUE =
      """
      #include <cooperative_groups.h>
      namespace cg = cooperative_groups;
      __device__ int sum(int v) { for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d); return v; }
      """;

  private static final List<String> FREE =
      List.of(
          "v = sum(v); if (t % 32 == 0) s[t / 32] = v; __syncthreads(); if (t < n) v = sum(s[t]);",
          "for (int d = 1; d < 32; d *= 2) { int up = __shfl_up_sync(~0u, v, d); if (t % 32 >= d) v += up; }",
          "if (t >= n) return; v = sum(v); __syncthreads(); v = sum(v);",
          "for (int i = 0; i < n; i++) { unsigned m = __ballot_sync(~0u, p[i + t]); if (p[i + t]) v += __shfl_sync(m, v, __ffs(m) - 1); }",
          "for (int i = t; i < n; i += 99) if (p[i]) v += __shfl_sync(__activemask(), v, 0);",
          "for (int i = 0; i < n; i++) { unsigned m = __match_any_sync(~0u, p[i + t]); v += __shfl_sync(m, v, __ffs(m) - 1); }",
          "v = cg::tiled_partition<8>(cg::this_thread_block()).shfl_down(v, 1); v = sum(v);",
          "v = __shfl_sync(0xffffu << (t & 16), v, 0, 16); v = sum(v);",
          "if (t / 32 == 0) v = sum(v); v = sum(v);",
          "for (int row = threadIdx.y; row < n; row += blockDim.y) v += sum(p[row]);",
          "if (cg::this_thread_block().thread_rank() < 64) v = sum(v); v = sum(v);",
          "if (__any_sync(~0u, v)) v = sum(v); v = sum(v);",
          "if (v) { s[t] = v; __syncthreads(); } else { __syncthreads(); v = s[0]; }",
          "if (v) { v = sum(v); __syncthreads(); } else { __syncthreads(); v = s[0]; }",
          "if (t / 64 == 1) for (int i = 0; i < n; i++) { s[t] = i; __syncthreads(); } else for (int i = 0; i < n; i++) { __syncthreads(); v += s[64]; }",
          "for (int seen = *p, old; old = seen, (seen = atomicCAS(p, old, old * v)) != old;) {} atomicAdd(p + 1, 1);",
          "int seen = *p; while (!__atomic_compare_exchange_n(p, &seen, seen * v, true, 0, 0)) {} atomicAdd(p + 1, 1);",
          "cg::this_grid().sync(); v = p[v]; cg::this_grid().sync();");

  private static final List<String> SCHEDULED =
      List.of(
          "if (v) __syncwarp(); s[t] = 1; if (!v) __syncwarp();",
          "if (t < 48) v = sum(v); v = sum(v);",
          "for (int i = 0; i < n; i++) if (p[i + t]) __syncthreads();",
          "while (atomicCAS(p, 0, 1)) {} atomicExch(p, 0);");

  private final Scratch scratch;

  LaneSchedulerTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void onlyKernelsThatNeedOneGetAScheduler(String target) {
    List<String> bodies = new ArrayList<>(FREE);
    bodies.addAll(SCHEDULED);
    StringBuilder source = new StringBuilder(PROLOGUE);
    for (int n = 0; n < bodies.size(); n++) {
      source.append(
          "__global__ void k%d(int *p, int n) { __shared__ int s[1024]; int t = threadIdx.x, v = p[t]; %s p[t] = v; }\n"
              .formatted(n, bodies.get(n)));
    }
    scratch.write("k.cu", source.toString());
    String report =
        scratch.gpucc("-O3 -w -c --resource-usage k.cu --offload-arch=" + target).run().err();
    assertEquals(bodies.size(), report.lines().count(), report);
    for (int n = 0; n < bodies.size(); n++) {
      Pattern scheduled = Pattern.compile("'k" + n + "\\(.*lane scheduler for k.cu:\\d+");
      assertEquals(n >= FREE.size(), scheduled.matcher(report).find(), bodies.get(n));
    }
    assertTrue(
        report.contains("lane scheduler for k.cu:" + source.toString().lines().count()), report);
  }

  @Test
  void recursionThatWaitsHasTheStackThatTheProgramSets() {
    scratch.write(
        "k.cu",
        """
        #include <cstdio>
        #include <initializer_list>
        __device__ int down(int depth) { return depth ? down(depth - 1) * 3 + 1 : __shfl_xor_sync(~0u, 0, 1); }
        __global__ void k(int *p, int depth) { p[threadIdx.x] = down(depth + threadIdx.x); }
        int main() {
          int *p;
          cudaMalloc(&p, 128);
          for (int limit : {16 << 10, 64 << 10, 16 << 10}) {
            static int depth = 600;
            cudaDeviceSetLimit(cudaLimitStackSize, limit);
            k<<<1, 32>>>(p, depth);
            printf("%d", cudaDeviceSynchronize() == cudaSuccess);
            depth = 3000;
          }
        }
        """);
    scratch.gpucc("-O3 k.cu -o k").output();
    Command.Result result = Programs.onEmulator(scratch.path("k")).run();
    assertEquals("110", result.out(), result.err());
    assertTrue(result.err().contains("overflowed its stack"), result.err());
  }
}
