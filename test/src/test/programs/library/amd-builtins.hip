// AMD's builtins that take pointers, beside the same computations in C++.
#include "../warps/cases.h"

#define T int(threadIdx.x)
template <class E, int N> using Vector = E __attribute__((ext_vector_type(N)));

#if defined(__HIP_DEVICE_COMPILE__)
__device__ unsigned differences(unsigned a, unsigned b, bool masked) {
  unsigned sum = 0;
  for (int at = 0; at < 32; at += 8) sum += masked && !(b >> at & 255) ? 0 : abs(int(a >> at & 255) - int(b >> at & 255));
  return sum;
}
#define ON_DEVICE(...) __VA_ARGS__
#else
#define ON_DEVICE(...)
#endif

__global__ void slidingDifferences(State *s) {
  ON_DEVICE(
    unsigned long window = 0x9e3779b97f4a7c15ul * (T + 1), plain = __builtin_amdgcn_qsad_pk_u16_u8(window, 0xf0001020, 0x400030002ffff);
    unsigned long masked = __builtin_amdgcn_mqsad_pk_u16_u8(window, 0xf0001020, 0);
    Vector<unsigned, 4> wide = __builtin_amdgcn_mqsad_u32_u8(window, 0xf0001020, Vector<unsigned, 4>{0, 70000, 0, 0});
    report(s, (unsigned short)plain == differences(window, 0xf0001020, false) - 1 && plain >> 48 == differences(window >> 24, 0xf0001020, false) + 4 &&
                  masked >> 48 == differences(window >> 24, 0xf0001020, true) && wide[1] == differences(window >> 8, 0xf0001020, true) + 70000);)
}

// The two halves of the block use two buffers, and each buffer ends early.
__global__ void buffers(State *s) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_make_buffer_rsrc)
  int flags = __AMDGCN_WAVEFRONT_SIZE == 64 ? 0x00020000 : 0x31004000, rank = T / 2;
  __amdgpu_buffer_rsrc_t buffer = __builtin_amdgcn_make_buffer_rsrc(T & 1 ? s->flags : s->cells, 0, 4 * 20, flags);
  __builtin_amdgcn_raw_buffer_store_b32(T + 256, buffer, 4 * rank, 0, 0);
  __syncthreads();
  auto pair = __builtin_amdgcn_raw_buffer_load_b64(buffer, 0, 8, 1);
  int byte = __builtin_amdgcn_raw_buffer_load_b8(buffer, 4 * rank + 1, 0, 0);
  report(s, (T & 1 ? s->flags : s->cells)[rank] == (rank < 20 ? T + 256 : 0) && byte == (rank < 20) && pair[1] == 262 + T % 2);
#else
  report(s, true);
#endif
}

__global__ void sharedAtomics(State *s) {
  __shared__ float sum, most;
  __shared__ int counter;
  sum = most = 0, counter = 100;
  __syncthreads();
  ON_DEVICE(__builtin_amdgcn_ds_faddf(&sum, 0.5f, 0, 0, false); __builtin_amdgcn_ds_fmaxf(&most, T, 0, 0, false);)
  int before = 100;
  ON_DEVICE(if (T < 30 && T % 3 == 1) before = __builtin_amdgcn_ds_append(&counter);)
  __syncthreads();
  report(s, sum == 32 && most == 63 && before == 100 && counter == 110);
}

__global__ void packedAtomics(State *s) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_flat_atomic_fadd_v2bf16)
  __builtin_amdgcn_flat_atomic_fadd_v2bf16((Vector<short, 2> *)s->cells, Vector<short, 2>{0x3f80, 0x4000});
  __builtin_amdgcn_global_atomic_fadd_v2f16((Vector<_Float16, 2> *)s->flags, Vector<_Float16, 2>{1, 2});
  __syncthreads();
  report(s, s->cells[0] == 0x43004280 && s->flags[0] == 0x58005400);
#else
  report(s, true);
#endif
}

__global__ void loadToShared(State *s) {
  __shared__ int box[65];
  s->cells[T + 1] = T * T;
  __syncthreads();
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_global_load_lds)
  __builtin_amdgcn_global_load_lds(s->cells + (T ^ 5), box + (T & -warpSize), 4, 4, 0);
#else
  box[T + 1] = s->cells[(T ^ 5) + 1];
#endif
  __syncthreads();
  report(s, box[(T ^ 1) + 1] == (T ^ 4) * (T ^ 4));
}

// gfx942's formats have a bias that is greater by one.
__global__ void smallFloats(State *s) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_cvt_pk_fp8_f32)
  int packed = __builtin_amdgcn_cvt_pk_fp8_f32(1.0625f, -3.1f + s->total, 0x1234, true);
  auto back = __builtin_amdgcn_cvt_pk_f32_fp8(packed, true);
#ifdef __gfx942__
  int expected = 0xcc401234;
#else
  int expected = 0xc4381234;
#endif
  report(s, packed == expected && back[0] == 1 && back[1] == -3);
#else
  report(s, true);
#endif
}

__device__ __noinline__ void end() { ON_DEVICE(__builtin_amdgcn_endpgm();) }
__global__ void scaleAndEnd(State *s) {
  bool scaled = true;
  ON_DEVICE(report(s, __builtin_amdgcn_div_scalef(3, 5 + s->total, true, &scaled) == 3 && !scaled);)
  end();
  report(s, true);
}

// Each lane waits for its neighbour, through instructions that gpucc does not turn into IR.
__global__ void pollInAssembly(State *s) {
  for (int seen = T % 8 == 0; !seen;) {
    ON_DEVICE(asm volatile("flat_load_ushort %0, %1\n s_waitcnt 0" : "=v"(seen) : "v"(s->flags + T - 1) : "memory");)
  }
  ON_DEVICE(asm volatile("flat_store_short %0, %1" ::"v"(s->flags + T), "v"(1) : "memory");)
  report(s, true);
}

int main() {
  RUN(pollInAssembly, 64);
  RUN(slidingDifferences, 64);
  RUN(buffers, 64);
  RUN(sharedAtomics, 64);
  RUN(packedAtomics, 64);
  RUN(loadToShared, 64);
  RUN(smallFloats, 64);
  RUN(scaleAndEnd, 64);
  return finish();
}
