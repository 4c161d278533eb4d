package gpucc.emulator;

import gpucc.emulator.memory.NativeMemory;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Prints the emulator's speed beside Oclgrind's, on the same OpenCL kernels and two cores. Its name
 * keeps it out of ordinary test runs. Oclgrind gets a smaller grid, and its time for one group is
 * taken off, which leaves out its compiler; the emulator's first time includes the JIT's warm-up.
 */
class SpeedBenchmark {
  private static final List<String> KERNELS =
      List.of("forces", "tiles", "stencil", "hashes", "collatz");
  private static final int WORDS = 65536;
  private static final int GROUPS = 1024;
  private static final int PEER_GROUPS = 16;

  @TempDir private Path directory;

  @Test
  void besideOclgrind() throws IOException {
    byte[] code =
        Llvm.compile(
            directory,
            Oracle.tool("clang-22", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx942", "-O3")
                .with("--rocm-device-lib-path=" + Oracle.rocm("lib/amdgcn/bitcode"))
                .with(Llvm.source("speed.cl")));
    System.out.println("kernel   microseconds a group: first  warm  one core  Oclgrind  ratio");
    for (String kernel : KERNELS) {
      TestDevice two = new TestDevice(code);
      TestDevice one = new TestDevice(code, new DeviceOptions(1, null, false));
      double first = perGroup(two, kernel);
      double warm = Math.min(perGroup(two, kernel), perGroup(two, kernel));
      double alone = Math.min(perGroup(one, kernel), perGroup(one, kernel));
      double peer = (oclgrind(kernel, PEER_GROUPS + 1) - oclgrind(kernel, 1)) / PEER_GROUPS;
      System.out.printf(
          "%-29s %6.0f %5.0f %9.0f %9.0f %6.0f%n", kernel, first, warm, alone, peer, peer / first);
    }
  }

  private static double perGroup(TestDevice device, String kernel) {
    long in = device.allocate(4 * WORDS);
    for (int i = 0; i < WORDS; i++) NativeMemory.putInt(in + 4L * i, Float.floatToIntBits(i));
    long start = System.nanoTime();
    device.launch(kernel, GROUPS, 256, in, device.allocate(4 * WORDS));
    return (System.nanoTime() - start) / 1e3 / GROUPS;
  }

  private double oclgrind(String kernel, int groups) throws IOException {
    String simulation =
        """
        %s
        %s
        %d 1 1
        256 1 1
        <size=%4$d float range=0:1:%5$d>
        <size=%4$d float fill=0>
        """
            .formatted(Llvm.source("speed.cl"), kernel, 256 * groups, 4 * WORDS, WORDS - 1);
    Path file = Files.writeString(directory.resolve("kernel.sim"), simulation);
    long start = System.nanoTime();
    Oracle.tool("oclgrind-kernel", "--num-threads", 2, file).output();
    return (System.nanoTime() - start) / 1e3;
  }
}
