package gpucc.benchmark;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generated sources that are large in one respect each. */
final class LargeInputs {
  private static final String HIP = "#include <hip/hip_runtime.h>\n";

  /** 20 lines that differ with {@code #}, in the C that CUDA and OpenCL share. */
  private static final String BODY =
      """
        float sum = #, scale = in[#];
        for (int i = t; i < n; i += 64) {
          float x = in[i] * scale + #;
          if (x > sum) {
            sum += x / (i + #);
          } else {
            sum -= x * x;
          }
        }
        unsigned hash = t * #u;
        for (int round = 0; round < 4; round++) {
          hash = (hash << 5 | hash >> 27) ^ (n + round);
        }
        if (hash % 7 == 0) {
          sum = in[hash % n] + sum;
        }
        out[t] = sum;
      }

      """;

  private LargeInputs() {}

  private static String repeat(int count, String text) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> text.replace("#", "" + i))
        .collect(Collectors.joining());
  }

  /** A kernel template that a host template launches for {@code count} arguments. */
  static String instantiations(int count) {
    return HIP
        + "template <class T, int N> __global__ void k(T *out, const T *in, int n) {\n int t = threadIdx.x;\n"
        + BODY.replace("#u", "N").replace("#", "N")
        + "template <int N, class T> void launch(T *data) { k<T, N><<<1, 64>>>(data, data, N); }\n"
        + "void all(float *data) {\n"
        + repeat(count, "  launch<#>(data);\n")
        + "}\n";
  }

  static String lines(int lines) {
    return HIP
        + repeat(
            lines / 20,
            "__global__ void k#(float *out, const float *in, int n) { int t = threadIdx.x;\n"
                + BODY);
  }

  static String openCl(int lines) {
    return repeat(
        lines / 20,
        "kernel void k#(global float *out, global const float *in, int n) { int t = get_global_id(0);\n"
            + BODY);
  }

  /** One kernel whose branches shuffle on both sides, in turn once and unevenly often. */
  static String shufflingBranches(int branches) {
    return HIP
        + "__global__ void k(unsigned *data) {\n  unsigned v = data[threadIdx.x];\n"
        + repeat(
            branches / 2,
            """
              if (v >> # % 29 & 1) v = __shfl_xor_sync(~0ull, v, 1) + #; else v = __shfl_sync(~0ull, v * 3, # % 32);
              if (v % 3 == # % 3) v += __shfl_sync(~0ull, __shfl_sync(~0ull, v, 2), #); else v ^= __shfl_xor_sync(~0ull, v, 4);
            """)
        + "  data[threadIdx.x] = v;\n}\n";
  }

  /** One kernel with {@code count} copies of a statement, after as many of a declaration. */
  private static String kernel(int count, String declaration, String statement) {
    return HIP
        + repeat(count, declaration)
        + "__global__ void k(int *data) {\n  int v = data[threadIdx.x];\n"
        + repeat(count, statement)
        + "  data[threadIdx.x] = v;\n}\n";
  }

  static String earlyReturns(int locals) {
    return "struct Guard { int *at, by; __attribute__((device)) ~Guard() { *at = *at * 3 + by; } };\n"
        + kernel(locals, "", "  Guard g#{data, #};\n  if (data[#] == v) return;\n");
  }

  static String virtualCalls(int classes) {
    return "struct Base { __attribute__((device)) virtual int of(int) = 0; };\n"
        + kernel(
            classes,
            "struct C# : Base { __device__ int of(int x) override { return x * # + 1; } };\n",
            "  { C# c; Base *b = &c; v = b->of(v); }\n");
  }

  static String variables(int count) {
    return kernel(
        count,
        "__device__ int d# = #;\n",
        "  __shared__ int s#;\n  s# = v;\n  __syncthreads();\n  v += s# * d#;\n");
  }

  static String loops(int count) {
    return kernel(count, "", "  for (int i = v; i < data[#]; i++) v += data[i] ^ #;\n");
  }

  static String cases(int count) {
    return HIP
        + "__global__ void k(int *data) {\n  switch (data[threadIdx.x]) {\n"
        + repeat(count, "  case #: data[#] += data[# * 2] * #; break;\n")
        + "  }\n}\n";
  }

  static String lambdas(int count) {
    return HIP
        + "template <class F> __global__ void k(F f) { f(threadIdx.x); }\nvoid all(int *data) {\n"
        + repeat(count, "  k<<<1, 64>>>([=] __device__(int i) { data[i] += #; });\n")
        + "}\n";
  }

  /** One kernel, of which each step takes about five instructions. */
  static String unrolled(int instructions) {
    return HIP
        + """
        __global__ void k(unsigned *data) {
          unsigned a = data[threadIdx.x], b = data[threadIdx.x + 64];
        #pragma unroll %1$d
          for (int i = 0; i < %1$d; i++) {
            a = (a << 7 | a >> 25) + (b ^ i);
            b = b * 33 ^ a;
          }
          data[threadIdx.x] = a + b;
        }
        """
            .formatted(instructions / 5);
  }
}
