package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** gpucc under CMake, Meson and compiler caches, and the questions that such tools ask. */
class BuildToolsTest {
  private static final Path GPUCC = Project.home().resolve("bin/gpucc");
  private static final Path PROJECTS = Project.root().resolve("test/src/test/builds");
  private static final Path GREETING = PROJECTS.resolve("meson/main.cu");

  private final Scratch scratch;

  BuildToolsTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  private void cmake(String project, Object... settings) {
    Oracle.tool("cmake", "-S", PROJECTS.resolve(project), "-B", scratch.directory())
        .with(settings)
        .env("GPUCC_DEVICE", "")
        .output();
    Oracle.tool("cmake", "--build", scratch.directory()).output();
  }

  @Test
  void cmakeNeedsOneSettingForCuda() {
    cmake("cmake", "-DCMAKE_CUDA_COMPILER=" + GPUCC);
    Programs.assertPasses(scratch.path("separate"));
    Programs.assertPasses(scratch.path("query"));
    Command.Result lacking =
        Oracle.tool("cmake", "--build", scratch.directory(), "--target", "lacking").run();
    assertTrue(
        lacking.status() != 0 && lacking.err().contains("does not have the library 'nppc'"),
        lacking.err());
  }

  @Test
  void cmakeNeedsOneSettingForHip() {
    cmake("cmake-hip", "-DCMAKE_HIP_COMPILER=" + GPUCC);
    assertEquals("64\n", Command.of(scratch.path("program")).output());
  }

  @Test
  void theHipPackageTurnsCxxIntoHip() {
    cmake(
        "cmake-hip",
        "-DCMAKE_CXX_COMPILER=" + GPUCC,
        "-DCMAKE_PREFIX_PATH=" + Project.home(),
        "-DGPU_TARGETS=gfx1100");
    assertEquals("32\n", Command.of(scratch.path("program")).output());
  }

  @Test
  void mesonTakesItForNvcc() {
    scratch.write("gpucc.ini", "[binaries]\ncuda = '" + GPUCC + "'\n");
    Command meson = Oracle.tool("meson").in(scratch.directory());
    meson.with("setup", "--native-file", "gpucc.ini", "build", PROJECTS.resolve("meson")).output();
    meson.with("compile", "-C", "build").output();
    Programs.assertPasses(scratch.path("build/program"));
  }

  @Test
  void onlyAProgramThatGivesTheEmulatorWorkIsToldOfIt() {
    scratch.gpucc("-o query").with(PROJECTS.resolve("cmake/query.cpp")).output();
    scratch.gpucc("-o greeting").with(GREETING).output();
    assertEquals("", Command.of(scratch.path("query")).env("GPUCC_DEVICE", "").run().err());
    String told = Command.of(scratch.path("greeting")).env("GPUCC_DEVICE", "").run().err();
    assertEquals(
        Files.exists(Path.of("/dev/kfd"))
            ? ""
            : "gpucc: no AMD GPU found; running on the emulator\n",
        told);
  }

  @Test
  void ccacheHitsUntilAHeaderOfEitherSideChanges() {
    scratch.write(
        "a.cu",
        "#ifdef __CUDA_ARCH__\n#include \"device.h\"\n#else\n#include \"host.h\"\n#endif\n__global__ void k(int *p) { *p = VALUE; }\n");
    scratch.write("device.h", "#define VALUE 1\n");
    scratch.write("host.h", "int x;\n");
    assertFalse(hitsCache("local"));
    assertTrue(hitsCache("local"));
    assertTrue(hitsCache("of another machine"), "remote storage");
    scratch.write("device.h", "#define VALUE 2\n");
    assertFalse(hitsCache("local"));
    scratch.write("host.h", "int y;\n");
    assertFalse(hitsCache("local"));
  }

  private boolean hitsCache(String cache) {
    Command ccache =
        Oracle.tool("ccache")
            .in(scratch.directory())
            .env("CCACHE_DIR", scratch.path(cache))
            .env("CCACHE_REMOTE_STORAGE", "file:" + scratch.path("remote"));
    ccache.with("--zero-stats").output();
    ccache.with(GPUCC, "-O2", "-c", "a.cu", "-o", "a.o").output();
    List<String> statistics = ccache.with("--print-stats").output().lines().toList();
    boolean hit =
        statistics.contains("direct_cache_hit\t1")
            || statistics.contains("preprocessed_cache_hit\t1");
    assertNotEquals(hit, statistics.contains("cache_miss\t1"), statistics::toString);
    return hit;
  }

  @Test
  void sccacheHitsUntilADeviceHeaderChanges() throws IOException {
    scratch.write("a.cu", "#ifdef __CUDA_ARCH__\n#include \"device.h\"\n#endif\n");
    Command sccache =
        Oracle.tool("sccache").in(scratch.directory()).env("SCCACHE_DIR", scratch.path("cache"));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      sccache = sccache.env("SCCACHE_SERVER_PORT", free.getLocalPort());
    }
    sccache.with("--start-server").output();
    try {
      for (String name : List.of("first", "first", "second")) {
        scratch.write("device.h", "__device__ int " + name + ";\n");
        sccache.with(GPUCC, "-c", "a.cu", "-o", "a.o").output();
      }
      String statistics = sccache.with("--show-stats").output().replaceAll(" +", " ");
      assertTrue(
          statistics.contains("Cache hits 1\n") && statistics.contains("Cache misses 2\n"),
          statistics);
    } finally {
      sccache.with("--stop-server").output();
    }
  }

  @Test
  void macrosAreListedForEachSide() {
    scratch.write("a.cu", "#define F(a, ...) a + __VA_ARGS__\n#define GONE\n#undef GONE\n");
    List<String> device =
        scratch.gpucc("-dM -E --cuda-device-only -arch=sm_80 a.cu").output().lines().toList();
    List<String> host = scratch.gpucc("-dM -E --cuda-host-only a.cu").output().lines().toList();
    for (List<String> side : List.of(device, host)) {
      assertTrue(
          side.containsAll(List.of("#define F(a,...) a + __VA_ARGS__", "#define __CUDACC__ 1")));
      assertTrue(
          side.stream().allMatch(line -> line.startsWith("#define ") && !line.contains("GONE")));
    }
    assertTrue(device.contains("#define __CUDA_ARCH__ 800"));
    assertFalse(host.stream().anyMatch(line -> line.startsWith("#define __CUDA_ARCH__ ")));
  }

  @Test
  void aDryRunNeedsAndTouchesNoFile() throws IOException {
    scratch.write("old.o", "kept");
    Command.Result result = scratch.gpucc("--dryrun -c absent.cu -o old.o").run();
    assertEquals(0, result.status(), result.err());
    assertTrue(
        result.err().contains("#$ INCLUDES=") && result.err().contains("absent.cu"), result.err());
    assertEquals("kept", Files.readString(scratch.path("old.o")));
  }

  @Test
  void theHostCompilerFinishesWhatMinusCudaWrites() {
    scratch.gpucc("-cuda -g -O2").with(GREETING).output();
    Oracle.tool("g++", "-g", "-c", "main.cu.cpp.ii", "-o", "main.o")
        .in(scratch.directory())
        .output();
    scratch.gpucc("main.o -o program").output();
    Programs.assertPasses(scratch.path("program"));
  }

  @Test
  void flagsForClangsFrontEndAreFollowedOrRefused() {
    scratch.write("first.h", "#define READ\n");
    scratch.write("a.hip", "#ifndef READ\n#error\n#endif\n");
    scratch
        .gpucc("-fsyntax-only -Xclang -include -Xclang first.h -Xclang -fno-pch-timestamp a.hip")
        .output();
    assertEquals(
        1, scratch.gpucc("-fsyntax-only -include first.h -Xclang -ast-dump a.hip").run().status());
  }

  @Test
  void whatGpuccAddsPassesTheStrictestWarnings() throws IOException {
    scratch.write(
        "strict.cu",
        """
        namespace {
        struct Pair { int a; float b; };
        __constant__ Pair pair;
        template <class F> __global__ void apply(const int *__restrict__ in, const Pair by, F f) { f(*in + by.a + pair.a); }
        }
        int main() {
          int *out = nullptr;
          apply<<<1, 1>>>(out, Pair{1, 2}, [=] __device__(int x) { *out = x; });
        }
        """);
    scratch
        .gpucc(
            "-c strict.cu -Xcompiler -Werror,-Wall,-Wextra,-Wpedantic,-Wcast-qual,-Wold-style-cast,-Wshadow"
                + ",-Wconversion,-Wuseless-cast,-Wmissing-declarations,-Wextra-semi,-Wzero-as-null-pointer-constant")
        .output();
  }

  @Test
  void questionsGetTheHostCompilersAnswerOrGpuccs() throws IOException {
    for (String question :
        List.of(
            "-dumpmachine",
            "-print-search-dirs",
            "--print-file-name=libm.so",
            "-print-prog-name=ld")) {
      assertEquals(Oracle.tool("g++", question).output(), scratch.gpucc(question).output());
    }
    for (String asked : List.of("--version", "-dumpfullversion -dumpversion")) {
      assertEquals(
          Oracle.tool("g++").with((Object[]) asked.split(" ", -1)).output(),
          Project.gpucc(".c", "-Xcompiler", asked).output());
    }
    Path home = Project.home().toRealPath();
    assertEquals(
        home + "/lib/libcudart.so\n", scratch.gpucc("-print-file-name=libcudart.so").output());
    assertEquals(home + "\n", scratch.gpucc("--print-resource-dir").output());
    assertTrue(scratch.gpucc("--list-gpu-code").output().startsWith("sm_75\n"));
  }
}
