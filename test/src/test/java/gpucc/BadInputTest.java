package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
  private final Scratch scratch;

  BadInputTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  @Test
  void anErrorShowsItsLineAndACaret() {
    scratch.write("a.cu", "__global__ void k(int *p) {\n  *p = missing;\n}\n");
    String messages = scratch.refused("-c a.cu", "a.cu:2:8: error: ", "  *p = missing;\n", "^");
    assertEquals(1, messages.split("error:", -1).length - 1, messages);
  }

  @Test
  void hostErrorsPointAtTheUsersLines() {
    scratch.write(
        "a.cu",
        "__global__ void k(int,\n int) {\n}\nint f() { k<<<1,\n 1>>>(1,\n 2);\n  return missing; }\n");
    scratch.refused("-c a.cu", "a.cu:7:", "missing");
  }

  @Test
  void nestingPastTheLimitIsRefusedAtItsLineWhicheverSideSeesIt() {
    String deep = "int x = " + "(".repeat(60_000) + "1" + ")".repeat(60_000) + ";\n";
    scratch.write("both.cu", "\n" + deep);
    scratch.refused("-c both.cu", "both.cu:2:", "nesting level");
    scratch.write("host.cu", "#ifndef __CUDA_ARCH__\n" + deep + "#endif\n");
    scratch.refused("-c host.cu", "host.cu:2:", "nesting level");
  }

  @Test
  void aMissingSystemHeaderIsTheErrorAndNotItsConsequences() {
    scratch.write("a.cu", "#include <absent.h>\n__global__ void k(Absent a) {}\n");
    scratch.refused("-c a.cu", "a.cu:1:", "absent.h");
  }

  @Test
  void sidesMustAgreeOnArgumentSizes() {
    scratch.write(
        "a.cu",
        "struct S {\n#ifdef __CUDA_ARCH__\n long x;\n#endif\n int y; };\n__global__ void k(int, S s) {}\n");
    scratch.refused(
        "-c a.cu", "a.cu:6:17: error: argument 2", "4 bytes on the host but 16 on the device");
  }

  @Test
  void aPlainLambdaThatReachesAKernelUnseenIsNamed() {
    scratch.write(
        "a.cu",
        "template <class F> __global__ void k(F f) { f(); }\nauto make() { return [] {}; }\nvoid g() { k<<<1, 1>>>(make()); }\n");
    scratch.refused("-c a.cu", "a.cu:1:", "mark the lambda '__device__'");
  }

  @Test
  void aLambdaThatOnlyTheHostSeesIsNeverTakenForAnother() {
    scratch.write(
        "a.cu",
        """
        template <class F> __global__ void k(F f) { f(); }
        void g(int *p) {
        #ifndef __CUDA_ARCH__
          k<<<1, 1>>>([=] __device__ { *p = 1; });
        #endif
          k<<<1, 1>>>([=] __device__ { *p = 2; });
        }
        """);
    scratch.refused("-c a.cu", "device code does not know");
  }

  @Test
  void backendLimitsHaveASourceLine() {
    scratch.write(
        "a.cu",
        "\n__global__ void k(int *p) { __shared__ int big[20000]; big[p[0]] = 1; __syncthreads(); *p = big[p[1]]; }\n");
    scratch.refused("-c a.cu", "a.cu:2:", "80000", "65536");
  }

  @Test
  void mistakesOnTheCommandLineAreNamed() {
    scratch.write("a.cu", "");

    scratch.refused("-c a.cu --offload-arch=gfx924", "gfx924", "did you mean");
    scratch.refused("-c a.cu -ccbin absent-compiler", "cannot run 'absent-compiler'");
    scratch.refused("a.cu -lcudnn", "does not have the library 'cudnn'");
    scratch.refused("a.cu", "main");
    assertTrue(
        scratch.gpucc("-c a.cu -o absent/a.o").run().err().contains("cannot write 'absent/a.o'"));
  }

  @Test
  void hostCodeCannotCallADeviceFunction() {
    scratch.write("a.cu", "__device__ int f() { return 0; }\nint main() { return f(); }\n");
    scratch.refused("a.cu", "a.cu:2:21: error: ");
    scratch.write(
        "a.cu", "struct S { __device__ int f() { return 0; } };\nint main() { return S().f(); }\n");
    Command.Result result = scratch.gpucc("--run a.cu").run();
    assertTrue(
        result.status() != 0 && result.err().contains("__device__ function 'f'"), result.err());
  }

  @Test
  void oneSarifLogHoldsEveryMessageOfARun() {
    scratch.write("device.cu", "__global__ void k() { missing(); }\n");
    scratch.write("host.cu", "\nint f() { return absent; }\n");
    scratch.write("plain.cpp", "\n\n#warning \"mind this\"\n");
    String log =
        scratch
            .gpucc("-fsyntax-only -fdiagnostics-format=sarif device.cu host.cu plain.cpp")
            .run()
            .err();
    String listResults =
        """
        import json, sys
        for result in json.load(sys.stdin)["runs"][0]["results"]:
            place = result["locations"][0]["physicalLocation"]
            print(place["artifactLocation"]["uri"], place["region"]["startLine"], result["level"])
        """;
    assertEquals(
        List.of("device.cu 1 error", "host.cu 2 error", "plain.cpp 3 warning"),
        Oracle.tool("python3", "-c", listResults).stdin(log).output().lines().sorted().toList());
  }

  @Test
  void sarifHoldsTheLinkersErrorsToo() {
    scratch.write("a.cu", "int absent();\nint main() { return absent(); }\n");
    String log = scratch.refused("-fdiagnostics-format=sarif a.cu", "undefined reference");
    Oracle.tool("python3", "-m", "json.tool").stdin(log).output();
  }

  @Test
  void compilingNoSourceIsAnError() {
    scratch.write("a.txt", "");
    Command.Result result = scratch.gpucc("-c a.txt").run();
    assertTrue(result.status() == 1 && result.err().contains("'-x'"), result.err());
  }

  @Test
  void nvidiasFormatsAreRefusedByName() {
    Command.Result result = scratch.gpucc("-optix-ir a.cu").run();
    assertTrue(result.status() == 1 && result.err().contains("--genco"), result.err());
  }
}
