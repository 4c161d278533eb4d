package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Atomics under contention, whether the target has an instruction for them or gets a loop. */
class AtomicExpansionTest {
  private static final int THREADS = 192;

  /** Each thread applies the operation to the bytes at an offset of a word that starts as given. */
  private record Case(int offset, String operation, long start, long expected) {}

  private static final List<Case> CASES =
      List.of(
          new Case(1, "add P, i8 3", 0x7766_55ff, 0x7766_00ff | ((0x55 + 3 * THREADS) & 0xff) << 8),
          new Case(2, "max P, i16 -2", 0x8000_1234L, 0xfffe_1234L),
          new Case(
              2,
              "fadd P, half 0xH3C00",
              0x1234,
              (long) Float.floatToFloat16(THREADS) << 16 | 0x1234),
          new Case(0, "fadd P, float 0x36A0000000000000", 0, THREADS),
          new Case(0, "fsub P, double 0.5", 0, Double.doubleToLongBits(-0.5 * THREADS)),
          new Case(4, "fmax P, float 2.0", 5, 0x4000_0000_0000_0005L),
          new Case(0, "fmin P, double -1.0", 0, Double.doubleToLongBits(-1)),
          new Case(0, "sub P, i64 5", 0, -5 * THREADS),
          new Case(0, "nand P, i32 -1", 9, 9),
          new Case(0, "uinc_wrap P, i32 99", 0, THREADS % 100),
          new Case(0, "udec_wrap P, i32 99", 0, Math.floorMod(-THREADS, 100)));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803", "gfx908", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1201",
        "gfx1250"
      })
  void everyUpdateLands(String processor) {
    StringBuilder text =
        new StringBuilder("define amdgpu_kernel void @k(ptr addrspace(1) %data) {\n");
    long[] start = new long[2 * CASES.size()];
    long[] expected = new long[start.length];
    for (int i = 0; i < start.length; i++) {
      Case test = CASES.get(i / 2);
      start[i] = test.start();
      expected[i] = test.expected();
      text.append(
          "%%p%d = getelementptr i8, ptr addrspace(1) %%data, i64 %d\n"
              .formatted(i, 8 * i + test.offset()));
      String scope = i % 2 == 0 ? "" : " syncscope(\"agent\")";
      text.append(
          "%r"
              + i
              + " = atomicrmw "
              + test.operation().replace("P", "ptr addrspace(1) %p" + i)
              + scope
              + " monotonic\n");
    }
    assertArrayEquals(
        expected, ExpansionsTest.run(Gpu.of(text + "ret void\n}\n", processor, 2), THREADS, start));
  }
}
