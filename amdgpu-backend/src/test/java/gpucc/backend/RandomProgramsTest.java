package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import gpucc.emulator.memory.NativeMemory;
import gpucc.ir.text.IrPrinter;
import gpucc.isa.Family;
import gpucc.isa.Target;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random programs give on the emulator what each thread gives alone on an interpreter. */
final class RandomProgramsTest {
  private static final List<String> TARGETS =
      List.of(
          "gfx942", "gfx1100", "gfx803", "gfx90a", "gfx1010", "gfx1030", "gfx908", "gfx1201",
          "gfx906", "gfx1250", "gfx950", "gfx1151");
  private static final long OUT = 1L << 40;
  private static final long TABLE = 1L << 41;

  static IntStream seeds() {
    return IntStream.range(0, 77);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void matchesTheInterpreter(int seed) {
    check(seed, false);
  }

  /** A longer sweep: the first seed and the count. A count of 0 prints that seed's code. */
  public static void main(String[] args) {
    int first = Integer.parseInt(args[0]);
    int count = Integer.parseInt(args[1]);
    if (count == 0) check(first, true);
    for (int seed = first; seed < first + count; seed++) {
      try {
        check(seed, false);
      } catch (RuntimeException | AssertionError failure) {
        System.out.println(
            "seed " + seed + " " + TARGETS.get(seed % TARGETS.size()) + ": " + failure);
      }
    }
  }

  private static RandomProgram.Shape shape(int seed, Random random) {
    if (seed % 77 == 0) return new RandomProgram.Shape(3, 400, 12, 0); // Spills to AGPRs.
    return switch (seed % 7) {
      case 0 -> new RandomProgram.Shape(1, 4, 6, 0);
      case 1, 2 -> new RandomProgram.Shape(2 + random.nextInt(7), 4, 1, 0);
      case 3 -> new RandomProgram.Shape(8 + random.nextInt(20), 8, 2, 0);
      case 4 -> new RandomProgram.Shape(1 + random.nextInt(5), 6, 3, 2);
      case 5 -> new RandomProgram.Shape(2 + random.nextInt(6), 40 + random.nextInt(150), 12, 0);
      default -> new RandomProgram.Shape(1 + random.nextInt(4), 30 + random.nextInt(60), 6, 2);
    };
  }

  private static void check(int seed, boolean print) {
    Random random = new Random(seed * 0x9e3779b97f4a7c15L);
    RandomProgram program = new RandomProgram(random, shape(seed, random));
    byte[] table = new byte[RandomProgram.BYTES];
    random.nextBytes(table);
    long uniform = random.nextLong();
    int size = RandomProgram.THREADS * RandomProgram.BYTES;
    Interpreter interpreter = new Interpreter(program.module.globals());
    interpreter.write(TABLE, table);
    for (int thread = 0; thread < RandomProgram.THREADS; thread++) {
      interpreter.run(program.kernel, thread, OUT, TABLE, uniform);
    }
    if (print) System.out.println(IrPrinter.print(program.module));
    Backend.Options options =
        new Backend.Options(
            random.nextInt(5) == 0 ? 0 : 3,
            random.nextBoolean() && seed % 77 != 0 ? 32 : 0,
            random.nextBoolean(),
            false);
    Target target = Target.parse(TARGETS.get(seed % TARGETS.size()));
    boolean wide = target.family() != Family.GFX1250 && random.nextInt(4) == 0;
    Gpu gpu = new Gpu(program.module, wide ? target.withWaveSize(64) : target, options);
    if (print) System.out.println(gpu.assembly());
    long out = gpu.upload(new byte[size]);
    gpu.launch(RandomProgram.THREADS, out, gpu.upload(table), uniform);
    assertArrayEquals(interpreter.read(OUT, size), NativeMemory.read(out, size));
  }
}
