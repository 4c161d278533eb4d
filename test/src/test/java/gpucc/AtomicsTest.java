package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Atomics are right on managed and pinned memory, and single instructions where that is safe. */
class AtomicsTest {
  private static final Path PROGRAM =
      Programs.directory().resolve("library/atomics-on-host-memory.cu");
  private static final Pattern FUNCTION = Pattern.compile("(?ms)^(case\\w+):(.*?)s_set_?pc");

  private final Scratch scratch;

  AtomicsTest(@TempDir Path directory) {
    scratch = new Scratch(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx90a", "gfx1100"})
  void rightByDefault(String target) {
    scratch.gpucc("--offload-arch=" + target + " -o program").with(PROGRAM).output();
    Programs.assertPasses(scratch.path("program"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-fno-atomic-fine-grained-memory", "-munsafe-fp-atomics"})
  void theEmulatorReportsABrokenPromise(String promise) {
    scratch.gpucc("--offload-arch=gfx1100 -o program").with(promise, PROGRAM).output();
    Command.Result result = Programs.onEmulator(scratch.path("program")).run();
    assertEquals(1, result.status());
    assertTrue(result.err().contains("managed memory, which is fine-grained"), result.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          atomicMax(p, *q)       | gfx1100 | -O3                             | true
          atomicMax(p, *q)       | gfx1100 | -fno-atomic-fine-grained-memory | false
          atomicMax(p, *q)       | gfx942  | -O3                             | false
          atomicMax(&own, *q)    | gfx1100 | -O3                             | false
          atomicMax(&shared, *q) | gfx1100 | -O3                             | true
          atomicSub(p, *q)       | gfx1100 | -O3                             | false
          atomicAdd(f, *q)       | gfx90a  | -O3                             | true
          atomicAdd(f, *q)       | gfx90a  | -munsafe-fp-atomics             | false
          unsafeAtomicAdd(f, 2)  | gfx90a  | -O3                             | false
          """)
  void loopsOnlyWhereTheMemoryMayBeTheHosts(String call, String target, String flag, boolean loop) {
    scratch.write(
        "k.hip",
        """
        #include <hip/hip_runtime.h>
        __device__ int own;
        __managed__ int shared;
        __global__ void k(int *p, int *q, float *f) { %s; }
        """
            .formatted(call));
    String code =
        scratch
            .gpucc("--cuda-device-only -S k.hip -o - --offload-arch=" + target)
            .with(flag)
            .output();
    assertEquals(loop, code.contains("cmpswap"), code);
  }

  @Test
  void formatVersionOneLosesItsUnfoundedPromises() {
    Path object = Project.root().resolve("test/src/test/builds/relocatable/format-1/atomics.o");
    scratch.gpucc("--offload-arch=gfx1100 -o program").with(object).output();
    Programs.assertPasses(scratch.path("program"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803", "gfx908", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1201",
        "gfx1250"
      })
  void theSameAtomicsAreLoopsAsInLlvm(String target) {
    List<String> functions = new ArrayList<>();
    // Subtraction is left out: gpucc makes it an addition.
    for (String operation :
        List.of(
            "add i32",
            "or i32",
            "max i64",
            "uinc_wrap i32",
            "fadd float",
            "fadd double",
            "fmin float",
            "fmax double")) {
      for (String scope : List.of("workgroup", "agent", "")) {
        for (String mark :
            List.of("other", "amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory")) {
          String[] words = operation.split(" ", -1);
          String name = String.join("_", operation, scope, mark).replaceAll("\\W", "_");
          functions.add(
              """
              define %2$s @case_%5$s(ptr addrspace(1) %%p, %2$s %%v) {
                %%old = atomicrmw %1$s ptr addrspace(1) %%p, %2$s %%v syncscope("%3$s") monotonic, !%4$s !0
                ret %2$s %%old
              }
              """
                  .formatted(words[0], words[1], scope, mark, name));
        }
      }
    }
    Path file = scratch.write("all.ll", String.join("", functions) + "!0 = !{}\n");
    Set<String> expected =
        loops(
            Oracle.tool("llc-22", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + target, file, "-o", "-")
                .output());
    assertEquals(expected, loops(scratch.gpucc("-S all.ll -o - -mcpu=" + target).output()));
  }

  private static Set<String> loops(String assembly) {
    assertTrue(FUNCTION.matcher(assembly).find(), assembly);
    Set<String> names = new TreeSet<>();
    FUNCTION
        .matcher(assembly)
        .results()
        .filter(it -> it.group(2).contains("cmpswap"))
        .forEach(it -> names.add(it.group(1)));
    return names;
  }
}
