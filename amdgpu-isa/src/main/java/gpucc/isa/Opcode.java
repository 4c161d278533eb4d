package gpucc.isa;

import static gpucc.isa.Format.DS;
import static gpucc.isa.Format.FLAT;
import static gpucc.isa.Format.GLOBAL;
import static gpucc.isa.Format.MFMA;
import static gpucc.isa.Format.MUBUF;
import static gpucc.isa.Format.SCRATCH;
import static gpucc.isa.Format.SMEM;
import static gpucc.isa.Format.SOP1;
import static gpucc.isa.Format.SOP2;
import static gpucc.isa.Format.SOPC;
import static gpucc.isa.Format.SOPK;
import static gpucc.isa.Format.SOPP;
import static gpucc.isa.Format.VOP1;
import static gpucc.isa.Format.VOP2;
import static gpucc.isa.Format.VOP3;
import static gpucc.isa.Format.VOP3P;
import static gpucc.isa.Format.VOPC;
import static gpucc.isa.Format.WMMA;
import static gpucc.isa.Format.WMMA64;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instruction table: one row for each operation, under its gfx9 name where it has one.
 *
 * <p>A row gives the format, the {@link Signature} and the encodings. In {@code "803:01 1010:03"},
 * each entry holds from that {@link Family} until the next entry: a hexadecimal opcode number, or
 * {@code -} where the instruction is gone. {@code @FORMAT} and {@code /mnemonic} change those too.
 * Rows are read on first use, so loading the table costs only its constants.
 */
public enum Opcode {
  // SOP1
  S_MOV_B32(SOP1, "b32 = b32", "803:00 1010:03 1100:00"),
  S_MOV_B64(SOP1, "b64 = b64", "803:01 1010:04 1100:01"),
  S_NOT_B32(SOP1, "b32 scc = b32", "803:04 1010:07 1100:1e"),
  S_NOT_B64(SOP1, "b64 scc = b64", "803:05 1010:08 1100:1f"),
  S_BREV_B32(SOP1, "b32 = b32", "803:08 1010:0b 1100:04"),
  S_BREV_B64(SOP1, "b64 = b64", "803:09 1010:0c 1100:05"),
  S_BCNT0_I32_B32(SOP1, "b32 scc = b32", "803:0a 1010:0d 1100:16"),
  S_BCNT0_I32_B64(SOP1, "b32 scc = b64", "803:0b 1010:0e 1100:17"),
  S_BCNT1_I32_B32(SOP1, "b32 scc = b32", "803:0c 1010:0f 1100:18"),
  S_BCNT1_I32_B64(SOP1, "b32 scc = b64", "803:0d 1010:10 1100:19"),
  S_FF1_I32_B32(SOP1, "b32 = b32", "803:10 1010:13 1100:08/s_ctz_i32_b32"),
  S_FF1_I32_B64(SOP1, "b32 = b64", "803:11 1010:14 1100:09/s_ctz_i32_b64"),
  S_FLBIT_I32_B32(SOP1, "b32 = b32", "803:12 1010:15 1100:0a/s_clz_i32_u32"),
  S_FLBIT_I32_B64(SOP1, "b32 = b64", "803:13 1010:16 1100:0b/s_clz_i32_u64"),
  S_FLBIT_I32(SOP1, "b32 = b32", "803:14 1010:17 1100:0c/s_cls_i32"),
  S_FLBIT_I32_I64(SOP1, "b32 = i64", "803:15 1010:18 1100:0d/s_cls_i32_i64"),
  S_SEXT_I32_I8(SOP1, "b32 = b32", "803:16 1010:19 1100:0e"),
  S_SEXT_I32_I16(SOP1, "b32 = b32", "803:17 1010:1a 1100:0f"),
  S_BITSET0_B32(SOP1, "b32 = b32 acc", "803:18 1010:1b 1100:10"),
  S_BITSET0_B64(SOP1, "b64 = b32 acc", "803:19 1010:1c 1100:11"),
  S_BITSET1_B32(SOP1, "b32 = b32 acc", "803:1a 1010:1d 1100:12"),
  S_BITSET1_B64(SOP1, "b64 = b32 acc", "803:1b 1010:1e 1100:13"),
  S_GETPC_B64(SOP1, "b64 =", "803:1c 1010:1f 1100:47 1250:47/s_get_pc_i64"),
  S_SETPC_B64(SOP1, "= b64", "803:1d 1010:20 1100:48 1250:48/s_set_pc_i64"),
  S_SWAPPC_B64(SOP1, "b64 = b64", "803:1e 1010:21 1100:49 1250:49/s_swap_pc_i64"),
  S_AND_SAVEEXEC_B64(SOP1, "b64 scc exec = b64 exec", "803:20 1010:24 1100:21"),
  S_OR_SAVEEXEC_B64(SOP1, "b64 scc exec = b64 exec", "803:21 1010:25 1100:23"),
  S_XOR_SAVEEXEC_B64(SOP1, "b64 scc exec = b64 exec", "803:22 1010:26 1100:25"),
  S_ANDN2_SAVEEXEC_B64(
      SOP1, "b64 scc exec = b64 exec", "803:23 1010:27 1100:31/s_and_not1_saveexec_b64"),
  S_ORN2_SAVEEXEC_B64(
      SOP1, "b64 scc exec = b64 exec", "803:24 1010:28 1100:33/s_or_not1_saveexec_b64"),
  S_MOVRELS_B32(SOP1, "b32 = b32 m0", "803:2a 1010:2e 1100:40"),
  S_MOVRELS_B64(SOP1, "b64 = b64 m0", "803:2b 1010:2f 1100:41"),
  S_MOVRELD_B32(SOP1, "b32 = b32 m0", "803:2c 1010:30 1100:42"),
  S_MOVRELD_B64(SOP1, "b64 = b64 m0", "803:2d 1010:31 1100:43"),
  S_ABS_I32(SOP1, "b32 scc = b32", "803:30 1010:34 1100:15"),
  S_SET_GPR_IDX_IDX(SOP1, "m0 = b32 m0", "803:32 1010:-"),
  S_ANDN1_SAVEEXEC_B64(
      SOP1, "b64 scc exec = b64 exec", "900:33 1010:37 1100:2d/s_and_not0_saveexec_b64"),
  S_ORN1_SAVEEXEC_B64(
      SOP1, "b64 scc exec = b64 exec", "900:34 1010:38 1100:2f/s_or_not0_saveexec_b64"),
  S_AND_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:3c 1100:20"),
  S_OR_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:3d 1100:22"),
  S_XOR_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:3e 1100:24"),
  S_ANDN2_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:3f 1100:30/s_and_not1_saveexec_b32"),
  S_ORN2_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:40 1100:32/s_or_not1_saveexec_b32"),
  S_ANDN1_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:44 1100:2c/s_and_not0_saveexec_b32"),
  S_ORN1_SAVEEXEC_B32(SOP1, "b32 scc exec = b32 exec", "1010:45 1100:2e/s_or_not0_saveexec_b32"),
  S_SENDMSG_RTN_B32(SOP1, "b32 = imm16", "1100:4c"),
  S_SENDMSG_RTN_B64(SOP1, "b64 = imm16", "1100:4d"),
  S_CEIL_F32(SOP1, "f32 = f32", "1150:60"),
  S_FLOOR_F32(SOP1, "f32 = f32", "1150:61"),
  S_TRUNC_F32(SOP1, "f32 = f32", "1150:62"),
  S_RNDNE_F32(SOP1, "f32 = f32", "1150:63"),
  S_CVT_F32_I32(SOP1, "f32 = b32", "1150:64"),
  S_CVT_F32_U32(SOP1, "f32 = b32", "1150:65"),
  S_CVT_I32_F32(SOP1, "b32 = f32", "1150:66"),
  S_CVT_U32_F32(SOP1, "b32 = f32", "1150:67"),
  S_CVT_F16_F32(SOP1, "f16 = f32", "1150:68"),
  S_CVT_F32_F16(SOP1, "f32 = f16", "1150:69"),
  S_CVT_HI_F32_F16(SOP1, "f32 = b32", "1150:6a"),
  S_CEIL_F16(SOP1, "f16 = f16", "1150:6b"),
  S_FLOOR_F16(SOP1, "f16 = f16", "1150:6c"),
  S_TRUNC_F16(SOP1, "f16 = f16", "1150:6d"),
  S_RNDNE_F16(SOP1, "f16 = f16", "1150:6e"),
  S_BARRIER_SIGNAL(SOP1, "= b32", "1200:4e"),
  S_BARRIER_SIGNAL_ISFIRST(SOP1, "scc = b32", "1200:4f"),
  S_GET_BARRIER_STATE(SOP1, "b32 = b32", "1200:50"),
  S_BARRIER_INIT(SOP1, "= b32", "1200:51"),
  S_BARRIER_JOIN(SOP1, "= b32", "1200:52"),
  S_GET_SHADER_CYCLES_U64(SOP1, "b64 =", "1250:06"),
  S_WAKEUP_BARRIER(SOP1, "= b32", "1250:57"),

  // SOP2
  S_ADD_U32(SOP2, "b32 scc = b32 b32", "803:00 1200:00/s_add_co_u32"),
  S_SUB_U32(SOP2, "b32 scc = b32 b32", "803:01 1200:01/s_sub_co_u32"),
  S_ADD_I32(SOP2, "b32 scc = b32 b32", "803:02 1200:02/s_add_co_i32"),
  S_SUB_I32(SOP2, "b32 scc = b32 b32", "803:03 1200:03/s_sub_co_i32"),
  S_ADDC_U32(SOP2, "b32 scc = b32 b32 scc", "803:04 1200:04/s_add_co_ci_u32"),
  S_SUBB_U32(SOP2, "b32 scc = b32 b32 scc", "803:05 1200:05/s_sub_co_ci_u32"),
  S_MIN_I32(SOP2, "b32 scc = b32 b32", "803:06 1100:12"),
  S_MIN_U32(SOP2, "b32 scc = b32 b32", "803:07 1100:13"),
  S_MAX_I32(SOP2, "b32 scc = b32 b32", "803:08 1100:14"),
  S_MAX_U32(SOP2, "b32 scc = b32 b32", "803:09 1100:15"),
  S_CSELECT_B32(SOP2, "b32 = b32 b32 scc", "803:0a 1100:30"),
  S_CSELECT_B64(SOP2, "b64 = b64 b64 scc", "803:0b 1100:31"),
  S_AND_B32(SOP2, "b32 scc = b32 b32", "803:0c 1010:0e 1100:16"),
  S_AND_B64(SOP2, "b64 scc = b64 b64", "803:0d 1010:0f 1100:17"),
  S_OR_B32(SOP2, "b32 scc = b32 b32", "803:0e 1010:10 1100:18"),
  S_OR_B64(SOP2, "b64 scc = b64 b64", "803:0f 1010:11 1100:19"),
  S_XOR_B32(SOP2, "b32 scc = b32 b32", "803:10 1010:12 1100:1a"),
  S_XOR_B64(SOP2, "b64 scc = b64 b64", "803:11 1010:13 1100:1b"),
  S_ANDN2_B32(SOP2, "b32 scc = b32 b32", "803:12 1010:14 1100:22/s_and_not1_b32"),
  S_ANDN2_B64(SOP2, "b64 scc = b64 b64", "803:13 1010:15 1100:23/s_and_not1_b64"),
  S_ORN2_B32(SOP2, "b32 scc = b32 b32", "803:14 1010:16 1100:24/s_or_not1_b32"),
  S_ORN2_B64(SOP2, "b64 scc = b64 b64", "803:15 1010:17 1100:25/s_or_not1_b64"),
  S_NAND_B32(SOP2, "b32 scc = b32 b32", "803:16 1010:18 1100:1c"),
  S_NAND_B64(SOP2, "b64 scc = b64 b64", "803:17 1010:19 1100:1d"),
  S_NOR_B32(SOP2, "b32 scc = b32 b32", "803:18 1010:1a 1100:1e"),
  S_NOR_B64(SOP2, "b64 scc = b64 b64", "803:19 1010:1b 1100:1f"),
  S_XNOR_B32(SOP2, "b32 scc = b32 b32", "803:1a 1010:1c 1100:20"),
  S_XNOR_B64(SOP2, "b64 scc = b64 b64", "803:1b 1010:1d 1100:21"),
  S_LSHL_B32(SOP2, "b32 scc = b32 b32", "803:1c 1010:1e 1100:08"),
  S_LSHL_B64(SOP2, "b64 scc = b64 b32", "803:1d 1010:1f 1100:09"),
  S_LSHR_B32(SOP2, "b32 scc = b32 b32", "803:1e 1010:20 1100:0a"),
  S_LSHR_B64(SOP2, "b64 scc = b64 b32", "803:1f 1010:21 1100:0b"),
  S_ASHR_I32(SOP2, "b32 scc = b32 b32", "803:20 1010:22 1100:0c"),
  S_ASHR_I64(SOP2, "i64 scc = i64 b32", "803:21 1010:23 1100:0d"),
  S_BFM_B32(SOP2, "b32 = b32 b32", "803:22 1010:24 1100:2a"),
  S_BFM_B64(SOP2, "b64 = b32 b32", "803:23 1010:25 1100:2b"),
  S_MUL_I32(SOP2, "b32 = b32 b32", "803:24 1010:26 1100:2c"),
  S_BFE_U32(SOP2, "b32 scc = b32 b32", "803:25 1010:27 1100:26"),
  S_BFE_I32(SOP2, "b32 scc = b32 b32", "803:26 1010:28 1100:27"),
  S_BFE_U64(SOP2, "b64 scc = b64 b32", "803:27 1010:29 1100:28"),
  S_BFE_I64(SOP2, "i64 scc = i64 b32", "803:28 1010:2a 1100:29"),
  S_ABSDIFF_I32(SOP2, "b32 scc = b32 b32", "803:2a 1010:2c 1100:06"),
  S_MUL_HI_U32(SOP2, "b32 = b32 b32", "900:2c 1010:35 1100:2d"),
  S_MUL_HI_I32(SOP2, "b32 = b32 b32", "900:2d 1010:36 1100:2e"),
  S_LSHL1_ADD_U32(SOP2, "b32 scc = b32 b32", "900:2e 1100:0e"),
  S_LSHL2_ADD_U32(SOP2, "b32 scc = b32 b32", "900:2f 1100:0f"),
  S_LSHL3_ADD_U32(SOP2, "b32 scc = b32 b32", "900:30 1100:10"),
  S_LSHL4_ADD_U32(SOP2, "b32 scc = b32 b32", "900:31 1100:11"),
  S_PACK_LL_B32_B16(SOP2, "b32 = b32 b32", "900:32"),
  S_PACK_LH_B32_B16(SOP2, "b32 = b32 b32", "900:33"),
  S_PACK_HH_B32_B16(SOP2, "b32 = b32 b32", "900:34"),
  S_PACK_HL_B32_B16(SOP2, "b32 = b32 b32", "1100:35"),
  S_ADD_F32(SOP2, "f32 = f32 f32", "1150:40"),
  S_SUB_F32(SOP2, "f32 = f32 f32", "1150:41"),
  S_MIN_F32(SOP2, "f32 = f32 f32", "1150:42 1200:42/s_min_num_f32"),
  S_MAX_F32(SOP2, "f32 = f32 f32", "1150:43 1200:43/s_max_num_f32"),
  S_MUL_F32(SOP2, "f32 = f32 f32", "1150:44"),
  S_FMAAK_F32(SOP2, "f32 = f32 f32 imm32", "1150:45"),
  S_FMAMK_F32(SOP2, "f32 = f32 imm32 f32", "1150:46"),
  S_FMAC_F32(SOP2, "f32 = f32 f32 acc", "1150:47"),
  S_CVT_PKRTZ_F16_F32(SOP2, "b32 = f32 f32", "1150:48/s_cvt_pk_rtz_f16_f32"),
  S_ADD_F16(SOP2, "f16 = f16 f16", "1150:49"),
  S_SUB_F16(SOP2, "f16 = f16 f16", "1150:4a"),
  S_MIN_F16(SOP2, "f16 = f16 f16", "1150:4b 1200:4b/s_min_num_f16"),
  S_MAX_F16(SOP2, "f16 = f16 f16", "1150:4c 1200:4c/s_max_num_f16"),
  S_MUL_F16(SOP2, "f16 = f16 f16", "1150:4d"),
  S_FMAC_F16(SOP2, "f16 = f16 f16 acc", "1150:4e"),
  S_MINIMUM_F32(SOP2, "f32 = f32 f32", "1200:4f"),
  S_MAXIMUM_F32(SOP2, "f32 = f32 f32", "1200:50"),
  S_MINIMUM_F16(SOP2, "f16 = f16 f16", "1200:51"),
  S_MAXIMUM_F16(SOP2, "f16 = f16 f16", "1200:52"),
  S_ADD_U64(SOP2, "b64 = b64 b64", "1200:53/s_add_nc_u64"),
  S_SUB_U64(SOP2, "b64 = b64 b64", "1200:54/s_sub_nc_u64"),
  S_MUL_U64(SOP2, "b64 = b64 b64", "1200:55"),

  // SOPK
  S_MOVK_I32(SOPK, "b32 = imm16", "803:00"),
  S_CMPK_EQ_I32(SOPK, "scc = b32 imm16", "803:02 1010:03 1200:-"),
  S_CMPK_LG_I32(SOPK, "scc = b32 imm16", "803:03 1010:04 1200:-"),
  S_CMPK_GT_I32(SOPK, "scc = b32 imm16", "803:04 1010:05 1200:-"),
  S_CMPK_GE_I32(SOPK, "scc = b32 imm16", "803:05 1010:06 1200:-"),
  S_CMPK_LT_I32(SOPK, "scc = b32 imm16", "803:06 1010:07 1200:-"),
  S_CMPK_LE_I32(SOPK, "scc = b32 imm16", "803:07 1010:08 1200:-"),
  S_CMPK_EQ_U32(SOPK, "scc = b32 imm16", "803:08 1010:09 1200:-"),
  S_CMPK_LG_U32(SOPK, "scc = b32 imm16", "803:09 1010:0a 1200:-"),
  S_CMPK_GT_U32(SOPK, "scc = b32 imm16", "803:0a 1010:0b 1200:-"),
  S_CMPK_GE_U32(SOPK, "scc = b32 imm16", "803:0b 1010:0c 1200:-"),
  S_CMPK_LT_U32(SOPK, "scc = b32 imm16", "803:0c 1010:0d 1200:-"),
  S_CMPK_LE_U32(SOPK, "scc = b32 imm16", "803:0d 1010:0e 1200:-"),
  S_ADDK_I32(SOPK, "b32 scc = imm16 acc", "803:0e 1010:0f 1200:0f/s_addk_co_i32"),
  S_MULK_I32(SOPK, "b32 = imm16 acc", "803:0f 1010:10"),
  S_GETREG_B32(SOPK, "b32 = imm16", "803:11 1010:12 1100:11"),
  S_SETREG_B32(SOPK, "= b32 imm16", "803:12 1010:13 1100:12"),
  S_SETREG_IMM32_B32(SOPK, "= imm32 imm16", "803:14 1010:15 1100:13"),
  S_CALL_B64(SOPK, "b64 = label", "900:15 1010:16 1100:14 1250:14/s_call_i64"),
  S_WAITCNT_VSCNT(SOPK, "= b32 imm16", "1010:17 1100:18 1200:-"),
  S_WAITCNT_VMCNT(SOPK, "= b32 imm16", "1010:18 1100:19 1200:-"),
  S_WAITCNT_EXPCNT(SOPK, "= b32 imm16", "1010:19 1100:1a 1200:-"),
  S_WAITCNT_LGKMCNT(SOPK, "= b32 imm16", "1010:1a 1100:1b 1200:-"),

  // SOPC
  S_CMP_EQ_I32(SOPC, "scc = b32 b32", "803:00"),
  S_CMP_LG_I32(SOPC, "scc = b32 b32", "803:01"),
  S_CMP_GT_I32(SOPC, "scc = b32 b32", "803:02"),
  S_CMP_GE_I32(SOPC, "scc = b32 b32", "803:03"),
  S_CMP_LT_I32(SOPC, "scc = b32 b32", "803:04"),
  S_CMP_LE_I32(SOPC, "scc = b32 b32", "803:05"),
  S_CMP_EQ_U32(SOPC, "scc = b32 b32", "803:06"),
  S_CMP_LG_U32(SOPC, "scc = b32 b32", "803:07"),
  S_CMP_GT_U32(SOPC, "scc = b32 b32", "803:08"),
  S_CMP_GE_U32(SOPC, "scc = b32 b32", "803:09"),
  S_CMP_LT_U32(SOPC, "scc = b32 b32", "803:0a"),
  S_CMP_LE_U32(SOPC, "scc = b32 b32", "803:0b"),
  S_BITCMP0_B32(SOPC, "scc = b32 b32", "803:0c"),
  S_BITCMP1_B32(SOPC, "scc = b32 b32", "803:0d"),
  S_BITCMP0_B64(SOPC, "scc = b64 b32", "803:0e"),
  S_BITCMP1_B64(SOPC, "scc = b64 b32", "803:0f"),
  S_SET_GPR_IDX_ON(SOPC, "m0 = b32 imm16 m0", "803:11 1010:-"),
  S_CMP_EQ_U64(SOPC, "scc = b64 b64", "803:12 1100:10"),
  S_CMP_LG_U64(SOPC, "scc = b64 b64", "803:13 1100:11"),
  S_CMP_LT_F32(SOPC, "scc = f32 f32", "1150:41"),
  S_CMP_EQ_F32(SOPC, "scc = f32 f32", "1150:42"),
  S_CMP_LE_F32(SOPC, "scc = f32 f32", "1150:43"),
  S_CMP_GT_F32(SOPC, "scc = f32 f32", "1150:44"),
  S_CMP_LG_F32(SOPC, "scc = f32 f32", "1150:45"),
  S_CMP_GE_F32(SOPC, "scc = f32 f32", "1150:46"),
  S_CMP_O_F32(SOPC, "scc = f32 f32", "1150:47"),
  S_CMP_U_F32(SOPC, "scc = f32 f32", "1150:48"),
  S_CMP_NGE_F32(SOPC, "scc = f32 f32", "1150:49"),
  S_CMP_NLG_F32(SOPC, "scc = f32 f32", "1150:4a"),
  S_CMP_NGT_F32(SOPC, "scc = f32 f32", "1150:4b"),
  S_CMP_NLE_F32(SOPC, "scc = f32 f32", "1150:4c"),
  S_CMP_NEQ_F32(SOPC, "scc = f32 f32", "1150:4d"),
  S_CMP_NLT_F32(SOPC, "scc = f32 f32", "1150:4e"),
  S_CMP_LT_F16(SOPC, "scc = f16 f16", "1150:51"),
  S_CMP_EQ_F16(SOPC, "scc = f16 f16", "1150:52"),
  S_CMP_LE_F16(SOPC, "scc = f16 f16", "1150:53"),
  S_CMP_GT_F16(SOPC, "scc = f16 f16", "1150:54"),
  S_CMP_LG_F16(SOPC, "scc = f16 f16", "1150:55"),
  S_CMP_GE_F16(SOPC, "scc = f16 f16", "1150:56"),
  S_CMP_O_F16(SOPC, "scc = f16 f16", "1150:57"),
  S_CMP_U_F16(SOPC, "scc = f16 f16", "1150:58"),
  S_CMP_NGE_F16(SOPC, "scc = f16 f16", "1150:59"),
  S_CMP_NLG_F16(SOPC, "scc = f16 f16", "1150:5a"),
  S_CMP_NGT_F16(SOPC, "scc = f16 f16", "1150:5b"),
  S_CMP_NLE_F16(SOPC, "scc = f16 f16", "1150:5c"),
  S_CMP_NEQ_F16(SOPC, "scc = f16 f16", "1150:5d"),
  S_CMP_NLT_F16(SOPC, "scc = f16 f16", "1150:5e"),

  // SOPP
  S_NOP(SOPP, "= imm16", "803:00"),
  S_ENDPGM(SOPP, "=", "803:01 1100:30"),
  S_BRANCH(SOPP, "= label", "803:02 1100:20"),
  S_CBRANCH_SCC0(SOPP, "= label scc", "803:04 1100:21"),
  S_CBRANCH_SCC1(SOPP, "= label scc", "803:05 1100:22"),
  S_CBRANCH_VCCZ(SOPP, "= label vcc", "803:06 1100:23"),
  S_CBRANCH_VCCNZ(SOPP, "= label vcc", "803:07 1100:24"),
  S_CBRANCH_EXECZ(SOPP, "= label exec", "803:08 1100:25"),
  S_CBRANCH_EXECNZ(SOPP, "= label exec", "803:09 1100:26"),
  S_BARRIER(SOPP, "=", "803:0a 1100:3d 1200:-"),
  S_WAITCNT(SOPP, "= imm16", "803:0c 1100:09 1250:-"),
  S_SETHALT(SOPP, "= imm16", "803:0d 1100:02"),
  S_SLEEP(SOPP, "= imm16", "803:0e 1100:03"),
  S_SETPRIO(SOPP, "= imm16", "803:0f 1100:35"),
  S_SENDMSG(SOPP, "= imm16 m0", "803:10 1100:36"),
  S_TRAP(SOPP, "= imm16", "803:12 1100:10"),
  S_ICACHE_INV(SOPP, "=", "803:13 1100:3c"),
  S_SET_GPR_IDX_OFF(SOPP, "=", "803:1c 1010:-"),
  S_SET_GPR_IDX_MODE(SOPP, "m0 = imm16 m0", "803:1d 1010:-"),
  S_CODE_END(SOPP, "=", "1010:1f"),
  S_INST_PREFETCH(SOPP, "= imm16", "1010:20 1100:04/s_set_inst_prefetch_distance 1200:-"),
  S_CLAUSE(SOPP, "= imm16", "1010:21 1100:05"),
  S_WAIT_IDLE(SOPP, "=", "1010:22 1100:0a"),
  S_WAITCNT_DEPCTR(SOPP, "= imm16", "1010:23 1100:08 1200:08/s_wait_alu"),
  S_ROUND_MODE(SOPP, "= imm16", "1010:24 1100:11"),
  S_DENORM_MODE(SOPP, "= imm16", "1010:25 1100:12"),
  S_DELAY_ALU(SOPP, "= imm16", "1100:07"),
  S_BARRIER_WAIT(SOPP, "= imm16", "1200:14"),
  S_BARRIER_LEAVE(SOPP, "scc =", "1200:15"),
  S_WAIT_LOADCNT(SOPP, "= imm16", "1200:40"),
  S_WAIT_STORECNT(SOPP, "= imm16", "1200:41"),
  S_WAIT_SAMPLECNT(SOPP, "= imm16", "1200:42 1250:-"),
  S_WAIT_BVHCNT(SOPP, "= imm16", "1200:43 1250:-"),
  S_WAIT_EXPCNT(SOPP, "= imm16", "1200:44 1250:-"),
  S_WAIT_DSCNT(SOPP, "= imm16", "1200:46"),
  S_WAIT_KMCNT(SOPP, "= imm16", "1200:47"),
  S_WAIT_LOADCNT_DSCNT(SOPP, "= imm16", "1200:48"),
  S_WAIT_STORECNT_DSCNT(SOPP, "= imm16", "1200:49"),
  S_WAIT_XCNT(SOPP, "= imm16", "1250:45"),

  // SMEM
  S_LOAD_DWORD(SMEM, "b32 = b64 b32", "803:00 1100:00/s_load_b32"),
  S_LOAD_DWORDX2(SMEM, "b64 = b64 b32", "803:01 1100:01/s_load_b64"),
  S_LOAD_DWORDX4(SMEM, "b128 = b64 b32", "803:02 1100:02/s_load_b128"),
  S_LOAD_DWORDX8(SMEM, "b256 = b64 b32", "803:03 1100:03/s_load_b256"),
  S_LOAD_DWORDX16(SMEM, "b512 = b64 b32", "803:04 1100:04/s_load_b512"),
  S_DCACHE_INV(SMEM, "=", "803:20 1100:21"),
  S_MEMTIME(SMEM, "b64 =", "803:24 1100:-"),
  S_MEMREALTIME(SMEM, "b64 =", "803:25 1100:-"),
  S_GL1_INV(SMEM, "=", "1010:1f 1100:20 1200:-"),
  S_LOAD_DWORDX3(SMEM, "b96 = b64 b32", "1200:05/s_load_b96"),
  S_LOAD_SBYTE(SMEM, "b32 = b64 b32", "1200:08/s_load_i8"),
  S_LOAD_UBYTE(SMEM, "b32 = b64 b32", "1200:09/s_load_u8"),
  S_LOAD_SSHORT(SMEM, "b32 = b64 b32", "1200:0a/s_load_i16"),
  S_LOAD_USHORT(SMEM, "b32 = b64 b32", "1200:0b/s_load_u16"),

  // VOP1
  V_NOP(VOP1, "=", "803:00"),
  V_MOV_B32(VOP1, "b32 = b32", "803:01"),
  V_READFIRSTLANE_B32(VOP1, "b32 = b32", "803:02"),
  V_CVT_I32_F64(VOP1, "b32 = f64", "803:03"),
  V_CVT_F64_I32(VOP1, "f64 = b32", "803:04"),
  V_CVT_F32_I32(VOP1, "f32 = b32", "803:05"),
  V_CVT_F32_U32(VOP1, "f32 = b32", "803:06"),
  V_CVT_U32_F32(VOP1, "b32 = f32", "803:07"),
  V_CVT_I32_F32(VOP1, "b32 = f32", "803:08"),
  V_CVT_F16_F32(VOP1, "f16 = f32", "803:0a"),
  V_CVT_F32_F16(VOP1, "f32 = f16", "803:0b"),
  V_CVT_RPI_I32_F32(VOP1, "b32 = f32", "803:0c 1100:0c/v_cvt_nearest_i32_f32"),
  V_CVT_FLR_I32_F32(VOP1, "b32 = f32", "803:0d 1100:0d/v_cvt_floor_i32_f32"),
  V_CVT_F32_F64(VOP1, "f32 = f64", "803:0f"),
  V_CVT_F64_F32(VOP1, "f64 = f32", "803:10"),
  V_CVT_F32_UBYTE0(VOP1, "f32 = b32", "803:11"),
  V_CVT_F32_UBYTE1(VOP1, "f32 = b32", "803:12"),
  V_CVT_F32_UBYTE2(VOP1, "f32 = b32", "803:13"),
  V_CVT_F32_UBYTE3(VOP1, "f32 = b32", "803:14"),
  V_CVT_U32_F64(VOP1, "b32 = f64", "803:15"),
  V_CVT_F64_U32(VOP1, "f64 = b32", "803:16"),
  V_TRUNC_F64(VOP1, "f64 = f64", "803:17"),
  V_CEIL_F64(VOP1, "f64 = f64", "803:18"),
  V_RNDNE_F64(VOP1, "f64 = f64", "803:19"),
  V_FLOOR_F64(VOP1, "f64 = f64", "803:1a"),
  V_FRACT_F32(VOP1, "f32 = f32", "803:1b 1010:20"),
  V_TRUNC_F32(VOP1, "f32 = f32", "803:1c 1010:21"),
  V_CEIL_F32(VOP1, "f32 = f32", "803:1d 1010:22"),
  V_RNDNE_F32(VOP1, "f32 = f32", "803:1e 1010:23"),
  V_FLOOR_F32(VOP1, "f32 = f32", "803:1f 1010:24"),
  V_EXP_F32(VOP1, "f32 = f32 trans", "803:20 1010:25"),
  V_LOG_F32(VOP1, "f32 = f32 trans", "803:21 1010:27"),
  V_RCP_F32(VOP1, "f32 = f32 trans", "803:22 1010:2a"),
  V_RCP_IFLAG_F32(VOP1, "f32 = f32 trans", "803:23 1010:2b"),
  V_RSQ_F32(VOP1, "f32 = f32 trans", "803:24 1010:2e"),
  V_RCP_F64(VOP1, "f64 = f64 trans", "803:25 1010:2f"),
  V_RSQ_F64(VOP1, "f64 = f64 trans", "803:26 1010:31"),
  V_SQRT_F32(VOP1, "f32 = f32 trans", "803:27 1010:33"),
  V_SQRT_F64(VOP1, "f64 = f64 trans", "803:28 1010:34"),
  V_SIN_F32(VOP1, "f32 = f32 trans", "803:29 1010:35"),
  V_COS_F32(VOP1, "f32 = f32 trans", "803:2a 1010:36"),
  V_NOT_B32(VOP1, "b32 = b32", "803:2b 1010:37"),
  V_BFREV_B32(VOP1, "b32 = b32", "803:2c 1010:38"),
  V_FFBH_U32(VOP1, "b32 = b32", "803:2d 1010:39 1100:39/v_clz_i32_u32"),
  V_FFBL_B32(VOP1, "b32 = b32", "803:2e 1010:3a 1100:3a/v_ctz_i32_b32"),
  V_FFBH_I32(VOP1, "b32 = b32", "803:2f 1010:3b 1100:3b/v_cls_i32"),
  V_FREXP_EXP_I32_F64(VOP1, "b32 = f64", "803:30 1010:3c"),
  V_FREXP_MANT_F64(VOP1, "f64 = f64", "803:31 1010:3d"),
  V_FRACT_F64(VOP1, "f64 = f64", "803:32 1010:3e"),
  V_FREXP_EXP_I32_F32(VOP1, "b32 = f32", "803:33 1010:3f"),
  V_FREXP_MANT_F32(VOP1, "f32 = f32", "803:34 1010:40"),
  V_MOVRELD_B32(VOP1, "b32 = b32 m0", "803:36 900:- 1010:42"),
  V_MOVRELS_B32(VOP1, "b32 = b32 m0", "803:37 900:- 1010:43"),
  V_CVT_F16_U16(VOP1, "f16 = b16", "803:39 1010:50"),
  V_CVT_F16_I16(VOP1, "f16 = b16", "803:3a 1010:51"),
  V_CVT_U16_F16(VOP1, "b16 = f16", "803:3b 1010:52"),
  V_CVT_I16_F16(VOP1, "b16 = f16", "803:3c 1010:53"),
  V_RCP_F16(VOP1, "f16 = f16 trans", "803:3d 1010:54"),
  V_SQRT_F16(VOP1, "f16 = f16 trans", "803:3e 1010:55"),
  V_RSQ_F16(VOP1, "f16 = f16 trans", "803:3f 1010:56"),
  V_LOG_F16(VOP1, "f16 = f16 trans", "803:40 1010:57"),
  V_EXP_F16(VOP1, "f16 = f16 trans", "803:41 1010:58"),
  V_FREXP_MANT_F16(VOP1, "f16 = f16", "803:42 1010:59"),
  V_FREXP_EXP_I16_F16(VOP1, "b16 = f16", "803:43 1010:5a"),
  V_FLOOR_F16(VOP1, "f16 = f16", "803:44 1010:5b"),
  V_CEIL_F16(VOP1, "f16 = f16", "803:45 1010:5c"),
  V_TRUNC_F16(VOP1, "f16 = f16", "803:46 1010:5d"),
  V_RNDNE_F16(VOP1, "f16 = f16", "803:47 1010:5e"),
  V_FRACT_F16(VOP1, "f16 = f16", "803:48 1010:5f"),
  V_SIN_F16(VOP1, "f16 = f16 trans", "803:49 1010:60"),
  V_COS_F16(VOP1, "f16 = f16 trans", "803:4a 1010:61"),
  V_SWAP_B32(VOP1, "b32 b32 = acc", "900:51 1010:65"),
  V_ACCVGPR_MOV_B32(VOP1, "b32 = b32", "90a:52 1010:-"),
  V_MOV_B64(VOP1, "b64 = b64", "942:38 1010:- 1250:1d"),
  V_PERMLANE16_SWAP_B32(VOP1, "b32 b32 = acc", "950:59 1010:- 1250:49"),
  V_PERMLANE32_SWAP_B32(VOP1, "b32 b32 = acc", "950:5a 1010:-"),
  V_CVT_F32_BF16(VOP1, "f32 = b16", "950:5b 1010:- 1250:72"),
  V_MOV_B16(VOP1, "b16 = b16", "1100:1c 1200:-"),
  V_PERMLANE64_B32(VOP1, "b32 = b32", "1100:67"),
  V_NOT_B16(VOP1, "b16 = b16", "1100:69"),
  V_CVT_I32_I16(VOP1, "b32 = b16", "1100:6a"),
  V_CVT_U32_U16(VOP1, "b32 = b16", "1100:6b"),
  V_CVT_OFF_F32_I4(VOP1, "f32 = b32", "803:0e"),
  V_CVT_F32_FP8(VOP1, "f32 = b32", "942:54 1010:- 1200:6c"),
  V_CVT_F32_BF8(VOP1, "f32 = b32", "942:55 1010:- 1200:6d"),
  V_PRNG_B32(VOP1, "b32 = b32", "950:58 1010:- 1250:4b"),
  V_TANH_F32(VOP1, "f32 = f32 trans", "1250:1e"),
  V_TANH_F16(VOP1, "f16 = f16 trans", "1250:1f"),

  // VOP2
  V_CNDMASK_B32(VOP2, "b32 = b32 b32 mask", "803:00 1010:01"),
  V_ADD_F32(VOP2, "f32 = f32 f32", "803:01 1010:03"),
  V_SUB_F32(VOP2, "f32 = f32 f32", "803:02 1010:04"),
  V_SUBREV_F32(VOP2, "f32 = f32 f32", "803:03 1010:05"),
  V_MUL_LEGACY_F32(
      VOP2, "f32 = f32 f32", "803:04 90a:2a1@VOP3 1010:07@VOP2 1100:07/v_mul_dx9_zero_f32"),
  V_MUL_F32(VOP2, "f32 = f32 f32", "803:05 1010:08"),
  V_MUL_I32_I24(VOP2, "b32 = b32 b32", "803:06 1010:09"),
  V_MUL_HI_I32_I24(VOP2, "b32 = b32 b32", "803:07 1010:0a"),
  V_MUL_U32_U24(VOP2, "b32 = b32 b32", "803:08 1010:0b"),
  V_MUL_HI_U32_U24(VOP2, "b32 = b32 b32", "803:09 1010:0c"),
  V_MIN_F32(VOP2, "f32 = f32 f32", "803:0a 1010:0f 1200:15/v_min_num_f32"),
  V_MAX_F32(VOP2, "f32 = f32 f32", "803:0b 1010:10 1200:16/v_max_num_f32"),
  V_MIN_I32(VOP2, "b32 = b32 b32", "803:0c 1010:11"),
  V_MAX_I32(VOP2, "b32 = b32 b32", "803:0d 1010:12"),
  V_MIN_U32(VOP2, "b32 = b32 b32", "803:0e 1010:13"),
  V_MAX_U32(VOP2, "b32 = b32 b32", "803:0f 1010:14"),
  V_LSHRREV_B32(VOP2, "b32 = b32 b32", "803:10 1010:16 1100:19"),
  V_ASHRREV_I32(VOP2, "b32 = b32 b32", "803:11 1010:18 1100:1a"),
  V_LSHLREV_B32(VOP2, "b32 = b32 b32", "803:12 1010:1a 1100:18"),
  V_AND_B32(VOP2, "b32 = b32 b32", "803:13 1010:1b"),
  V_OR_B32(VOP2, "b32 = b32 b32", "803:14 1010:1c"),
  V_XOR_B32(VOP2, "b32 = b32 b32", "803:15 1010:1d"),
  V_MAC_F32(VOP2, "f32 = f32 f32 acc", "803:16 942:- 1010:1f 1030:-"),
  V_MADMK_F32(VOP2, "f32 = f32 imm32 f32", "803:17 942:- 1010:20 1030:-"),
  V_MADAK_F32(VOP2, "f32 = f32 f32 imm32", "803:18 942:- 1010:21 1030:-"),
  V_ADD_CO_U32(
      VOP2, "b32 mask = b32 b32", "803:19/v_add_u32 900:19/v_add_co_u32 1010:30f@VOP3 1100:300"),
  V_SUB_CO_U32(
      VOP2, "b32 mask = b32 b32", "803:1a/v_sub_u32 900:1a/v_sub_co_u32 1010:310@VOP3 1100:301"),
  V_SUBREV_CO_U32(
      VOP2,
      "b32 mask = b32 b32",
      "803:1b/v_subrev_u32 900:1b/v_subrev_co_u32 1010:319@VOP3 1100:302"),
  V_ADDC_CO_U32(
      VOP2,
      "b32 mask = b32 b32 mask",
      "803:1c/v_addc_u32 900:1c/v_addc_co_u32 1010:28/v_add_co_ci_u32 1100:20"),
  V_SUBB_CO_U32(
      VOP2,
      "b32 mask = b32 b32 mask",
      "803:1d/v_subb_u32 900:1d/v_subb_co_u32 1010:29/v_sub_co_ci_u32 1100:21"),
  V_SUBBREV_CO_U32(
      VOP2,
      "b32 mask = b32 b32 mask",
      "803:1e/v_subbrev_u32 900:1e/v_subbrev_co_u32 1010:2a/v_subrev_co_ci_u32 1100:22"),
  V_ADD_F16(VOP2, "f16 = f16 f16", "803:1f 1010:32"),
  V_SUB_F16(VOP2, "f16 = f16 f16", "803:20 1010:33"),
  V_SUBREV_F16(VOP2, "f16 = f16 f16", "803:21 1010:34"),
  V_MUL_F16(VOP2, "f16 = f16 f16", "803:22 1010:35"),
  V_MAC_F16(VOP2, "f16 = f16 f16 acc", "803:23 1010:-"),
  V_ADD_U16(VOP2, "b16 = b16 b16", "803:26 1010:303@VOP3/v_add_nc_u16"),
  V_SUB_U16(VOP2, "b16 = b16 b16", "803:27 1010:304@VOP3/v_sub_nc_u16"),
  V_SUBREV_U16(VOP2, "b16 = b16 b16", "803:28 1010:-"),
  V_MUL_LO_U16(VOP2, "b16 = b16 b16", "803:29 1010:305@VOP3"),
  V_LSHLREV_B16(VOP2, "b16 = b16 b16", "803:2a 1010:314@VOP3 1100:338"),
  V_LSHRREV_B16(VOP2, "b16 = b16 b16", "803:2b 1010:307@VOP3 1100:339"),
  V_ASHRREV_I16(VOP2, "b16 = b16 b16", "803:2c 1010:308@VOP3 1100:33a"),
  V_MAX_F16(VOP2, "f16 = f16 f16", "803:2d 1010:39 1200:31/v_max_num_f16"),
  V_MIN_F16(VOP2, "f16 = f16 f16", "803:2e 1010:3a 1200:30/v_min_num_f16"),
  V_MAX_U16(VOP2, "b16 = b16 b16", "803:2f 1010:309@VOP3"),
  V_MAX_I16(VOP2, "b16 = b16 b16", "803:30 1010:30a@VOP3"),
  V_MIN_U16(VOP2, "b16 = b16 b16", "803:31 1010:30b@VOP3"),
  V_MIN_I16(VOP2, "b16 = b16 b16", "803:32 1010:30c@VOP3"),
  V_LDEXP_F16(VOP2, "f16 = f16 b16", "803:33 1010:3b"),
  V_ADD_U32(VOP2, "b32 = b32 b32", "900:34 1010:25/v_add_nc_u32"),
  V_SUB_U32(VOP2, "b32 = b32 b32", "900:35 1010:26/v_sub_nc_u32"),
  V_SUBREV_U32(VOP2, "b32 = b32 b32", "900:36 1010:27/v_subrev_nc_u32"),
  V_FMAC_F32(VOP2, "f32 = f32 f32 acc", "906:3b 1010:2b"),
  V_XNOR_B32(VOP2, "b32 = b32 b32", "906:3d 1010:1e"),
  V_DOT2C_F32_F16(
      VOP2, "f32 = pk_f16 pk_f16 acc", "908:37 1010:02 1100:02/v_dot2acc_f32_f16 1200:-"),
  V_DOT2C_I32_I16(VOP2, "b32 = pk_b16 pk_b16 acc", "908:38 1010:-"),
  V_DOT8C_I32_I4(VOP2, "b32 = b32 b32 acc", "908:3a 1010:-"),
  V_DOT4C_I32_I8(VOP2, "b32 = b32 b32 acc", "908:39 1010:0d 1100:-"),
  V_FMAC_F64(VOP2, "f64 = f64 f64 acc", "90a:04 1010:- 1250:17"),
  V_FMAMK_F32(VOP2, "f32 = f32 imm32 f32", "942:17 1010:2c"),
  V_FMAAK_F32(VOP2, "f32 = f32 f32 imm32", "942:18 1010:2d"),
  V_FMAC_F16(VOP2, "f16 = f16 f16 acc", "1010:36"),
  V_FMAMK_F16(VOP2, "f16 = f16 imm32 f16", "1010:37"),
  V_FMAAK_F16(VOP2, "f16 = f16 f16 imm32", "1010:38"),
  V_ADD_U64(VOP2, "b64 = b64 b64", "1250:28/v_add_nc_u64"),
  V_SUB_U64(VOP2, "b64 = b64 b64", "1250:29/v_sub_nc_u64"),
  V_MUL_U64(VOP2, "b64 = b64 b64", "1250:2a"),
  V_DOT2C_F32_BF16(VOP2, "f32 = pk_bf16 pk_bf16 acc", "950:16 1010:-"),

  // VOPC
  V_CMP_CLASS_F32(VOPC, "mask = f32 b32", "803:10 1010:88 1100:7e"),
  V_CMPX_CLASS_F32(VOPC, "mask exec = f32 b32", "803:11 1010:98 1100:fe"),
  V_CMP_CLASS_F64(VOPC, "mask = f64 b32", "803:12 1010:a8 1100:7f"),
  V_CMPX_CLASS_F64(VOPC, "mask exec = f64 b32", "803:13 1010:b8 1100:ff"),
  V_CMP_CLASS_F16(VOPC, "mask = f16 b16", "803:14 1010:8f 1100:7d"),
  V_CMPX_CLASS_F16(VOPC, "mask exec = f16 b16", "803:15 1010:9f 1100:fd"),
  V_CMP_LT_F16(VOPC, "mask = f16 f16", "803:21 1010:c9 1100:01"),
  V_CMP_EQ_F16(VOPC, "mask = f16 f16", "803:22 1010:ca 1100:02"),
  V_CMP_LE_F16(VOPC, "mask = f16 f16", "803:23 1010:cb 1100:03"),
  V_CMP_GT_F16(VOPC, "mask = f16 f16", "803:24 1010:cc 1100:04"),
  V_CMP_LG_F16(VOPC, "mask = f16 f16", "803:25 1010:cd 1100:05"),
  V_CMP_GE_F16(VOPC, "mask = f16 f16", "803:26 1010:ce 1100:06"),
  V_CMP_O_F16(VOPC, "mask = f16 f16", "803:27 1010:cf 1100:07"),
  V_CMP_U_F16(VOPC, "mask = f16 f16", "803:28 1010:e8 1100:08"),
  V_CMP_NGE_F16(VOPC, "mask = f16 f16", "803:29 1010:e9 1100:09"),
  V_CMP_NLG_F16(VOPC, "mask = f16 f16", "803:2a 1010:ea 1100:0a"),
  V_CMP_NGT_F16(VOPC, "mask = f16 f16", "803:2b 1010:eb 1100:0b"),
  V_CMP_NLE_F16(VOPC, "mask = f16 f16", "803:2c 1010:ec 1100:0c"),
  V_CMP_NEQ_F16(VOPC, "mask = f16 f16", "803:2d 1010:ed 1100:0d"),
  V_CMP_NLT_F16(VOPC, "mask = f16 f16", "803:2e 1010:ee 1100:0e"),
  V_CMPX_LT_F16(VOPC, "mask exec = f16 f16", "803:31 1010:d9 1100:81"),
  V_CMPX_EQ_F16(VOPC, "mask exec = f16 f16", "803:32 1010:da 1100:82"),
  V_CMPX_LE_F16(VOPC, "mask exec = f16 f16", "803:33 1010:db 1100:83"),
  V_CMPX_GT_F16(VOPC, "mask exec = f16 f16", "803:34 1010:dc 1100:84"),
  V_CMPX_LG_F16(VOPC, "mask exec = f16 f16", "803:35 1010:dd 1100:85"),
  V_CMPX_GE_F16(VOPC, "mask exec = f16 f16", "803:36 1010:de 1100:86"),
  V_CMPX_O_F16(VOPC, "mask exec = f16 f16", "803:37 1010:df 1100:87"),
  V_CMPX_U_F16(VOPC, "mask exec = f16 f16", "803:38 1010:f8 1100:88"),
  V_CMPX_NGE_F16(VOPC, "mask exec = f16 f16", "803:39 1010:f9 1100:89"),
  V_CMPX_NLG_F16(VOPC, "mask exec = f16 f16", "803:3a 1010:fa 1100:8a"),
  V_CMPX_NGT_F16(VOPC, "mask exec = f16 f16", "803:3b 1010:fb 1100:8b"),
  V_CMPX_NLE_F16(VOPC, "mask exec = f16 f16", "803:3c 1010:fc 1100:8c"),
  V_CMPX_NEQ_F16(VOPC, "mask exec = f16 f16", "803:3d 1010:fd 1100:8d"),
  V_CMPX_NLT_F16(VOPC, "mask exec = f16 f16", "803:3e 1010:fe 1100:8e"),
  V_CMP_LT_F32(VOPC, "mask = f32 f32", "803:41 1010:01 1100:11"),
  V_CMP_EQ_F32(VOPC, "mask = f32 f32", "803:42 1010:02 1100:12"),
  V_CMP_LE_F32(VOPC, "mask = f32 f32", "803:43 1010:03 1100:13"),
  V_CMP_GT_F32(VOPC, "mask = f32 f32", "803:44 1010:04 1100:14"),
  V_CMP_LG_F32(VOPC, "mask = f32 f32", "803:45 1010:05 1100:15"),
  V_CMP_GE_F32(VOPC, "mask = f32 f32", "803:46 1010:06 1100:16"),
  V_CMP_O_F32(VOPC, "mask = f32 f32", "803:47 1010:07 1100:17"),
  V_CMP_U_F32(VOPC, "mask = f32 f32", "803:48 1010:08 1100:18"),
  V_CMP_NGE_F32(VOPC, "mask = f32 f32", "803:49 1010:09 1100:19"),
  V_CMP_NLG_F32(VOPC, "mask = f32 f32", "803:4a 1010:0a 1100:1a"),
  V_CMP_NGT_F32(VOPC, "mask = f32 f32", "803:4b 1010:0b 1100:1b"),
  V_CMP_NLE_F32(VOPC, "mask = f32 f32", "803:4c 1010:0c 1100:1c"),
  V_CMP_NEQ_F32(VOPC, "mask = f32 f32", "803:4d 1010:0d 1100:1d"),
  V_CMP_NLT_F32(VOPC, "mask = f32 f32", "803:4e 1010:0e 1100:1e"),
  V_CMPX_LT_F32(VOPC, "mask exec = f32 f32", "803:51 1010:11 1100:91"),
  V_CMPX_EQ_F32(VOPC, "mask exec = f32 f32", "803:52 1010:12 1100:92"),
  V_CMPX_LE_F32(VOPC, "mask exec = f32 f32", "803:53 1010:13 1100:93"),
  V_CMPX_GT_F32(VOPC, "mask exec = f32 f32", "803:54 1010:14 1100:94"),
  V_CMPX_LG_F32(VOPC, "mask exec = f32 f32", "803:55 1010:15 1100:95"),
  V_CMPX_GE_F32(VOPC, "mask exec = f32 f32", "803:56 1010:16 1100:96"),
  V_CMPX_O_F32(VOPC, "mask exec = f32 f32", "803:57 1010:17 1100:97"),
  V_CMPX_U_F32(VOPC, "mask exec = f32 f32", "803:58 1010:18 1100:98"),
  V_CMPX_NGE_F32(VOPC, "mask exec = f32 f32", "803:59 1010:19 1100:99"),
  V_CMPX_NLG_F32(VOPC, "mask exec = f32 f32", "803:5a 1010:1a 1100:9a"),
  V_CMPX_NGT_F32(VOPC, "mask exec = f32 f32", "803:5b 1010:1b 1100:9b"),
  V_CMPX_NLE_F32(VOPC, "mask exec = f32 f32", "803:5c 1010:1c 1100:9c"),
  V_CMPX_NEQ_F32(VOPC, "mask exec = f32 f32", "803:5d 1010:1d 1100:9d"),
  V_CMPX_NLT_F32(VOPC, "mask exec = f32 f32", "803:5e 1010:1e 1100:9e"),
  V_CMP_LT_F64(VOPC, "mask = f64 f64", "803:61 1010:21"),
  V_CMP_EQ_F64(VOPC, "mask = f64 f64", "803:62 1010:22"),
  V_CMP_LE_F64(VOPC, "mask = f64 f64", "803:63 1010:23"),
  V_CMP_GT_F64(VOPC, "mask = f64 f64", "803:64 1010:24"),
  V_CMP_LG_F64(VOPC, "mask = f64 f64", "803:65 1010:25"),
  V_CMP_GE_F64(VOPC, "mask = f64 f64", "803:66 1010:26"),
  V_CMP_O_F64(VOPC, "mask = f64 f64", "803:67 1010:27"),
  V_CMP_U_F64(VOPC, "mask = f64 f64", "803:68 1010:28"),
  V_CMP_NGE_F64(VOPC, "mask = f64 f64", "803:69 1010:29"),
  V_CMP_NLG_F64(VOPC, "mask = f64 f64", "803:6a 1010:2a"),
  V_CMP_NGT_F64(VOPC, "mask = f64 f64", "803:6b 1010:2b"),
  V_CMP_NLE_F64(VOPC, "mask = f64 f64", "803:6c 1010:2c"),
  V_CMP_NEQ_F64(VOPC, "mask = f64 f64", "803:6d 1010:2d"),
  V_CMP_NLT_F64(VOPC, "mask = f64 f64", "803:6e 1010:2e"),
  V_CMPX_LT_F64(VOPC, "mask exec = f64 f64", "803:71 1010:31 1100:a1"),
  V_CMPX_EQ_F64(VOPC, "mask exec = f64 f64", "803:72 1010:32 1100:a2"),
  V_CMPX_LE_F64(VOPC, "mask exec = f64 f64", "803:73 1010:33 1100:a3"),
  V_CMPX_GT_F64(VOPC, "mask exec = f64 f64", "803:74 1010:34 1100:a4"),
  V_CMPX_LG_F64(VOPC, "mask exec = f64 f64", "803:75 1010:35 1100:a5"),
  V_CMPX_GE_F64(VOPC, "mask exec = f64 f64", "803:76 1010:36 1100:a6"),
  V_CMPX_O_F64(VOPC, "mask exec = f64 f64", "803:77 1010:37 1100:a7"),
  V_CMPX_U_F64(VOPC, "mask exec = f64 f64", "803:78 1010:38 1100:a8"),
  V_CMPX_NGE_F64(VOPC, "mask exec = f64 f64", "803:79 1010:39 1100:a9"),
  V_CMPX_NLG_F64(VOPC, "mask exec = f64 f64", "803:7a 1010:3a 1100:aa"),
  V_CMPX_NGT_F64(VOPC, "mask exec = f64 f64", "803:7b 1010:3b 1100:ab"),
  V_CMPX_NLE_F64(VOPC, "mask exec = f64 f64", "803:7c 1010:3c 1100:ac"),
  V_CMPX_NEQ_F64(VOPC, "mask exec = f64 f64", "803:7d 1010:3d 1100:ad"),
  V_CMPX_NLT_F64(VOPC, "mask exec = f64 f64", "803:7e 1010:3e 1100:ae"),
  V_CMP_LT_I16(VOPC, "mask = b16 b16", "803:a1 1010:89 1100:31"),
  V_CMP_EQ_I16(VOPC, "mask = b16 b16", "803:a2 1010:8a 1100:32"),
  V_CMP_LE_I16(VOPC, "mask = b16 b16", "803:a3 1010:8b 1100:33"),
  V_CMP_GT_I16(VOPC, "mask = b16 b16", "803:a4 1010:8c 1100:34"),
  V_CMP_NE_I16(VOPC, "mask = b16 b16", "803:a5 1010:8d 1100:35"),
  V_CMP_GE_I16(VOPC, "mask = b16 b16", "803:a6 1010:8e 1100:36"),
  V_CMP_LT_U16(VOPC, "mask = b16 b16", "803:a9 1100:39"),
  V_CMP_EQ_U16(VOPC, "mask = b16 b16", "803:aa 1100:3a"),
  V_CMP_LE_U16(VOPC, "mask = b16 b16", "803:ab 1100:3b"),
  V_CMP_GT_U16(VOPC, "mask = b16 b16", "803:ac 1100:3c"),
  V_CMP_NE_U16(VOPC, "mask = b16 b16", "803:ad 1100:3d"),
  V_CMP_GE_U16(VOPC, "mask = b16 b16", "803:ae 1100:3e"),
  V_CMPX_LT_I16(VOPC, "mask exec = b16 b16", "803:b1 1010:99 1100:b1"),
  V_CMPX_EQ_I16(VOPC, "mask exec = b16 b16", "803:b2 1010:9a 1100:b2"),
  V_CMPX_LE_I16(VOPC, "mask exec = b16 b16", "803:b3 1010:9b 1100:b3"),
  V_CMPX_GT_I16(VOPC, "mask exec = b16 b16", "803:b4 1010:9c 1100:b4"),
  V_CMPX_NE_I16(VOPC, "mask exec = b16 b16", "803:b5 1010:9d 1100:b5"),
  V_CMPX_GE_I16(VOPC, "mask exec = b16 b16", "803:b6 1010:9e 1100:b6"),
  V_CMPX_LT_U16(VOPC, "mask exec = b16 b16", "803:b9"),
  V_CMPX_EQ_U16(VOPC, "mask exec = b16 b16", "803:ba"),
  V_CMPX_LE_U16(VOPC, "mask exec = b16 b16", "803:bb"),
  V_CMPX_GT_U16(VOPC, "mask exec = b16 b16", "803:bc"),
  V_CMPX_NE_U16(VOPC, "mask exec = b16 b16", "803:bd"),
  V_CMPX_GE_U16(VOPC, "mask exec = b16 b16", "803:be"),
  V_CMP_LT_I32(VOPC, "mask = b32 b32", "803:c1 1010:81 1100:41"),
  V_CMP_EQ_I32(VOPC, "mask = b32 b32", "803:c2 1010:82 1100:42"),
  V_CMP_LE_I32(VOPC, "mask = b32 b32", "803:c3 1010:83 1100:43"),
  V_CMP_GT_I32(VOPC, "mask = b32 b32", "803:c4 1010:84 1100:44"),
  V_CMP_NE_I32(VOPC, "mask = b32 b32", "803:c5 1010:85 1100:45"),
  V_CMP_GE_I32(VOPC, "mask = b32 b32", "803:c6 1010:86 1100:46"),
  V_CMP_LT_U32(VOPC, "mask = b32 b32", "803:c9 1010:c1 1100:49"),
  V_CMP_EQ_U32(VOPC, "mask = b32 b32", "803:ca 1010:c2 1100:4a"),
  V_CMP_LE_U32(VOPC, "mask = b32 b32", "803:cb 1010:c3 1100:4b"),
  V_CMP_GT_U32(VOPC, "mask = b32 b32", "803:cc 1010:c4 1100:4c"),
  V_CMP_NE_U32(VOPC, "mask = b32 b32", "803:cd 1010:c5 1100:4d"),
  V_CMP_GE_U32(VOPC, "mask = b32 b32", "803:ce 1010:c6 1100:4e"),
  V_CMPX_LT_I32(VOPC, "mask exec = b32 b32", "803:d1 1010:91 1100:c1"),
  V_CMPX_EQ_I32(VOPC, "mask exec = b32 b32", "803:d2 1010:92 1100:c2"),
  V_CMPX_LE_I32(VOPC, "mask exec = b32 b32", "803:d3 1010:93 1100:c3"),
  V_CMPX_GT_I32(VOPC, "mask exec = b32 b32", "803:d4 1010:94 1100:c4"),
  V_CMPX_NE_I32(VOPC, "mask exec = b32 b32", "803:d5 1010:95 1100:c5"),
  V_CMPX_GE_I32(VOPC, "mask exec = b32 b32", "803:d6 1010:96 1100:c6"),
  V_CMPX_LT_U32(VOPC, "mask exec = b32 b32", "803:d9 1010:d1 1100:c9"),
  V_CMPX_EQ_U32(VOPC, "mask exec = b32 b32", "803:da 1010:d2 1100:ca"),
  V_CMPX_LE_U32(VOPC, "mask exec = b32 b32", "803:db 1010:d3 1100:cb"),
  V_CMPX_GT_U32(VOPC, "mask exec = b32 b32", "803:dc 1010:d4 1100:cc"),
  V_CMPX_NE_U32(VOPC, "mask exec = b32 b32", "803:dd 1010:d5 1100:cd"),
  V_CMPX_GE_U32(VOPC, "mask exec = b32 b32", "803:de 1010:d6 1100:ce"),
  V_CMP_LT_I64(VOPC, "mask = i64 i64", "803:e1 1010:a1 1100:51"),
  V_CMP_EQ_I64(VOPC, "mask = i64 i64", "803:e2 1010:a2 1100:52"),
  V_CMP_LE_I64(VOPC, "mask = i64 i64", "803:e3 1010:a3 1100:53"),
  V_CMP_GT_I64(VOPC, "mask = i64 i64", "803:e4 1010:a4 1100:54"),
  V_CMP_NE_I64(VOPC, "mask = i64 i64", "803:e5 1010:a5 1100:55"),
  V_CMP_GE_I64(VOPC, "mask = i64 i64", "803:e6 1010:a6 1100:56"),
  V_CMP_LT_U64(VOPC, "mask = b64 b64", "803:e9 1010:e1 1100:59"),
  V_CMP_EQ_U64(VOPC, "mask = b64 b64", "803:ea 1010:e2 1100:5a"),
  V_CMP_LE_U64(VOPC, "mask = b64 b64", "803:eb 1010:e3 1100:5b"),
  V_CMP_GT_U64(VOPC, "mask = b64 b64", "803:ec 1010:e4 1100:5c"),
  V_CMP_NE_U64(VOPC, "mask = b64 b64", "803:ed 1010:e5 1100:5d"),
  V_CMP_GE_U64(VOPC, "mask = b64 b64", "803:ee 1010:e6 1100:5e"),
  V_CMPX_LT_I64(VOPC, "mask exec = i64 i64", "803:f1 1010:b1 1100:d1"),
  V_CMPX_EQ_I64(VOPC, "mask exec = i64 i64", "803:f2 1010:b2 1100:d2"),
  V_CMPX_LE_I64(VOPC, "mask exec = i64 i64", "803:f3 1010:b3 1100:d3"),
  V_CMPX_GT_I64(VOPC, "mask exec = i64 i64", "803:f4 1010:b4 1100:d4"),
  V_CMPX_NE_I64(VOPC, "mask exec = i64 i64", "803:f5 1010:b5 1100:d5"),
  V_CMPX_GE_I64(VOPC, "mask exec = i64 i64", "803:f6 1010:b6 1100:d6"),
  V_CMPX_LT_U64(VOPC, "mask exec = b64 b64", "803:f9 1010:f1 1100:d9"),
  V_CMPX_EQ_U64(VOPC, "mask exec = b64 b64", "803:fa 1010:f2 1100:da"),
  V_CMPX_LE_U64(VOPC, "mask exec = b64 b64", "803:fb 1010:f3 1100:db"),
  V_CMPX_GT_U64(VOPC, "mask exec = b64 b64", "803:fc 1010:f4 1100:dc"),
  V_CMPX_NE_U64(VOPC, "mask exec = b64 b64", "803:fd 1010:f5 1100:dd"),
  V_CMPX_GE_U64(VOPC, "mask exec = b64 b64", "803:fe 1010:f6 1100:de"),

  // VOP3
  V_MAD_F32(VOP3, "f32 = f32 f32 f32", "803:1c1 942:- 1010:141 1030:-"),
  V_MAD_I32_I24(VOP3, "b32 = b32 b32 b32", "803:1c2 1010:142 1100:20a"),
  V_MAD_U32_U24(VOP3, "b32 = b32 b32 b32", "803:1c3 1010:143 1100:20b"),
  V_BFE_U32(VOP3, "b32 = b32 b32 b32", "803:1c8 1010:148 1100:210"),
  V_BFE_I32(VOP3, "b32 = b32 b32 b32", "803:1c9 1010:149 1100:211"),
  V_BFI_B32(VOP3, "b32 = b32 b32 b32", "803:1ca 1010:14a 1100:212"),
  V_FMA_F32(VOP3, "f32 = f32 f32 f32", "803:1cb 1010:14b 1100:213"),
  V_FMA_F64(VOP3, "f64 = f64 f64 f64", "803:1cc 1010:14c 1100:214"),
  V_LERP_U8(VOP3, "b32 = b32 b32 b32", "803:1cd 1010:14d 1100:215"),
  V_ALIGNBIT_B32(VOP3, "b32 = b32 b32 b32", "803:1ce 1010:14e 1100:216"),
  V_ALIGNBYTE_B32(VOP3, "b32 = b32 b32 b32", "803:1cf 1010:14f 1100:217"),
  V_MIN3_F32(VOP3, "f32 = f32 f32 f32", "803:1d0 1010:151 1100:219 1200:229/v_min3_num_f32"),
  V_MIN3_I32(VOP3, "b32 = b32 b32 b32", "803:1d1 1010:152 1100:21a"),
  V_MIN3_U32(VOP3, "b32 = b32 b32 b32", "803:1d2 1010:153 1100:21b"),
  V_MAX3_F32(VOP3, "f32 = f32 f32 f32", "803:1d3 1010:154 1100:21c 1200:22a/v_max3_num_f32"),
  V_MAX3_I32(VOP3, "b32 = b32 b32 b32", "803:1d4 1010:155 1100:21d"),
  V_MAX3_U32(VOP3, "b32 = b32 b32 b32", "803:1d5 1010:156 1100:21e"),
  V_MED3_F32(VOP3, "f32 = f32 f32 f32", "803:1d6 1010:157 1100:21f 1200:231/v_med3_num_f32"),
  V_MED3_I32(VOP3, "b32 = b32 b32 b32", "803:1d7 1010:158 1100:220"),
  V_MED3_U32(VOP3, "b32 = b32 b32 b32", "803:1d8 1010:159 1100:221"),
  V_SAD_U8(VOP3, "b32 = b32 b32 b32", "803:1d9 1010:15a 1100:222"),
  V_SAD_HI_U8(VOP3, "b32 = b32 b32 b32", "803:1da 1010:15b 1100:223"),
  V_SAD_U16(VOP3, "b32 = b32 b32 b32", "803:1db 1010:15c 1100:224"),
  V_SAD_U32(VOP3, "b32 = b32 b32 b32", "803:1dc 1010:15d 1100:225"),
  V_CVT_PK_U8_F32(VOP3, "b32 = f32 b32 b32", "803:1dd 1010:15e 1100:226"),
  V_DIV_FIXUP_F32(VOP3, "f32 = f32 f32 f32", "803:1de 1010:15f 1100:227"),
  V_DIV_FIXUP_F64(VOP3, "f64 = f64 f64 f64", "803:1df 1010:160 1100:228"),
  V_DIV_SCALE_F32(VOP3, "f32 mask = f32 f32 f32", "803:1e0 1010:16d 1100:2fc"),
  V_DIV_SCALE_F64(VOP3, "f64 mask = f64 f64 f64", "803:1e1 1010:16e 1100:2fd"),
  V_DIV_FMAS_F32(VOP3, "f32 = f32 f32 f32 vcc", "803:1e2 1010:16f 1100:237"),
  V_DIV_FMAS_F64(VOP3, "f64 = f64 f64 f64 vcc", "803:1e3 1010:170 1100:238"),
  V_MSAD_U8(VOP3, "b32 = b32 b32 b32", "803:1e4 1010:171 1100:239"),
  V_MAD_U64_U32(
      VOP3, "b64 mask = b32 b32 b64", "803:1e8 1010:176 1100:2fe 1200:2fe/v_mad_co_u64_u32"),
  V_MAD_I64_I32(
      VOP3, "i64 mask = b32 b32 i64", "803:1e9 1010:177 1100:2ff 1200:2ff/v_mad_co_i64_i32"),
  V_MAD_F16(VOP3, "f16 = f16 f16 f16", "803:1ea 900:203 1010:-"),
  V_MAD_U16(VOP3, "b16 = b16 b16 b16", "803:1eb 900:204 1010:340 1100:241"),
  V_MAD_I16(VOP3, "b16 = b16 b16 b16", "803:1ec 900:205 1010:35e 1100:253"),
  V_PERM_B32(VOP3, "b32 = b32 b32 b32", "803:1ed 1010:344 1100:244"),
  V_FMA_F16(VOP3, "f16 = f16 f16 f16", "803:1ee 900:206 1010:34b 1100:248"),
  V_DIV_FIXUP_F16(VOP3, "f16 = f16 f16 f16", "803:1ef 900:207 1010:35f 1100:254"),
  V_ADD_F64(VOP3, "f64 = f64 f64", "803:280 1010:164 1100:327 1200:02@VOP2"),
  V_MUL_F64(VOP3, "f64 = f64 f64", "803:281 1010:165 1100:328 1200:06@VOP2"),
  V_MIN_F64(VOP3, "f64 = f64 f64", "803:282 1010:166 1100:329 1200:0d@VOP2/v_min_num_f64"),
  V_MAX_F64(VOP3, "f64 = f64 f64", "803:283 1010:167 1100:32a 1200:0e@VOP2/v_max_num_f64"),
  V_LDEXP_F64(VOP3, "f64 = f64 b32", "803:284 1010:168 1100:32b"),
  V_MUL_LO_U32(VOP3, "b32 = b32 b32", "803:285 1010:169 1100:32c"),
  V_MUL_HI_U32(VOP3, "b32 = b32 b32", "803:286 1010:16a 1100:32d"),
  V_MUL_HI_I32(VOP3, "b32 = b32 b32", "803:287 1010:16c 1100:32e"),
  V_LDEXP_F32(VOP3, "f32 = f32 b32", "803:288 1010:362 1100:31c"),
  V_READLANE_B32(VOP3, "b32 = b32 b32", "803:289 1010:360"),
  V_WRITELANE_B32(VOP3, "b32 = b32 b32 acc", "803:28a 1010:361"),
  V_BCNT_U32_B32(VOP3, "b32 = b32 b32", "803:28b 1010:364 1100:31e"),
  V_MBCNT_LO_U32_B32(VOP3, "b32 = b32 b32", "803:28c 1010:365 1100:31f"),
  V_MBCNT_HI_U32_B32(VOP3, "b32 = b32 b32", "803:28d 1010:366 1100:320"),
  V_LSHLREV_B64(VOP3, "b64 = b32 b64", "803:28f 1010:2ff 1100:33c 1200:1f@VOP2"),
  V_LSHRREV_B64(VOP3, "b64 = b32 b64", "803:290 1010:300 1100:33d"),
  V_ASHRREV_I64(VOP3, "i64 = b32 i64", "803:291 1010:301 1100:33e"),
  V_TRIG_PREOP_F64(VOP3, "f64 = f64 b32", "803:292 1010:174 1100:32f"),
  V_BFM_B32(VOP3, "b32 = b32 b32", "803:293 1010:363 1100:31d"),
  V_CVT_PKRTZ_F16_F32(
      VOP3, "pk_f16 = f32 f32", "803:296 1010:2f@VOP2 1100:2f/v_cvt_pk_rtz_f16_f32"),
  V_CVT_PK_U16_U32(VOP3, "b32 = b32 b32", "803:297 1010:36a 1100:323"),
  V_CVT_PK_I16_I32(VOP3, "b32 = b32 b32", "803:298 1010:36b 1100:324"),
  V_MAD_LEGACY_F16(VOP3, "f16 = f16 f16 f16", "900:1ea 1010:-"),
  V_MAD_LEGACY_U16(VOP3, "b16 = b16 b16 b16", "900:1eb 1010:-"),
  V_MAD_LEGACY_I16(VOP3, "b16 = b16 b16 b16", "900:1ec 1010:-"),
  V_FMA_LEGACY_F16(VOP3, "f16 = f16 f16 f16", "900:1ee 1010:-"),
  V_DIV_FIXUP_LEGACY_F16(VOP3, "f16 = f16 f16 f16", "900:1ef 1010:-"),
  V_MAD_U32_U16(VOP3, "b32 = b16 b16 b32", "900:1f1 1010:373 1100:259"),
  V_MAD_I32_I16(VOP3, "b32 = b16 b16 b32", "900:1f2 1010:375 1100:25a"),
  V_XAD_U32(VOP3, "b32 = b32 b32 b32", "900:1f3 1010:345 1100:245"),
  V_MIN3_F16(VOP3, "f16 = f16 f16 f16", "900:1f4 1010:351 1100:249 1200:22b/v_min3_num_f16"),
  V_MIN3_I16(VOP3, "b16 = b16 b16 b16", "900:1f5 1010:352 1100:24a"),
  V_MIN3_U16(VOP3, "b16 = b16 b16 b16", "900:1f6 1010:353 1100:24b"),
  V_MAX3_F16(VOP3, "f16 = f16 f16 f16", "900:1f7 1010:354 1100:24c 1200:22c/v_max3_num_f16"),
  V_MAX3_I16(VOP3, "b16 = b16 b16 b16", "900:1f8 1010:355 1100:24d"),
  V_MAX3_U16(VOP3, "b16 = b16 b16 b16", "900:1f9 1010:356 1100:24e"),
  V_MED3_F16(VOP3, "f16 = f16 f16 f16", "900:1fa 1010:357 1100:24f 1200:232/v_med3_num_f16"),
  V_MED3_I16(VOP3, "b16 = b16 b16 b16", "900:1fb 1010:358 1100:250"),
  V_MED3_U16(VOP3, "b16 = b16 b16 b16", "900:1fc 1010:359 1100:251"),
  V_LSHL_ADD_U32(VOP3, "b32 = b32 b32 b32", "900:1fd 1010:346 1100:246"),
  V_ADD_LSHL_U32(VOP3, "b32 = b32 b32 b32", "900:1fe 1010:347 1100:247"),
  V_ADD3_U32(VOP3, "b32 = b32 b32 b32", "900:1ff 1010:36d 1100:255"),
  V_LSHL_OR_B32(VOP3, "b32 = b32 b32 b32", "900:200 1010:36f 1100:256"),
  V_AND_OR_B32(VOP3, "b32 = b32 b32 b32", "900:201 1010:371 1100:257"),
  V_OR3_B32(VOP3, "b32 = b32 b32 b32", "900:202 1010:372 1100:258"),
  V_ADD_I32(VOP3, "b32 = b32 b32", "900:29c 1010:37f/v_add_nc_i32 1100:326"),
  V_SUB_I32(VOP3, "b32 = b32 b32", "900:29d 1010:376/v_sub_nc_i32 1100:325"),
  V_ADD_I16(VOP3, "b16 = b16 b16", "900:29e 1010:30d/v_add_nc_i16"),
  V_SUB_I16(VOP3, "b16 = b16 b16", "900:29f 1010:30e/v_sub_nc_i16"),
  V_PACK_B32_F16(VOP3, "b32 = f16 f16", "900:2a0 1010:311"),
  V_LSHL_ADD_U64(VOP3, "b64 = b64 b32 b64", "942:208 1010:- 1250:252"),
  V_BITOP3_B16(VOP3, "b16 = b16 b16 b16", "950:233 1010:- 1250:233"),
  V_BITOP3_B32(VOP3, "b32 = b32 b32 b32", "950:234 1010:- 1250:234"),
  V_CVT_PK_F16_F32(VOP3, "pk_f16 = f32 f32", "950:267 1010:- 1250:36f"),
  V_CVT_PK_BF16_F32(VOP3, "pk_bf16 = f32 f32", "950:268 1010:- 1250:36d"),
  V_MINIMUM3_F32(VOP3, "f32 = f32 f32 f32", "950:2a8 1010:- 1200:22d"),
  V_MAXIMUM3_F32(VOP3, "f32 = f32 f32 f32", "950:2a9 1010:- 1200:22e"),
  V_XOR3_B32(VOP3, "b32 = b32 b32 b32", "1010:178 1100:240"),
  V_PERMLANE16_B32(VOP3, "b32 = b32 b32 b32 acc", "1010:377 1100:25b"),
  V_PERMLANEX16_B32(VOP3, "b32 = b32 b32 b32 acc", "1010:378 1100:25c"),
  V_CNDMASK_B16(VOP3, "b16 = b16 b16 mask", "1100:25d"),
  V_MAXMIN_F32(VOP3, "f32 = f32 f32 f32", "1100:25e 1200:269/v_maxmin_num_f32"),
  V_MINMAX_F32(VOP3, "f32 = f32 f32 f32", "1100:25f 1200:268/v_minmax_num_f32"),
  V_MAXMIN_F16(VOP3, "f16 = f16 f16 f16", "1100:260 1200:26b/v_maxmin_num_f16"),
  V_MINMAX_F16(VOP3, "f16 = f16 f16 f16", "1100:261 1200:26a/v_minmax_num_f16"),
  V_MAXMIN_U32(VOP3, "b32 = b32 b32 b32", "1100:262"),
  V_MINMAX_U32(VOP3, "b32 = b32 b32 b32", "1100:263"),
  V_MAXMIN_I32(VOP3, "b32 = b32 b32 b32", "1100:264"),
  V_MINMAX_I32(VOP3, "b32 = b32 b32 b32", "1100:265"),
  V_CVT_PK_I16_F32(VOP3, "b32 = f32 f32", "1100:306"),
  V_CVT_PK_U16_F32(VOP3, "b32 = f32 f32", "1100:307"),
  V_AND_B16(VOP3, "b16 = b16 b16", "1100:362"),
  V_OR_B16(VOP3, "b16 = b16 b16", "1100:363"),
  V_XOR_B16(VOP3, "b16 = b16 b16", "1100:364"),
  V_MINIMUM3_F16(VOP3, "f16 = f16 f16 f16", "1200:22f"),
  V_MAXIMUM3_F16(VOP3, "f16 = f16 f16 f16", "1200:230"),
  V_S_EXP_F32(VOP3, "f32 = f32 trans", "1200:280"),
  V_S_EXP_F16(VOP3, "f16 = f16 trans", "1200:281"),
  V_S_LOG_F32(VOP3, "f32 = f32 trans", "1200:282"),
  V_S_LOG_F16(VOP3, "f16 = f16 trans", "1200:283"),
  V_S_RCP_F32(VOP3, "f32 = f32 trans", "1200:284"),
  V_S_RCP_F16(VOP3, "f16 = f16 trans", "1200:285"),
  V_S_RSQ_F32(VOP3, "f32 = f32 trans", "1200:286"),
  V_S_RSQ_F16(VOP3, "f16 = f16 trans", "1200:287"),
  V_S_SQRT_F32(VOP3, "f32 = f32 trans", "1200:288"),
  V_S_SQRT_F16(VOP3, "f16 = f16 trans", "1200:289"),
  V_MINIMUM_F64(VOP3, "f64 = f64 f64", "1200:341"),
  V_MAXIMUM_F64(VOP3, "f64 = f64 f64", "1200:342"),
  V_MINIMUM_F32(VOP3, "f32 = f32 f32", "1200:365"),
  V_MAXIMUM_F32(VOP3, "f32 = f32 f32", "1200:366"),
  V_MINIMUM_F16(VOP3, "f16 = f16 f16", "1200:367"),
  V_MAXIMUM_F16(VOP3, "f16 = f16 f16", "1200:368"),
  V_MAD_U32(VOP3, "b32 = b32 b32 b32", "1250:235"),
  V_ADD_MAX_I32(VOP3, "b32 = b32 b32 b32", "1250:25e"),
  V_ADD_MAX_U32(VOP3, "b32 = b32 b32 b32", "1250:25f"),
  V_ADD_MIN_I32(VOP3, "b32 = b32 b32 b32", "1250:260"),
  V_ADD_MIN_U32(VOP3, "b32 = b32 b32 b32", "1250:261"),
  V_MAD_NC_U64_U32(VOP3, "b64 = b32 b32 b64", "1250:2fa"),
  V_MAD_NC_I64_I32(VOP3, "i64 = b32 b32 i64", "1250:2fb"),
  V_MIN_U64(VOP3, "b64 = b64 b64", "1250:318"),
  V_MAX_U64(VOP3, "b64 = b64 b64", "1250:319"),
  V_MIN_I64(VOP3, "i64 = i64 i64", "1250:31a"),
  V_MAX_I64(VOP3, "i64 = i64 i64", "1250:31b"),
  V_CUBEID_F32(VOP3, "f32 = f32 f32 f32", "803:1c4 1010:144 1100:20c"),
  V_CUBESC_F32(VOP3, "f32 = f32 f32 f32", "803:1c5 1010:145 1100:20d"),
  V_CUBETC_F32(VOP3, "f32 = f32 f32 f32", "803:1c6 1010:146 1100:20e"),
  V_CUBEMA_F32(VOP3, "f32 = f32 f32 f32", "803:1c7 1010:147 1100:20f"),
  V_CVT_PKNORM_I16_F32(VOP3, "b32 = f32 f32", "803:294 1010:368 1100:321/v_cvt_pk_norm_i16_f32"),
  V_CVT_PKNORM_U16_F32(VOP3, "b32 = f32 f32", "803:295 1010:369 1100:322/v_cvt_pk_norm_u16_f32"),
  V_DOT2_F16_F16(VOP3, "f16 = pk_f16 pk_f16 f16", "1100:266 1250:-"),
  V_DOT2_BF16_BF16(VOP3, "b16 = pk_bf16 pk_bf16 b16", "1100:267 1250:-"),
  V_CVT_PK_FP8_F32(VOP3, "b16 = f32 f32", "942:2a2 1010:- 1200:369"),
  V_CVT_SR_FP8_F32(VOP3, "b32 = f32 b32 acc", "942:2a4 1010:- 1200:36b"),
  V_CVT_PK_BF8_F32(VOP3, "b16 = f32 f32", "942:2a3 1010:- 1200:36a"),
  V_CVT_SR_BF8_F32(VOP3, "b32 = f32 b32 acc", "942:2a5 1010:- 1200:36c"),
  V_ASHR_PK_I8_I32(VOP3, "b16 = b32 b32 b32", "950:265 1010:- 1250:290"),
  V_ASHR_PK_U8_I32(VOP3, "b16 = b32 b32 b32", "950:266 1010:- 1250:291"),

  // VOP3P
  V_PK_MAD_I16(VOP3P, "pk_b16 = pk_b16 pk_b16 pk_b16", "900:00"),
  V_PK_MUL_LO_U16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:01"),
  V_PK_ADD_I16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:02"),
  V_PK_SUB_I16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:03"),
  V_PK_LSHLREV_B16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:04"),
  V_PK_LSHRREV_B16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:05"),
  V_PK_ASHRREV_I16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:06"),
  V_PK_MAX_I16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:07"),
  V_PK_MIN_I16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:08"),
  V_PK_MAD_U16(VOP3P, "pk_b16 = pk_b16 pk_b16 pk_b16", "900:09"),
  V_PK_ADD_U16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:0a"),
  V_PK_SUB_U16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:0b"),
  V_PK_MAX_U16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:0c"),
  V_PK_MIN_U16(VOP3P, "pk_b16 = pk_b16 pk_b16", "900:0d"),
  V_PK_FMA_F16(VOP3P, "pk_f16 = pk_f16 pk_f16 pk_f16", "900:0e"),
  V_PK_ADD_F16(VOP3P, "pk_f16 = pk_f16 pk_f16", "900:0f"),
  V_PK_MUL_F16(VOP3P, "pk_f16 = pk_f16 pk_f16", "900:10"),
  V_PK_MIN_F16(VOP3P, "pk_f16 = pk_f16 pk_f16", "900:11 1200:1b/v_pk_min_num_f16"),
  V_PK_MAX_F16(VOP3P, "pk_f16 = pk_f16 pk_f16", "900:12 1200:1c/v_pk_max_num_f16"),
  V_MAD_MIX_F32(VOP3P, "f32 = f32 f32 f32", "900:20 906:-"),
  V_MAD_MIXLO_F16(VOP3P, "pk_f16 = f32 f32 f32 acc", "900:21 906:-"),
  V_MAD_MIXHI_F16(VOP3P, "pk_f16 = f32 f32 f32 acc", "900:22 906:-"),
  V_FMA_MIX_F32(VOP3P, "f32 = f32 f32 f32", "906:20"),
  V_FMA_MIXLO_F16(VOP3P, "pk_f16 = f32 f32 f32 acc", "906:21"),
  V_FMA_MIXHI_F16(VOP3P, "pk_f16 = f32 f32 f32 acc", "906:22"),
  V_DOT2_F32_F16(VOP3P, "f32 = pk_f16 pk_f16 f32", "906:23 1010:13 1250:-"),
  V_DOT2_I32_I16(VOP3P, "b32 = pk_b16 pk_b16 b32", "906:26 1010:14 1100:-"),
  V_DOT2_U32_U16(VOP3P, "b32 = pk_b16 pk_b16 b32", "906:27 1010:15 1100:-"),
  V_DOT4_I32_I8(VOP3P, "b32 = b32 b32 b32", "906:28 1010:16 1100:-"),
  V_DOT4_U32_U8(VOP3P, "b32 = b32 b32 b32", "906:29 1010:17"),
  V_ACCVGPR_READ_B32(VOP3P, "b32 = b32", "908:58 1010:-"),
  V_ACCVGPR_WRITE_B32(VOP3P, "b32 = b32", "908:59 1010:-"),
  V_PK_FMA_F32(VOP3P, "pk_f32 = pk_f32 pk_f32 pk_f32", "90a:30 1010:- 1250:1f"),
  V_PK_MUL_F32(VOP3P, "pk_f32 = pk_f32 pk_f32", "90a:31 1010:- 1250:28"),
  V_PK_ADD_F32(VOP3P, "pk_f32 = pk_f32 pk_f32", "90a:32 1010:- 1250:29"),
  V_PK_MOV_B32(VOP3P, "pk_f32 = pk_f32 pk_f32", "90a:33 1010:-"),
  V_DOT2_F32_BF16(VOP3P, "f32 = pk_bf16 pk_bf16 f32", "950:1a 1010:- 1100:1a 1250:-"),
  V_PK_MINIMUM3_F16(VOP3P, "pk_f16 = pk_f16 pk_f16 pk_f16", "950:1b 1010:- 1250:36"),
  V_PK_MAXIMUM3_F16(VOP3P, "pk_f16 = pk_f16 pk_f16 pk_f16", "950:1c 1010:- 1250:37"),
  V_DOT4_I32_IU8(VOP3P, "b32 = b32 b32 b32", "1100:16"),
  V_PK_MINIMUM_F16(VOP3P, "pk_f16 = pk_f16 pk_f16", "1200:1d"),
  V_PK_MAXIMUM_F16(VOP3P, "pk_f16 = pk_f16 pk_f16", "1200:1e"),
  V_PK_MIN3_F16(VOP3P, "pk_f16 = pk_f16 pk_f16 pk_f16", "1250:38/v_pk_min3_num_f16"),
  V_PK_MAX3_F16(VOP3P, "pk_f16 = pk_f16 pk_f16 pk_f16", "1250:39/v_pk_max3_num_f16"),
  V_DOT8_I32_I4(VOP3P, "b32 = b32 b32 b32", "906:2a 1010:18 1100:-"),
  V_DOT8_U32_U4(VOP3P, "b32 = b32 b32 b32", "906:2b 1010:19"),
  V_DOT8_I32_IU4(VOP3P, "b32 = b32 b32 b32", "1100:18"),
  V_DOT4_F32_FP8_FP8(VOP3P, "f32 = b32 b32 f32", "1200:26 1250:-"),
  V_DOT4_F32_FP8_BF8(VOP3P, "f32 = b32 b32 f32", "1200:24 1250:-"),
  V_DOT4_F32_BF8_FP8(VOP3P, "f32 = b32 b32 f32", "1200:25 1250:-"),
  V_DOT4_F32_BF8_BF8(VOP3P, "f32 = b32 b32 f32", "1200:27 1250:-"),

  // MFMA
  V_MFMA_F32_16X16X32_BF16(
      MFMA, "b128 = b128 b128 b128; f32 bf16 bf16 16x16x32 4", "950:35 1010:-"),
  V_MFMA_I32_16X16X64_I8(MFMA, "b128 = b128 b128 b128; i32 i8 i8 16x16x64 4", "950:36 1010:-"),
  V_MFMA_F32_32X32X16_BF16(
      MFMA, "b512 = b128 b128 b512; f32 bf16 bf16 32x32x16 8", "950:37 1010:-"),
  V_MFMA_I32_32X32X32_I8(MFMA, "b512 = b128 b128 b512; i32 i8 i8 32x32x32 8", "950:38 1010:-"),
  V_MFMA_F32_16X16X8_XF32(MFMA, "b128 = b64 b64 b128; f32 xf32 xf32 16x16x8 4", "942:3e 950:-"),
  V_MFMA_F32_32X32X4_XF32(MFMA, "b512 = b64 b64 b512; f32 xf32 xf32 32x32x4 8", "942:3f 950:-"),
  V_MFMA_F32_32X32X1_2B_F32(
      MFMA,
      "b1024 = b32 b32 b1024; f32 f32 f32 32x32x1x2 16",
      "908:40/v_mfma_f32_32x32x1f32 942:40/v_mfma_f32_32x32x1_2b_f32 1010:-"),
  V_MFMA_F32_16X16X1_4B_F32(
      MFMA,
      "b512 = b32 b32 b512; f32 f32 f32 16x16x1x4 8",
      "908:41/v_mfma_f32_16x16x1f32 942:41/v_mfma_f32_16x16x1_4b_f32 1010:-"),
  V_MFMA_F32_4X4X1_16B_F32(
      MFMA,
      "b128 = b32 b32 b128; f32 f32 f32 4x4x1x16 2",
      "908:42/v_mfma_f32_4x4x1f32 942:42/v_mfma_f32_4x4x1_16b_f32 1010:-"),
  V_MFMA_F32_32X32X2_F32(
      MFMA,
      "b512 = b32 b32 b512; f32 f32 f32 32x32x2 16",
      "908:44/v_mfma_f32_32x32x2f32 942:44/v_mfma_f32_32x32x2_f32 1010:-"),
  V_MFMA_F32_16X16X4_F32(
      MFMA,
      "b128 = b32 b32 b128; f32 f32 f32 16x16x4 8",
      "908:45/v_mfma_f32_16x16x4f32 942:45/v_mfma_f32_16x16x4_f32 1010:-"),
  V_MFMA_F32_32X32X4_2B_F16(
      MFMA,
      "b1024 = b64 b64 b1024; f32 f16 f16 32x32x4x2 16",
      "908:48/v_mfma_f32_32x32x4f16 942:48/v_mfma_f32_32x32x4_2b_f16 1010:-"),
  V_MFMA_F32_16X16X4_4B_F16(
      MFMA,
      "b512 = b64 b64 b512; f32 f16 f16 16x16x4x4 8",
      "908:49/v_mfma_f32_16x16x4f16 942:49/v_mfma_f32_16x16x4_4b_f16 1010:-"),
  V_MFMA_F32_4X4X4_16B_F16(
      MFMA,
      "b128 = b64 b64 b128; f32 f16 f16 4x4x4x16 2",
      "908:4a/v_mfma_f32_4x4x4f16 942:4a/v_mfma_f32_4x4x4_16b_f16 1010:-"),
  V_MFMA_F32_32X32X8_F16(
      MFMA,
      "b512 = b64 b64 b512; f32 f16 f16 32x32x8 16 942:8",
      "908:4c/v_mfma_f32_32x32x8f16 942:4c/v_mfma_f32_32x32x8_f16 1010:-"),
  V_MFMA_F32_16X16X16_F16(
      MFMA,
      "b128 = b64 b64 b128; f32 f16 f16 16x16x16 8 942:4",
      "908:4d/v_mfma_f32_16x16x16f16 942:4d/v_mfma_f32_16x16x16_f16 1010:-"),
  V_MFMA_I32_32X32X4_2B_I8(
      MFMA,
      "b1024 = b32 b32 b1024; i32 i8 i8 32x32x4x2 16",
      "908:50/v_mfma_i32_32x32x4i8 942:50/v_mfma_i32_32x32x4_2b_i8 1010:-"),
  V_MFMA_I32_16X16X4_4B_I8(
      MFMA,
      "b512 = b32 b32 b512; i32 i8 i8 16x16x4x4 8",
      "908:51/v_mfma_i32_16x16x4i8 942:51/v_mfma_i32_16x16x4_4b_i8 1010:-"),
  V_MFMA_I32_4X4X4_16B_I8(
      MFMA,
      "b128 = b32 b32 b128; i32 i8 i8 4x4x4x16 2",
      "908:52/v_mfma_i32_4x4x4i8 942:52/v_mfma_i32_4x4x4_16b_i8 1010:-"),
  V_MFMA_F32_16X16X32_F16(MFMA, "b128 = b128 b128 b128; f32 f16 f16 16x16x32 4", "950:54 1010:-"),
  V_MFMA_I32_32X32X8_I8(
      MFMA, "b512 = b32 b32 b512; i32 i8 i8 32x32x8 16", "908:54/v_mfma_i32_32x32x8i8 942:-"),
  V_MFMA_F32_32X32X16_F16(MFMA, "b512 = b128 b128 b512; f32 f16 f16 32x32x16 8", "950:55 1010:-"),
  V_MFMA_I32_16X16X16_I8(
      MFMA, "b128 = b32 b32 b128; i32 i8 i8 16x16x16 8", "908:55/v_mfma_i32_16x16x16i8 942:-"),
  V_MFMA_I32_32X32X16_I8(MFMA, "b512 = b64 b64 b512; i32 i8 i8 32x32x16 8", "942:56 1010:-"),
  V_MFMA_I32_16X16X32_I8(MFMA, "b128 = b64 b64 b128; i32 i8 i8 16x16x32 4", "942:57 1010:-"),
  V_MFMA_F32_32X32X4_2B_BF16(
      MFMA,
      "b1024 = b64 b64 b1024; f32 bf16 bf16 32x32x4x2 16",
      "90a:63/v_mfma_f32_32x32x4bf16_1k 942:5d/v_mfma_f32_32x32x4_2b_bf16 1010:-"),
  V_MFMA_F32_16X16X4_4B_BF16(
      MFMA,
      "b512 = b64 b64 b512; f32 bf16 bf16 16x16x4x4 8",
      "90a:64/v_mfma_f32_16x16x4bf16_1k 942:5e/v_mfma_f32_16x16x4_4b_bf16 1010:-"),
  V_MFMA_F32_4X4X4_16B_BF16(
      MFMA,
      "b128 = b64 b64 b128; f32 bf16 bf16 4x4x4x16 2",
      "90a:65/v_mfma_f32_4x4x4bf16_1k 942:5f/v_mfma_f32_4x4x4_16b_bf16 1010:-"),
  V_MFMA_F32_32X32X8_BF16(
      MFMA,
      "b512 = b64 b64 b512; f32 bf16 bf16 32x32x8 16 942:8",
      "90a:66/v_mfma_f32_32x32x8bf16_1k 942:60/v_mfma_f32_32x32x8_bf16 1010:-"),
  V_MFMA_F32_16X16X16_BF16(
      MFMA,
      "b128 = b64 b64 b128; f32 bf16 bf16 16x16x16 8 942:4",
      "90a:67/v_mfma_f32_16x16x16bf16_1k 942:61/v_mfma_f32_16x16x16_bf16 1010:-"),
  V_MFMA_F32_32X32X2_2B_BF16(
      MFMA,
      "b1024 = b32 b32 b1024; f32 bf16 bf16 32x32x2x2 16",
      "908:68/v_mfma_f32_32x32x2bf16 942:-"),
  V_MFMA_F32_16X16X2_4B_BF16(
      MFMA,
      "b512 = b32 b32 b512; f32 bf16 bf16 16x16x2x4 8",
      "908:69/v_mfma_f32_16x16x2bf16 942:-"),
  V_MFMA_F32_4X4X2_16B_BF16(
      MFMA, "b128 = b32 b32 b128; f32 bf16 bf16 4x4x2x16 2", "908:6b/v_mfma_f32_4x4x2bf16 942:-"),
  V_MFMA_F32_32X32X4_BF16(
      MFMA, "b512 = b32 b32 b512; f32 bf16 bf16 32x32x4 16", "908:6c/v_mfma_f32_32x32x4bf16 942:-"),
  V_MFMA_F32_16X16X8_BF16(
      MFMA, "b128 = b32 b32 b128; f32 bf16 bf16 16x16x8 8", "908:6d/v_mfma_f32_16x16x8bf16 942:-"),
  V_MFMA_F64_16X16X4_F64(
      MFMA,
      "b256 = b64 b64 b256; f64 f64 f64 16x16x4 8 950:16",
      "90a:6e/v_mfma_f64_16x16x4f64 942:6e/v_mfma_f64_16x16x4_f64 1010:-"),
  V_MFMA_F64_4X4X4_4B_F64(
      MFMA,
      "b64 = b64 b64 b64; f64 f64 f64 4x4x4x4 4 950:8",
      "90a:6f/v_mfma_f64_4x4x4f64 942:6f/v_mfma_f64_4x4x4_4b_f64 1010:-"),
  V_MFMA_F32_16X16X32_BF8_BF8(MFMA, "b128 = b64 b64 b128; f32 bf8 bf8 16x16x32 4", "942:70 1010:-"),
  V_MFMA_F32_16X16X32_BF8_FP8(MFMA, "b128 = b64 b64 b128; f32 bf8 fp8 16x16x32 4", "942:71 1010:-"),
  V_MFMA_F32_16X16X32_FP8_BF8(MFMA, "b128 = b64 b64 b128; f32 fp8 bf8 16x16x32 4", "942:72 1010:-"),
  V_MFMA_F32_16X16X32_FP8_FP8(MFMA, "b128 = b64 b64 b128; f32 fp8 fp8 16x16x32 4", "942:73 1010:-"),
  V_MFMA_F32_32X32X16_BF8_BF8(MFMA, "b512 = b64 b64 b512; f32 bf8 bf8 32x32x16 8", "942:74 1010:-"),
  V_MFMA_F32_32X32X16_BF8_FP8(MFMA, "b512 = b64 b64 b512; f32 bf8 fp8 32x32x16 8", "942:75 1010:-"),
  V_MFMA_F32_32X32X16_FP8_BF8(MFMA, "b512 = b64 b64 b512; f32 fp8 bf8 32x32x16 8", "942:76 1010:-"),
  V_MFMA_F32_32X32X16_FP8_FP8(MFMA, "b512 = b64 b64 b512; f32 fp8 fp8 32x32x16 8", "942:77 1010:-"),
  V_SMFMAC_F32_16X16X32_F16(
      MFMA, "b128 = b64 b128 b32 acc; f32 f16 f16 16x16x32 4", "942:62 1010:-"),
  V_SMFMAC_F32_32X32X16_F16(
      MFMA, "b512 = b64 b128 b32 acc; f32 f16 f16 32x32x16 8", "942:64 1010:-"),
  V_SMFMAC_F32_16X16X32_BF16(
      MFMA, "b128 = b64 b128 b32 acc; f32 bf16 bf16 16x16x32 4", "942:66 1010:-"),
  V_SMFMAC_F32_32X32X16_BF16(
      MFMA, "b512 = b64 b128 b32 acc; f32 bf16 bf16 32x32x16 8", "942:68 1010:-"),
  V_SMFMAC_I32_16X16X64_I8(MFMA, "b128 = b64 b128 b32 acc; i32 i8 i8 16x16x64 4", "942:6a 1010:-"),
  V_SMFMAC_I32_32X32X32_I8(MFMA, "b512 = b64 b128 b32 acc; i32 i8 i8 32x32x32 8", "942:6c 1010:-"),
  V_SMFMAC_F32_16X16X64_BF8_BF8(
      MFMA, "b128 = b64 b128 b32 acc; f32 bf8 bf8 16x16x64 4", "942:78 1010:-"),
  V_SMFMAC_F32_16X16X64_BF8_FP8(
      MFMA, "b128 = b64 b128 b32 acc; f32 bf8 fp8 16x16x64 4", "942:79 1010:-"),
  V_SMFMAC_F32_16X16X64_FP8_BF8(
      MFMA, "b128 = b64 b128 b32 acc; f32 fp8 bf8 16x16x64 4", "942:7a 1010:-"),
  V_SMFMAC_F32_16X16X64_FP8_FP8(
      MFMA, "b128 = b64 b128 b32 acc; f32 fp8 fp8 16x16x64 4", "942:7b 1010:-"),
  V_SMFMAC_F32_32X32X32_BF8_BF8(
      MFMA, "b512 = b64 b128 b32 acc; f32 bf8 bf8 32x32x32 8", "942:7c 1010:-"),
  V_SMFMAC_F32_32X32X32_BF8_FP8(
      MFMA, "b512 = b64 b128 b32 acc; f32 bf8 fp8 32x32x32 8", "942:7d 1010:-"),
  V_SMFMAC_F32_32X32X32_FP8_BF8(
      MFMA, "b512 = b64 b128 b32 acc; f32 fp8 bf8 32x32x32 8", "942:7e 1010:-"),
  V_SMFMAC_F32_32X32X32_FP8_FP8(
      MFMA, "b512 = b64 b128 b32 acc; f32 fp8 fp8 32x32x32 8", "942:7f 1010:-"),

  // WMMA, in wave32
  V_WMMA_F32_16X16X16_F16_GFX11(
      WMMA,
      "b256 = b256 b256 b256; f32 f16 f16 16x16x16 8",
      "1100:40/v_wmma_f32_16x16x16_f16 1200:-"),
  V_WMMA_F32_16X16X16_BF16_GFX11(
      WMMA,
      "b256 = b256 b256 b256; f32 bf16 bf16 16x16x16 8",
      "1100:41/v_wmma_f32_16x16x16_bf16 1200:-"),
  V_WMMA_F16_16X16X16_F16_GFX11(
      WMMA,
      "b256 = b256 b256 b256; f16 f16 f16 16x16x16 8",
      "1100:42/v_wmma_f16_16x16x16_f16 1200:-"),
  V_WMMA_BF16_16X16X16_BF16_GFX11(
      WMMA,
      "b256 = b256 b256 b256; bf16 bf16 bf16 16x16x16 8",
      "1100:43/v_wmma_bf16_16x16x16_bf16 1200:-"),
  V_WMMA_I32_16X16X16_IU8_GFX11(
      WMMA,
      "b256 = b128 b128 b256; i32 iu8 iu8 16x16x16 8",
      "1100:44/v_wmma_i32_16x16x16_iu8 1200:-"),
  V_WMMA_I32_16X16X16_IU4_GFX11(
      WMMA,
      "b256 = b64 b64 b256; i32 iu4 iu4 16x16x16 4",
      "1100:45/v_wmma_i32_16x16x16_iu4 1200:-"),
  V_WMMA_F32_16X16X16_F16(WMMA, "b256 = b128 b128 b256; f32 f16 f16 16x16x16 4", "1200:40 1250:-"),
  V_WMMA_F32_16X16X16_BF16(
      WMMA, "b256 = b128 b128 b256; f32 bf16 bf16 16x16x16 4", "1200:41 1250:-"),
  V_WMMA_F16_16X16X16_F16(WMMA, "b128 = b128 b128 b128; f16 f16 f16 16x16x16 4", "1200:42 1250:-"),
  V_WMMA_BF16_16X16X16_BF16(
      WMMA, "b128 = b128 b128 b128; bf16 bf16 bf16 16x16x16 4", "1200:43 1250:-"),
  V_WMMA_I32_16X16X16_IU8(WMMA, "b256 = b64 b64 b256; i32 iu8 iu8 16x16x16 2", "1200:44 1250:-"),
  V_WMMA_I32_16X16X16_IU4(WMMA, "b256 = b32 b32 b256; i32 iu4 iu4 16x16x16 2", "1200:45 1250:-"),
  V_WMMA_F32_16X16X16_FP8_FP8(
      WMMA, "b256 = b64 b64 b256; f32 fp8 fp8 16x16x16 2", "1200:46 1250:-"),
  V_WMMA_F32_16X16X16_FP8_BF8(
      WMMA, "b256 = b64 b64 b256; f32 fp8 bf8 16x16x16 2", "1200:47 1250:-"),
  V_WMMA_F32_16X16X16_BF8_FP8(
      WMMA, "b256 = b64 b64 b256; f32 bf8 fp8 16x16x16 2", "1200:48 1250:-"),
  V_WMMA_F32_16X16X16_BF8_BF8(
      WMMA, "b256 = b64 b64 b256; f32 bf8 bf8 16x16x16 2", "1200:49 1250:-"),
  V_WMMA_I32_16X16X32_IU4(WMMA, "b256 = b64 b64 b256; i32 iu4 iu4 16x16x32 2", "1200:4a 1250:-"),
  V_SWMMAC_F32_16X16X32_F16(
      WMMA, "b256 = b128 b256 b32 acc; f32 f16 f16 16x16x32 4", "1200:50 1250:-"),
  V_SWMMAC_F32_16X16X32_BF16(
      WMMA, "b256 = b128 b256 b32 acc; f32 bf16 bf16 16x16x32 4", "1200:51 1250:-"),
  V_SWMMAC_F16_16X16X32_F16(
      WMMA, "b128 = b128 b256 b32 acc; f16 f16 f16 16x16x32 4", "1200:52 1250:-"),
  V_SWMMAC_BF16_16X16X32_BF16(
      WMMA, "b128 = b128 b256 b32 acc; bf16 bf16 bf16 16x16x32 4", "1200:53 1250:-"),
  V_SWMMAC_I32_16X16X32_IU8(
      WMMA, "b256 = b64 b128 b32 acc; i32 iu8 iu8 16x16x32 2", "1200:54 1250:-"),
  V_SWMMAC_I32_16X16X32_IU4(
      WMMA, "b256 = b32 b64 b32 acc; i32 iu4 iu4 16x16x32 2", "1200:55 1250:-"),
  V_SWMMAC_I32_16X16X64_IU4(
      WMMA, "b256 = b64 b128 b32 acc; i32 iu4 iu4 16x16x64 2", "1200:56 1250:-"),
  V_SWMMAC_F32_16X16X32_FP8_FP8(
      WMMA, "b256 = b64 b128 b32 acc; f32 fp8 fp8 16x16x32 2", "1200:57 1250:-"),
  V_SWMMAC_F32_16X16X32_FP8_BF8(
      WMMA, "b256 = b64 b128 b32 acc; f32 fp8 bf8 16x16x32 2", "1200:58 1250:-"),
  V_SWMMAC_F32_16X16X32_BF8_FP8(
      WMMA, "b256 = b64 b128 b32 acc; f32 bf8 fp8 16x16x32 2", "1200:59 1250:-"),
  V_SWMMAC_F32_16X16X32_BF8_BF8(
      WMMA, "b256 = b64 b128 b32 acc; f32 bf8 bf8 16x16x32 2", "1200:5a 1250:-"),

  // WMMA, in wave64
  V_WMMA_F32_16X16X16_F16_GFX11_W64(
      WMMA64,
      "b128 = b256 b256 b128; f32 f16 f16 16x16x16 8",
      "1100:40/v_wmma_f32_16x16x16_f16 1200:-"),
  V_WMMA_F32_16X16X16_BF16_GFX11_W64(
      WMMA64,
      "b128 = b256 b256 b128; f32 bf16 bf16 16x16x16 8",
      "1100:41/v_wmma_f32_16x16x16_bf16 1200:-"),
  V_WMMA_F16_16X16X16_F16_GFX11_W64(
      WMMA64,
      "b128 = b256 b256 b128; f16 f16 f16 16x16x16 8",
      "1100:42/v_wmma_f16_16x16x16_f16 1200:-"),
  V_WMMA_BF16_16X16X16_BF16_GFX11_W64(
      WMMA64,
      "b128 = b256 b256 b128; bf16 bf16 bf16 16x16x16 8",
      "1100:43/v_wmma_bf16_16x16x16_bf16 1200:-"),
  V_WMMA_I32_16X16X16_IU8_GFX11_W64(
      WMMA64,
      "b128 = b128 b128 b128; i32 iu8 iu8 16x16x16 8",
      "1100:44/v_wmma_i32_16x16x16_iu8 1200:-"),
  V_WMMA_I32_16X16X16_IU4_GFX11_W64(
      WMMA64,
      "b128 = b64 b64 b128; i32 iu4 iu4 16x16x16 4",
      "1100:45/v_wmma_i32_16x16x16_iu4 1200:-"),
  V_WMMA_F32_16X16X16_F16_W64(
      WMMA64,
      "b128 = b64 b64 b128; f32 f16 f16 16x16x16 4",
      "1200:40/v_wmma_f32_16x16x16_f16 1250:-"),
  V_WMMA_F32_16X16X16_BF16_W64(
      WMMA64,
      "b128 = b64 b64 b128; f32 bf16 bf16 16x16x16 4",
      "1200:41/v_wmma_f32_16x16x16_bf16 1250:-"),
  V_WMMA_F16_16X16X16_F16_W64(
      WMMA64,
      "b64 = b64 b64 b64; f16 f16 f16 16x16x16 4",
      "1200:42/v_wmma_f16_16x16x16_f16 1250:-"),
  V_WMMA_BF16_16X16X16_BF16_W64(
      WMMA64,
      "b64 = b64 b64 b64; bf16 bf16 bf16 16x16x16 4",
      "1200:43/v_wmma_bf16_16x16x16_bf16 1250:-"),
  V_WMMA_I32_16X16X16_IU8_W64(
      WMMA64,
      "b128 = b32 b32 b128; i32 iu8 iu8 16x16x16 2",
      "1200:44/v_wmma_i32_16x16x16_iu8 1250:-"),
  V_WMMA_I32_16X16X16_IU4_W64(
      WMMA64,
      "b128 = b32 b32 b128; i32 iu4 iu4 16x16x16 2",
      "1200:45/v_wmma_i32_16x16x16_iu4 1250:-"),
  V_WMMA_F32_16X16X16_FP8_FP8_W64(
      WMMA64,
      "b128 = b32 b32 b128; f32 fp8 fp8 16x16x16 2",
      "1200:46/v_wmma_f32_16x16x16_fp8_fp8 1250:-"),
  V_WMMA_F32_16X16X16_FP8_BF8_W64(
      WMMA64,
      "b128 = b32 b32 b128; f32 fp8 bf8 16x16x16 2",
      "1200:47/v_wmma_f32_16x16x16_fp8_bf8 1250:-"),
  V_WMMA_F32_16X16X16_BF8_FP8_W64(
      WMMA64,
      "b128 = b32 b32 b128; f32 bf8 fp8 16x16x16 2",
      "1200:48/v_wmma_f32_16x16x16_bf8_fp8 1250:-"),
  V_WMMA_F32_16X16X16_BF8_BF8_W64(
      WMMA64,
      "b128 = b32 b32 b128; f32 bf8 bf8 16x16x16 2",
      "1200:49/v_wmma_f32_16x16x16_bf8_bf8 1250:-"),
  V_WMMA_I32_16X16X32_IU4_W64(
      WMMA64,
      "b128 = b32 b32 b128; i32 iu4 iu4 16x16x32 2",
      "1200:4a/v_wmma_i32_16x16x32_iu4 1250:-"),
  V_SWMMAC_F32_16X16X32_F16_W64(
      WMMA64,
      "b128 = b64 b128 b32 acc; f32 f16 f16 16x16x32 4",
      "1200:50/v_swmmac_f32_16x16x32_f16 1250:-"),
  V_SWMMAC_F32_16X16X32_BF16_W64(
      WMMA64,
      "b128 = b64 b128 b32 acc; f32 bf16 bf16 16x16x32 4",
      "1200:51/v_swmmac_f32_16x16x32_bf16 1250:-"),
  V_SWMMAC_F16_16X16X32_F16_W64(
      WMMA64,
      "b64 = b64 b128 b32 acc; f16 f16 f16 16x16x32 4",
      "1200:52/v_swmmac_f16_16x16x32_f16 1250:-"),
  V_SWMMAC_BF16_16X16X32_BF16_W64(
      WMMA64,
      "b64 = b64 b128 b32 acc; bf16 bf16 bf16 16x16x32 4",
      "1200:53/v_swmmac_bf16_16x16x32_bf16 1250:-"),
  V_SWMMAC_I32_16X16X32_IU8_W64(
      WMMA64,
      "b128 = b32 b64 b32 acc; i32 iu8 iu8 16x16x32 2",
      "1200:54/v_swmmac_i32_16x16x32_iu8 1250:-"),
  V_SWMMAC_I32_16X16X64_IU4_W64(
      WMMA64,
      "b128 = b32 b64 b32 acc; i32 iu4 iu4 16x16x64 2",
      "1200:56/v_swmmac_i32_16x16x64_iu4 1250:-"),
  V_SWMMAC_F32_16X16X32_FP8_FP8_W64(
      WMMA64,
      "b128 = b32 b64 b32 acc; f32 fp8 fp8 16x16x32 2",
      "1200:57/v_swmmac_f32_16x16x32_fp8_fp8 1250:-"),
  V_SWMMAC_F32_16X16X32_FP8_BF8_W64(
      WMMA64,
      "b128 = b32 b64 b32 acc; f32 fp8 bf8 16x16x32 2",
      "1200:58/v_swmmac_f32_16x16x32_fp8_bf8 1250:-"),
  V_SWMMAC_F32_16X16X32_BF8_FP8_W64(
      WMMA64,
      "b128 = b32 b64 b32 acc; f32 bf8 fp8 16x16x32 2",
      "1200:59/v_swmmac_f32_16x16x32_bf8_fp8 1250:-"),
  V_SWMMAC_F32_16X16X32_BF8_BF8_W64(
      WMMA64,
      "b128 = b32 b64 b32 acc; f32 bf8 bf8 16x16x32 2",
      "1200:5a/v_swmmac_f32_16x16x32_bf8_bf8 1250:-"),

  // DS
  DS_ADD_U32(DS, "= b32 b32", "803:00"),
  DS_SUB_U32(DS, "= b32 b32", "803:01"),
  DS_INC_U32(DS, "= b32 b32", "803:03"),
  DS_DEC_U32(DS, "= b32 b32", "803:04"),
  DS_MIN_I32(DS, "= b32 b32", "803:05"),
  DS_MAX_I32(DS, "= b32 b32", "803:06"),
  DS_MIN_U32(DS, "= b32 b32", "803:07"),
  DS_MAX_U32(DS, "= b32 b32", "803:08"),
  DS_AND_B32(DS, "= b32 b32", "803:09"),
  DS_OR_B32(DS, "= b32 b32", "803:0a"),
  DS_XOR_B32(DS, "= b32 b32", "803:0b"),
  DS_WRITE_B32(DS, "= b32 b32", "803:0d 1100:0d/ds_store_b32"),
  DS_WRITE2_B32(DS, "= b32 b32 b32", "803:0e 1100:0e/ds_store_2addr_b32"),
  DS_WRITE2ST64_B32(DS, "= b32 b32 b32", "803:0f 1100:0f/ds_store_2addr_stride64_b32"),
  DS_CMPST_B32(DS, "= b32 b32 b32", "803:10 1100:-"),
  DS_MIN_F32(DS, "= b32 b32", "803:12 1200:12/ds_min_num_f32"),
  DS_MAX_F32(DS, "= b32 b32", "803:13 1200:13/ds_max_num_f32"),
  DS_ADD_F32(DS, "= b32 b32", "803:15"),
  DS_WRITE_B8(DS, "= b32 b32", "803:1e 1100:1e/ds_store_b8"),
  DS_WRITE_B16(DS, "= b32 b32", "803:1f 1100:1f/ds_store_b16"),
  DS_ADD_RTN_U32(DS, "b32 = b32 b32", "803:20"),
  DS_SUB_RTN_U32(DS, "b32 = b32 b32", "803:21"),
  DS_INC_RTN_U32(DS, "b32 = b32 b32", "803:23"),
  DS_DEC_RTN_U32(DS, "b32 = b32 b32", "803:24"),
  DS_MIN_RTN_I32(DS, "b32 = b32 b32", "803:25"),
  DS_MAX_RTN_I32(DS, "b32 = b32 b32", "803:26"),
  DS_MIN_RTN_U32(DS, "b32 = b32 b32", "803:27"),
  DS_MAX_RTN_U32(DS, "b32 = b32 b32", "803:28"),
  DS_AND_RTN_B32(DS, "b32 = b32 b32", "803:29"),
  DS_OR_RTN_B32(DS, "b32 = b32 b32", "803:2a"),
  DS_XOR_RTN_B32(DS, "b32 = b32 b32", "803:2b"),
  DS_WRXCHG_RTN_B32(DS, "b32 = b32 b32", "803:2d 1100:2d/ds_storexchg_rtn_b32"),
  DS_CMPST_RTN_B32(DS, "b32 = b32 b32 b32", "803:30 1100:-"),
  DS_MIN_RTN_F32(DS, "b32 = b32 b32", "803:32 1200:32/ds_min_num_rtn_f32"),
  DS_MAX_RTN_F32(DS, "b32 = b32 b32", "803:33 1200:33/ds_max_num_rtn_f32"),
  DS_ADD_RTN_F32(DS, "b32 = b32 b32", "803:35 1010:55 1100:79"),
  DS_READ_B32(DS, "b32 = b32", "803:36 1100:36/ds_load_b32"),
  DS_READ2_B32(DS, "b64 = b32", "803:37 1100:37/ds_load_2addr_b32"),
  DS_READ2ST64_B32(DS, "b64 = b32", "803:38 1100:38/ds_load_2addr_stride64_b32"),
  DS_READ_I8(DS, "b32 = b32", "803:39 1100:39/ds_load_i8"),
  DS_READ_U8(DS, "b32 = b32", "803:3a 1100:3a/ds_load_u8"),
  DS_READ_I16(DS, "b32 = b32", "803:3b 1100:3b/ds_load_i16"),
  DS_READ_U16(DS, "b32 = b32", "803:3c 1100:3c/ds_load_u16"),
  DS_SWIZZLE_B32(DS, "b32 = b32", "803:3d 1010:35"),
  DS_PERMUTE_B32(DS, "b32 = b32 b32", "803:3e 1010:b2"),
  DS_BPERMUTE_B32(DS, "b32 = b32 b32", "803:3f 1010:b3"),
  DS_ADD_U64(DS, "= b32 b64", "803:40"),
  DS_SUB_U64(DS, "= b32 b64", "803:41"),
  DS_INC_U64(DS, "= b32 b64", "803:43"),
  DS_DEC_U64(DS, "= b32 b64", "803:44"),
  DS_MIN_I64(DS, "= b32 b64", "803:45"),
  DS_MAX_I64(DS, "= b32 b64", "803:46"),
  DS_MIN_U64(DS, "= b32 b64", "803:47"),
  DS_MAX_U64(DS, "= b32 b64", "803:48"),
  DS_AND_B64(DS, "= b32 b64", "803:49"),
  DS_OR_B64(DS, "= b32 b64", "803:4a"),
  DS_XOR_B64(DS, "= b32 b64", "803:4b"),
  DS_WRITE_B64(DS, "= b32 b64", "803:4d 1100:4d/ds_store_b64"),
  DS_WRITE2_B64(DS, "= b32 b64 b64", "803:4e 1100:4e/ds_store_2addr_b64"),
  DS_WRITE2ST64_B64(DS, "= b32 b64 b64", "803:4f 1100:4f/ds_store_2addr_stride64_b64"),
  DS_CMPST_B64(DS, "= b32 b64 b64", "803:50 1100:-"),
  DS_MIN_F64(DS, "= b32 b64", "803:52 1200:52/ds_min_num_f64"),
  DS_MAX_F64(DS, "= b32 b64", "803:53 1200:53/ds_max_num_f64"),
  DS_ADD_RTN_U64(DS, "b64 = b32 b64", "803:60"),
  DS_SUB_RTN_U64(DS, "b64 = b32 b64", "803:61"),
  DS_INC_RTN_U64(DS, "b64 = b32 b64", "803:63"),
  DS_DEC_RTN_U64(DS, "b64 = b32 b64", "803:64"),
  DS_MIN_RTN_I64(DS, "b64 = b32 b64", "803:65"),
  DS_MAX_RTN_I64(DS, "b64 = b32 b64", "803:66"),
  DS_MIN_RTN_U64(DS, "b64 = b32 b64", "803:67"),
  DS_MAX_RTN_U64(DS, "b64 = b32 b64", "803:68"),
  DS_AND_RTN_B64(DS, "b64 = b32 b64", "803:69"),
  DS_OR_RTN_B64(DS, "b64 = b32 b64", "803:6a"),
  DS_XOR_RTN_B64(DS, "b64 = b32 b64", "803:6b"),
  DS_WRXCHG_RTN_B64(DS, "b64 = b32 b64", "803:6d 1100:6d/ds_storexchg_rtn_b64"),
  DS_CMPST_RTN_B64(DS, "b64 = b32 b64 b64", "803:70 1100:-"),
  DS_MIN_RTN_F64(DS, "b64 = b32 b64", "803:72 1200:72/ds_min_num_rtn_f64"),
  DS_MAX_RTN_F64(DS, "b64 = b32 b64", "803:73 1200:73/ds_max_num_rtn_f64"),
  DS_READ_B64(DS, "b64 = b32", "803:76 1100:76/ds_load_b64"),
  DS_READ2_B64(DS, "b128 = b32", "803:77 1100:77/ds_load_2addr_b64"),
  DS_READ2ST64_B64(DS, "b128 = b32", "803:78 1100:78/ds_load_2addr_stride64_b64"),
  DS_WRITE_B96(DS, "= b32 b96", "803:de 1100:de/ds_store_b96"),
  DS_WRITE_B128(DS, "= b32 b128", "803:df 1100:df/ds_store_b128"),
  DS_READ_B96(DS, "b96 = b32", "803:fe 1100:fe/ds_load_b96"),
  DS_READ_B128(DS, "b128 = b32", "803:ff 1100:ff/ds_load_b128"),
  DS_WRITE_B8_D16_HI(DS, "= b32 b32", "900:54 1010:a0 1100:a0/ds_store_b8_d16_hi"),
  DS_WRITE_B16_D16_HI(DS, "= b32 b32", "900:55 1010:a1 1100:a1/ds_store_b16_d16_hi"),
  DS_READ_U8_D16(DS, "b32 = b32 acc", "900:56 1010:a2 1100:a2/ds_load_u8_d16"),
  DS_READ_U8_D16_HI(DS, "b32 = b32 acc", "900:57 1010:a3 1100:a3/ds_load_u8_d16_hi"),
  DS_READ_I8_D16(DS, "b32 = b32 acc", "900:58 1010:a4 1100:a4/ds_load_i8_d16"),
  DS_READ_I8_D16_HI(DS, "b32 = b32 acc", "900:59 1010:a5 1100:a5/ds_load_i8_d16_hi"),
  DS_READ_U16_D16(DS, "b32 = b32 acc", "900:5a 1010:a6 1100:a6/ds_load_u16_d16"),
  DS_READ_U16_D16_HI(DS, "b32 = b32 acc", "900:5b 1010:a7 1100:a7/ds_load_u16_d16_hi"),
  DS_ADD_F64(DS, "= b32 b64", "90a:5c 1010:- 1250:54"),
  DS_ADD_RTN_F64(DS, "b64 = b32 b64", "90a:7c 1010:- 1250:74"),
  DS_PK_ADD_F16(DS, "= b32 b32", "942:17 1010:- 1200:9a"),
  DS_PK_ADD_RTN_F16(DS, "b32 = b32 b32", "942:b7 1010:- 1200:aa"),
  DS_PK_ADD_RTN_BF16(DS, "b32 = b32 b32", "942:b8 1010:- 1200:ab"),
  DS_CMPSTORE_B32(DS, "= b32 b32 b32", "1100:10"),
  DS_CMPSTORE_RTN_B32(DS, "b32 = b32 b32 b32", "1100:30"),
  DS_CMPSTORE_B64(DS, "= b32 b64 b64", "1100:50"),
  DS_CMPSTORE_RTN_B64(DS, "b64 = b32 b64 b64", "1100:70"),

  // FLAT
  FLAT_LOAD_UBYTE(FLAT, "b32 = address b64", "803:10 1010:08 1100:10/flat_load_u8"),
  FLAT_LOAD_SBYTE(FLAT, "b32 = address b64", "803:11 1010:09 1100:11/flat_load_i8"),
  FLAT_LOAD_USHORT(FLAT, "b32 = address b64", "803:12 1010:0a 1100:12/flat_load_u16"),
  FLAT_LOAD_SSHORT(FLAT, "b32 = address b64", "803:13 1010:0b 1100:13/flat_load_i16"),
  FLAT_LOAD_DWORD(FLAT, "b32 = address b64", "803:14 1010:0c 1100:14/flat_load_b32"),
  FLAT_LOAD_DWORDX2(FLAT, "b64 = address b64", "803:15 1010:0d 1100:15/flat_load_b64"),
  FLAT_LOAD_DWORDX3(FLAT, "b96 = address b64", "803:16 1010:0f 1100:16/flat_load_b96"),
  FLAT_LOAD_DWORDX4(FLAT, "b128 = address b64", "803:17 1010:0e 1100:17/flat_load_b128"),
  FLAT_STORE_BYTE(FLAT, "= address b64 b32", "803:18 1100:18/flat_store_b8"),
  FLAT_STORE_SHORT(FLAT, "= address b64 b32", "803:1a 1100:19/flat_store_b16"),
  FLAT_STORE_DWORD(FLAT, "= address b64 b32", "803:1c 1100:1a/flat_store_b32"),
  FLAT_STORE_DWORDX2(FLAT, "= address b64 b64", "803:1d 1100:1b/flat_store_b64"),
  FLAT_STORE_DWORDX3(FLAT, "= address b64 b96", "803:1e 1010:1f 1100:1c/flat_store_b96"),
  FLAT_STORE_DWORDX4(FLAT, "= address b64 b128", "803:1f 1010:1e 1100:1d/flat_store_b128"),
  FLAT_ATOMIC_SWAP(FLAT, "b32 = address b64 b32", "803:40 1010:30 1100:33/flat_atomic_swap_b32"),
  FLAT_ATOMIC_CMPSWAP(
      FLAT, "b32 = address b64 b64", "803:41 1010:31 1100:34/flat_atomic_cmpswap_b32"),
  FLAT_ATOMIC_ADD(FLAT, "b32 = address b64 b32", "803:42 1010:32 1100:35/flat_atomic_add_u32"),
  FLAT_ATOMIC_SUB(FLAT, "b32 = address b64 b32", "803:43 1010:33 1100:36/flat_atomic_sub_u32"),
  FLAT_ATOMIC_SMIN(FLAT, "b32 = address b64 b32", "803:44 1010:35 1100:38/flat_atomic_min_i32"),
  FLAT_ATOMIC_UMIN(FLAT, "b32 = address b64 b32", "803:45 1010:36 1100:39/flat_atomic_min_u32"),
  FLAT_ATOMIC_SMAX(FLAT, "b32 = address b64 b32", "803:46 1010:37 1100:3a/flat_atomic_max_i32"),
  FLAT_ATOMIC_UMAX(FLAT, "b32 = address b64 b32", "803:47 1010:38 1100:3b/flat_atomic_max_u32"),
  FLAT_ATOMIC_AND(FLAT, "b32 = address b64 b32", "803:48 1010:39 1100:3c/flat_atomic_and_b32"),
  FLAT_ATOMIC_OR(FLAT, "b32 = address b64 b32", "803:49 1010:3a 1100:3d/flat_atomic_or_b32"),
  FLAT_ATOMIC_XOR(FLAT, "b32 = address b64 b32", "803:4a 1010:3b 1100:3e/flat_atomic_xor_b32"),
  FLAT_ATOMIC_INC(FLAT, "b32 = address b64 b32", "803:4b 1010:3c 1100:3f/flat_atomic_inc_u32"),
  FLAT_ATOMIC_DEC(FLAT, "b32 = address b64 b32", "803:4c 1010:3d 1100:40/flat_atomic_dec_u32"),
  FLAT_ATOMIC_SWAP_X2(FLAT, "b64 = address b64 b64", "803:60 1010:50 1100:41/flat_atomic_swap_b64"),
  FLAT_ATOMIC_CMPSWAP_X2(
      FLAT, "b64 = address b64 b128", "803:61 1010:51 1100:42/flat_atomic_cmpswap_b64"),
  FLAT_ATOMIC_ADD_X2(FLAT, "b64 = address b64 b64", "803:62 1010:52 1100:43/flat_atomic_add_u64"),
  FLAT_ATOMIC_SUB_X2(FLAT, "b64 = address b64 b64", "803:63 1010:53 1100:44/flat_atomic_sub_u64"),
  FLAT_ATOMIC_SMIN_X2(FLAT, "b64 = address b64 b64", "803:64 1010:55 1100:45/flat_atomic_min_i64"),
  FLAT_ATOMIC_UMIN_X2(FLAT, "b64 = address b64 b64", "803:65 1010:56 1100:46/flat_atomic_min_u64"),
  FLAT_ATOMIC_SMAX_X2(FLAT, "b64 = address b64 b64", "803:66 1010:57 1100:47/flat_atomic_max_i64"),
  FLAT_ATOMIC_UMAX_X2(FLAT, "b64 = address b64 b64", "803:67 1010:58 1100:48/flat_atomic_max_u64"),
  FLAT_ATOMIC_AND_X2(FLAT, "b64 = address b64 b64", "803:68 1010:59 1100:49/flat_atomic_and_b64"),
  FLAT_ATOMIC_OR_X2(FLAT, "b64 = address b64 b64", "803:69 1010:5a 1100:4a/flat_atomic_or_b64"),
  FLAT_ATOMIC_XOR_X2(FLAT, "b64 = address b64 b64", "803:6a 1010:5b 1100:4b/flat_atomic_xor_b64"),
  FLAT_ATOMIC_INC_X2(FLAT, "b64 = address b64 b64", "803:6b 1010:5c 1100:4c/flat_atomic_inc_u64"),
  FLAT_ATOMIC_DEC_X2(FLAT, "b64 = address b64 b64", "803:6c 1010:5d 1100:4d/flat_atomic_dec_u64"),
  FLAT_STORE_BYTE_D16_HI(FLAT, "= address b64 b32", "900:19 1100:24/flat_store_d16_hi_b8"),
  FLAT_STORE_SHORT_D16_HI(FLAT, "= address b64 b32", "900:1b 1100:25/flat_store_d16_hi_b16"),
  FLAT_LOAD_UBYTE_D16(FLAT, "b32 = address b64 acc", "900:20 1100:1e/flat_load_d16_u8"),
  FLAT_LOAD_UBYTE_D16_HI(FLAT, "b32 = address b64 acc", "900:21 1100:21/flat_load_d16_hi_u8"),
  FLAT_LOAD_SBYTE_D16(FLAT, "b32 = address b64 acc", "900:22 1100:1f/flat_load_d16_i8"),
  FLAT_LOAD_SBYTE_D16_HI(FLAT, "b32 = address b64 acc", "900:23 1100:22/flat_load_d16_hi_i8"),
  FLAT_LOAD_SHORT_D16(FLAT, "b32 = address b64 acc", "900:24 1100:20/flat_load_d16_b16"),
  FLAT_LOAD_SHORT_D16_HI(FLAT, "b32 = address b64 acc", "900:25 1100:23/flat_load_d16_hi_b16"),
  FLAT_ATOMIC_ADD_F64(FLAT, "b64 = address b64 b64", "90a:4f 1010:- 1250:55"),
  FLAT_ATOMIC_MIN_F64(
      FLAT,
      "b64 = address b64 b64",
      "90a:50 1010:5f/flat_atomic_fmin_x2 1100:- 1250:5b/flat_atomic_min_num_f64"),
  FLAT_ATOMIC_MAX_F64(
      FLAT,
      "b64 = address b64 b64",
      "90a:51 1010:60/flat_atomic_fmax_x2 1100:- 1250:5c/flat_atomic_max_num_f64"),
  FLAT_ATOMIC_ADD_F32(FLAT, "b32 = address b64 b32", "942:4d 1010:- 1100:56"),
  FLAT_ATOMIC_PK_ADD_F16(FLAT, "b32 = address b64 b32", "942:4e 1010:- 1200:59"),
  FLAT_ATOMIC_MIN_F32(
      FLAT,
      "b32 = address b64 b32",
      "1010:3f/flat_atomic_fmin 1100:51/flat_atomic_min_f32 1200:51/flat_atomic_min_num_f32"),
  FLAT_ATOMIC_MAX_F32(
      FLAT,
      "b32 = address b64 b32",
      "1010:40/flat_atomic_fmax 1100:52/flat_atomic_max_f32 1200:52/flat_atomic_max_num_f32"),

  // GLOBAL
  GLOBAL_LOAD_UBYTE(GLOBAL, "b32 = address b64", "900:10 1010:08 1100:10/global_load_u8"),
  GLOBAL_LOAD_SBYTE(GLOBAL, "b32 = address b64", "900:11 1010:09 1100:11/global_load_i8"),
  GLOBAL_LOAD_USHORT(GLOBAL, "b32 = address b64", "900:12 1010:0a 1100:12/global_load_u16"),
  GLOBAL_LOAD_SSHORT(GLOBAL, "b32 = address b64", "900:13 1010:0b 1100:13/global_load_i16"),
  GLOBAL_LOAD_DWORD(GLOBAL, "b32 = address b64", "900:14 1010:0c 1100:14/global_load_b32"),
  GLOBAL_LOAD_DWORDX2(GLOBAL, "b64 = address b64", "900:15 1010:0d 1100:15/global_load_b64"),
  GLOBAL_LOAD_DWORDX3(GLOBAL, "b96 = address b64", "900:16 1010:0f 1100:16/global_load_b96"),
  GLOBAL_LOAD_DWORDX4(GLOBAL, "b128 = address b64", "900:17 1010:0e 1100:17/global_load_b128"),
  GLOBAL_STORE_BYTE(GLOBAL, "= address b64 b32", "900:18 1100:18/global_store_b8"),
  GLOBAL_STORE_BYTE_D16_HI(GLOBAL, "= address b64 b32", "900:19 1100:24/global_store_d16_hi_b8"),
  GLOBAL_STORE_SHORT(GLOBAL, "= address b64 b32", "900:1a 1100:19/global_store_b16"),
  GLOBAL_STORE_SHORT_D16_HI(GLOBAL, "= address b64 b32", "900:1b 1100:25/global_store_d16_hi_b16"),
  GLOBAL_STORE_DWORD(GLOBAL, "= address b64 b32", "900:1c 1100:1a/global_store_b32"),
  GLOBAL_STORE_DWORDX2(GLOBAL, "= address b64 b64", "900:1d 1100:1b/global_store_b64"),
  GLOBAL_STORE_DWORDX3(GLOBAL, "= address b64 b96", "900:1e 1010:1f 1100:1c/global_store_b96"),
  GLOBAL_STORE_DWORDX4(GLOBAL, "= address b64 b128", "900:1f 1010:1e 1100:1d/global_store_b128"),
  GLOBAL_LOAD_UBYTE_D16(GLOBAL, "b32 = address b64 acc", "900:20 1100:1e/global_load_d16_u8"),
  GLOBAL_LOAD_UBYTE_D16_HI(GLOBAL, "b32 = address b64 acc", "900:21 1100:21/global_load_d16_hi_u8"),
  GLOBAL_LOAD_SBYTE_D16(GLOBAL, "b32 = address b64 acc", "900:22 1100:1f/global_load_d16_i8"),
  GLOBAL_LOAD_SBYTE_D16_HI(GLOBAL, "b32 = address b64 acc", "900:23 1100:22/global_load_d16_hi_i8"),
  GLOBAL_LOAD_SHORT_D16(GLOBAL, "b32 = address b64 acc", "900:24 1100:20/global_load_d16_b16"),
  GLOBAL_LOAD_SHORT_D16_HI(
      GLOBAL, "b32 = address b64 acc", "900:25 1100:23/global_load_d16_hi_b16"),
  GLOBAL_ATOMIC_SWAP(
      GLOBAL, "b32 = address b64 b32", "900:40 1010:30 1100:33/global_atomic_swap_b32"),
  GLOBAL_ATOMIC_CMPSWAP(
      GLOBAL, "b32 = address b64 b64", "900:41 1010:31 1100:34/global_atomic_cmpswap_b32"),
  GLOBAL_ATOMIC_ADD(
      GLOBAL, "b32 = address b64 b32", "900:42 1010:32 1100:35/global_atomic_add_u32"),
  GLOBAL_ATOMIC_SUB(
      GLOBAL, "b32 = address b64 b32", "900:43 1010:33 1100:36/global_atomic_sub_u32"),
  GLOBAL_ATOMIC_SMIN(
      GLOBAL, "b32 = address b64 b32", "900:44 1010:35 1100:38/global_atomic_min_i32"),
  GLOBAL_ATOMIC_UMIN(
      GLOBAL, "b32 = address b64 b32", "900:45 1010:36 1100:39/global_atomic_min_u32"),
  GLOBAL_ATOMIC_SMAX(
      GLOBAL, "b32 = address b64 b32", "900:46 1010:37 1100:3a/global_atomic_max_i32"),
  GLOBAL_ATOMIC_UMAX(
      GLOBAL, "b32 = address b64 b32", "900:47 1010:38 1100:3b/global_atomic_max_u32"),
  GLOBAL_ATOMIC_AND(
      GLOBAL, "b32 = address b64 b32", "900:48 1010:39 1100:3c/global_atomic_and_b32"),
  GLOBAL_ATOMIC_OR(GLOBAL, "b32 = address b64 b32", "900:49 1010:3a 1100:3d/global_atomic_or_b32"),
  GLOBAL_ATOMIC_XOR(
      GLOBAL, "b32 = address b64 b32", "900:4a 1010:3b 1100:3e/global_atomic_xor_b32"),
  GLOBAL_ATOMIC_INC(
      GLOBAL, "b32 = address b64 b32", "900:4b 1010:3c 1100:3f/global_atomic_inc_u32"),
  GLOBAL_ATOMIC_DEC(
      GLOBAL, "b32 = address b64 b32", "900:4c 1010:3d 1100:40/global_atomic_dec_u32"),
  GLOBAL_ATOMIC_SWAP_X2(
      GLOBAL, "b64 = address b64 b64", "900:60 1010:50 1100:41/global_atomic_swap_b64"),
  GLOBAL_ATOMIC_CMPSWAP_X2(
      GLOBAL, "b64 = address b64 b128", "900:61 1010:51 1100:42/global_atomic_cmpswap_b64"),
  GLOBAL_ATOMIC_ADD_X2(
      GLOBAL, "b64 = address b64 b64", "900:62 1010:52 1100:43/global_atomic_add_u64"),
  GLOBAL_ATOMIC_SUB_X2(
      GLOBAL, "b64 = address b64 b64", "900:63 1010:53 1100:44/global_atomic_sub_u64"),
  GLOBAL_ATOMIC_SMIN_X2(
      GLOBAL, "b64 = address b64 b64", "900:64 1010:55 1100:45/global_atomic_min_i64"),
  GLOBAL_ATOMIC_UMIN_X2(
      GLOBAL, "b64 = address b64 b64", "900:65 1010:56 1100:46/global_atomic_min_u64"),
  GLOBAL_ATOMIC_SMAX_X2(
      GLOBAL, "b64 = address b64 b64", "900:66 1010:57 1100:47/global_atomic_max_i64"),
  GLOBAL_ATOMIC_UMAX_X2(
      GLOBAL, "b64 = address b64 b64", "900:67 1010:58 1100:48/global_atomic_max_u64"),
  GLOBAL_ATOMIC_AND_X2(
      GLOBAL, "b64 = address b64 b64", "900:68 1010:59 1100:49/global_atomic_and_b64"),
  GLOBAL_ATOMIC_OR_X2(
      GLOBAL, "b64 = address b64 b64", "900:69 1010:5a 1100:4a/global_atomic_or_b64"),
  GLOBAL_ATOMIC_XOR_X2(
      GLOBAL, "b64 = address b64 b64", "900:6a 1010:5b 1100:4b/global_atomic_xor_b64"),
  GLOBAL_ATOMIC_INC_X2(
      GLOBAL, "b64 = address b64 b64", "900:6b 1010:5c 1100:4c/global_atomic_inc_u64"),
  GLOBAL_ATOMIC_DEC_X2(
      GLOBAL, "b64 = address b64 b64", "900:6c 1010:5d 1100:4d/global_atomic_dec_u64"),
  GLOBAL_ATOMIC_ADD_F32(GLOBAL, "b32 = address b64 b32", "908:4d 1010:- 1100:56"),
  GLOBAL_ATOMIC_PK_ADD_F16(GLOBAL, "b32 = address b64 b32", "908:4e 1010:- 1200:59"),
  GLOBAL_ATOMIC_ADD_F64(GLOBAL, "b64 = address b64 b64", "90a:4f 1010:- 1250:55"),
  GLOBAL_ATOMIC_MIN_F64(
      GLOBAL,
      "b64 = address b64 b64",
      "90a:50 1010:5f/global_atomic_fmin_x2 1100:- 1250:5b/global_atomic_min_num_f64"),
  GLOBAL_ATOMIC_MAX_F64(
      GLOBAL,
      "b64 = address b64 b64",
      "90a:51 1010:60/global_atomic_fmax_x2 1100:- 1250:5c/global_atomic_max_num_f64"),
  GLOBAL_ATOMIC_MIN_F32(
      GLOBAL,
      "b32 = address b64 b32",
      "1010:3f/global_atomic_fmin 1100:51/global_atomic_min_f32 1200:51/global_atomic_min_num_f32"),
  GLOBAL_ATOMIC_MAX_F32(
      GLOBAL,
      "b32 = address b64 b32",
      "1010:40/global_atomic_fmax 1100:52/global_atomic_max_f32 1200:52/global_atomic_max_num_f32"),
  GLOBAL_PREFETCH_B8(GLOBAL, "= address b64", "1250:5d"),
  GLOBAL_INV(GLOBAL, "=", "1200:2b"),
  GLOBAL_WB(GLOBAL, "=", "1200:2c"),
  GLOBAL_WBINV(GLOBAL, "=", "1200:4f"),

  // SCRATCH
  SCRATCH_LOAD_UBYTE(SCRATCH, "b32 = address b32", "900:10 1010:08 1100:10/scratch_load_u8"),
  SCRATCH_LOAD_SBYTE(SCRATCH, "b32 = address b32", "900:11 1010:09 1100:11/scratch_load_i8"),
  SCRATCH_LOAD_USHORT(SCRATCH, "b32 = address b32", "900:12 1010:0a 1100:12/scratch_load_u16"),
  SCRATCH_LOAD_SSHORT(SCRATCH, "b32 = address b32", "900:13 1010:0b 1100:13/scratch_load_i16"),
  SCRATCH_LOAD_DWORD(SCRATCH, "b32 = address b32", "900:14 1010:0c 1100:14/scratch_load_b32"),
  SCRATCH_LOAD_DWORDX2(SCRATCH, "b64 = address b32", "900:15 1010:0d 1100:15/scratch_load_b64"),
  SCRATCH_LOAD_DWORDX3(SCRATCH, "b96 = address b32", "900:16 1010:0f 1100:16/scratch_load_b96"),
  SCRATCH_LOAD_DWORDX4(SCRATCH, "b128 = address b32", "900:17 1010:0e 1100:17/scratch_load_b128"),
  SCRATCH_STORE_BYTE(SCRATCH, "= address b32 b32", "900:18 1100:18/scratch_store_b8"),
  SCRATCH_STORE_BYTE_D16_HI(SCRATCH, "= address b32 b32", "900:19 1100:24/scratch_store_d16_hi_b8"),
  SCRATCH_STORE_SHORT(SCRATCH, "= address b32 b32", "900:1a 1100:19/scratch_store_b16"),
  SCRATCH_STORE_SHORT_D16_HI(
      SCRATCH, "= address b32 b32", "900:1b 1100:25/scratch_store_d16_hi_b16"),
  SCRATCH_STORE_DWORD(SCRATCH, "= address b32 b32", "900:1c 1100:1a/scratch_store_b32"),
  SCRATCH_STORE_DWORDX2(SCRATCH, "= address b32 b64", "900:1d 1100:1b/scratch_store_b64"),
  SCRATCH_STORE_DWORDX3(SCRATCH, "= address b32 b96", "900:1e 1010:1f 1100:1c/scratch_store_b96"),
  SCRATCH_STORE_DWORDX4(SCRATCH, "= address b32 b128", "900:1f 1010:1e 1100:1d/scratch_store_b128"),
  SCRATCH_LOAD_UBYTE_D16(SCRATCH, "b32 = address b32 acc", "900:20 1100:1e/scratch_load_d16_u8"),
  SCRATCH_LOAD_UBYTE_D16_HI(
      SCRATCH, "b32 = address b32 acc", "900:21 1100:21/scratch_load_d16_hi_u8"),
  SCRATCH_LOAD_SBYTE_D16(SCRATCH, "b32 = address b32 acc", "900:22 1100:1f/scratch_load_d16_i8"),
  SCRATCH_LOAD_SBYTE_D16_HI(
      SCRATCH, "b32 = address b32 acc", "900:23 1100:22/scratch_load_d16_hi_i8"),
  SCRATCH_LOAD_SHORT_D16(SCRATCH, "b32 = address b32 acc", "900:24 1100:20/scratch_load_d16_b16"),
  SCRATCH_LOAD_SHORT_D16_HI(
      SCRATCH, "b32 = address b32 acc", "900:25 1100:23/scratch_load_d16_hi_b16"),

  // MUBUF
  BUFFER_LOAD_UBYTE(
      MUBUF, "b32 = address b128 b32", "803:10 1010:08 1100:10/buffer_load_u8 1200:-"),
  BUFFER_LOAD_SBYTE(
      MUBUF, "b32 = address b128 b32", "803:11 1010:09 1100:11/buffer_load_i8 1200:-"),
  BUFFER_LOAD_USHORT(
      MUBUF, "b32 = address b128 b32", "803:12 1010:0a 1100:12/buffer_load_u16 1200:-"),
  BUFFER_LOAD_SSHORT(
      MUBUF, "b32 = address b128 b32", "803:13 1010:0b 1100:13/buffer_load_i16 1200:-"),
  BUFFER_LOAD_DWORD(
      MUBUF, "b32 = address b128 b32", "803:14 1010:0c 1100:14/buffer_load_b32 1200:-"),
  BUFFER_LOAD_DWORDX2(
      MUBUF, "b64 = address b128 b32", "803:15 1010:0d 1100:15/buffer_load_b64 1200:-"),
  BUFFER_LOAD_DWORDX3(
      MUBUF, "b96 = address b128 b32", "803:16 1010:0f 1100:16/buffer_load_b96 1200:-"),
  BUFFER_LOAD_DWORDX4(
      MUBUF, "b128 = address b128 b32", "803:17 1010:0e 1100:17/buffer_load_b128 1200:-"),
  BUFFER_STORE_BYTE(MUBUF, "= address b128 b32 b32", "803:18 1100:18/buffer_store_b8 1200:-"),
  BUFFER_STORE_SHORT(MUBUF, "= address b128 b32 b32", "803:1a 1100:19/buffer_store_b16 1200:-"),
  BUFFER_STORE_DWORD(MUBUF, "= address b128 b32 b32", "803:1c 1100:1a/buffer_store_b32 1200:-"),
  BUFFER_STORE_DWORDX2(MUBUF, "= address b128 b32 b64", "803:1d 1100:1b/buffer_store_b64 1200:-"),
  BUFFER_STORE_DWORDX3(
      MUBUF, "= address b128 b32 b96", "803:1e 1010:1f 1100:1c/buffer_store_b96 1200:-"),
  BUFFER_STORE_DWORDX4(
      MUBUF, "= address b128 b32 b128", "803:1f 1010:1e 1100:1d/buffer_store_b128 1200:-"),
  BUFFER_WBINVL1(MUBUF, "=", "803:3e 942:-"),
  BUFFER_WBINVL1_VOL(MUBUF, "=", "803:3f 942:-"),
  BUFFER_STORE_BYTE_D16_HI(
      MUBUF, "= address b128 b32 b32", "900:19 1100:24/buffer_store_d16_hi_b8 1200:-"),
  BUFFER_STORE_SHORT_D16_HI(
      MUBUF, "= address b128 b32 b32", "900:1b 1100:25/buffer_store_d16_hi_b16 1200:-"),
  BUFFER_LOAD_UBYTE_D16(
      MUBUF, "b32 = address b128 b32 acc", "900:20 1100:1e/buffer_load_d16_u8 1200:-"),
  BUFFER_LOAD_UBYTE_D16_HI(
      MUBUF, "b32 = address b128 b32 acc", "900:21 1100:21/buffer_load_d16_hi_u8 1200:-"),
  BUFFER_LOAD_SBYTE_D16(
      MUBUF, "b32 = address b128 b32 acc", "900:22 1100:1f/buffer_load_d16_i8 1200:-"),
  BUFFER_LOAD_SBYTE_D16_HI(
      MUBUF, "b32 = address b128 b32 acc", "900:23 1100:22/buffer_load_d16_hi_i8 1200:-"),
  BUFFER_LOAD_SHORT_D16(
      MUBUF, "b32 = address b128 b32 acc", "900:24 1100:20/buffer_load_d16_b16 1200:-"),
  BUFFER_LOAD_SHORT_D16_HI(
      MUBUF, "b32 = address b128 b32 acc", "900:25 1100:23/buffer_load_d16_hi_b16 1200:-"),
  BUFFER_WBL2(MUBUF, "=", "90a:28 1010:-"),
  BUFFER_INVL2(MUBUF, "=", "90a:29 942:-"),
  BUFFER_INV(MUBUF, "=", "942:29 1010:-"),
  BUFFER_GL0_INV(MUBUF, "=", "1010:71 1100:2b 1200:-"),
  BUFFER_GL1_INV(MUBUF, "=", "1010:72 1100:2c 1200:-");

  private final Format format;
  private final String operands;
  private final String encodings;

  @SuppressWarnings("ImmutableEnumChecker") // A cache of an immutable value: a race is harmless.
  private @Nullable Signature signature;

  @SuppressWarnings("ImmutableEnumChecker") // Likewise.
  private @Nullable Encodings parsedEncodings;

  Opcode(Format format, String operands, String encodings) {
    this.format = format;
    this.operands = operands;
    this.encodings = encodings;
  }

  /** The format on the first family that has the instruction; only VOP2 and VOP3 ever swap. */
  public Format format() {
    return format;
  }

  public Format format(Family family) {
    return encodings().format(family);
  }

  /** The opcode number within its format, or -1 if the family lacks the instruction. */
  public int number(Family family) {
    return encodings().number(family);
  }

  public String mnemonic(Family family) {
    return encodings().mnemonic(family);
  }

  public Signature signature() {
    Signature known = signature;
    if (known == null) {
      known = Signature.parse(operands);
      signature = known;
    }
    return known;
  }

  public List<OperandType> results() {
    return signature().results();
  }

  public List<OperandType> sources() {
    return signature().sources();
  }

  /** What a matrix instruction multiplies. */
  public Matrix matrix() {
    return Objects.requireNonNull(signature().matrix());
  }

  /**
   * Whether a matrix instruction needs C in D's registers: for a sparse A, or for halves on gfx11.
   */
  public boolean keepsPartOfResult() {
    return signature().accumulates()
        || (matrix().result().bits() == 16 && number(Family.GFX1100) >= 0);
  }

  /** The same operation among the FLAT, GLOBAL, SCRATCH or MUBUF instructions. It must exist. */
  public Opcode in(Format other) {
    if (other == format) return this;
    String prefix = other == MUBUF ? "BUFFER" : other.name();
    return valueOf(prefix.concat(name().substring(name().indexOf('_'))));
  }

  /** Whether this is a flat or global atomic. */
  public boolean isAtomic() {
    return format.isVectorMemory()
        && !results().isEmpty()
        && sources().size() == 3
        && format != MUBUF;
  }

  /** Whether this is a VALU shift of 64 bits, whose first source is the amount. */
  public boolean isWideShift() {
    return this == V_LSHLREV_B64 || this == V_LSHRREV_B64 || this == V_ASHRREV_I64;
  }

  /** Whether this DS instruction has two addresses, and so two offsets of 8 bits. */
  public boolean hasTwoOffsets() {
    return format == DS && (name().startsWith("DS_READ2") || name().startsWith("DS_WRITE2"));
  }

  /** Whether this jumps to a label, always or on a condition. */
  public boolean isBranch() {
    return format == SOPP && !sources().isEmpty() && sources().getFirst() == OperandType.LABEL;
  }

  private Encodings encodings() {
    Encodings known = parsedEncodings;
    if (known == null) {
      known = new Encodings(this, encodings);
      parsedEncodings = known;
    }
    return known;
  }
}
