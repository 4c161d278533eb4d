// PTX's rarer forms, with values worked out from the specification. Operands come from memory too, so that nothing is only folded.
#include <cuda_awbarrier_primitives.h>

#include "check.h"

#define CHECK(...) if (!(__VA_ARGS__)) *line = __LINE__
#define R(x) "r"(unsigned(x) + zero)
#define F(x) "f"(__uint_as_float(__float_as_uint(x) + zero))
#define GIVES(expected, text, ...) { unsigned d; asm(text : "=r"(d) : __VA_ARGS__); CHECK(d == unsigned(expected)); }
#define GIVES16(expected, text, ...) { unsigned short d; asm(text : "=h"(d) : __VA_ARGS__); CHECK(d == (expected)); }

__global__ void video(int *line, unsigned zero) {
  GIVES(0xffffffff, "vadd.u32.u32.u32.sat %0, %1, %2;", R(0xf0000000), R(0x20000000));
  GIVES(-3 + 0x1234, "vadd.s32.s32.u32 %0, %1.b1, %2.h1;", R(0xfd00), R(0x12340000));
  GIVES(0x1180beef, "vsub.s32.s32.s32.sat %0.b2, %1, %2, %3;", R(-100), R(100), R(0x1122beef));
  GIVES(1005, "vabsdiff.u32.u32.u32.add %0, %1, %2, %3;", R(2), R(7), R(1000));
  GIVES(-4, "vmax.s32.s32.u32.min %0, %1, %2, %3;", R(-1), R(3), R(-4));
  GIVES(0xffffffff, "vmax.u32.s32.u32 %0, %1, %2;", R(1), R(-1));
  GIVES(0x35, "vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;", R(3), R(4), R(5));
  GIVES(0xffffffff, "vshl.u32.u32.u32.sat.clamp %0, %1, %2;", R(0x80000001), R(40));
  GIVES(-2, "vshr.s32.s32.u32.wrap %0, %1, %2;", R(-8), R(34));
  GIVES(8, "vset.s32.u32.lt.add %0, %1, %2, %3;", R(-1), R(-1), R(7));
  GIVES(-42 + 5, "vmad.s32.u32.u32 %0, -%1.b0, %2.h1, %3;", R(0x106), R(0x70000), R(5));
  GIVES((300 * 200 + 27 + 1) >> 7, "vmad.u32.u32.u32.po.shr7 %0, %1, %2, %3;", R(300), R(200), R(27));
  GIVES(0x80000000, "vmad.s32.s32.s32.sat %0, %1, %2, -%3;", R(-70000), R(70000), R(1));
  GIVES(0x7f80fe03, "vadd4.s32.s32.s32.sat %0, %1, %2, %3;", R(0x7090ff01), R(0x7090ff02), R(0));
  GIVES(100 + 2 + 0 + 1 + 254, "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;", R(0x010203ff), R(0x03020401), R(100));
  GIVES(0xaa05cc08, "vmax4.u32.u32.u32 %0.b20, %1.b0123, %2.b4567, %3;", R(0x01020304), R(0x08070506), R(0xaabbccdd));
  GIVES(0xfffe0002, "vavrg2.s32.s32.s32 %0, %1, %2, %3;", R(0xffff0001), R(0xfffe0002), R(0));
  GIVES(0x1234ffff, "vsub2.u32.u32.u32 %0.h0, %1.h01, %2, %3;", R(0x00040009), R(5), R(0x12345678));
  GIVES(0x01000001, "vset4.u32.s32.gt %0, %1, %2, %3;", R(0x00010280), R(0xff01037f), R(0));
}

__global__ void numbers(int *line, unsigned zero) {
  const float nan = __builtin_nanf("");
  GIVES(0x3f802000, "cvt.rna.tf32.f32 %0, %1;", F(0x1.002p0f));
  GIVES(0xff7fe000, "cvt.rna.satfinite.tf32.f32 %0, %1;", F(-0x1.fffffep127f));
  // The product lies halfway between two results, and the addend is 2^-100.
  GIVES(0x3f903f91, "fma.rn.bf16x2 %0, %1, %1, %2;", R(0x3f883f88), R(0x8d800d80));
  GIVES16(0x7eb8, "cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;", F(1e9f), F(-1.0f));
  GIVES16(0x0040, "cvt.rn.satfinite.relu.e5m2x2.f16x2 %0, %1;", R(0xbc004000));
  GIVES(0x5f00bc00, "cvt.rn.f16x2.e4m3x2 %0, %1;", "h"((unsigned short)(0x7eb8 + zero)));
  GIVES(0x7bfffbff, "cvt.rn.satfinite.f16x2.f32 %0, %1, %2;", F(1e9f), F(-__builtin_inff()));
  GIVES16(0x6800, "cvt.rz.f16.s32 %0, %1;", R(2049));
  GIVES16(0x6801, "cvt.rp.f16.u16 %0, %1;", "h"((unsigned short)(2049 + zero)));
  GIVES(0x00abcd78, "cvt.pack.sat.s4.s32.b32 %0, %1, %2, %3;", R(100), R(-100), R(0xabcd));
  GIVES(0xabcd03ff, "cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;", R(3), R(300), R(0xabcd));
  GIVES(0x8000ffff, "cvt.pack.sat.s16.s32 %0, %1, %2;", R(-40000), R(-1));
  GIVES(1, "{ .reg .b16 h; .reg .pred p; cvt.rn.relu.f16.f32 h, %1; setp.nan.f16 p, h, h; selp.u32 %0, 1, 0, p; }", F(nan));
  GIVES(0x00004000, "fma.rn.relu.f16x2 %0, %1, %2, %3;", R(0xc0003c00), R(0x3c003c00), R(0x3c003c00));
  GIVES(0x00000400, "add.ftz.f16x2 %0, %1, %2;", R(0x03ff0400), R(0x03ff0001));
  GIVES(0xc0000000, "min.xorsign.abs.f32 %0, %1, %2;", F(-3.0f), F(2.0f));
  GIVES(0xc2004200, "max.xorsign.abs.f16x2 %0, %1, %2;", R(0x4200c200), R(0xbc00bc00));
  GIVES(0xffff0000, "set.lt.u32.f16x2 %0, %1, %2;", R(0x3c004000), R(0x40003c00));
  GIVES(0x00003c00, "set.gtu.f16x2.f16x2 %0, %1, %2;", R(0x3c007e00), R(0x40003c00));
  GIVES(1, "{ .reg .pred p, q; setp.eq.f16x2 p|q, %1, %2; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }", R(0x3c000000), R(0x40008000));
  GIVES(0xf0 & 0x3c | 1, "lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) | 0xaa;", R(0xf0), R(0x3c), R(1));
  GIVES(7, "{ .reg .pred p, q; setp.ne.u32 q, %1, 0; lop3.and.b32 _|p, %1, %1, %1, 0x80, q; selp.u32 %0, 7, 9, p; }", R(4));
  GIVES(70, "add.u32 %0, %1, (1 << 2) * WARP_SZ / 2 - ~0 + (3 > 2 ? 4 : 5);", R(1));
}

extern "C" __device__ __attribute__((used)) float halve(float x, int extra) { return x / 2 + extra; }
__device__ unsigned table[3] = {11, 22, 33};

__global__ void control(int *line, unsigned zero) {
  unsigned rounds = 0, sum = 0;
  asm volatile("{ .reg .pred again; AGAIN:");
  sum += ++rounds;
  asm volatile("setp.lt.u32 again, %0, %1; @again bra AGAIN; bra DONE;" : : "r"(rounds), "r"(threadIdx.x % 5));
  sum = 1000;
  asm volatile("DONE: }");
  CHECK(sum == rounds * (rounds + 1) / 2 && rounds == max(1u, threadIdx.x % 5));

  GIVES(2, "{ mov.u32 %0, %1; { bra SKIP; } mov.u32 %0, 5; SKIP: { bra SKIP; mov.u32 %0, 6; SKIP: } add.u32 %0, %0, 1; }", R(1));
  GIVES(3, "mov.u32 %0, %1; bra L%=; mov.u32 %0, 0; L%=:", R(3));
  GIVES(4, "mov.u32 %0, %1; bra L%=; mov.u32 %0, 0; L%=:", R(4));
  GIVES(10 + threadIdx.x % 3, "{ list: .branchtargets A, B, C; brx.idx %1, list; A: mov.u32 %0, 10; bra E; B: mov.u32 %0, 11; bra E; C: mov.u32 %0, 12; E: }",
        R(threadIdx.x % 3));
  GIVES(__float_as_uint(5.5f), "{ .param .b32 x; .param .b32 y; st.param.f32 [x], %1; call.uni (y), halve, (x, 4); ld.param.b32 %0, [y + 0]; }", F(3.0f));
  GIVES(22 + 33, "{ .reg .u64 a; .reg .u32 b; mov.u64 a, table + 4; ld.global.u32 b, [a]; ld.global.u32 %0, [table + 8]; add.u32 %0, %0, b; add.u32 %0, %0, %1; }", R(0));
  GIVES(9, "{ .local .align 8 .b8 own[16]; .reg .v2 .u32 v, w; .reg .u64 a; mov.v2.u32 v, {8, %1}; st.local.v2.u32 [own + 8], v;"
           "cvta.local.u64 a, own; ld.v2.u32 w, [a + 8]; mov.u32 %0, w.y; }", R(9));
  GIVES(77, "{ .shared .u32 word; st.shared.u32 [word], %1; bar.sync 0; ld.shared.u32 %0, [word]; }", R(77));
  asm volatile("ret;");
  *line = __LINE__;
}

__global__ void memory(int *line, unsigned zero, uint4 *global) {
  __shared__ uint4 staged[96];
  const unsigned t = threadIdx.x, to = __cvta_generic_to_shared(&staged[t]);
  unsigned long long policy, low, high;
  asm volatile("createpolicy.fractional.L2::evict_last.b64 %0, 0.5;" : "=l"(policy));
  asm volatile("{ .reg .b128 q; mov.b128 q, {%1, %2}; st.relaxed.gpu.b128 [%0], q; }" : : "l"(global + t), "l"(0x200000001ull), "l"(0x404040404040404ull) : "memory");
  asm volatile("ld.acquire.gpu.global.L2::cache_hint.v2.u64 {%0, %1}, [%2], %3;" : "=l"(low), "=l"(high) : "l"(global + t), "l"(policy) : "memory");
  CHECK(low == 0x200000001 && high == 0x404040404040404);
  staged[t] = make_uint4(9, 9, 9, 9);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.wait_all;" : : "r"(to), "l"(global + t), R(t % 2 ? 16 : 10) : "memory");
  CHECK(staged[t].y == 2 && staged[t].z == (t % 2 ? 0x4040404 : 0x404) && staged[t].w == (t % 2 ? 0x4040404 : 0));
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0], [%1], 4, p; cp.async.wait_all; }" : : "r"(to), "l"(t % 2 ? global : nullptr), R(t % 2) : "memory");
  CHECK(staged[t].x == t % 2 && staged[t].y == 2);
  GIVES(sizeof staged, "mov.u32 %0, %%total_smem_size; add.u32 %0, %0, %1;", R(0));
}

// In each round a third of the threads leaves, and the rest pass values on.
__global__ void phases(int *line) {
  __shared__ __mbarrier_t barrier;
  __shared__ unsigned values[3][96];
  const unsigned t = threadIdx.x, address = __cvta_generic_to_shared(&barrier);
  if (t == 0) asm volatile("mbarrier.init.shared.b64 [%0], 96;" : : "r"(address) : "memory");
  __syncthreads();
  for (unsigned round = 0; round < 3; round++) {
    values[round][t] = t * 3 + round;
    if (t % 3 == round) {
      __mbarrier_arrive_and_drop(&barrier);
      return;
    }
    __mbarrier_token_t token;
    asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(address) : "memory");
    if (t % 2) while (!__mbarrier_test_wait(&barrier, token)) {}
    else asm volatile("{ .reg .pred p; WAIT: mbarrier.test_wait.parity.b64 p, [%0], %1; @!p bra WAIT; }" : : "l"(&barrier), "r"(round % 2) : "memory");
    CHECK(values[round][(t + 51) % 96] == (t + 51) % 96 * 3 + round);
  }
}

int main() {
  int *line;
  uint4 *global;
  cudaMallocManaged(&line, 5 * sizeof *line);
  cudaMalloc(&global, 96 * sizeof *global);
  cudaMemset(line, 0, 5 * sizeof *line);
  video<<<1, 1>>>(line, 0);
  numbers<<<1, 1>>>(line + 1, 0);
  control<<<1, 40>>>(line + 2, 0);
  memory<<<1, 96>>>(line + 3, 0, global);
  phases<<<1, 96>>>(line + 4);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < 5; i++) {
    if (line[i]) printf("line %d\n", line[i]);
    EXPECT(line[i] == 0);
  }
  return finish();
}
