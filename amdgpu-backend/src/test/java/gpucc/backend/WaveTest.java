package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.emulator.memory.NativeMemory;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class WaveTest {
  /** Every third lane is inactive, and -O0 leaves the shuffle as a {@code ds_bpermute}. */
  @ParameterizedTest
  @CsvSource({
    "gfx942, 63, 1, 0, quad_perm",
    "gfx942, 60, 2, 0, quad_perm",
    "gfx942, 63, 8, 0, row_ror",
    "gfx942, 63, 7, 0, row_half_mirror",
    "gfx803, 63, 15, 0, row_mirror",
    "gfx906, 63, 0, 3, row_ror",
    "gfx942, 63, 4, 0, ds_swizzle",
    "gfx942, 32, 5, 0, ds_swizzle",
    "gfx942, 63, 32, 0, ds_bpermute",
    "gfx1100, 63, 4, 0, row_xmask",
    "gfx1030, 48, 9, 0, row_share",
    "gfx1201, 63, 16, 0, ds_swizzle"
  })
  void aShuffleTakesTheCheapestInstruction(
      String target, int and, int xor, int rotate, String expected) {
    String body =
        """
          %third = urem i32 %id, 3
          %active = icmp ne i32 %third, 0
          br i1 %active, label %shuffle, label %done
        shuffle:
          %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
          %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
          %moved = add i32 %lane, ROTATE
          %column = and i32 %moved, 15
          %row = and i32 %lane, 48
          %rotated = or i32 %row, %column
          %kept = and i32 %rotated, AND
          %source = xor i32 %kept, XOR
          %address = shl i32 %source, 2
          %mine = mul i32 %id, 1000
          %theirs = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %mine)
          %sum = add i32 %id, %theirs
          br label %done
        done:
          %result = phi i32 [%sum, %shuffle], [-1, %entry]
        """
            .replace("ROTATE", "" + rotate)
            .replace("AND", "" + and)
            .replace("XOR", "" + xor);
    Gpu optimized = Gpu.of(Gpu.kernel("", body), target, 3);
    assertArrayEquals(Gpu.of(Gpu.kernel("", body), target, 0).run(128), optimized.run(128));
    assertTrue(optimized.assembly().contains(expected), optimized.assembly());
  }

  @ParameterizedTest
  @CsvSource({
    "gfx942, add, i32",
    "gfx1100, sub, i64",
    "gfx803, umax, i32",
    "gfx1201, xor, i64",
    "gfx942, fadd, double",
    "gfx1030, fadd, float"
  })
  void fullWavesReduceBeforeTheAtomic(String target, String operation, String type) {
    String body =
        """
          %square = mul i32 %id, %id
          %result = xor i32 %square, 77
          %wide = zext i32 %result to i64
          %value = CAST i64 %wide to TYPE
          %old = atomicrmw OPERATION ptr addrspace(1) %total, TYPE %value syncscope("agent") monotonic
        """
            .replace(
                "CAST",
                operation.equals("fadd") ? "uitofp" : type.equals("i64") ? "bitcast" : "trunc")
            .replace("TYPE", type)
            .replace("OPERATION", operation);
    long[] totals = new long[2];
    for (int level = 0; level < 2; level++) {
      Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %total", body), target, level);
      long total = gpu.upload(new byte[8]);
      gpu.run(150, total);
      totals[level] = NativeMemory.getLong(total);
      assertEquals(level > 0, gpu.assembly().contains("row_mirror"));
    }
    assertEquals(totals[0], totals[1]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx803", "gfx942", "gfx1100"})
  void everyTargetHasByteDotProducts(String target) {
    String body =
        """
          %a = or i32 %id, -16646144
          %signed = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 50659333, i32 100, i1 false)
          %result = call i32 @llvm.amdgcn.udot4(i32 %a, i32 16777216, i32 %signed, i1 false)
        """;
    // The bytes of a are (id, 0, 2, -1), and those of the first constant (5, 0, 5, 3).
    int rest = 100 + 2 * 5 - 3 + 255;
    assertArrayEquals(new int[] {rest, rest + 5}, Gpu.of(Gpu.kernel("", body), target, 3).run(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void oneLaneCountsForTheWave(String target) {
    String body =
        """
          %wanted = icmp ugt i32 %id, 9
          br i1 %wanted, label %count, label %done
        count:
          %ticket = atomicrmw add ptr addrspace(1) %counter, i32 3 syncscope("agent") monotonic
          br label %done
        done:
          %result = phi i32 [%ticket, %count], [-1, %entry]
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %counter", body), target, 3);
    long counter = gpu.upload(new byte[4]);
    int[] tickets = gpu.run(100, counter);
    Arrays.sort(tickets);
    assertArrayEquals(
        IntStream.range(0, 100).map(i -> i < 10 ? -1 : 3 * (i - 10)).toArray(), tickets);
    assertEquals(270, NativeMemory.getInt(counter));
    assertTrue(gpu.assembly().contains("s_bcnt1"), gpu.assembly());
  }
}
