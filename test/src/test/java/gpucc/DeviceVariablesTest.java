package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares what gpucc registers with what clang does, over random declarations and uses. */
class DeviceVariablesTest {
  /** In these patterns {@code #} is a number that makes names unique, and {@code @} is a use. */
  private record Kind(String declaration, String name, boolean alwaysRegistered) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("__device__ int v#;", "v#", false),
          new Kind("__constant__ int v# = 1;", "::v#", false),
          new Kind("static __device__ int v#;", "v#", false),
          new Kind("static __constant__ int v# = 2;", "v#", false),
          new Kind("namespace { __device__ int v#; }", "v#", false),
          new Kind("namespace n# { static __device__ int v#; }", "n#::v#", false),
          new Kind("namespace n# { static __device__ int v#; } using namespace n#;", "v#", false),
          new Kind("static __device__ int v#[2];", "v#[1]", false),
          new Kind("static __device__ Pair v#;", "v#.second", false),
          new Kind("__device__ inline int v# = 3;", "v#", false),
          new Kind("template <class T> __device__ T v# = 4;", "v#<int>", false),
          new Kind("extern __device__ int v#;", "v#", false),
          new Kind("__managed__ int v#;", "v#", false),
          new Kind("static int v#;", "v#", false),
          // gpucc always registers these two; clang does so only after a use by host code.
          new Kind("static __managed__ int v#;", "v#", true),
          new Kind("static __device__ __attribute__((used)) int v#;", "v#", true));

  private static final List<String> USES =
      List.of(
          "take(&@)",
          "bind(@)",
          "number(@ + 1)",
          "(@ = 1)",
          "number(sizeof(@))",
          "number(sizeof @)",
          "number(noexcept(@ + 1))",
          "number(sizeof(decltype(@)))",
          "number(1)");

  private static final List<String> CONTEXTS =
      List.of(
          "void f#() { @; }",
          // clang overlooks the uses in an inline function that nothing calls, against the rule.
          "inline void f#(bool b) { if (b) for (;;) { @; } } void h#(bool b) { f#(b); }",
          "__host__ __device__ int f#() { return @; }",
          "__device__ void f#() { @; }",
          "__global__ void f#() { @; }",
          "int g# = @;",
          "void f#(int = @); void h#() { f#(); }",
          "void f#() { [&] { @; }(); }",
          "struct S# { void f() { @; } }; void h#() { S#().f(); }",
          "struct S# { int m; S#(); }; S#::S#() : m(@) {}",
          "template <class U> void f#() { @; } void h#() { f#<int>(); }",
          "template <class U> void f#() { @; }",
          "template <class U> struct S# { void f() { @; } void g() {} }; void h#() { S#<int>().f(); }",
          "template <class U> void f#() { if constexpr (sizeof(U) == 1) @; } void h#() { f#<int>(); }",
          "void f#() { { int v#[2]; take(v#); } for (int v# = 0; v# < 2; v#++) number(v#); @; }",
          "void f#(int v#) { struct { int v#; } s{v#}; bind(s.v#); }");

  private static final String PROLOGUE =
      """
      #include <hip/hip_runtime.h>
      struct Pair { int first, second; };
      __host__ __device__ int take(const void *);
      __host__ __device__ int bind(int &);
      __host__ __device__ int number(long);
      """;

  private final Scratch scratch;

  DeviceVariablesTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("seeds", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void registersWhatClangRegisters(long seed) {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>();
    Set<Integer> expected = new TreeSet<>();
    while (lines.size() < 300) {
      Kind kind = KINDS.get(random.nextInt(KINDS.size()));
      String context = CONTEXTS.get(random.nextInt(CONTEXTS.size()));
      if (context.contains("__") && kind.declaration().equals("static int v#;")) continue;
      String use = USES.get(random.nextInt(USES.size())).replace("@", kind.name());
      if (kind.alwaysRegistered()) expected.add(lines.size());
      lines.add(
          (kind.declaration() + " " + context.replace("@", use)).replace("#", "" + lines.size()));
    }
    Path source = scratch.write("a.hip", PROLOGUE + String.join("\n", lines));
    String flags =
        "-w -O" + 3 * (seed % 2) + " --offload-arch=gfx942 --cuda-host-only -S -emit-llvm -o -";
    expected.addAll(
        registered(Oracle.clangHip((Object[]) flags.split(" ", -1)).with(source).output()));
    Set<Integer> actual = registered(scratch.gpucc(flags).with(source).output());
    assertTrue(expected.size() > 50, "too few variables to mean anything");
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (expected.contains(i) != actual.contains(i)) {
        differences.add((actual.contains(i) ? "extra: " : "missing: ") + lines.get(i));
      }
    }
    assertEquals("", String.join("\n", differences));
  }

  private static Set<Integer> registered(String hostModule) {
    return Pattern.compile("call .*@__hipRegister(?:Managed)?Var\\([^,]*, [^,]*?v(\\d+)")
        .matcher(hostModule)
        .results()
        .map(match -> Integer.parseInt(match.group(1)))
        .collect(Collectors.toSet());
  }

  @Test
  void explainsEachDecisionWithItsLine() {
    scratch.write(
        "a.cu",
        """
        static __device__ int byHost, byKernel, unused;
        extern __device__ int elsewhere;
        template <class T> __constant__ T instance;
        __global__ void k() { byKernel++; }
        void *f(bool b) {
          if (b) return &instance<long>;
          return &byHost;
        }
        """);
    assertEquals(
        """
        a.cu:7:11: byHost: emitted, registered: host code uses it here
        a.cu:1:31: byKernel: emitted, not registered: host code does not use it, but device code does
        a.cu:1:41: unused: not emitted, not registered: host code does not use it, nor does device code
        a.cu:2:23: elsewhere: not emitted, not registered: it is only declared in this file
        a.cu:6:18: instance<long>: emitted, registered: host code uses it here
        """,
        scratch.gpucc("--explain-device-vars -c a.cu").run().err());
  }
}
