package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Instructions that C++ cannot reach, against the manuals. v0 holds the lane, and v1 starts -1. */
class ManualsTest {
  private static final int KEEP_DENORMALS = 0xf0;
  private static final int CLAMP_NAN = 0x100;
  private static final int IEEE = 0x200;
  private static final String LEAVE_OUT_LANE_0 = "s_bitset0_b32 exec_lo, 0\n";

  @TempDir private Path directory;

  record Case(String target, String code, IntUnaryOperator expected) {}

  private static Case dpp(String target, String control, IntUnaryOperator expected) {
    return new Case(target, "v_mov_b32_dpp v1, v0 " + control, expected);
  }

  private static Case rounding(int mode, String code, int expected) {
    return new Case("gfx1030", "s_round_mode " + mode + "\n" + code, _ -> expected);
  }

  /** Code that runs with these low bits of MODE, and a signalling NaN in v2. */
  private static Case inMode(int mode, String code, int expected) {
    String setUp = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 10), %d\nv_mov_b32 v2, 0x7f807c01\n";
    return new Case("gfx1030", setUp.formatted(mode) + code, _ -> expected);
  }

  static List<Case> cases() {
    return List.of(
        dpp("gfx942", "quad_perm:[1,0,3,3]", i -> i % 4 < 2 ? i ^ 1 : i | 1),
        dpp("gfx942", "row_shr:2", i -> i % 16 < 2 ? -1 : i - 2),
        dpp("gfx942", "row_shl:1 bound_ctrl:1", i -> i % 16 == 15 ? 0 : i + 1),
        dpp("gfx942", "row_ror:1 bank_mask:1", i -> i % 16 > 3 ? -1 : i % 16 == 0 ? i + 15 : i - 1),
        dpp("gfx942", "row_bcast:15 row_mask:10", i -> i / 16 % 2 == 1 ? i / 16 * 16 - 1 : -1),
        dpp("gfx942", "wave_shr:1", i -> i - 1),
        dpp("gfx1100", "row_xmask:5", i -> i ^ 5),
        dpp("gfx1100", "dpp8:[7,6,5,4,3,2,1,0]", i -> i ^ 7),
        new Case(
            "gfx942",
            LEAVE_OUT_LANE_0 + "v_add_u32_dpp v1, v0, v0 row_mirror",
            i -> i == 0 || i == 15 ? -1 : i + (i ^ 15)),
        new Case(
            "gfx942",
            "v_add_u32 v2, 9, v0\n" + LEAVE_OUT_LANE_0 + "ds_bpermute_b32 v1, v0, v2",
            i -> i == 0 ? -1 : i < 4 ? 0 : i / 4 + 9),
        new Case(
            "gfx942",
            "v_lshlrev_b32 v2, 2, v0\nds_permute_b32 v1, v2, v0 offset:4",
            i -> (i + 63) % 64),
        new Case("gfx942", "ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,4)", i -> i ^ 4),
        new Case("gfx942", "ds_swizzle_b32 v1, v0 offset:swizzle(BROADCAST,8,3)", i -> i & ~7 | 3),
        new Case(
            "gfx1100", "v_permlanex16_b32 v1, v0, -1, 0", i -> (~i & 16) | (i % 16 < 8 ? 15 : 0)),
        new Case(
            "gfx950",
            "v_mov_b32 v2, v0\ns_nop 1\nv_permlane32_swap_b32 v1, v2",
            i -> i < 32 ? -1 : i - 32),
        new Case(
            "gfx942",
            "v_mbcnt_lo_u32_b32 v1, 5, 0\nv_mbcnt_hi_u32_b32 v1, -1, v1",
            i -> i > 32 ? i - 30 : Math.min(2, (i + 1) / 2)),
        new Case(
            "gfx942",
            "s_mov_b64 exec, 0\nv_readfirstlane_b32 s4, v0\ns_nop 1\nv_writelane_b32 v1, s4, 9",
            i -> i == 9 ? 0 : -1),
        new Case(
            "gfx1100",
            "v_dual_mov_b32 v1, v0 :: v_dual_mov_b32 v2, v1\nv_add_nc_u32 v1, v1, v2",
            i -> i - 1),
        new Case("gfx906", "v_add_u16 v1, 1, v0", i -> i + 1),
        new Case("gfx1030", "v_add_nc_u16 v1, 1, v0", i -> 0xffff0000 | (i + 1)),
        inMode(0, "v_min_f32 v1, 1.0, v2", 0x3f800000),
        inMode(IEEE, "v_min_f32 v1, 1.0, v2", 0x7fc07c01),
        inMode(IEEE, "v_max3_f32 v1, v2, 4.0, 1.0", 0x3f800000),
        inMode(IEEE, "v_pk_max_f16 v1, v2, 0", 0x00007e01),
        inMode(0, "v_add_f32 v1, 1.0, 1.0 mul:2", 0x40800000),
        inMode(IEEE, "v_add_f32 v1, 1.0, 1.0 mul:2", 0x40000000),
        inMode(KEEP_DENORMALS, "v_add_f32 v1, 1.0, 1.0 mul:2", 0x40000000),
        inMode(0, "v_add_f32 v1, v1, v1 clamp", -1),
        inMode(CLAMP_NAN, "v_add_f32 v1, v1, v1 clamp", 0),
        // The assembler's default for a descriptor is IEEE mode.
        new Case("gfx942", "v_max_f32 v1, 0x7f800001, v0", _ -> 0x7fc00001),
        new Case("gfx1201", "v_max_num_f32 v1, 0x7f800001, v0", i -> i),
        rounding(1, "v_mov_b32 v1, 1\nv_add_f32 v1, 1.0, v1", 0x3f800001),
        rounding(3, "v_mov_b32 v1, 1\nv_sub_f32 v1, 1.0, v1", 0x3f7fffff),
        rounding(2, "v_sub_f32 v1, 1.0, 1.0", 0x80000000),
        rounding(3, "v_cvt_f32_u32 v1, v1", 0x4f7fffff),
        rounding(12, "v_cvt_f16_f32 v1, 0x7f000000", 0xffff7bff));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesWhatTheManualSays(Case example) throws IOException {
    int lanes = example.target().startsWith("gfx9") ? 64 : 32;
    String body =
        """
        v_mov_b32 v1, -1
        s_nop 4
        %s
        s_waitcnt lgkmcnt(0)
        s_mov_b64 exec, -1
        v_lshlrev_b32 v0, 2, v0
        global_store_dword v0, v1, s[2:3]
        """
            .formatted(example.code());
    TestDevice device =
        new TestDevice(TestKernels.fromBodies(directory, example.target(), Map.of("k", body)));
    long out = device.allocate(4 * lanes);
    device.launch("k", 1, lanes, out);
    assertArrayEquals(
        IntStream.range(0, lanes).map(example.expected()).toArray(), TestDevice.words(out, lanes));
  }
}
