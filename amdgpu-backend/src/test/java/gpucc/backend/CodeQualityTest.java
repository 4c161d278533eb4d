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
