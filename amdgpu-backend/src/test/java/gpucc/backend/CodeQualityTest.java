package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.emulator.memory.NativeMemory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Optimisations that no result shows, each with the result checked too. */
final class CodeQualityTest {
  private static long count(Gpu gpu, String mnemonic) {
    return gpu.assembly().lines().filter(line -> line.strip().startsWith(mnemonic)).count();
  }

  @Test
  void uniformWorkIsScalarAndArgumentsAreLoadedTogether() {
    String body =
        """
          %product = mul i64 %a, %b
          %sum = add i64 %product, %c
          %result = trunc i64 %sum to i32
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", i64 %a, i64 %b, i64 %c", body), "gfx942", 3);
    assertArrayEquals(new int[] {47, 47}, gpu.run(2, 6, 7, 5));
    assertEquals(1, count(gpu, "s_load"));
    assertEquals(0, count(gpu, "v_mul") + count(gpu, "v_mad") + count(gpu, "v_add"));
  }

  @Test
  void aMajorityACountOfBitsAndAConditionTakeFewInstructions() {
    String body =
        """
        %y = mul i32 %id, %id
        %z = mul i32 %y, 77777
        %a = and i32 %id, %y
        %b = or i32 %id, %y
        %c = and i32 %b, %z
        %most = or i32 %a, %c
        %bits = call i32 @llvm.ctpop.i32(i32 %z)
        %sum = add i32 %most, %bits
        %more = add i32 %sum, 1
        %large = icmp ugt i32 %y, 50
        %result = select i1 %large, i32 %more, i32 %sum
      """;
    Gpu gpu = Gpu.of(Gpu.kernel("", body), "gfx942", 3);
    int[] expected = new int[64];
    for (int x = 0; x < expected.length; x++) {
      int y = x * x;
      int z = y * 77777;
      expected[x] = ((x & y) | ((x | y) & z)) + Integer.bitCount(z) + (y > 50 ? 1 : 0);
    }
    assertArrayEquals(expected, gpu.run(64));
    assertEquals(3, count(gpu, "v_bfi") + count(gpu, "v_bcnt") + count(gpu, "v_addc"));
    assertEquals(0, count(gpu, "v_add_u32") + count(gpu, "v_cndmask"));
  }

  @Test
  void aStepOnTheBackEdgeCostsNoSecondBranch() {
    String body =
        """
          br label %start
        start:
          br label %loop
        loop:
          %x = phi i32 [ %id, %start ], [ %stepped, %back ]
          %i = phi i32 [ 0, %start ], [ %j, %back ]
          %result = mul i32 %x, %x
          %j = add i32 %i, 1
          %again = icmp slt i32 %j, %n
          br i1 %again, label %back, label %done
        back:
          %stepped = add i32 %x, %j
          br label %loop
        done:
        """;
    Gpu gpu = Gpu.of(Gpu.kernel(", i32 %n", body), "gfx942", 3);
    assertArrayEquals(new int[] {9, 16}, gpu.run(2, 3));
    assertEquals(0, count(gpu, "s_branch"), gpu.assembly());
  }

  @Test
  void oneHintAnnouncesTwoDependences() {
    String body =
        """
        %x = uitofp i32 %id to float
        %y = fmul float %x, %x
        %result = fptoui float %y to i32
      """;
    Gpu gpu = Gpu.of(Gpu.kernel("", body), "gfx1100", 3);
    assertArrayEquals(new int[] {0, 1, 4}, gpu.run(3));
    assertEquals(1, count(gpu, "s_delay_alu"), gpu.assembly());
  }

  @Test
  void equalFloatAddendsAreMultiplied() {
    String body =
        """
        %old = atomicrmw fadd ptr addrspace(1) %total, float 1.5 syncscope("agent") monotonic
        %result = add i32 %id, 0
      """;
    Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %total", body), "gfx942", 3);
    long total = gpu.upload(new byte[8]);
    gpu.run(150, total);
    assertEquals(Float.floatToIntBits(225), NativeMemory.getLong(total));
    assertEquals(1, count(gpu, "s_bcnt1"));
  }

  @Test
  void ldsAccessesArePairedAndFloatsPacked() {
    String body =
        """
          %mine = getelementptr float, ptr addrspace(3) @tile, i32 %id
          %other = getelementptr float, ptr addrspace(3) %mine, i32 64
          %x = uitofp i32 %id to float
          store float %x, ptr addrspace(3) %mine
          store float 3.0, ptr addrspace(3) %other
          fence syncscope("workgroup") seq_cst
          %a = load float, ptr addrspace(3) %mine
          %b = load float, ptr addrspace(3) %other
          %a2 = fmul float %a, %a
          %b2 = fmul float %b, %b
          %sum = fadd float %a2, %b2
          %result = fptosi float %sum to i32
        """;
    Gpu gpu =
        Gpu.of(
            "@tile = addrspace(3) global [128 x float] poison\n" + Gpu.kernel("", body),
            "gfx942",
            3);
    assertArrayEquals(new int[] {9, 10, 13}, gpu.run(3));
    assertEquals(1, count(gpu, "ds_write"));
    assertEquals(1, count(gpu, "ds_read"));
    assertEquals(1, count(gpu, "v_pk_mul_f32"));
  }

  @Test
  void loadsAreNotAllKeptLiveAtOnce() {
    StringBuilder body =
        new StringBuilder("%mine = getelementptr i32, ptr addrspace(1) %in, i32 %id\n");
    for (int i = 0; i < 200; i++) {
      body.append(
          "%%p%d = getelementptr i32, ptr addrspace(1) %%mine, i32 %d\n".formatted(i, 2 * i));
      body.append("%%x%d = load i32, ptr addrspace(1) %%p%d\n".formatted(i, i));
    }
    body.append("%s0 = add i32 %id, 0\n");
    for (int i = 0; i < 200; i++) {
      body.append(
          "%%m%d = xor i32 %%s%d, %%x%d\n%%s%d = mul i32 %%m%d, 3\n".formatted(i, i, i, i + 1, i));
    }
    body.append("%result = add i32 %s200, 0\n");
    Gpu gpu = Gpu.of(Gpu.kernel(", ptr addrspace(1) %in", body.toString()), "gfx942", 3);
    int power = IntStream.range(0, 200).reduce(1, (product, _) -> product * 3);
    assertArrayEquals(new int[] {0, power}, gpu.run(2, gpu.upload(new byte[2000])));
    assertTrue(gpu.usage().vgprs() <= 64, gpu.usage().toString());
  }
}
