package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.testing.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines of GPUCC_STATS: exact counts, and cycles that rank code as llvm-mca does. */
class StatisticsTest {
  private static final int BLOCKS = 24;

  @TempDir private Path directory;

  private List<String> statistics(String target, Map<String, String> kernels, int blocks, int size)
      throws IOException {
    Path file = directory.resolve("statistics");
    byte[] code = TestKernels.fromBodies(directory, target, kernels);
    TestDevice device =
        new TestDevice(code, new DeviceOptions(2, file, DeviceOptions.Checks.BYTES));
    for (String name : kernels.keySet()) device.launch(name, blocks, size, device.allocate(4096));
    return Files.readAllLines(file);
  }

  private static long number(String text, String label) {
    Matcher matcher = Pattern.compile(label + "\\W+(\\d+)").matcher(text);
    assertTrue(matcher.find(), text);
    return Long.parseLong(matcher.group(1));
  }

  @Test
  void countsEachKindOverAllWaves() throws IOException {
    String body =
        """
        v_mov_b32 v0, 0
        s_mov_b32 s4, 2
        1: ds_write_b32 v0, v0
        global_store_dword v0, v0, s[2:3]
        s_sub_u32 s4, s4, 1
        s_cbranch_scc0 1b
        """;
    String line = statistics("gfx942", Map.of("k", body), 500, 65).getFirst();
    assertEquals(
        "{\"kernel\": \"k\", \"waves\": 1000, \"instructions\": 17000, \"valu\": 1000, \"salu\":"
            + " 4000, \"vmem\": 3000, \"smem\": 1000, \"lds\": 3000, \"branch\": 4000, \"wait\": 1000",
        line.substring(0, line.indexOf(", \"cycles\"")));
  }

  @Test
  void overlappingLoadsIsFaster() throws IOException {
    String load = "global_load_dword v1, v0, s[2:3] sc0 sc1\n";
    String wait = "s_waitcnt vmcnt(0)\n";
    Map<String, String> kernels = new LinkedHashMap<>();
    kernels.put("serial", "v_mov_b32 v0, 0\n" + (load + wait).repeat(4));
    kernels.put("overlapped", "v_mov_b32 v0, 0\n" + load.repeat(4) + wait.repeat(4));
    List<String> lines = statistics("gfx942", kernels, 100, 64);
    assertTrue(
        number(lines.get(0), "cycles") > 2 * number(lines.get(1), "cycles"), lines::toString);
  }

  /** The cycles of each kernel, for a launch with enough waves to keep the units busy. */
  private long[] cyclesUnderLoad(String target, String... bodies) throws IOException {
    Map<String, String> kernels = new LinkedHashMap<>();
    for (String body : bodies) kernels.put("k" + kernels.size(), body.repeat(100));
    return statistics(target, kernels, 64, 32).stream()
        .mapToLong(line -> number(line, "cycles"))
        .toArray();
  }

  /** 100 reads of LDS, or loads, with so many bytes between neighbouring lanes. */
  private long[] cyclesByStride(String target, String access, int... strides) throws IOException {
    Map<String, String> kernels = new LinkedHashMap<>();
    for (int stride : strides) {
      kernels.put("k" + stride, "v_mul_u32_u24 v0, " + stride + ", v0\n" + access.repeat(100));
    }
    return statistics(target, kernels, 16, 32).stream()
        .mapToLong(line -> number(line, "cycles"))
        .toArray();
  }

  @Test
  void lanesInOneBankTakeTurns() throws IOException {
    long[] cycles = cyclesByStride("gfx942", "ds_read_b32 v1, v0\n", 0, 4, 12, 16, 32);
    assertArrayEquals(new long[] {3200, 3200, 3200, 6400, 12800}, cycles);
  }

  @Test
  void scatteredLoadsPayForEachCacheLine() throws IOException {
    long[] cycles = cyclesByStride("gfx942", "global_load_dword v1, v0, s[2:3]\n", 4, 64, 128);
    // One cycle for each line, and one more for the first load of it in each block.
    assertArrayEquals(new long[] {16 * 100 * 4, 16 * 101 * 16, 16 * 101 * 32}, cycles);
  }

  @Test
  void delaysLetOtherWavesUseTheVectorUnit() throws IOException {
    String add = "v_add_f32 v1, v1, v1\n";
    long[] cycles =
        cyclesUnderLoad(
            "gfx1100",
            add + add,
            "s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)\n" + add + add,
            "s_delay_alu instid0(VALU_DEP_1)\nv_dual_add_f32 v1, v1, v1 :: v_dual_add_f32 v2, v2, v2\n");
    // Each SIMD gets 16 waves, and an addition's result takes 5 cycles.
    assertEquals(16 * 200 * 5, cycles[0], 100);
    assertEquals(16 * 200, cycles[1]);
    assertEquals(16 * 100, cycles[2]);
  }

  @Test
  void transcendentalsRunBesideOtherWorkAtQuarterRate() throws IOException {
    String root = "v_sqrt_f32 v1, v0\n";
    String both = root + "v_mov_b32 v2, v0\n".repeat(3);
    assertArrayEquals(
        new long[] {16 * 100 * 4, 16 * 100 * 4}, cyclesUnderLoad("gfx1100", root, both));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1030", "gfx1100"})
  void ranksStraightLineCodeAsLlvmMcaDoes(String target) throws IOException {
    Random random = new Random(7);
    Map<String, String> kernels = new LinkedHashMap<>();
    List<Long> reference = new ArrayList<>();
    for (int i = 0; i < BLOCKS; i++) {
      String body = randomBlock(random, target);
      kernels.put("k" + i, body);
      String report =
          Oracle.tool("llvm-mca-22", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + target)
              .with("-iterations=1")
              .stdin(body)
              .output();
      reference.add(number(report, "Total Cycles"));
    }
    List<String> lines = statistics(target, kernels, 1, 32);
    int agreed = 0;
    int compared = 0;
    for (int i = 0; i < BLOCKS; i++) {
      for (int j = 0; j < BLOCKS; j++) {
        if (reference.get(i) >= reference.get(j)) continue;
        compared++;
        if (number(lines.get(i), "cycles") < number(lines.get(j), "cycles")) agreed++;
      }
    }
    System.out.println(target + ": " + agreed + " of " + compared + " pairs are ranked alike");
    assertTrue(agreed >= 0.8 * compared, agreed + " of " + compared);
  }

  /** Always 40 operations, so that counting instructions would rank nothing. */
  private static String randomBlock(Random random, String target) {
    boolean gfx11 = target.startsWith("gfx11");
    List<String> forms =
        new ArrayList<>(
            List.of(
                "v_add_f32 v%1$d, v%2$d, v%2$d",
                "s_add_u32 s1%1$d, s1%2$d, 1",
                "v_mul_lo_u32 v%1$d, v%2$d, v%2$d",
                "v_rcp_f32 v%1$d, v%2$d\n" + (gfx11 ? "s_waitcnt_depctr 0xfff" : "s_nop 0"),
                "v_add_f64 v[%1$d:%1$d+1], v[%2$d:%2$d+1], 1.0",
                "global_load_dword v10, v11, s[2:3]",
                "s_waitcnt vmcnt(0)"));
    if (gfx11) forms.add(1, "v_dual_mov_b32 v%1$d, v9 :: v_dual_mov_b32 v9, v%2$d");
    int kinds = 1 + random.nextInt(forms.size());
    int registers = 1 + random.nextInt(4);
    StringBuilder body = new StringBuilder("v_mov_b32 v11, 0\n");
    for (int i = 0; i < 40; i++) {
      String form = forms.get(random.nextInt(kinds));
      body.append(form.formatted(2 * random.nextInt(registers), 2 * random.nextInt(registers)));
      body.append('\n');
    }
    return body.append("s_waitcnt vmcnt(0)\n").toString();
  }
}
