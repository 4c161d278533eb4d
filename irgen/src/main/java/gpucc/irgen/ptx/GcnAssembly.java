package gpucc.irgen.ptx;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the commonest GCN assembly, whose registers are all operands of the statement, as PTX
 * with the same meaning. It is then optimised as any other code, and runs on every target.
 */
public final class GcnAssembly {
  /** A mnemonic and its PTX, in which {@code $N} is operand N and {@code t} is a spare register. */
  private static final String TABLE =
      """

      v_mov_b32 mov.b32 $0,$1
      s_mov_b32 mov.b32 $0,$1
      v_mov_b64 mov.b64 $0,$1
      s_mov_b64 mov.b64 $0,$1
      v_add_u32 add.u32 $0,$1,$2
      v_add_nc_u32 add.u32 $0,$1,$2
      v_sub_u32 sub.u32 $0,$1,$2
      v_sub_nc_u32 sub.u32 $0,$1,$2
      v_subrev_u32 sub.u32 $0,$2,$1
      v_add3_u32 add.u32 t,$1,$2; add.u32 $0,t,$3
      v_mul_lo_u32 mul.lo.u32 $0,$1,$2
      s_mul_i32 mul.lo.u32 $0,$1,$2
      v_mul_hi_u32 mul.hi.u32 $0,$1,$2
      v_mul_hi_i32 mul.hi.s32 $0,$1,$2
      v_mul_u32_u24 mul24.lo.u32 $0,$1,$2
      v_mul_i32_i24 mul24.lo.s32 $0,$1,$2
      v_mad_u32_u24 mad24.lo.u32 $0,$1,$2,$3
      v_mad_i32_i24 mad24.lo.s32 $0,$1,$2,$3
      v_min_u32 min.u32 $0,$1,$2
      v_min_i32 min.s32 $0,$1,$2
      v_max_u32 max.u32 $0,$1,$2
      v_max_i32 max.s32 $0,$1,$2
      v_and_b32 and.b32 $0,$1,$2
      v_or_b32 or.b32 $0,$1,$2
      v_xor_b32 xor.b32 $0,$1,$2
      v_not_b32 not.b32 $0,$1
      v_and_or_b32 lop3.b32 $0,$1,$2,$3,0xea
      v_or3_b32 lop3.b32 $0,$1,$2,$3,0xfe
      v_xor3_b32 lop3.b32 $0,$1,$2,$3,0x96
      v_bfi_b32 lop3.b32 $0,$1,$2,$3,0xca
      v_lshlrev_b32 and.b32 t,$1,31; shl.b32 $0,$2,t
      v_lshrrev_b32 and.b32 t,$1,31; shr.u32 $0,$2,t
      v_ashrrev_i32 and.b32 t,$1,31; shr.s32 $0,$2,t
      v_lshl_add_u32 and.b32 t,$2,31; shl.b32 t,$1,t; add.u32 $0,t,$3
      v_lshl_or_b32 and.b32 t,$2,31; shl.b32 t,$1,t; or.b32 $0,t,$3
      v_alignbit_b32 shf.r.wrap.b32 $0,$2,$1,$3
      v_bfe_u32 amdgcn.ubfe.b32 $0,$1,$2,$3
      v_bfe_i32 amdgcn.sbfe.b32 $0,$1,$2,$3
      v_perm_b32 amdgcn.perm.b32 $0,$1,$2,$3
      v_bfrev_b32 brev.b32 $0,$1
      v_bcnt_u32_b32 popc.b32 t,$1; add.u32 $0,t,$2
      v_ffbh_u32 bfind.shiftamt.u32 $0,$1
      v_dot4_i32_i8 dp4a.s32.s32 $0,$1,$2,$3
      v_dot4_u32_u8 dp4a.u32.u32 $0,$1,$2,$3
      v_add_f32 add.rn.f32 $0,$1,$2
      v_sub_f32 sub.rn.f32 $0,$1,$2
      v_subrev_f32 sub.rn.f32 $0,$2,$1
      v_mul_f32 mul.rn.f32 $0,$1,$2
      v_fma_f32 fma.rn.f32 $0,$1,$2,$3
      v_fmac_f32 fma.rn.f32 $0,$1,$2,$0
      v_min_f32 min.f32 $0,$1,$2
      v_max_f32 max.f32 $0,$1,$2
      v_med3_f32 amdgcn.fmed3.f32 $0,$1,$2,$3
      v_add_f64 add.rn.f64 $0,$1,$2
      v_mul_f64 mul.rn.f64 $0,$1,$2
      v_fma_f64 fma.rn.f64 $0,$1,$2,$3
      v_add_f16 add.rn.f16 $0,$1,$2
      v_mul_f16 mul.rn.f16 $0,$1,$2
      v_pk_add_f16 add.rn.f16x2 $0,$1,$2
      v_pk_mul_f16 mul.rn.f16x2 $0,$1,$2
      v_pk_fma_f16 fma.rn.f16x2 $0,$1,$2,$3
      v_rcp_f32 amdgcn.rcp.f32 $0,$1
      v_rsq_f32 amdgcn.rsq.f32 $0,$1
      v_sqrt_f32 amdgcn.sqrt.f32 $0,$1
      v_exp_f32 amdgcn.exp2.f32 $0,$1
      v_log_f32 amdgcn.log.f32 $0,$1
      v_sin_f32 amdgcn.sin.f32 $0,$1
      v_cos_f32 amdgcn.cos.f32 $0,$1
      v_fract_f32 amdgcn.fract.f32 $0,$1
      v_floor_f32 cvt.rmi.f32.f32 $0,$1
      v_ceil_f32 cvt.rpi.f32.f32 $0,$1
      v_trunc_f32 cvt.rzi.f32.f32 $0,$1
      v_rndne_f32 cvt.rni.f32.f32 $0,$1
      v_cvt_f32_i32 cvt.rn.f32.s32 $0,$1
      v_cvt_f32_u32 cvt.rn.f32.u32 $0,$1
      v_cvt_i32_f32 cvt.rzi.s32.f32 $0,$1
      v_cvt_u32_f32 cvt.rzi.u32.f32 $0,$1
      v_cvt_f16_f32 cvt.rn.f16.f32 $0,$1
      v_cvt_f32_f16 cvt.f32.f16 $0,$1
      v_cvt_f64_f32 cvt.f64.f32 $0,$1
      v_cvt_f32_f64 cvt.rn.f32.f64 $0,$1
      v_mbcnt_lo_u32_b32 amdgcn.mbcnt_lo.b32 $0,$1,$2
      v_mbcnt_hi_u32_b32 amdgcn.mbcnt_hi.b32 $0,$1,$2
      v_readlane_b32 amdgcn.readlane.b32 $0,$1,$2
      v_readfirstlane_b32 amdgcn.readfirstlane.b32 $0,$1
      ds_bpermute_b32 amdgcn.ds_bpermute.b32 $0,$1,$2
      ds_permute_b32 amdgcn.ds_permute.b32 $0,$1,$2
      ds_read_b32 ld.shared.b32 $0,[$1]
      ds_write_b32 st.shared.b32 [$0],$1
      flat_load_dword ld.b32 $0,[$1]
      flat_store_dword st.b32 [$0],$1
      global_load_dword,off ld.global.b32 $0,[$1]
      global_load_dwordx2,off ld.global.b64 $0,[$1]
      global_store_dword,off st.global.b32 [$0],$1
      global_store_dwordx2,off st.global.b64 [$0],$1
      s_memtime mov.u64 $0,%clock64
      s_memrealtime amdgcn.s_memrealtime.b64 $0
      s_sleep amdgcn.s_sleep $0
      s_barrier bar.sync 0
      s_endpgm exit
      """;

  private static final Pattern GCN =
      Pattern.compile(
          "\\s*(; |#|((//.*|[\\w.]+:|\\.(p2)?align.*)\\s*)*+(v|s|ds|flat|global|buffer|scratch|image)_\\w+(\\s|;|$))");
  private static final Pattern PLAIN_OPERAND =
      Pattern.compile("%\\d+|-?(0x\\p{XDigit}+|\\d+(\\.\\d+)?)");

  private GcnAssembly() {}

  /** Unlike PTX's, a GCN mnemonic has an underscore, and comments may start with a semicolon. */
  public static boolean isGcn(String text) {
    return GCN.matcher(text).lookingAt();
  }

  /** Null if the table lacks an instruction, or the text has modifiers or names registers. */
  public static @Nullable String toPtx(String text) {
    StringBuilder ptx = new StringBuilder("{ .reg .b32 t;");
    for (String line : text.split("\n", -1)) {
      int comment = line.indexOf(';');
      String code = (comment < 0 ? line : line.substring(0, comment)).replace('\t', ' ').strip();
      if (!code.isEmpty() && !code.startsWith("//") && !code.startsWith("#")) {
        String translated = translate(code);
        if (translated == null) return null;
        ptx.append(translated).append(';');
      }
    }
    return ptx.append('}').toString();
  }

  private static @Nullable String translate(String code) {
    int space = code.indexOf(' ') < 0 ? code.length() : code.indexOf(' ');
    String written = code.substring(0, space);
    // The backend places the idle cycles that the code needs.
    if (written.equals("s_nop") || written.equals("v_nop") || written.equals("s_setprio")) {
      return "";
    }
    String mnemonic =
        written.endsWith("_e32") || written.endsWith("_e64")
            ? written.substring(0, space - 4)
            : written;
    List<String> operands = PtxInstruction.split(code.substring(space));
    if (!operands.isEmpty() && operands.getLast().equals("off")) {
      mnemonic += "," + operands.removeLast();
    }
    int row = TABLE.indexOf("\n" + mnemonic + " ");
    if (row < 0) return null;
    String ptx = TABLE.substring(row + mnemonic.length() + 2, TABLE.indexOf('\n', row + 1));
    for (int i = 0; i < operands.size(); i++) {
      String operand = operands.get(i);
      // As a floating operand, a GCN integer stands for its bits.
      boolean isInteger = !operand.contains("%") && !operand.contains(".");
      if (!ptx.contains("$" + i) || !PLAIN_OPERAND.matcher(operand).matches()) return null;
      ptx =
          ptx.replace(
              "$" + i,
              isInteger ? "0x" + Long.toHexString(PtxConstants.evaluate(operand)) : operand);
    }
    return ptx.contains("$") ? null : ptx;
  }
}
