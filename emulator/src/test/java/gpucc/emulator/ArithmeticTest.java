package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.emulator.memory.NativeMemory;
import gpucc.testing.Command;
import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * clang's code for over 200 operations must give what the host's processor gives. One target of
 * each generation runs by default; GPUCC_TEST_TARGETS lists others, such as {@code gfx950/-O0}.
 */
class ArithmeticTest {
  private static final int SAMPLES = 4096;
  private static final int UNIFORM_SAMPLES = 128;

  /** So that some of the waves are interpreted, and some run compiled blocks. */
  private static final int COMPILED_FROM = 48;

  private static final long[] FIELDS = {
    0, 1, 0x7fff, 0x8000, 0xffff, 0x7c00, 0x3c00, 0x7f80, 0x7ff0
  };

  @TempDir private static Path directory;
  private static ByteBuffer inputs;
  private static ByteBuffer expected;
  private static List<String> operations;

  static List<String> targets() {
    String chosen = System.getenv("GPUCC_TEST_TARGETS");
    return List.of((chosen == null ? "gfx803 gfx942 gfx1100 gfx1201" : chosen).split(" "));
  }

  @BeforeAll
  static void runOnTheHost() throws IOException {
    Random random = new Random(1);
    inputs = ByteBuffer.allocate(SAMPLES * 24).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < SAMPLES; i++) {
      long first = sample(random);
      inputs.putLong(first).putLong(random.nextInt(16) == 0 ? first : sample(random));
      inputs.putLong(sample(random));
    }
    Path program = directory.resolve("reference");
    Path results = directory.resolve("results");
    Oracle.tool("clang++-22", "-x", "c++", "-w", "-ffp-contract=off", "-o", program)
        .with(TestKernels.source("operations.hip"))
        .output();
    Path inputFile = Files.write(directory.resolve("inputs"), inputs.array());
    operations = Command.of(program, inputFile, results).output().lines().toList();
    expected = ByteBuffer.wrap(Files.readAllBytes(results)).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Random bits, with 16-bit fields often replaced by those of edge cases. */
  private static long sample(Random random) {
    if (random.nextInt(8) == 0) return Double.doubleToLongBits(random.nextInt(2000) / 4.0 - 250);
    if (random.nextInt(8) == 0) return Float.floatToIntBits(random.nextInt(2000) / 4f - 250);
    int edges = random.nextInt(5);
    long bits = 0;
    for (int i = 0; i < 4; i++) {
      boolean edge = random.nextInt(4) < edges;
      bits = bits << 16 | (edge ? FIELDS[random.nextInt(FIELDS.length)] : random.nextInt(1 << 16));
    }
    return bits;
  }

  @ParameterizedTest
  @MethodSource("targets")
  void agreesWithTheHost(String targetAndLevel) throws IOException {
    String[] parts = (targetAndLevel + "/-O2").split("/");
    TestDevice device =
        new TestDevice(
            TestKernels.compile(
                directory,
                TestKernels.clang(parts[0], parts[1], "-w", "-ffp-contract=off")
                    .with(
                        "-fno-gpu-flush-denormals-to-zero", TestKernels.source("operations.hip"))),
            new DeviceOptions(2, null, DeviceOptions.Checks.BYTES, COMPILED_FROM));
    long in = device.upload(inputs.array());
    long out = device.allocate(expected.capacity());
    device.launch("perLane", withLargeStack(SAMPLES / 64, 64), in, out);
    assertEquals(Map.of(), mismatches(out, SAMPLES));
    out = device.allocate(expected.capacity());
    device.launch("uniform", withLargeStack(UNIFORM_SAMPLES, 1), in, out);
    assertEquals(Map.of(), mismatches(out, UNIFORM_SAMPLES));
  }

  /** Unoptimised, the kernels' own frames are larger than the default stack. */
  private static Launch withLargeStack(int blocks, int threads) {
    return new Launch(Dim3.of(blocks), Dim3.of(threads), 0, 1 << 17, false);
  }

  /** One example for each operation that went wrong. */
  private static Map<String, String> mismatches(long results, int samples) {
    Map<String, String> wrong = new TreeMap<>();
    for (int i = 0; i < samples * operations.size(); i++) {
      long actual = NativeMemory.getLong(results + 8L * i);
      if (actual == expected.getLong(8 * i)) continue;
      int at = i / operations.size() * 24;
      wrong.put(
          operations.get(i % operations.size()),
          "of %x %x %x is %x, not %x%n"
              .formatted(
                  inputs.getLong(at),
                  inputs.getLong(at + 8),
                  inputs.getLong(at + 16),
                  actual,
                  expected.getLong(8 * i)));
    }
    return wrong;
  }
}
