package gpucc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildSystemsTest {
  private static final Path GPUCC = Project.home().resolve("bin/gpucc");
  private static final Path REWRITING = Programs.directory().resolve("host/rewriting.hip");

  private final Scratch scratch;

  BuildSystemsTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  @Test
  void dependencyRulesListBothSidesAndEscapeNames() throws IOException {
    scratch.write(
        "a.cu",
        "#include <cstdio>\n#include \"odd $name#.h\"\n#ifdef __CUDA_ARCH__\n#include \"device.h\"\n#endif\n");
    scratch.write("odd $name#.h", "");
    scratch.write("device.h", "");
    scratch.gpucc("-MMD -MP -c a.cu").output();
    assertEquals(
        "a.o: a.cu \\\n odd\\ $$name\\#.h \\\n device.h\nodd\\ $$name\\#.h:\ndevice.h:\n",
        Files.readString(scratch.path("a.d")));
    String all = scratch.gpucc("-M -MT goal a.cu").output();
    assertTrue(
        all.startsWith("goal: a.cu") && all.contains("stdio.h") && !all.contains("prelude.h"), all);
  }

  @Test
  void clangCanBeTheHostCompiler() {
    Oracle.tool("clang++-22");
    for (Path program : Programs.in("host")) {
      // clang's code for __bf16 calls a function that libgcc has only since version 13.
      if (program.endsWith("beyond-gxx.hip")) continue;
      scratch
          .gpucc("-ccbin clang++-22 -O2 -g -o program")
          .with(Programs.flagOf(program), program)
          .output();
      Programs.assertPasses(scratch.path("program"));
    }
  }

  @Test
  void rewrittenCodeDrawsNoWarnings() {
    scratch
        .gpucc("-std=c++20 -Wall -Wextra -Werror -g -c")
        .with(Programs.in("host").toArray())
        .output();
  }

  @Test
  void objectsLinkWithPlainGxxAndWithRocm() {
    scratch.gpucc("-c -o a.o").with(REWRITING).output();
    Path libraries = Project.home().resolve("lib");
    Command link = Oracle.tool("g++", "a.o", "-o", "program").in(scratch.directory());
    link.with("-L" + libraries, "-lgpucc", "-Wl,-rpath," + libraries).output();
    Programs.assertPasses(scratch.path("program"));
    Path rocm = Oracle.rocm("lib/libamdhip64.so");
    link.with(rocm, "-Wl,--allow-shlib-undefined").output();
  }

  @Test
  void theSameProgramGivesTheSameBytesHoweverItIsSaved() throws IOException {
    Map<String, String> clean =
        Map.of(
            "a.cu",
            "#include \"b.h\"\n#define TWO \\\n 2\n// caf@\n__global__ void k(int *p) { *p = TWO * three(); }\n",
            "b.h",
            "#pragma once\n__device__ inline int three() { return 3; } // @\n",
            "c.cl",
            "#define ONE \\\n 1\n/* @ */ kernel void k(global int *p) { *p = ONE; }\n");
    for (boolean asOnWindows : new boolean[] {false, true}) {
      for (Map.Entry<String, String> file : clean.entrySet()) {
        String awkward =
            new String("\uFEFF".getBytes(UTF_8), ISO_8859_1)
                + file.getValue().replace("@", "é").strip().replace("\n", "\r\n");
        Files.writeString(
            scratch.path(file.getKey()), asOnWindows ? awkward : file.getValue(), ISO_8859_1);
      }
      scratch
          .gpucc("-c a.cu -o " + asOnWindows + ".o")
          .env("LC_ALL", asOnWindows ? "C" : "C.UTF-8")
          .output();
      scratch.gpucc("c.cl -o " + asOnWindows + ".hsaco").output();
    }
    assertEquals(-1, Files.mismatch(scratch.path("true.o"), scratch.path("false.o")));
    assertEquals(-1, Files.mismatch(scratch.path("true.hsaco"), scratch.path("false.hsaco")));
  }

  @Test
  void aFatBinaryRunsOnEachOfItsTargetsAndReportsTheirResources() {
    Command.Result built =
        scratch
            .gpucc("--offload-arch=gfx90a:xnack-,gfx1100 -Xptxas -v -o program")
            .with(Programs.directory().resolve("basics/tiled-matmul.cu"))
            .run();
    for (String target : List.of("gfx90a:xnack-", "gfx1100")) {
      assertTrue(
          built
              .err()
              .matches("(?s).*'matmul.*' for " + target + ": \\d+ VGPRs.* 2112 bytes of LDS.*"),
          built.err());
      assertEquals(
          "PASS\n",
          Programs.onEmulator(scratch.path("program"))
              .env("GPUCC_EMULATOR_TARGET", target)
              .output());
    }
  }

  @Test
  void bothSidesSeeTheSameStandard() {
    scratch.write(
        "a.cu",
        "static_assert(__cplusplus == 201402L, \"\"); __global__ void k() { static_assert(__cplusplus == 201402L, \"\"); }");
    scratch.gpucc("-std=c++14 -fsyntax-only a.cu").output();
    scratch.write(
        "later.cu",
        """
        #include <concepts>
        #if __cplusplus != DATE
        #error another date
        #endif
        __global__ void k(int *p) { static_assert(std::integral<int> && __cplusplus == DATE); }
        """);
    scratch.gpucc("-std=c++23 -DDATE=202100L -fsyntax-only later.cu").output();
    scratch.gpucc("-std=c++23 -DDATE=202302L -ccbin clang++-22 -fsyntax-only later.cu").output();
  }

  @Test
  void aCuFileThatIsHipIsCompiledAsHip() {
    String check = "static_assert(warpSize == 64); void f() { (void)hipDeviceSynchronize(); }\n";
    scratch.write("hip.h", "#include \"hip/hip_runtime.h\"\n");
    scratch.write("indirect.cu", "#include \"hip.h\"\n" + check);
    scratch.write("guarded.cu", "#ifdef __HIPCC__\n#include \"hip.h\"\n#endif\n" + check);
    scratch.gpucc("-fsyntax-only --offload-arch=gfx942 indirect.cu guarded.cu").output();
  }

  @Test
  void aCxxFileWithHipKernelsIsCompiledAsHip() {
    scratch.write(
        "a.cpp",
        "#include <hip/hip_runtime.h>\n__global__ void k() { printf(\"ran\\n\"); }\nint main() { k<<<1, 1>>>(); return hipDeviceSynchronize(); }\n");
    assertEquals("ran\n", scratch.gpucc("--run a.cpp").output());
  }

  @Test
  void aStaticLibraryGoesToTheOutputDirectoryAndLinks() {
    scratch.write(
        "lib/k.cu",
        "__global__ void k() { printf(\"ran\\n\"); }\nvoid run() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }\n");
    scratch.write("main.cpp", "void run();\nint main() { run(); }\n");
    scratch.gpucc("-c -odir lib main.cpp").output();
    scratch.gpucc("-lib -odir lib lib/k.cu").output();
    assertEquals("ran\n", scratch.gpucc("-link --run lib/main.o lib/a.a").output());
  }

  @Test
  void theHostCompilerHasTheLastWordOnWhatIsLaunched() {
    String program =
        """
        template <int N> __global__ void k() { static_assert(N != 3); printf("%%d\\n", N); }
        #ifdef __CUDA_ARCH__
        const int n = %d;
        #else
        const int n = 1;
        #endif
        int main() { k<n><<<1, 1>>>(); return cudaDeviceSynchronize(); }
        """;
    for (int onDevice : List.of(2, 3)) {
      scratch.write("a.cu", program.formatted(onDevice));
      assertEquals("1\n", scratch.gpucc("--run a.cu").output());
    }
  }

  @Test
  void oddPathsWork() {
    String name = "it's a \"größe\" $HOME,\\/a b.cu";
    scratch.write(
        name,
        "#include <cstdio>\n__global__ void k() {}\nint main() { k<<<1, 1>>>(); puts(__FILE__); }");
    assertEquals(name + "\n", scratch.gpucc("--run -g").with(name).env("LC_ALL", "C").output());
  }

  @Test
  void anInterruptedRunLeavesNothing() throws IOException, InterruptedException {
    Path source = scratch.write("sources/a.cu", "");
    Path compiler =
        scratch.write("sources/slow", "#!/bin/sh\nsleep 300 &\necho $! > sources/child\nwait\n");
    assertTrue(compiler.toFile().setExecutable(true));
    ProcessBuilder builder =
        new ProcessBuilder(GPUCC.toString(), "-ccbin", compiler.toString(), source.toString());
    builder
        .directory(scratch.directory().toFile())
        .environment()
        .put("TMPDIR", scratch.directory().toString());
    Process gpucc = builder.start();
    Path child = scratch.path("sources/child");
    while (gpucc.isAlive() && child.toFile().length() == 0) Thread.sleep(20);
    ProcessHandle sleeper =
        ProcessHandle.of(Long.parseLong(Files.readString(child).strip())).orElseThrow();
    gpucc.destroy();
    assertNotEquals(0, gpucc.waitFor());
    for (int i = 0; i < 250 && sleeper.info().command().isPresent(); i++) Thread.sleep(20);
    assertTrue(sleeper.info().command().isEmpty(), "a child process is left");
    try (Stream<Path> left = Files.list(scratch.directory())) {
      assertEquals(List.of(source.getParent()), left.toList());
    }
  }
}
