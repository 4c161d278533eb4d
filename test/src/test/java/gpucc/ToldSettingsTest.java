package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a program, and the runtime, learn about the flags that it was built with. */
class ToldSettingsTest {
  private static final String SPY =
      """
      #include <cstdio>
      #include <cstdlib>
      extern "C" void __wrap___hipRegisterFatBinary(long *wrapper) {
        printf("%ld", wrapper[2]);
        exit(0);
      }
      int main() { return 1; }
      """;

  private final Scratch scratch;

  ToldSettingsTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  private String registeredArchitecture(String inputs) {
    scratch.write("spy.cpp", SPY);
    return scratch
        .gpucc("--run -Wl,--wrap=__hipRegisterFatBinary,-z,muldefs spy.cpp " + inputs)
        .output();
  }

  @Test
  void theWrapperHoldsTheLowestCudaArchitecture() {
    scratch.write("a.cu", "__global__ void a() {}");
    scratch.write("b.cu", "__global__ void b() {}");
    scratch.write("c.hip", "__global__ void c() {}");
    assertEquals("750", registeredArchitecture("a.cu"));
    assertEquals("0", registeredArchitecture("-arch=sm_80 c.hip"));
    scratch.gpucc("-dc -arch=sm_90 a.cu c.hip").output();
    scratch.gpucc("-dc -arch=sm_86 b.cu").output();
    assertEquals("860", registeredArchitecture("a.o c.o b.o"));
    Path released = Project.root().resolve("test/src/test/builds/relocatable/format-1/library.o");
    assertEquals("750", registeredArchitecture("a.o " + released));
  }

  @Test
  void bothSidesListTheOneArchitectureThatIsCompiled() {
    scratch.write(
        "a.cu",
        """
        __global__ void k() { constexpr int all[] = {__CUDA_ARCH_LIST__}; static_assert(sizeof all == 4); }
        #if __CUDA_ARCH_LIST__ != 860
        #error
        #endif
        """);
    scratch.gpucc("-fsyntax-only -gencode arch=compute_70,code=sm_70 -arch=sm_86 a.cu").output();
  }

  @Test
  void thePerThreadStreamIsToldToEveryFile() {
    String check = "#if defined %s_API_PER_THREAD_DEFAULT_STREAM != WANTED\n#error\n#endif\n";
    scratch.write("a.cu", check.formatted("CUDA"));
    scratch.write("b.hip", check.formatted("HIP"));
    scratch.write("c.c", check.formatted("CUDA") + check.formatted("HIP"));
    String all = "-fsyntax-only a.cu b.hip c.c ";
    scratch.gpucc(all + "-DWANTED=1 --default-stream per-thread").output();
    scratch.gpucc(all + "-DWANTED=1 -fgpu-default-stream=per-thread").output();
    scratch.gpucc(all + "-DWANTED=0 -default-stream=per-thread --default-stream=null").output();
  }

  @Test
  void flagsThatAskForOtherDeviceCodeGetIt() {
    scratch.write("a.hip", "__global__ void k(float *p) { p[0] /= p[1]; }");
    String flags = "--offload-arch=gfx942 --cuda-device-only -S -o - a.hip --use_fast_math";
    assertFalse(scratch.gpucc(flags).output().contains("v_div_fixup"));
    String asked =
        scratch.gpucc("--prec-div=true --gpu-max-threads-per-block=128 " + flags).output();
    assertTrue(asked.contains("v_div_fixup"), asked);
    assertTrue(asked.matches("(?s).*max_flat_workgroup_size: +128\\b.*"), asked);
    assertTrue(
        scratch
            .gpucc("--genco --gpu-bundle-output a.hip -o -")
            .output()
            .startsWith("__CLANG_OFFLOAD_BUNDLE__"));
  }
}
