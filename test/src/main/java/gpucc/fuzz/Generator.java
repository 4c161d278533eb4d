package gpucc.fuzz;

import gpucc.testing.Oracle;
import java.nio.file.Path;

/** A source of random programs. */
enum Generator {
  /** Divergent control flow, barriers, LDS, warp operations and register pressure. */
  KERNELS("harness.h", "", 40) {
    @Override
    Case generate(long seed, Path scratch) {
      return new Case(seed, new KernelWriter(seed).write(), true);
    }
  },

  /** Inheritance, conversions, bit-fields, templates and lambdas, run by one thread. */
  CLASSES("harness.h", Judge.resource("classes.h"), 50) {
    @Override
    Case generate(long seed, Path scratch) {
      return new Case(seed, new ClassWriter(seed).write(), false);
    }
  },

  /** Masks, barriers, locks, flags, calls and exits that need independent thread scheduling. */
  VOLTA("volta.h", VoltaWriter.PROLOGUE, 100) {
    @Override
    Case generate(long seed, Path scratch) {
      return new Case(seed, new VoltaWriter(seed).write(), true);
    }
  },

  /** Conversions and intrinsics on values at the edges. It has no version for the host. */
  INTRINSICS("harness.h", Judge.resource("intrinsics.h"), 100) {
    @Override
    Case generate(long seed, Path scratch) {
      return new Case(seed, new IntrinsicWriter(seed).write(), true);
    }
  },

  /** Csmith's C programs, each run by one thread, with its globals as device variables. */
  CSMITH(
      "harness.h",
      """
      #include <limits.h>
      #define memcpy __builtin_memcpy
      #define STATIC static __device__
      #define FUNC_NAME(x) (safe_##x)
      #define LOG_INDEX
      #define LOG_EXEC
      #define UNDEFINED(value) (value)
      #define fabsf __builtin_fabsf
      #define fabs __builtin_fabs
      #include <float.h>
      #include "/usr/include/csmith/safe_math.h"
      """,
      20) {
    @Override
    Case generate(long seed, Path scratch) {
      // Small programs reach more of their code, but every fourth has Csmith's own, larger limits.
      String limits =
          seed % 4 == 0
              ? "--max-funcs 10"
              : "--max-funcs 4 --max-block-depth 4 --max-array-len-per-dim 5";
      String program =
          Oracle.tool("csmith", "--seed", seed, "--no-argc", "--lang-cpp", "--cpp11", "--concise")
              .with((Object[]) limits.split(" ", -1))
              .in(scratch)
              .output();
      String source =
          program
              .replaceAll("(?m)^#include.*|^static long __undefined;", "")
              .replaceAll("(?m)^static ", "static __device__ ")
              .replaceAll("(?m)^(?=.*operator ?=)", "__device__")
              .replaceFirst(
                  "int main \\(void\\)\\s*\\{",
                  "__global__ void kernel(const u32 *, u64 *out, u32) {\n    u64 sum = 0;")
              .replaceAll(
                  "(?m)^.*(int print_hash_value|printf|crc32_gentab|platform_main_begin).*\n", "")
              .replaceAll("transparent_crc\\((.*), \".*", "sum = mix(sum, $1);")
              .replaceFirst("platform_main_end.*\\s*return 0;", "*out = sum;");
      return new Case(seed, source, false);
    }
  };

  /** The resource that runs the cases. */
  final String harness;

  /** What a file of these cases needs before them. */
  final String prologue;

  /** How many cases go in one file, which saves starting the compilers for each. */
  final int batchSize;

  Generator(String harness, String prologue, int batchSize) {
    this.harness = harness;
    this.prologue = prologue;
    this.batchSize = batchSize;
  }

  abstract Case generate(long seed, Path scratch);
}
