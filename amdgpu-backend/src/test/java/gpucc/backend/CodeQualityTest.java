package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
