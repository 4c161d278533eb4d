package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import gpucc.emulator.memory.NativeMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compiled blocks must do what interpreted ones do. A kernel gets a table with a row of 16 words
 * for each lane: ten values for v2 to v11, an LDS address for v13 and a pointer for v[14:15].
 */
class FusionTest {
  private static final int NEVER = -1;
  private static final int ROW_BYTES = 64;
  private static final int BUFFER_BYTES = 1024;
  private static final int KERNELS = Integer.getInteger("gpucc.seeds", 40);

  /** The JVM chooses which of two NaNs a result gets, so floats are clamped or go through this. */
  private static final String DROP_NAN = "\ns_nop 1\nv_med3_f32 v%1$d, v%1$d, -4.0, 4.0";

  /** V is a VGPR, W a pair of them, S an SGPR, P a pair of those, and M a lane mask. */
  private static final List<String> COMMON =
      List.of(
          "v_fma_f32 v2, -V, |V|, S" + DROP_NAN.formatted(2),
          "v_mul_f32 v5, V, V" + DROP_NAN.formatted(5),
          "v_add_f32_e64 V, V, V clamp",
          "v_max_f32 V, V, V",
          "v_add_f16_e64 V, V, V clamp",
          "v_pk_fma_f16 V, V, V, V op_sel:[1,0,0] clamp",
          "v_fma_f64 W, W, -W, P clamp",
          "v_lshlrev_b64 W, V, W",
          "v_cvt_f32_f64 V, W",
          "v_mov_b32 V, S",
          "v_mbcnt_lo_u32_b32 V, S, V",
          "v_cmp_le_i32 M, V, V",
          "v_cmp_nlt_f32 M, V, V",
          "v_cmp_lt_u64 M, W, W",
          "v_cndmask_b32 V, V, V, M",
          "v_add_co_u32 V, M, V, V",
          "v_mad_u64_u32 v[2:3], M, v4, v5, v[6:7]",
          "v_mad_i64_i32 v[8:9], M, v2, S, v[4:5]",
          "v_div_scale_f32 V, vcc, v2, v2, v3",
          "v_div_fmas_f32 v9, V, V, V" + DROP_NAN.formatted(9),
          "s_add_u32 S, S, S",
          "s_cselect_b32 S, S, 7",
          "s_xor_b64 P, P, P",
          "s_load_dword S, s[2:3], 8",
          "global_load_dword V, v[14:15], off offset:4",
          "global_load_dwordx3 v[4:6], v[14:15], off",
          "global_load_sbyte V, v[14:15], off offset:1",
          "global_load_short_d16_hi V, v[14:15], off",
          "global_store_dwordx2 v[14:15], W, off offset:8",
          "global_store_byte v[14:15], V, off offset:5",
          "ds_read_b32 V, v13 offset:4",
          "ds_read_i16 V, v13 offset:2",
          "ds_read2_b32 W, v13 offset1:3",
          "ds_write_b32 v13, V",
          "ds_write_b8 v13, V offset:7");

  private static final Map<String, List<String>> PARTICULAR =
      Map.of(
          "gfx942",
          List.of(
              "v_pk_mul_f32 W, W, P op_sel:[1,0] neg_hi:[1,0] clamp",
              "v_subb_co_u32 V, M, V, V, M",
              "v_add_u32_sdwa V, V, V dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1"),
          "gfx1100",
          List.of(
              "v_dual_mul_f32 v2, v4, v3 :: v_dual_add_f32 v3, v2, v8"
                  + DROP_NAN.formatted(2)
                  + DROP_NAN.formatted(3),
              "v_add_co_ci_u32 V, M, V, V, M",
              "s_denorm_mode 0",
              "s_round_mode 1"));

  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"gfx942", "gfx1100"})
  void randomBlocksGiveWhatTheInterpreterGives(String target) throws IOException {
    Map<String, String> bodies = new TreeMap<>();
    for (int seed = 0; seed < KERNELS; seed++) {
      bodies.put("k" + seed, randomBody(new Random(seed), target));
    }
    byte[] code = TestKernels.fromBodies(directory, target, bodies);
    TestDevice interpreted = device(code, NEVER);
    TestDevice fused = device(code, 1);
    for (int seed = 0; seed < KERNELS; seed++) {
      String kernel = "k" + seed;
      assertArrayEquals(
          run(interpreted, kernel, seed, target), run(fused, kernel, seed, target), kernel);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "global_load_dword v2, v1, s[2:3]",
        "global_store_dword v1, v0, s[2:3]",
        "ds_read_b32 v2, v1",
        "ds_write_b16 v1, v0",
        "v_add_u32 v1, 1, v1\ns_load_dword s4, s[2:3], 0x1000"
      })
  void aFaultIsReportedAsTheInterpreterReportsIt(String access) throws IOException {
    String body =
        """
        s_mov_b32 s8, 0
        again:
        s_add_u32 s8, s8, 4
        v_mul_u32_u24 v1, s8, v0
        %s
        s_waitcnt 0
        s_branch again
        """
            .formatted(access);
    byte[] code = TestKernels.fromBodies(directory, "gfx942", Map.of("k", body));
    assertEquals(fault(device(code, NEVER)), fault(device(code, 1)));
  }

  private static String fault(TestDevice device) {
    long buffer = device.allocate(BUFFER_BYTES);
    return assertThrows(DeviceFault.class, () -> device.launch("k", 1, 64, buffer))
        .getMessage()
        .replaceAll("0x\\p{XDigit}{8,}", "ADDRESS");
  }

  private static TestDevice device(byte[] code, int hotRuns) {
    return new TestDevice(code, new DeviceOptions(1, null, DeviceOptions.Checks.BYTES, hotRuns));
  }

  /** Three trips through random instructions in random lanes; then v2 to v11 go to the table. */
  private static String randomBody(Random random, String target) {
    boolean wave64 = target.equals("gfx942");
    String settle = wave64 ? "s_waitcnt 0\ns_nop 5\n" : "s_waitcnt 0\ns_waitcnt_depctr 0\n";
    List<String> forms = new ArrayList<>(COMMON);
    forms.addAll(PARTICULAR.get(target));
    StringBuilder body = new StringBuilder("v_lshlrev_b32 v1, 6, v0\ns_mov_b64 vcc, 5\n");
    for (int i = 2; i < 16; i++) {
      body.append("global_load_dword v%d, v1, s[2:3] offset:%d\n".formatted(i, 4 * i));
    }
    for (int i = 4; i < 10; i++) body.append("s_mov_b32 s%d, %d\n".formatted(i, random.nextInt()));
    body.append("s_mov_b32 s12, 3\n").append(settle).append("1:\n");
    body.append("s_mov_b32 exec_lo, %d\n".formatted(random.nextBoolean() ? -1 : random.nextInt()));
    for (int i = 0; i < 20; i++) {
      String form = forms.get(random.nextInt(forms.size()));
      body.append(withOperands(form, random, wave64)).append('\n').append(settle);
    }
    body.append("s_mov_b32 exec_lo, -1\n").append(settle);
    for (int i = 4; i < 10; i++) body.append("v_xor_b32 v%1$d, s%1$d, v%1$d\n".formatted(i));
    body.append("s_sub_u32 s12, s12, 1\ns_cmp_lg_u32 s12, 0\ns_cbranch_scc1 1b\n").append(settle);
    for (int i = 2; i < 12; i++) {
      body.append("global_store_dword v1, v%d, s[2:3] offset:%d\n".formatted(i, 4 * i));
    }
    return body.toString();
  }

  private static String withOperands(String form, Random random, boolean wave64) {
    String text = !wave64 ? form.replace("vcc", "vcc_lo") : form;
    return Pattern.compile("\\b[VWSPM]\\b")
        .matcher(text)
        .replaceAll(
            match -> {
              int vector = 2 + 2 * random.nextInt(5);
              int scalar = 4 + 2 * random.nextInt(3);
              return switch (match.group()) {
                case "V" -> "v" + (vector + random.nextInt(2));
                case "W" -> "v[%d:%d]".formatted(vector, vector + 1);
                case "S" -> "s" + (scalar + random.nextInt(2));
                case "M" -> wave64 ? "s[%d:%d]".formatted(scalar, scalar + 1) : "s" + scalar;
                default -> "s[%d:%d]".formatted(scalar, scalar + 1);
              };
            });
  }

  /** Neighbouring lanes overlap. Some seeds have a misaligned lane, or one in a second buffer. */
  private static int[] run(TestDevice device, String kernel, int seed, String target) {
    Random random = new Random(seed);
    int lanes = target.equals("gfx942") ? 64 : 32;
    long table = device.allocate(lanes * ROW_BYTES);
    long[] buffers = {device.allocate(BUFFER_BYTES), device.allocate(BUFFER_BYTES)};
    for (int lane = 0; lane < lanes; lane++) {
      long row = table + (long) lane * ROW_BYTES;
      for (int i = 2; i < 12; i++) {
        int word =
            random.nextBoolean() ? Float.floatToIntBits(random.nextFloat()) : random.nextInt();
        NativeMemory.putInt(row + 4L * i, random.nextInt(16) == 0 ? word >>> 12 : word);
      }
      NativeMemory.putInt(row + 52, 8 * lane + (seed % 3 == 0 && lane == 20 ? 1 : 0));
      NativeMemory.putLong(row + 56, buffers[seed % 2 == 0 && lane == 11 ? 1 : 0] + 8L * lane);
    }
    device.launch(kernel, 1, lanes, table);
    for (int lane = 0; lane < lanes; lane++) {
      NativeMemory.copy(table + (long) lane * ROW_BYTES + 56, buffers[0] + 8L * lane, 8);
    }
    return TestDevice.words(table, lanes * ROW_BYTES / 4);
  }
}
