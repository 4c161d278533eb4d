package gpucc.sema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import gpucc.testing.Oracle;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchSearchTest {
  private static final String KERNELS =
      """
      template <class T> __global__ void one(T *data, int n) {}
      template <int N, class T = char> __global__ void two(const T *data) {}
      """;

  private static @Nullable List<String> search(String host) {
    Diagnostics diagnostics = new Diagnostics();
    SourceFile file =
        SourceFile.of("a.cu", "#define __global__ __attribute__((global))\n" + KERNELS + host);
    var tokens = Preprocessor.run(file, PreprocessorOptions.PLAIN, diagnostics).tokens();
    return Sema.launchedKernels(Parser.parse(tokens, diagnostics), Language.CUDA);
  }

  /** What g++ instantiates when the launches are calls. */
  private static Set<String> instantiatedByGxx(String host) {
    String source = "#include <vector>\n#include <cstdlib>\n" + KERNELS + host;
    String assembly =
        Oracle.tool(
                "g++",
                "-std=c++17",
                "-D__global__=__attribute__((used))",
                "-S",
                "-x",
                "c++",
                "-",
                "-o",
                "-")
            .stdin(source.replace("<<<1, 1>>>", ""))
            .output();
    return Pattern.compile("(?m)^(_Z3(?:one|two)\\w+):")
        .matcher(assembly)
        .results()
        .map(match -> match.group(1))
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        void plain(float *x, std::vector<int> &v) {
          const int n = atoi("1"), width = 4 * 2;
          using Wide = long;
          Wide *y = nullptr;
          one<<<1, 1>>>(x, n);
          for (int i = 0; i < n; i++) { short *x; one<<<1, 1>>>(x, v.size()); }
          switch (n) { case 1: double *z; case 2: two<width><<<1, 1>>>(z); }
          if (auto *w = y + 1) (one)<<<1, 1>>>(w, 0);
          auto later = [&](unsigned *u) { one<<<1, 1>>>(u, 1); };
          void *address = (void *)&two<3>;
        }
        struct Holder { bool *flags; void run() const { one<<<1, 1>>>(flags, 0); } };
        """,
        """
        template <class T, int N> bool inner(T *p) {
          if constexpr (N > 0) { two<N><<<1, 1>>>(p); return inner<T, N - 1>(p); }
          else { one<<<1, 1>>>(p, 0); return true; }
        }
        template <class... T> void outer(T *...p) { one<<<1, 1>>>(p..., 1); }
        template <class T> void unused() { one<T><<<1, 1>>>(nullptr, 0); two<9><<<1, 1>>>("x"); }
        int main() { int *p; bool ok = true; ok &= inner<int, 2>(p); outer((float *)p); return !inner<char, 0>(0); }
        """
      })
  void findsWhatGxxInstantiates(String host) {
    List<String> found = search(host);
    assertNotNull(found);
    assertEquals(instantiatedByGxx(host), Set.copyOf(found));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f(std::vector<int> &v) { one<<<1, 1>>>(v.data(), 0); }",
        "void f(std::vector<int> &v) { two<1><<<1, 1>>>(v.data()); }",
        "int *p; void f(Unknown p) { one<<<1, 1>>>(p, 0); }",
        "int *p; void f() { for (auto p : unknown()) one<<<1, 1>>>(p, 0); }",
        "int *p; void f() { [](auto p) { one<<<1, 1>>>(p, 0); }(unknown()); }",
        "int *p; void f() { [p = unknown()] { one<<<1, 1>>>(p, 0); }(); }",
        "struct S {}; void f() { struct S {} *s; one<<<1, 1>>>(s, 0); }",
        "void f() { auto g = [] {}; one<<<1, 1>>>(&g, 0); }",
        "template <class T> struct S { ~S() { one<T><<<1, 1>>>(0, 0); } }; S<int> s;",
        "template <class T> void f() { one<T><<<1, 1>>>(0, 0); } template void f<int>();",
        "template <class T> void operator+(T a, T) { one<<<1, 1>>>(&a, 0); }",
        "auto *pointer = &one<int>;",
        "void f() { try {} catch (int *p) { one<<<1, 1>>>(p, 0); } }",
        "template <int N> void f() { two<N><<<1, 1>>>(\"\"); f<N + 1>(); } void g() { f<0>(); }"
      })
  void leavesToTheHostCompilerWhatItCannotTell(String host) {
    assertNull(search(host));
  }
}
