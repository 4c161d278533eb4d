package gpucc.emulator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.emulator.memory.NativeMemory;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ROCm's own printf, malloc and math functions work on the emulator. */
class DeviceLibraryTest {
  private static final String TAIL = "|  abc|2.50  |0x10000000000|x|   7|-1.000000e-07|100%";
  private static final String LONG =
      "<a string that is too long for one packet of a hostcall, which has 56 bytes>";

  @TempDir private Path directory;

  @ParameterizedTest
  @CsvSource({"gfx942, hostcall", "gfx1100, buffered"})
  void runs(String target, String printfKind) throws IOException {
    TestDevice device =
        new TestDevice(
            TestKernels.compile(
                directory,
                Oracle.clangHip("-c", "-O2", "--cuda-device-only", "--no-gpu-bundle-output")
                    .with("--offload-arch=" + target, "-mprintf-kind=" + printfKind)
                    .with(TestKernels.source("library.hip"))));
    device.launch("print", 1, 64, device.upload("[%03d]\n\0".getBytes(US_ASCII)));
    assertEquals(List.of("-1" + TAIL, "[012]", LONG), device.printed.toString().lines().toList());

    long out = device.allocate(40);
    device.launch("allocate", 3, 100, out);
    assertEquals(3 * 4950, NativeMemory.getInt(out));

    for (double x : new double[] {0.7, 1e6, 0x1p100}) {
      NativeMemory.putLong(out, Double.doubleToLongBits(x));
      device.launch("math", 1, 1, out);
      assertNear(Math.sin(x), out + 8, 1e-15);
      assertNear(Math.pow(x, -0.3), out + 16, 1e-15);
      assertNear(Math.sin((float) x), out + 24, 3e-7);
      assertNear(Math.log((float) x), out + 32, 3e-7);
    }
  }

  private static void assertNear(double expected, long address, double tolerance) {
    double actual = Double.longBitsToDouble(NativeMemory.getLong(address));
    assertEquals(expected, actual, Math.abs(expected) * tolerance);
  }
}
