package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.emulator.memory.NativeMemory;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that steer the backend towards an erratum. The emulator stops at any that it meets. */
final class ErrataTest {
  private static final int THREADS = 3;

  /** Whatever the count of live values, some amount is in the highest register. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx90a", "gfx942", "gfx950"})
  void aShiftMayBeByTheLastRegister(String target) {
    int swapped = 0;
    for (int count = 2; count < 20; count++) {
      StringBuilder body =
          new StringBuilder("%at = getelementptr i32, ptr addrspace(1) %in, i32 %id\n");
      body.append("%x0 = load volatile i64, ptr addrspace(1) %at, align 4\n");
      for (int i = 0; i < count; i++) {
        body.append("%%n%d = load volatile i32, ptr addrspace(1) %%at\n".formatted(i));
      }
      for (int i = 0; i < count; i++) {
        body.append(
            """
            %%w%d = zext i32 %%n%2$d to i64
            %%s%1$d = shl i64 %%x%1$d, %%w%1$d
            %%x%3$d = xor i64 %%s%1$d, %%x%1$d
            """
                .formatted(i, count - 1 - i, i + 1));
      }
      body.append("%high = lshr i64 %x" + count + ", 20\n%result = trunc i64 %high to i32");
      Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %in", body.toString()), target, 3);
      int[] expected = new int[THREADS];
      for (int id = 0; id < THREADS; id++) {
        long x = (long) (id + 2) << 32 | (id + 1);
        for (int i = 0; i < count; i++) x ^= x << (id + 1);
        expected[id] = (int) (x >>> 20);
      }
      assertArrayEquals(expected, gpu.run(THREADS, upload(gpu, 1, 2, 3, 4)));
      if (gpu.assembly().contains("v_swap_b32")) swapped++;
    }
    assertTrue(swapped > 0, "no program needed the workaround");
  }

  /** Pairs of products and sums whose sources are any words of two loaded vectors. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx950", "gfx1100", "gfx1151"})
  void floatsPairInAnyOrder(String target) {
    int paired = 0;
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      float[] values = new float[12];
      StringBuilder body =
          new StringBuilder("%at = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id\n");
      body.append("%all = load <4 x float>, ptr addrspace(1) %at\n");
      for (int i = 0; i < 4; i++) {
        values[i] = random.nextFloat();
        body.append("%%f%d = extractelement <4 x float> %%all, i32 %1$d\n".formatted(i));
      }
      for (int i = 4; i < values.length; i++) {
        int[] from = random.ints(3, 0, i & -2).toArray();
        float a = values[from[0]];
        float b = values[from[1]];
        int kind = (seed + i / 2) % 3;
        values[i] = kind == 0 ? a - b : kind == 1 ? a * b : Math.fma(a, b, values[from[2]]);
        String operation =
            kind == 2
                ? "call float @llvm.fma.f32(float %%f%d, float %%f%d, float %%f%d)"
                : (kind == 0 ? "fsub" : "fmul") + " float %%f%d, %%f%d";
        body.append("%f" + i + " = " + operation.formatted(from[0], from[1], from[2]) + "\n");
      }
      body.append("%h3 = add i32 0, 0\n");
      int expected = 0;
      for (int i = 4; i < values.length; i++) {
        expected = Integer.rotateLeft(expected, 5) ^ Float.floatToIntBits(values[i]);
        body.append(
            """
            %%b%d = bitcast float %%f%1$d to i32
            %%m%1$d = call i32 @llvm.fshl.i32(i32 %%h%2$d, i32 %%h%2$d, i32 5)
            %%h%1$d = xor i32 %%m%1$d, %%b%1$d
            """
                .formatted(i, i - 1));
      }
      Gpu gpu =
          Gpu.of(
              Gpu.kernel(", ptr addrspace(1) %in", body + "%result = add i32 %h11, 0"), target, 3);
      int[] input = IntStream.range(0, 4).map(i -> Float.floatToIntBits(values[i])).toArray();
      assertEquals(expected, gpu.run(1, upload(gpu, input))[0], "seed " + seed);
      if (gpu.assembly().contains("v_pk_") || gpu.assembly().contains("v_dual_")) paired++;
    }
    assertTrue(paired > 10, paired + " programs have pairs");
  }

  /** A read-only load may be scheduled anywhere among the parts of a fence. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx1030", "gfx1100", "gfx1250"})
  void cacheControlsHaveTheirWaits(String target) {
    for (int steps = 0; steps < 6; steps++) {
      String body =
          "%at = getelementptr i32, ptr addrspace(4) %table, i32 %id\n"
              + "call void @llvm.amdgcn.wave.barrier()\n".repeat(steps)
              + "fence seq_cst\n".repeat(12)
              + "store volatile i32 7, ptr addrspace(1) %out\nfence seq_cst\n"
              + "%result = load i32, ptr addrspace(4) %at";
      Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(4) %table", body), target, 3);
      assertArrayEquals(new int[] {7, 8, 9}, gpu.run(THREADS, upload(gpu, 7, 8, 9)));
    }
  }

  @Test
  void noBranchSkipsSixtyThreeWords() {
    int padded = 0;
    for (int words = 54; words < 66; words++) {
      String body =
          "%some = icmp eq i32 %id, 1\nbr i1 %some, label %then, label %end\nthen:\n"
              + "call void @llvm.amdgcn.s.sleep(i32 0)\n".repeat(words)
              + "br label %end\nend:\n%result = add i32 %id, 5";
      Gpu gpu = Gpu.of(Gpu.kernel("", body), "gfx1010", 3);
      assertArrayEquals(new int[] {5, 6, 7}, gpu.run(THREADS));
      if (gpu.assembly().contains("s_nop")) padded++;
    }
    assertEquals(1, padded);
  }

  private static long upload(Gpu gpu, int... words) {
    long address = gpu.upload(new byte[4 * words.length]);
    NativeMemory.write(address, words, words.length);
    return address;
  }
}
