package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.emulator.memory.NativeMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Initial registers, scheduling, barriers and atomics, with clang's code for every family. */
class LaunchTest {
  @TempDir private Path directory;

  private TestDevice programs(String target) throws IOException {
    return new TestDevice(
        TestKernels.compile(
            directory, TestKernels.clang(target, "-O2", TestKernels.source("programs.hip"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803", "gfx906", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1201",
        "gfx1250"
      })
  void everyFamilyRunsThePrograms(String target) throws IOException {
    TestDevice device = programs(target);
    eachThreadRunsOnce(device);
    blocksAndWavesCanWaitForEachOther(device);
    long totals = device.allocate(40);
    device.launch("globalAtomics", 8, 32, totals);
    assertTotalsOf256(totals);
    totals = device.allocate(40);
    device.launch("sharedAtomics", 1, 256, totals);
    assertTotalsOf256(totals);
    device.launch("recurse", 2, 100, totals, 20);
    assertEquals(20, NativeMemory.getLong(totals));
  }

  private static void eachThreadRunsOnce(TestDevice device) {
    int[] expected = new int[24 * 105];
    Arrays.fill(expected, 4 * 3);
    long out = device.allocate(4 * expected.length);
    device.launch("position", new Launch(new Dim3(2, 3, 4), new Dim3(7, 5, 3), 0), out);
    assertArrayEquals(expected, TestDevice.words(out, expected.length));
  }

  private static void blocksAndWavesCanWaitForEachOther(TestDevice device) {
    long counters = device.allocate(8);
    device.launch("gridBarrier", new Launch(Dim3.of(20), Dim3.of(128), 0, 0, true), counters, 20);
    assertArrayEquals(new int[] {20, 20 * 128}, TestDevice.words(counters, 2));
    device.launch("handOver", 1, 128, device.allocate(4), 0);
  }

  private static void assertTotalsOf256(long totals) {
    int sum = 255 * 128;
    int[] expected = {sum, -255, 255 << 24, 56, Float.floatToIntBits(sum), 512};
    assertArrayEquals(expected, TestDevice.words(totals, expected.length));
    assertEquals(-((long) sum << 28), NativeMemory.getLong(totals + 24));
    assertEquals(sum, Double.longBitsToDouble(NativeMemory.getLong(totals + 32)));
  }

  @Test
  void namedBarriers() throws IOException {
    TestDevice device = programs("gfx1250");
    long out = device.allocate(8);
    device.launch("named", 1, 96, out, 2);
    assertEquals(42, TestDevice.words(out, 1)[0]);
    FaultTest.assertFault(
        DeviceFault.Kind.DEADLOCK,
        () -> device.launch("named", 1, 96, out, 3),
        "named barrier 1 can never complete: 2 of its 3 waves have arrived");
  }
}
