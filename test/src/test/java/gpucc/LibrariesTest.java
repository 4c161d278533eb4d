package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real libraries from their packages, and how their headers are found. */
class LibrariesTest {
  private final Scratch scratch;

  LibrariesTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  private void assertPasses(String program, String flags, Path header) {
    Oracle.file(header);
    Path source = Project.root().resolve("test/src/test/libraries").resolve(program);
    Command.Result result = scratch.gpucc(flags + " -o a").with(source).run();
    assertEquals("", result.err());
    Programs.assertPasses(scratch.path("a"));
  }

  @Test
  void cccl() {
    assertPasses(
        "cccl.cu",
        "-arch=sm_90 -Wall --offload-arch=gfx942",
        Project.home().resolve("include/cccl"));
    assertTrue(Files.exists(Project.home().resolve("share/licenses/cccl/LICENSE")));
  }

  /** A wrong reading of g++'s dump would only cost time, so nothing else would show it. */
  @Test
  void aLargeFilesDeviceSideIsCompiledOnceFromWhatGxxAnnounces() {
    scratch.write(
        "a.cu",
        """
        #include <cuda/std/array>
        #include <cuda/std/tuple>
        template <class T> __device__ T scale = 3;
        template <class T> __global__ void k(T *p) { *p = scale<T>; }
        template <class T> void run(T *p) { k<<<1, 1>>>(p); cudaMemcpyToSymbol(scale<T>, p, sizeof(T)); }
        void both(int *i, float *f) { run(i); run(f); }
        """);
    String jobs = scratch.gpucc("-O2 -c -v a.cu").run().err();
    assertTrue(jobs.contains("-fdump-ipa-visibility"), jobs);
    assertEquals(1, jobs.lines().filter(line -> line.contains("generate IR")).count(), jobs);
  }

  @Test
  void eigen() {
    assertPasses("eigen.cu", "--offload-arch=gfx1100", Path.of("/usr/include/eigen3"));
  }

  @Test
  void rocprim() {
    assertPasses("rocprim.hip", "--offload-arch=gfx90a", Path.of("/usr/include/rocprim"));
  }

  /** Both sides must find the header that defines {@code FOUND}. */
  private void assertFinds(String file, String header, String flags) {
    scratch.write(
        file,
        "#include <"
            + header
            + ">\n__global__ void k(int *p) { *p = FOUND; }\nint f() { return FOUND; }\n");
    scratch.gpucc(flags + " -c " + file).output();
  }

  @Test
  void aNamedCcclWins() {
    scratch.write("own/thrust/sort.h", "#define FOUND 1\n");
    assertFinds("a.cu", "thrust/sort.h", "-Iown");
    assertFinds("a.cu", "thrust/sort.h", "-isystem own");
  }

  @Test
  void rocmsDirectoryGivesItsLibrariesAndNotItsRuntime() {
    scratch.write("rocm/hip/amd_detail/any.h", "");
    scratch.write("rocm/hip/hip_runtime.h", "#error ROCm's own\n");
    scratch.write("rocm/hipcub/hipcub.hpp", "#include <hip/hip_runtime.h>\n#define FOUND 1\n");
    assertFinds("a.hip", "hipcub/hipcub.hpp", "-Irocm");
  }

  @Test
  void aLibraryMayKnowHipByItsCompiler() {
    scratch.write(
        "own/picky.h", "#ifdef __clang__\n#define FOUND 1\n#else\n#include <absent.h>\n#endif\n");
    assertFinds("a.hip", "picky.h", "-Iown");
  }

  @Test
  void aLibrarysUnusedDeviceFunctionsAreNotChecked() {
    scratch.write(
        "own/large.h",
        "#pragma GCC system_header\n#define FOUND 1\ninline __device__ void unused() { __absent(); }\n");
    assertFinds("a.cu", "large.h", "-Iown");
  }

  @Test
  void thrustInHipAsksForRocThrust() {
    scratch.write("a.hip", "#include <thrust/absent.h>\n");
    scratch.refused("-c a.hip", "a.hip:1:10", "rocThrust");
  }

  @Test
  void withoutCondaGpuccIsBuiltAndSaysWhatToInstall() throws IOException {
    Path home = Files.createDirectories(scratch.path("home/include")).getParent();
    Path tools = Files.createDirectory(scratch.path("tools"));
    for (String tool : List.of("tr", "mkdir", "flock", "dirname")) {
      Files.createSymbolicLink(tools.resolve(tool), Oracle.find(tool).orElseThrow());
    }
    Command.Result build =
        Command.of(Project.root().resolve("cli/src/build/add-libraries"), home)
            .env("PATH", tools)
            .env("XDG_CACHE_HOME", scratch.path("cache"))
            .run();
    assertEquals(0, build.status(), build.err());
    assertTrue(build.err().contains("building without Thrust"), build.err());
    assertFalse(Files.exists(home.resolve("include/cccl")));

    Command.of("cp", "-rsn", Project.home() + "/.", home).output();
    Command.of("rm", "-r", home.resolve("include/cccl"), home.resolve("bin/gpucc")).output();
    Files.copy(Project.home().resolve("bin/gpucc"), home.resolve("bin/gpucc"));
    Path source = scratch.write("a.cu", "#include <thrust/sort.h>\n");
    String messages = Command.of(home.resolve("bin/gpucc"), "-fsyntax-only", source).run().err();
    // JUnit would warn of each link.
    Command.of("rm", "-r", home).output();
    assertTrue(messages.contains("a.cu:1:10") && messages.contains("package cccl"), messages);
  }

  @Test
  void asHipccItIsCmakesCxxCompiler() throws IOException {
    Path hipcc =
        Files.createSymbolicLink(scratch.path("hipcc"), Project.home().resolve("bin/gpucc"));
    String header = Files.readString(Project.home().resolve("include/hip/hip_version.h"));
    String version =
        header.replaceAll("(?s).*_MAJOR (\\d+).*_MINOR (\\d+).*_PATCH (\\d+).*", "$1.$2.$3");
    assertTrue(Command.of(hipcc, "--version").output().startsWith("HIP version: " + version));
    Path source =
        scratch.write("a.cpp", "#ifndef __HIPCC__\n#error not HIP\n#endif\nint main() {}\n");
    String messages = Command.of(hipcc, "-v", source, "-o", scratch.path("a")).run().err();
    assertTrue(messages.contains("collect2") && Files.exists(scratch.path("a")), messages);
  }
}
