package gpucc.sema.builtin;

/**
 * The builtins whose names start with {@link #PREFIX}, in the form of {@link BuiltinTable}. A line
 * that starts with {@code on} lists the families for which {@code __has_builtin} reports the rows
 * below it.
 *
 * <p>After {@code gcn} comes assembly, with semicolons between the instructions. There {@code %0}
 * is the result, {@code $0} its first word, and {@code %1} the first argument. A {@code hint}
 * changes no result, and gives no code.
 */
final class AmdBuiltinTable {
  static final String PREFIX = "__builtin_amdgcn_";

  private AmdBuiltinTable() {}

  static final String TEXT =
      """

      on all
      flat_atomic_fadd_f32 float(float*,float)
      flat_atomic_fadd_f64 double(double*,double)
      global_atomic_fadd_f32 float(float*,float)
      global_atomic_fadd_f64 double(double*,double)
      atomic_inc32 uint(T,uint,#int,string)
      atomic_dec32 uint(T,uint,#int,string)
      atomic_inc64 ulong(T,ulong,#int,string)
      atomic_dec64 ulong(T,ulong,#int,string)
      fence void(#int,string,...)
      workitem_id_x uint() amdgcn.workitem.id.x
      workitem_id_y uint() amdgcn.workitem.id.y
      workitem_id_z uint() amdgcn.workitem.id.z
      workgroup_id_x uint() amdgcn.workgroup.id.x
      workgroup_id_y uint() amdgcn.workgroup.id.y
      workgroup_id_z uint() amdgcn.workgroup.id.z
      workgroup_size_x ushort()
      workgroup_size_y ushort()
      workgroup_size_z ushort()
      grid_size_x uint()
      grid_size_y uint()
      grid_size_z uint()
      implicitarg_ptr void*() amdgcn.implicitarg.ptr
      dispatch_ptr void*() amdgcn.dispatch.ptr
      kernarg_segment_ptr void*() amdgcn.kernarg.segment.ptr
      wavefrontsize uint()
      s_barrier void() amdgcn.s.barrier
      wave_barrier void() amdgcn.wave.barrier
      s_barrier_init void(void*,int) amdgcn.s.barrier.init
      s_barrier_join void(void*) amdgcn.s.barrier.join
      s_barrier_leave void(#short) amdgcn.s.barrier.leave
      s_barrier_signal void(#int) amdgcn.s.barrier.signal
      s_barrier_signal_var void(void*,int) amdgcn.s.barrier.signal.var
      s_barrier_wait void(#short) amdgcn.s.barrier.wait
      sched_barrier void(#int) hint
      sched_group_barrier void(#int,#int,#int) hint
      s_setprio void(#short) hint
      s_sleep void(#int) amdgcn.s.sleep
      s_memtime ulong() amdgcn.s.memtime
      s_memrealtime ulong() amdgcn.s.memrealtime
      s_sendmsg void(#int,uint) amdgcn.s.sendmsg
      s_getreg uint(#int) amdgcn.s.getreg
      s_waitcnt void(#int)
      groupstaticsize uint() amdgcn.groupstaticsize
      s_barrier_signal_isfirst bool(#int) amdgcn.s.barrier.signal.isfirst
      s_wakeup_barrier void(void*) amdgcn.s.wakeup.barrier
      s_get_barrier_state uint(int) amdgcn.s.get.barrier.state
      s_get_named_barrier_state uint(void*) amdgcn.s.get.named.barrier.state
      uicmp ulong(uint,uint,#int)
      uicmpl ulong(ulong,ulong,#int)
      sicmp ulong(int,int,#int)
      sicmpl ulong(long,long,#int)
      permlane16 uint(uint,uint,uint,uint,#bool,#bool) amdgcn.permlane16
      permlanex16 uint(uint,uint,uint,uint,#bool,#bool) amdgcn.permlanex16
      permlane64 uint(uint) amdgcn.permlane64
      alignbyte uint(uint,uint,uint) amdgcn.alignbyte
      sad_u8 uint(uint,uint,uint) amdgcn.sad.u8
      fdot2 float(half2,half2,float,#bool) amdgcn.fdot2
      ballot_w32 uint(bool)
      ballot_w64 ulong(bool)
      read_exec ulong()
      read_exec_lo uint()
      read_exec_hi uint()
      readlane int(int,int) amdgcn.readlane
      readfirstlane int(int) amdgcn.readfirstlane
      mbcnt_lo uint(uint,uint) amdgcn.mbcnt.lo
      mbcnt_hi uint(uint,uint) amdgcn.mbcnt.hi
      ds_bpermute int(int,int) amdgcn.ds.bpermute
      ds_permute int(int,int) amdgcn.ds.permute
      ds_swizzle int(int,#int) amdgcn.ds.swizzle
      update_dpp T(T,T,#int,#int,#int,#bool) amdgcn.update.dpp
      mov_dpp T(T,#int,#int,#int,#bool)
      rcp F(F) amdgcn.rcp
      rsq F(F) amdgcn.rsq
      sqrt F(F) amdgcn.sqrt
      exp2f float(float) amdgcn.exp2
      logf float(float) amdgcn.log
      sinf float(float) amdgcn.sin
      cosf float(float) amdgcn.cos
      fract F(F) amdgcn.fract
      ldexp F(F,int) ldexp
      frexp_mant F(F) amdgcn.frexp.mant
      frexp_exp int(F) amdgcn.frexp.exp
      class bool(F,int) amdgcn.class
      div_fixup F(F,F,F) amdgcn.div.fixup
      div_fmas F(F,F,F,bool) amdgcn.div.fmas
      trig_preop double(double,int) amdgcn.trig.preop
      fmed3f float(float,float,float) amdgcn.fmed3
      ubfe uint(uint,uint,uint) amdgcn.ubfe
      sbfe uint(uint,uint,uint) amdgcn.sbfe
      perm uint(uint,uint,uint) amdgcn.perm
      alignbit uint(uint,uint,uint) fshr
      cvt_pkrtz half2(float,float) amdgcn.cvt.pkrtz
      sdot4 int(int,int,int,#bool) amdgcn.sdot4
      udot4 uint(uint,uint,uint,#bool) amdgcn.udot4
      is_shared bool(cvoid*) amdgcn.is.shared
      is_private bool(cvoid*) amdgcn.is.private
      classh bool(half,int) amdgcn.class
      rcph half(half) gcn v_rcp_f16 %0, %1
      rsqh half(half) gcn v_rsq_f16 %0, %1
      sqrth half(half) gcn v_sqrt_f16 %0, %1
      sinh half(half) gcn v_sin_f16 %0, %1
      cosh half(half) gcn v_cos_f16 %0, %1
      fracth half(half) gcn v_fract_f16 %0, %1
      frexp_manth half(half) gcn v_frexp_mant_f16 %0, %1
      frexp_exph short(half) gcn v_frexp_exp_i16_f16 %0, %1
      ldexph half(half,int) gcn v_ldexp_f16 %0, %1, %2
      div_fixuph half(half,half,half) gcn v_div_fixup_f16 %0, %1, %2, %3
      div_scale F(F,F,#bool,bool*)
      cubeid float(float,float,float) gcn v_cubeid_f32 %0, %1, %2, %3
      cubema float(float,float,float) gcn v_cubema_f32 %0, %1, %2, %3
      cubesc float(float,float,float) gcn v_cubesc_f32 %0, %1, %2, %3
      cubetc float(float,float,float) gcn v_cubetc_f32 %0, %1, %2, %3
      cvt_off_f32_i4 float(int) gcn v_cvt_off_f32_i4 %0, %1
      cvt_pk_i16 short2(int,int) gcn v_cvt_pk_i16_i32 %0, %1, %2
      cvt_pk_u16 ushort2(uint,uint) gcn v_cvt_pk_u16_u32 %0, %1, %2
      cvt_pk_u8_f32 uint(float,uint,uint) gcn v_cvt_pk_u8_f32 %0, %1, %2, %3
      cvt_pknorm_i16 short2(float,float) gcn v_cvt_pknorm_i16_f32 %0, %1, %2
      cvt_pknorm_u16 ushort2(float,float) gcn v_cvt_pknorm_u16_f32 %0, %1, %2
      lerp uint(uint,uint,uint) gcn v_lerp_u8 %0, %1, %2, %3
      msad_u8 uint(uint,uint,uint) gcn v_msad_u8 %0, %1, %2, %3
      sad_hi_u8 uint(uint,uint,uint) gcn v_sad_hi_u8 %0, %1, %2, %3
      sad_u16 uint(uint,uint,uint) gcn v_sad_u16 %0, %1, %2, %3
      qsad_pk_u16_u8 ulong(ulong,uint,ulong)
      mqsad_pk_u16_u8 ulong(ulong,uint,ulong)
      mqsad_u32_u8 uint4(ulong,uint,uint4)
      rsq_clamp F(F)
      fcmp ulong(F,F,#int)
      wave_reduce_add_u32 uint(uint,#int)
      wave_reduce_add_u64 ulong(ulong,#int)
      wave_reduce_sub_u32 uint(uint,#int)
      wave_reduce_sub_u64 ulong(ulong,#int)
      wave_reduce_min_i32 int(int,#int)
      wave_reduce_min_i64 long(long,#int)
      wave_reduce_min_u32 uint(uint,#int)
      wave_reduce_min_u64 ulong(ulong,#int)
      wave_reduce_max_i32 int(int,#int)
      wave_reduce_max_i64 long(long,#int)
      wave_reduce_max_u32 uint(uint,#int)
      wave_reduce_max_u64 ulong(ulong,#int)
      wave_reduce_and_b32 int(int,#int)
      wave_reduce_and_b64 long(long,#int)
      wave_reduce_or_b32 int(int,#int)
      wave_reduce_or_b64 long(long,#int)
      wave_reduce_xor_b32 int(int,#int)
      wave_reduce_xor_b64 long(long,#int)
      wave_reduce_fadd_f32 float(float,#int)
      wave_reduce_fsub_f32 float(float,#int)
      wave_reduce_fmin_f32 float(float,#int)
      wave_reduce_fmax_f32 float(float,#int)
      ds_faddf float(float*,float,#int,#int,#bool)
      ds_fminf float(float*,float,#int,#int,#bool)
      ds_fmaxf float(float*,float,#int,#int,#bool)
      ds_atomic_fadd_f32 float(float*,float)
      ds_append int(int*)
      ds_consume int(int*)
      queue_ptr void*() amdgcn.queue.ptr
      endpgm void() gcn s_endpgm
      s_getpc ulong() gcn s_getpc_b64 %0
      s_setreg void(#int,uint) gcn s_setreg_b32 %1, %2
      buffer_wbinvl1 void() gcn buffer_wbinvl1
      buffer_wbinvl1_vol void() gcn buffer_wbinvl1_vol
      s_dcache_inv void() gcn s_dcache_inv
      iglp_opt void(#int) hint
      s_incperflevel void(#int) hint
      s_decperflevel void(#int) hint
      s_ttracedata void(int) hint

      on 900 906 908 90a 942 950 9-4 1010 1030 1100 1150 1200 1250
      fmed3h half(half,half,half) gcn v_med3_f16 %0, %1, %2, %3

      on 906 908 90a 942 950 9-4 1030
      sdot2 int(short2,short2,int,#bool) gcn v_dot2_i32_i16 %0, %1, %2, %3 clamp:%4
      udot2 uint(ushort2,ushort2,uint,#bool) gcn v_dot2_u32_u16 %0, %1, %2, %3 clamp:%4
      sdot8 int(int,int,int,#bool) gcn v_dot8_i32_i4 %0, %1, %2, %3 clamp:%4

      on 906 908 90a 942 950 9-4 1030 1100 1150 1200 1250
      udot8 uint(uint,uint,uint,#bool) gcn v_dot8_u32_u4 %0, %1, %2, %3 clamp:%4

      on 1100 1150 1200 1250
      sudot4 int(#bool,int,#bool,int,int,#bool) gcn v_dot4_i32_iu8 %0, %2, %4, %5 neg_lo:[%1,%3,0] clamp:%6
      sudot8 int(#bool,int,#bool,int,int,#bool) gcn v_dot8_i32_iu4 %0, %2, %4, %5 neg_lo:[%1,%3,0] clamp:%6
      s_sendmsg_rtn uint(#uint) gcn s_sendmsg_rtn_b32 %0, %1
      s_sendmsg_rtnl ulong(#uint) gcn s_sendmsg_rtn_b64 %0, %1

      on 1100 1150 1200
      fdot2_f16_f16 half(half2,half2,half) gcn v_dot2_f16_f16 %0, %1, %2, %3
      fdot2_bf16_bf16 short(short2,short2,short) gcn v_dot2_bf16_bf16 %0, %1, %2, %3

      on 950 1100 1150 1200
      fdot2_f32_bf16 float(short2,short2,float,#bool) gcn v_dot2_f32_bf16 %0, %1, %2, %3 clamp:%4

      on 950
      fdot2c_f32_bf16 float(bfloat2,bfloat2,float,#bool) gcn v_dot2_f32_bf16 %0, %1, %2, %3 clamp:%4
      permlane32_swap uint2(uint,uint,#bool,#bool) gcn v_mov_b32 $0, %1; v_mov_b32 $1, %2; v_permlane32_swap_b32 $0, $1

      on 1200
      dot4_f32_fp8_fp8 float(uint,uint,float) gcn v_dot4_f32_fp8_fp8 %0, %1, %2, %3
      dot4_f32_fp8_bf8 float(uint,uint,float) gcn v_dot4_f32_fp8_bf8 %0, %1, %2, %3
      dot4_f32_bf8_fp8 float(uint,uint,float) gcn v_dot4_f32_bf8_fp8 %0, %1, %2, %3
      dot4_f32_bf8_bf8 float(uint,uint,float) gcn v_dot4_f32_bf8_bf8 %0, %1, %2, %3

      on 942 950 1200 1250
      cvt_f32_fp8 float(int,#int) gcn v_lshrrev_b32 %0, 8*%2, %1; v_cvt_f32_fp8 %0, %0
      cvt_pk_f32_fp8 float2(int,#bool) gcn v_lshrrev_b32 $0, 16*%2, %1; v_lshrrev_b32 $1, 8, $0; v_cvt_f32_fp8 $0, $0; v_cvt_f32_fp8 $1, $1
      cvt_pk_fp8_f32 int(float,float,int,#bool) gcn v_cvt_pk_fp8_f32 %0, %1, %2; v_lshlrev_b32 %0, 16*%4, %0; v_bfi_b32 %0, 0xffff<<(16*%4), %0, %3
      cvt_sr_fp8_f32 int(float,int,int,#int) gcn v_cvt_sr_fp8_f32 %0, %1, %2; v_lshlrev_b32 %0, 8*%4, %0; v_bfi_b32 %0, 0xff<<(8*%4), %0, %3
      cvt_f32_bf8 float(int,#int) gcn v_lshrrev_b32 %0, 8*%2, %1; v_cvt_f32_bf8 %0, %0
      cvt_pk_f32_bf8 float2(int,#bool) gcn v_lshrrev_b32 $0, 16*%2, %1; v_lshrrev_b32 $1, 8, $0; v_cvt_f32_bf8 $0, $0; v_cvt_f32_bf8 $1, $1
      cvt_pk_bf8_f32 int(float,float,int,#bool) gcn v_cvt_pk_bf8_f32 %0, %1, %2; v_lshlrev_b32 %0, 16*%4, %0; v_bfi_b32 %0, 0xffff<<(16*%4), %0, %3
      cvt_sr_bf8_f32 int(float,int,int,#int) gcn v_cvt_sr_bf8_f32 %0, %1, %2; v_lshlrev_b32 %0, 8*%4, %0; v_bfi_b32 %0, 0xff<<(8*%4), %0, %3

      on 942 950 9-4 1200 1250
      ds_atomic_fadd_v2f16 half2(half2*,half2)
      ds_atomic_fadd_v2bf16 short2(short2*,short2)
      flat_atomic_fadd_v2f16 half2(half2*,half2)
      flat_atomic_fadd_v2bf16 short2(short2*,short2)
      global_atomic_fadd_v2bf16 short2(short2*,short2)

      on 950 1250
      ashr_pk_i8_i32 ushort(uint,uint,uint) gcn v_ashr_pk_i8_i32 %0, %1, %2, %3
      ashr_pk_u8_i32 ushort(uint,uint,uint) gcn v_ashr_pk_u8_i32 %0, %1, %2, %3
      bitop3_b16 short(short,short,short,#uint) gcn v_bitop3_b32 %0, %1, %2, %3 bitop3:%4
      bitop3_b32 int(int,int,int,#uint) gcn v_bitop3_b32 %0, %1, %2, %3 bitop3:%4
      prng_b32 uint(uint) gcn v_prng_b32 %0, %1
      permlane16_swap uint2(uint,uint,#bool,#bool) gcn v_mov_b32 $0, %1; v_mov_b32 $1, %2; v_permlane16_swap_b32 $0, $1

      on 1250
      tanhf float(float) gcn v_tanh_f32 %0, %1
      tanhh half(half) gcn v_tanh_f16 %0, %1
      add_max_i32 int(int,int,int,#bool) gcn v_add_max_i32 %0, %1, %2, %3 clamp:%4
      add_max_u32 uint(uint,uint,uint,#bool) gcn v_add_max_u32 %0, %1, %2, %3 clamp:%4
      add_min_i32 int(int,int,int,#bool) gcn v_add_min_i32 %0, %1, %2, %3 clamp:%4
      add_min_u32 uint(uint,uint,uint,#bool) gcn v_add_min_u32 %0, %1, %2, %3 clamp:%4
      flat_prefetch void(cvoid*,#int) hint
      global_prefetch void(cvoid*,#int) hint
      s_setprio_inc_wg void(#short) hint

      on 1010 1030 1100 1150 1200 1250
      mov_dpp8 uint(uint,#uint) gcn v_mov_b32 %0, %1 dpp8:%2
      inverse_ballot_w32 bool(uint)
      s_ttracedata_imm void(#short) hint

      on 803 900 906 908 90a 942 950 9-4
      inverse_ballot_w64 bool(ulong)

      on 90a 942 950 9-4
      ds_atomic_fadd_f64 double(double*,double)
      flat_atomic_fmax_f64 double(double*,double)
      flat_atomic_fmin_f64 double(double*,double)
      global_atomic_fmax_f64 double(double*,double)
      global_atomic_fmin_f64 double(double*,double)

      on 90a 942 950 9-4 1200 1250
      global_atomic_fadd_v2f16 half2(half2*,half2)

      on 803 900 906 908 90a 942 950 9-4 1010 1030 1100 1150
      make_buffer_rsrc uint4(cvoid*,short,long,int)
      raw_buffer_load_b8 uchar(uint4,int,int,#int) gcn buffer_load_ubyte %0, %2, %1, %3 offen cpol:%4
      raw_buffer_store_b8 void(uchar,uint4,int,int,#int) gcn buffer_store_byte %1, %3, %2, %4 offen cpol:%5
      raw_buffer_load_b16 ushort(uint4,int,int,#int) gcn buffer_load_ushort %0, %2, %1, %3 offen cpol:%4
      raw_buffer_store_b16 void(ushort,uint4,int,int,#int) gcn buffer_store_short %1, %3, %2, %4 offen cpol:%5
      raw_buffer_load_b32 uint(uint4,int,int,#int) gcn buffer_load_dword %0, %2, %1, %3 offen cpol:%4
      raw_buffer_store_b32 void(uint,uint4,int,int,#int) gcn buffer_store_dword %1, %3, %2, %4 offen cpol:%5
      raw_buffer_load_b64 uint2(uint4,int,int,#int) gcn buffer_load_dwordx2 %0, %2, %1, %3 offen cpol:%4
      raw_buffer_store_b64 void(uint2,uint4,int,int,#int) gcn buffer_store_dwordx2 %1, %3, %2, %4 offen cpol:%5
      raw_buffer_load_b96 uint3(uint4,int,int,#int) gcn buffer_load_dwordx3 %0, %2, %1, %3 offen cpol:%4
      raw_buffer_store_b96 void(uint3,uint4,int,int,#int) gcn buffer_store_dwordx3 %1, %3, %2, %4 offen cpol:%5
      raw_buffer_load_b128 uint4(uint4,int,int,#int) gcn buffer_load_dwordx4 %0, %2, %1, %3 offen cpol:%4
      raw_buffer_store_b128 void(uint4,uint4,int,int,#int) gcn buffer_store_dwordx4 %1, %3, %2, %4 offen cpol:%5

      on 900 906 908 90a 942 950 9-4 1010 1030
      global_load_lds void(cvoid*,void*,#uint,#int,#uint)
      load_to_lds void(cvoid*,void*,#uint,#int,#uint)

      on 1200 1250
      s_prefetch_data void(cvoid*,uint) hint
      s_buffer_prefetch_data void(uint4,#int,uint) hint
      s_sleep_var void(uint) hint
      on 908 90a
      mfma_f32_16x16x2bf16 float16(short2,short2,float16,#int,#int,#int)
      mfma_f32_16x16x8bf16 float4(short2,short2,float4,#int,#int,#int)
      mfma_f32_32x32x2bf16 float32(short2,short2,float32,#int,#int,#int)
      mfma_f32_32x32x4bf16 float16(short2,short2,float16,#int,#int,#int)
      mfma_f32_4x4x2bf16 float4(short2,short2,float4,#int,#int,#int)
      mfma_i32_16x16x16i8 int4(int,int,int4,#int,#int,#int)
      mfma_i32_32x32x8i8 int16(int,int,int16,#int,#int,#int)
      on 908 90a 942 950 9-4
      mfma_f32_16x16x16f16 float4(half4,half4,float4,#int,#int,#int)
      mfma_f32_16x16x1f32 float16(float,float,float16,#int,#int,#int)
      mfma_f32_16x16x4f16 float16(half4,half4,float16,#int,#int,#int)
      mfma_f32_16x16x4f32 float4(float,float,float4,#int,#int,#int)
      mfma_f32_32x32x1f32 float32(float,float,float32,#int,#int,#int)
      mfma_f32_32x32x2f32 float16(float,float,float16,#int,#int,#int)
      mfma_f32_32x32x4f16 float32(half4,half4,float32,#int,#int,#int)
      mfma_f32_32x32x8f16 float16(half4,half4,float16,#int,#int,#int)
      mfma_f32_4x4x1f32 float4(float,float,float4,#int,#int,#int)
      mfma_f32_4x4x4f16 float4(half4,half4,float4,#int,#int,#int)
      mfma_i32_16x16x4i8 int16(int,int,int16,#int,#int,#int)
      mfma_i32_32x32x4i8 int32(int,int,int32,#int,#int,#int)
      mfma_i32_4x4x4i8 int4(int,int,int4,#int,#int,#int)
      on 90a 942 950 9-4
      mfma_f32_16x16x16bf16_1k float4(short4,short4,float4,#int,#int,#int)
      mfma_f32_16x16x4bf16_1k float16(short4,short4,float16,#int,#int,#int)
      mfma_f32_32x32x4bf16_1k float32(short4,short4,float32,#int,#int,#int)
      mfma_f32_32x32x8bf16_1k float16(short4,short4,float16,#int,#int,#int)
      mfma_f32_4x4x4bf16_1k float4(short4,short4,float4,#int,#int,#int)
      mfma_f64_16x16x4f64 double4(double,double,double4,#int,#int,#int)
      mfma_f64_4x4x4f64 double(double,double,double,#int,#int,#int)
      on 942
      mfma_f32_16x16x8_xf32 float4(float2,float2,float4,#int,#int,#int)
      mfma_f32_32x32x4_xf32 float16(float2,float2,float16,#int,#int,#int)
      on 942 950 9-4
      mfma_i32_16x16x32_i8 int4(llong,llong,int4,#int,#int,#int)
      mfma_i32_32x32x16_i8 int16(llong,llong,int16,#int,#int,#int)
      smfmac_f32_16x16x32_bf16 float4(short4,short8,float4,int,#int,#int)
      smfmac_f32_16x16x32_f16 float4(half4,half8,float4,int,#int,#int)
      smfmac_f32_32x32x16_bf16 float16(short4,short8,float16,int,#int,#int)
      smfmac_f32_32x32x16_f16 float16(half4,half8,float16,int,#int,#int)
      smfmac_i32_16x16x64_i8 int4(int2,int4,int4,int,#int,#int)
      smfmac_i32_32x32x32_i8 int16(int2,int4,int16,int,#int,#int)
      on 942 950
      mfma_f32_16x16x32_bf8_bf8 float4(llong,llong,float4,#int,#int,#int)
      mfma_f32_16x16x32_bf8_fp8 float4(llong,llong,float4,#int,#int,#int)
      mfma_f32_16x16x32_fp8_bf8 float4(llong,llong,float4,#int,#int,#int)
      mfma_f32_16x16x32_fp8_fp8 float4(llong,llong,float4,#int,#int,#int)
      mfma_f32_32x32x16_bf8_bf8 float16(llong,llong,float16,#int,#int,#int)
      mfma_f32_32x32x16_bf8_fp8 float16(llong,llong,float16,#int,#int,#int)
      mfma_f32_32x32x16_fp8_bf8 float16(llong,llong,float16,#int,#int,#int)
      mfma_f32_32x32x16_fp8_fp8 float16(llong,llong,float16,#int,#int,#int)
      smfmac_f32_16x16x64_bf8_bf8 float4(int2,int4,float4,int,#int,#int)
      smfmac_f32_16x16x64_bf8_fp8 float4(int2,int4,float4,int,#int,#int)
      smfmac_f32_16x16x64_fp8_bf8 float4(int2,int4,float4,int,#int,#int)
      smfmac_f32_16x16x64_fp8_fp8 float4(int2,int4,float4,int,#int,#int)
      smfmac_f32_32x32x32_bf8_bf8 float16(int2,int4,float16,int,#int,#int)
      smfmac_f32_32x32x32_bf8_fp8 float16(int2,int4,float16,int,#int,#int)
      smfmac_f32_32x32x32_fp8_bf8 float16(int2,int4,float16,int,#int,#int)
      smfmac_f32_32x32x32_fp8_fp8 float16(int2,int4,float16,int,#int,#int)
      on 950
      mfma_f32_16x16x32_bf16 float4(bfloat8,bfloat8,float4,#int,#int,#int)
      mfma_f32_16x16x32_f16 float4(half8,half8,float4,#int,#int,#int)
      mfma_f32_32x32x16_bf16 float16(bfloat8,bfloat8,float16,#int,#int,#int)
      mfma_f32_32x32x16_f16 float16(half8,half8,float16,#int,#int,#int)
      mfma_i32_16x16x64_i8 int4(int4,int4,int4,#int,#int,#int)
      mfma_i32_32x32x32_i8 int16(int4,int4,int16,#int,#int,#int)
      on 1100 1150
      wmma_bf16_16x16x16_bf16_tied_w32 short16(short16,short16,short16,#bool)
      wmma_bf16_16x16x16_bf16_w32 short16(short16,short16,short16,#bool)
      wmma_f16_16x16x16_f16_tied_w32 half16(half16,half16,half16,#bool)
      wmma_f16_16x16x16_f16_w32 half16(half16,half16,half16,#bool)
      wmma_f32_16x16x16_bf16_w32 float8(short16,short16,float8)
      wmma_f32_16x16x16_f16_w32 float8(half16,half16,float8)
      wmma_i32_16x16x16_iu4_w32 int8(#bool,int2,#bool,int2,int8,#bool)
      wmma_i32_16x16x16_iu8_w32 int8(#bool,int4,#bool,int4,int8,#bool)
      wmma_bf16_16x16x16_bf16_tied_w64 short8(short16,short16,short8,#bool)
      wmma_bf16_16x16x16_bf16_w64 short8(short16,short16,short8,#bool)
      wmma_f16_16x16x16_f16_tied_w64 half8(half16,half16,half8,#bool)
      wmma_f16_16x16x16_f16_w64 half8(half16,half16,half8,#bool)
      wmma_f32_16x16x16_bf16_w64 float4(short16,short16,float4)
      wmma_f32_16x16x16_f16_w64 float4(half16,half16,float4)
      wmma_i32_16x16x16_iu4_w64 int4(#bool,int2,#bool,int2,int4,#bool)
      wmma_i32_16x16x16_iu8_w64 int4(#bool,int4,#bool,int4,int4,#bool)
      on 1200
      swmmac_bf16_16x16x32_bf16_w32 short8(short8,short16,short8,int)
      swmmac_f16_16x16x32_f16_w32 half8(half8,half16,half8,int)
      swmmac_f32_16x16x32_bf16_w32 float8(short8,short16,float8,int)
      swmmac_f32_16x16x32_bf8_bf8_w32 float8(int2,int4,float8,int)
      swmmac_f32_16x16x32_bf8_fp8_w32 float8(int2,int4,float8,int)
      swmmac_f32_16x16x32_f16_w32 float8(half8,half16,float8,int)
      swmmac_f32_16x16x32_fp8_bf8_w32 float8(int2,int4,float8,int)
      swmmac_f32_16x16x32_fp8_fp8_w32 float8(int2,int4,float8,int)
      swmmac_i32_16x16x32_iu4_w32 int8(#bool,int,#bool,int2,int8,int,#bool)
      swmmac_i32_16x16x32_iu8_w32 int8(#bool,int2,#bool,int4,int8,int,#bool)
      swmmac_i32_16x16x64_iu4_w32 int8(#bool,int2,#bool,int4,int8,int,#bool)
      wmma_bf16_16x16x16_bf16_w32_gfx12 short8(short8,short8,short8)
      wmma_f16_16x16x16_f16_w32_gfx12 half8(half8,half8,half8)
      wmma_f32_16x16x16_bf16_w32_gfx12 float8(short8,short8,float8)
      wmma_f32_16x16x16_bf8_bf8_w32_gfx12 float8(int2,int2,float8)
      wmma_f32_16x16x16_bf8_fp8_w32_gfx12 float8(int2,int2,float8)
      wmma_f32_16x16x16_f16_w32_gfx12 float8(half8,half8,float8)
      wmma_f32_16x16x16_fp8_bf8_w32_gfx12 float8(int2,int2,float8)
      wmma_f32_16x16x16_fp8_fp8_w32_gfx12 float8(int2,int2,float8)
      wmma_i32_16x16x16_iu4_w32_gfx12 int8(#bool,int,#bool,int,int8,#bool)
      wmma_i32_16x16x16_iu8_w32_gfx12 int8(#bool,int2,#bool,int2,int8,#bool)
      wmma_i32_16x16x32_iu4_w32_gfx12 int8(#bool,int2,#bool,int2,int8,#bool)
      swmmac_bf16_16x16x32_bf16_w64 short4(short4,short8,short4,int)
      swmmac_f16_16x16x32_f16_w64 half4(half4,half8,half4,int)
      swmmac_f32_16x16x32_bf16_w64 float4(short4,short8,float4,int)
      swmmac_f32_16x16x32_bf8_bf8_w64 float4(int,int2,float4,int)
      swmmac_f32_16x16x32_bf8_fp8_w64 float4(int,int2,float4,int)
      swmmac_f32_16x16x32_f16_w64 float4(half4,half8,float4,int)
      swmmac_f32_16x16x32_fp8_bf8_w64 float4(int,int2,float4,int)
      swmmac_f32_16x16x32_fp8_fp8_w64 float4(int,int2,float4,int)
      swmmac_i32_16x16x32_iu8_w64 int4(#bool,int,#bool,int2,int4,int,#bool)
      swmmac_i32_16x16x64_iu4_w64 int4(#bool,int,#bool,int2,int4,int,#bool)
      wmma_bf16_16x16x16_bf16_w64_gfx12 short4(short4,short4,short4)
      wmma_f16_16x16x16_f16_w64_gfx12 half4(half4,half4,half4)
      wmma_f32_16x16x16_bf16_w64_gfx12 float4(short4,short4,float4)
      wmma_f32_16x16x16_bf8_bf8_w64_gfx12 float4(int,int,float4)
      wmma_f32_16x16x16_bf8_fp8_w64_gfx12 float4(int,int,float4)
      wmma_f32_16x16x16_f16_w64_gfx12 float4(half4,half4,float4)
      wmma_f32_16x16x16_fp8_bf8_w64_gfx12 float4(int,int,float4)
      wmma_f32_16x16x16_fp8_fp8_w64_gfx12 float4(int,int,float4)
      wmma_i32_16x16x16_iu4_w64_gfx12 int4(#bool,int,#bool,int,int4,#bool)
      wmma_i32_16x16x16_iu8_w64_gfx12 int4(#bool,int,#bool,int,int4,#bool)
      wmma_i32_16x16x32_iu4_w64_gfx12 int4(#bool,int,#bool,int,int4,#bool)
      """;
}
