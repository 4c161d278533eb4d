package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs pieces of device code as clang and as gpucc compile them, and compares what they give. */
final class BesideClang {
  private static final int PIECES_IN_A_KERNEL = 50;

  /** A piece gets the words {@code v} and the uniform {@code s}, and passes its results to mix. */
  private static final String PROGRAM =
      """
      #include <hip/hip_runtime.h>
      #include <cstdio>
      template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
      // No half or float of these is a NaN, which the two compilers' modes treat differently.
      __device__ unsigned word(unsigned seed) { return (seed * 2654435761u ^ seed * seed << 9) & (seed % 3 ? 0xfbfffbff : 0x83ff001f); }
      template <class T> __device__ T as(const unsigned *words) { T value; __builtin_memcpy(&value, words, sizeof value); return value; }
      template <class T> __device__ void fold(unsigned *sum, T value) {
        unsigned words[4] = {};
        __builtin_memcpy(words, &value, sizeof value);
        atomicAdd(sum, (words[0] + 3 * words[1] + 5 * words[2] + 7 * words[3]) * (2 * threadIdx.x + 1));
      }
      #define mix(value) fold(sum, value)
      #define KERNEL(name) __global__ void name(unsigned *sums, unsigned seed, unsigned *memory) { \\
        unsigned v[8], s[8]; \\
        _Pragma("unroll") for (int i = 0; i < 8; i++) v[i] = word(8 * threadIdx.x + i + seed), s[i] = word(seed + i);
      @KERNELS
      int main() {
        unsigned *sums, *memory;
        hipMallocManaged(&sums, 4 * @COUNT), hipMemset(sums, 0, 4 * @COUNT);
        hipMallocManaged(&memory, 4096), hipMemset(memory, 0, 4096);
        for (unsigned seed : {5, 1000}) { @LAUNCHES }
        if (hipDeviceSynchronize()) return 1;
        for (int i = 0; i < @COUNT; i++) printf("%x\\n", sums[i]);
      }
      """;

  private final Scratch scratch;
  private final Map<String, String> pieces = new LinkedHashMap<>();

  BesideClang(Path directory) {
    scratch = new Scratch(directory);
  }

  void add(String name, String code) {
    pieces.put(name, code);
  }

  void assertAgree(String target, String... levels) {
    Path source = scratch.path("pieces.hip");
    scratch.write("pieces.hip", program());
    String arch = "--offload-arch=" + target;
    Oracle.clangHip(
            "-O1",
            "-w",
            "-fno-gpu-flush-denormals-to-zero",
            arch,
            "-c",
            source,
            "-o",
            scratch.path("clang.o"))
        .output();
    List<String> expected = output("clang.o");
    List<String> names = List.copyOf(pieces.keySet());
    for (String level : levels) {
      List<String> actual = output(arch + " " + level + " -w --verify-each pieces.hip");
      List<String> wrong = new ArrayList<>();
      for (int i = 0; i < names.size(); i++) {
        if (!expected.get(i).equals(actual.get(i))) wrong.add(names.get(i));
      }
      assertEquals(List.of(), wrong, level);
    }
  }

  private String program() {
    StringBuilder kernels = new StringBuilder();
    StringBuilder launches = new StringBuilder();
    int count = 0;
    for (String code : pieces.values()) {
      if (count % PIECES_IN_A_KERNEL == 0) {
        kernels.append(count == 0 ? "" : "}\n").append("KERNEL(k%d)\n".formatted(count));
        launches.append("k%d<<<1, 64>>>(sums, seed, memory); ".formatted(count));
      }
      kernels.append("{ unsigned *sum = sums + %d; %s }\n".formatted(count++, code));
    }
    return PROGRAM
        .replace("@KERNELS", kernels + "}")
        .replace("@LAUNCHES", launches)
        .replace("@COUNT", "" + count);
  }

  private List<String> output(String inputs) {
    scratch.gpucc(inputs + " -o program").output();
    return Programs.onEmulator(scratch.path("program")).output().lines().toList();
  }
}
