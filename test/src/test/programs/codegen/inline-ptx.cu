// Inline PTX beside the same computation in C++, on edge values and seeded ones.
#include <cstdint>
#include <cstdio>
typedef uint32_t u32;
typedef uint64_t u64;

__device__ int failed_line;
#define EXPECT(condition) if (!(condition)) failed_line = __LINE__
#define OP2(text, x, y) ({ u32 r_; asm(text " %0, %1, %2;" : "=r"(r_) : "r"(x), "r"(y)); r_; })
#define OP3(text, x, y, z) ({ u32 r_; asm(text " %0, %1, %2, %3;" : "=r"(r_) : "r"(x), "r"(y), "r"(z)); r_; })

__device__ u32 pick(u32 seed) {
  const u32 edges[] = {0, 1, 31, 32, 33, 0x7fffffff, 0x80000000, 0xffffffff};
  seed *= 2654435761u;
  seed ^= seed >> 15;
  return seed & 0x100 ? edges[seed % 8] : seed * 2246822519u;
}

// The reference of the PTX manual, bit by bit.
__device__ u32 field(u32 a, u32 position, u32 length, bool is_signed) {
  u32 sign = is_signed && length ? a >> min(position + length - 1, 31u) & 1 : 0, result = 0;
  for (u32 i = 0; i < 32; i++) result |= (i < length && position + i < 32 ? a >> (position + i) & 1 : sign) << i;
  return result;
}

__global__ void check(u32* scratch) {
  const u32 i = blockIdx.x * blockDim.x + threadIdx.x, a = pick(3 * i), b = pick(3 * i + 1), c = pick(3 * i + 2);
  const u64 ba = u64(b) << 32 | a;
  EXPECT(OP2("shl.b32", a, b) == (b < 32 ? a << b : 0));
  EXPECT(OP2("shr.s32", a, b) == u32(int(a) >> min(b, 31u)));
  EXPECT(OP2("mul.hi.s32", a, b) == u32(int64_t(int(a)) * int(b) >> 32));
  EXPECT(OP2("add.sat.s32", a, b) == u32(max(min((long long)int(a) + int(b), 0x7fffffffLL), -0x80000000LL)));
  EXPECT(OP3("bfe.u32", a, b % 40, c % 40) == field(a, b % 40, c % 40, false));
  EXPECT(OP3("bfe.s32", a, b % 40, c % 40) == field(a, b % 40, c % 40, true));
  EXPECT(OP3("shf.l.wrap.b32", a, b, c) == u32(ba << (c & 31) >> 32));
  EXPECT(OP3("shf.r.clamp.b32", a, b, c) == u32(ba >> min(c, 32u)));
  EXPECT(OP3("prmt.b32.f4e", a, b, c) == u32(ba >> 8 * (c & 3)));
  EXPECT(OP3("prmt.b32", a, b, 0x5140) == ((a & 255) | (b & 255) << 8 | (a & 0xff00) << 8 | (b & 0xff00) << 16));
  EXPECT(OP3("cvt.pack.sat.u8.s32.b32", a, b, c) == (c << 16 | max(0, min(255, int(a))) << 8 | max(0, min(255, int(b)))));
  EXPECT(OP3("sad.u32", a, b, c) == c + (a < b ? b - a : a - b));

  u32 low, high, top;
  asm("sub.cc.u32 %0, %1, %2;" : "=r"(low) : "r"(a), "r"(c));
  asm("subc.cc.u32 %0, %1, 0;" : "=r"(high) : "r"(b));
  asm("subc.u32 %0, 0, 0;" : "=r"(top));
  EXPECT((u64(high) << 32 | low) == ba - c && top == -u32(ba < c));
  asm("mad.lo.cc.u32 %0, %2, %2, %3; madc.hi.u32 %1, %2, %2, %4;" : "=r"(low), "=r"(high) : "r"(c), "r"(a), "r"(b));
  EXPECT((u64(high) << 32 | low) == u64(c) * c + ba);
  asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(ba));
  asm("bfind.u32 %0, %1;" : "=r"(top) : "r"(a));
  EXPECT(low == a && high == b && top == u32(31 - __clz(a)));

  u32 steps = 0;
  asm("{ .reg .pred p; .reg .b32 t<2>; mov.b32 t0, %1;\n"
      "LOOP: setp.eq.u32 p, t0, 0; @p bra DONE; // counts the set bits\n"
      "sub.u32 t1, t0, 1; and.b32 t0, t0, t1; @!p add.u32 %0, %0, 1; bra LOOP;\nDONE: }" : "+r"(steps) : "r"(a));
  EXPECT(steps == u32(__popc(a)));

  float x = int(a) / 1024.0f, back;
  unsigned short down, up;
  asm("cvt.sat.u8.s32 %0, %1;" : "=r"(low) : "r"(a));
  asm("cvt.rmi.s32.f32 %0, %1;" : "=r"(high) : "f"(x));
  EXPECT(low == u32(max(0, min(255, int(a)))) && int(high) == int(floorf(x)));
  asm("cvt.rm.f16.f32 %0, %2; cvt.rp.f16.f32 %1, %2;" : "=h"(down), "=h"(up) : "f"(x));
  asm("cvt.f32.f16 %0, %1;" : "=f"(back) : "h"(down));
  EXPECT(back <= x && (back == x ? up == down : abs(up - down) == 1));
  asm("add.rz.f32 %0, %1, 0f3DCCCCCD;" : "=f"(back) : "f"(x));
  EXPECT(back == __fadd_rz(x, 0.1f));

  __shared__ __align__(8) u32 tile[128];
  u32 address = __cvta_generic_to_shared(&tile[2 * threadIdx.x]);
  asm volatile("st.shared.v2.u32 [%0], {%1, %2};" ::"r"(address), "r"(a), "r"(i) : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  EXPECT(tile[2 * (threadIdx.x ^ 33) + 1] == (i ^ 33));
  scratch[i] = a;
  asm volatile("atom.global.add.u32 %0, [%1], %2;" : "=r"(low) : "l"(scratch + i), "r"(b) : "memory");
  asm volatile("ld.global.s8 %0, [%1+3];" : "=r"(high) : "l"(scratch + i) : "memory");
  EXPECT(low == a && int(high) == int(a + b) >> 24);

  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, %2; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(low) : "r"(a), "r"(b));
  u32 ballot = __ballot_sync(~0u, a < b);
  asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 3, 0x1800, -1; @!p mov.b32 %0, 0; }" : "=r"(high) : "r"(i));
  asm("redux.sync.min.s32 %0, %1, -1;" : "=r"(top) : "r"(i % 32 - 5));
  EXPECT(low == ballot && high == (i % 8 >= 3 ? i - 3 : 0) && int(top) == -5);

  asm("v_bfi_b32 %0, %1, %2, %3\n v_lshlrev_b32 %0, 3, %0" : "=&v"(low) : "v"(a), "v"(b), "v"(c));
  asm("v_fma_f32 %0, %1, 2.0, %1" : "=v"(back) : "v"(x));
  EXPECT(low == ((a & b) | (~a & c)) << 3 && back == fmaf(x, 2, x));
}

int main() {
  u32* scratch;
  int line = -1;
  cudaMalloc(&scratch, 1024 * sizeof(u32));
  check<<<16, 64>>>(scratch);
  cudaMemcpyFromSymbol(&line, failed_line, sizeof line);
  if (line) printf("line %d is wrong\n", line);
  puts(line ? "FAIL" : "PASS");
  return line != 0;
}
