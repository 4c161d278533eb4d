package gpucc.sema.builtin;

/**
 * The builtin functions, one a line: {@code NAME SIGNATURE [INTRINSIC]}. The table is searched as
 * text, so it costs nothing at start-up.
 *
 * <p>In a signature {@code u} abbreviates unsigned, {@code llong} is {@code long long}, a trailing
 * digit makes a vector, and {@code #} marks an argument that must be a constant. {@code T} is the
 * type of the first argument, {@code E} what that points to, and {@code D} is {@code E}, or {@code
 * ptrdiff_t} if {@code E} is a pointer. {@code _} takes an argument as it is. {@code F} is the
 * floating type named by a suffix on the name: none, {@code f} or {@code f16}.
 *
 * <p>A builtin with an intrinsic is a call of {@code llvm.INTRINSIC}, or for {@code library} of the
 * device library's function of its name. The IR generator expands the others. {@link
 * AmdBuiltinTable} has AMD's own.
 */
final class BuiltinTable {
  private BuiltinTable() {}

  /** Each line starts after a line break, the first one too. */
  static final String TEXT =
      """

      __builtin_fabs F(F) fabs
      __builtin_sqrt F(F) sqrt
      __builtin_floor F(F) floor
      __builtin_ceil F(F) ceil
      __builtin_trunc F(F) trunc
      __builtin_rint F(F) rint
      __builtin_nearbyint F(F) nearbyint
      __builtin_round F(F) round
      __builtin_roundeven F(F) roundeven
      __builtin_canonicalize F(F) canonicalize
      __builtin_exp F(F) library
      __builtin_exp2 F(F) library
      __builtin_expm1 F(F) library
      __builtin_log F(F) library
      __builtin_log2 F(F) library
      __builtin_log10 F(F) library
      __builtin_log1p F(F) library
      __builtin_sin F(F) library
      __builtin_cos F(F) library
      __builtin_tan F(F) library
      __builtin_asin F(F) library
      __builtin_acos F(F) library
      __builtin_atan F(F) library
      __builtin_sinh F(F) library
      __builtin_cosh F(F) library
      __builtin_tanh F(F) library
      __builtin_cbrt F(F) library
      __builtin_erf F(F) library
      __builtin_pow F(F,F) library
      __builtin_atan2 F(F,F) library
      __builtin_hypot F(F,F) library
      __builtin_fmod F(F,F) library
      __builtin_fma F(F,F,F) fma
      __builtin_fmin F(F,F) minnum
      __builtin_fmax F(F,F) maxnum
      __builtin_copysign F(F,F) copysign
      __builtin_ldexp F(F,int) ldexp
      __builtin_inf F()
      __builtin_huge_val F()
      __builtin_nan F(string)
      __builtin_nans F(string)
      __builtin_isnan int(T)
      __builtin_isinf int(T)
      __builtin_isfinite int(T)
      __builtin_isnormal int(T)
      __builtin_signbit int(T)
      __builtin_isunordered int(T,T)
      __builtin_elementwise_abs T(T)
      __builtin_elementwise_min T(T,T)
      __builtin_elementwise_max T(T,T)
      __builtin_elementwise_add_sat T(T,T)
      __builtin_elementwise_sub_sat T(T,T)
      __builtin_elementwise_fma T(T,T,T) fma
      __builtin_elementwise_sqrt T(T) sqrt
      __builtin_elementwise_fshl T(T,T,T) fshl
      __builtin_elementwise_fshr T(T,T,T) fshr
      __builtin_abs int(int)
      __builtin_labs long(long)
      __builtin_llabs llong(llong)
      __builtin_clz int(uint)
      __builtin_clzl int(ulong)
      __builtin_clzll int(ullong)
      __builtin_ctz int(uint)
      __builtin_ctzl int(ulong)
      __builtin_ctzll int(ullong)
      __builtin_ffs int(int)
      __builtin_ffsl int(long)
      __builtin_ffsll int(llong)
      __builtin_popcount int(uint) ctpop
      __builtin_popcountl int(ulong) ctpop
      __builtin_popcountll int(ullong) ctpop
      __builtin_parity int(uint)
      __builtin_parityl int(ulong)
      __builtin_parityll int(ullong)
      __builtin_bswap16 ushort(ushort) bswap
      __builtin_bswap32 uint(uint) bswap
      __builtin_bswap64 ulong(ulong) bswap
      __builtin_bitreverse8 uchar(uchar) bitreverse
      __builtin_bitreverse16 ushort(ushort) bitreverse
      __builtin_bitreverse32 uint(uint) bitreverse
      __builtin_bitreverse64 ulong(ulong) bitreverse
      __builtin_rotateleft32 uint(uint,uint)
      __builtin_rotateleft64 ulong(ulong,ulong)
      __builtin_rotateright32 uint(uint,uint)
      __builtin_rotateright64 ulong(ulong,ulong)
      __builtin_add_overflow bool(_,_,_)
      __builtin_sub_overflow bool(_,_,_)
      __builtin_mul_overflow bool(_,_,_)
      __builtin_memcpy void*(void*,cvoid*,ulong)
      __builtin_memmove void*(void*,cvoid*,ulong)
      __builtin_memset void*(void*,int,ulong)
      __builtin_expect long(long,long)
      __builtin_assume void(bool)
      __builtin_assume_aligned void*(cvoid*,ulong,...)
      __builtin_launder T(T)
      __builtin_prefetch void(cvoid*,...)
      __builtin_constant_p int(_)
      __builtin_is_constant_evaluated bool()
      __builtin_unreachable void()
      __builtin_trap void()
      __builtin_debugtrap void()
      __builtin_readcyclecounter ullong() readcyclecounter
      __builtin_readsteadycounter ullong() readsteadycounter
      __builtin_nontemporal_load E(T)
      __builtin_nontemporal_store void(_,_)
      __atomic_load_n E(T,int)
      __atomic_store_n void(T,E,int)
      __atomic_exchange_n E(T,E,int)
      __atomic_compare_exchange_n bool(T,E*,E,bool,int,int)
      __atomic_fetch_add E(T,D,int)
      __atomic_fetch_sub E(T,D,int)
      __atomic_fetch_and E(T,E,int)
      __atomic_fetch_or E(T,E,int)
      __atomic_fetch_xor E(T,E,int)
      __atomic_fetch_nand E(T,E,int)
      __atomic_fetch_min E(T,E,int)
      __atomic_fetch_max E(T,E,int)
      __atomic_add_fetch E(T,D,int)
      __atomic_sub_fetch E(T,D,int)
      __atomic_and_fetch E(T,E,int)
      __atomic_or_fetch E(T,E,int)
      __atomic_xor_fetch E(T,E,int)
      __atomic_thread_fence void(int)
      __sync_fetch_and_add E(T,E)
      __sync_add_and_fetch E(T,E)
      __sync_fetch_and_sub E(T,E)
      __sync_sub_and_fetch E(T,E)
      __sync_fetch_and_and E(T,E)
      __sync_and_and_fetch E(T,E)
      __sync_fetch_and_or E(T,E)
      __sync_or_and_fetch E(T,E)
      __sync_fetch_and_xor E(T,E)
      __sync_xor_and_fetch E(T,E)
      __sync_lock_test_and_set E(T,E)
      __sync_val_compare_and_swap E(T,E,E)
      __sync_bool_compare_and_swap bool(T,E,E)
      __sync_synchronize void()
      __hip_atomic_load E(T,int,int)
      __hip_atomic_store void(T,E,int,int)
      __hip_atomic_exchange E(T,E,int,int)
      __hip_atomic_compare_exchange_strong bool(T,E*,E,int,int,int)
      __hip_atomic_compare_exchange_weak bool(T,E*,E,int,int,int)
      __hip_atomic_fetch_add E(T,D,int,int)
      __hip_atomic_fetch_sub E(T,D,int,int)
      __hip_atomic_fetch_and E(T,E,int,int)
      __hip_atomic_fetch_or E(T,E,int,int)
      __hip_atomic_fetch_xor E(T,E,int,int)
      __hip_atomic_fetch_min E(T,E,int,int)
      __hip_atomic_fetch_max E(T,E,int,int)
      __builtin_gpucc_masked_bpermute int(int,int,ulong) masked.bpermute
      __builtin_gpucc_masked_ballot ulong(bool,ulong)
      __builtin_gpucc_masked_wave_barrier void(ulong) masked.wave.barrier
      __builtin_gpucc_counted_barrier void(uint,void*) gpucc.counted.barrier
      __builtin_gpucc_numbered_barrier void(uint) gpucc.numbered.barrier
      __builtin_gpucc_saturate_int int(F) fptosi.sat
      __builtin_gpucc_saturate_uint uint(F) fptoui.sat
      __builtin_gpucc_mul_u24 uint(uint,uint) amdgcn.mul.u24
      __builtin_gpucc_mul_i24 int(int,int) amdgcn.mul.i24
      __builtin_gpucc_mulhi_u24 uint(uint,uint) amdgcn.mulhi.u24
      __builtin_gpucc_mulhi_i24 int(int,int) amdgcn.mulhi.i24
      __builtin_gpucc_hidden_u16 ushort(#int)
      __builtin_gpucc_hidden_u32 uint(#int)
      __builtin_gpucc_hidden_u64 ulong(#int)
      __builtin_gpucc_complete_object void*(T)
      __builtin_gpucc_deallocator void*(T)
      __builtin_throw void()
      __builtin_gpucc_va_slots cullong*()
      __builtin_gpucc_va_count int()
      """;
}
