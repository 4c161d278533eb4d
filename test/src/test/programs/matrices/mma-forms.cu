// Each form of mma.sync beside a plain product, with the layouts as the PTX manual's formulas give them. One warp's NaNs must
// not reach its neighbour, and the last warp has none.
#include "elements.h"

constexpr int WARPS = 3;

struct Lane { uint64_t a[8], b[4], c[4], d[4]; };
struct Place { int row, column; };
struct Form {
  int m, k;
  Type d, a, b, c;
  const char *name;
  bool has(const char *word) const { return strstr(name, word); }
  bool is_volta() const { return a == F16 && m == 8; }
};

Place place_of_a(const Form &form, int lane, int i) {
  if (form.is_volta()) return form.has("k4.row") ? Place{lane % 4 + lane / 16 * 4, i} : Place{i + lane / 16 * 4, lane % 4};
  const int each = form.a == F64 ? 1 : 32 / bits_of(form.a), word = i / each;
  return {lane / 4 + word % 2 * 8, lane % 4 * each + i % each + word / 2 * 4 * each};
}

Place place_of_b(const Form &form, int lane, int i) {
  if (form.is_volta()) return form.has(".row.f") ? Place{lane % 4, i + lane / 16 * 4} : Place{i, lane % 4 + lane / 16 * 4};
  const int each = form.b == F64 ? 1 : 32 / bits_of(form.b);
  return {lane % 4 * each + i % each + i / each * 4 * each, lane / 4};
}

Place place_of_sum(const Form &form, Type type, int lane, int i) {
  if (!form.is_volta()) return {lane / 4 + i / 2 * 8, lane % 4 * 2 + i % 2};
  if (type == F16) return {lane % 4 + lane / 16 * 4, i};
  return {(lane & 1) + (i & 2) + lane / 16 * 4, (i & 4) + (lane & 2) + (i & 1)};
}

void check_product(const Form &form, const Lane *lanes, int warp, int product) {
  static double a[16][256], b[256][8], c[16][8];
  const int holders = form.is_volta() ? 8 : 32, sums = form.m * 8 / holders;
  auto holds = [&](int lane) { return !form.is_volta() || lane / 4 % 4 == product; };
  for (int lane = 0; lane < 32; lane++) {
    if (!holds(lane)) continue;
    for (int i = 0; i < form.m * form.k / holders; i++) {
      const Place at = place_of_a(form, lane, i);
      a[at.row][at.column] = value_of(get(lanes[lane].a, i, form.a), form.a);
    }
    for (int i = 0; i < 8 * form.k / holders; i++) {
      const Place at = place_of_b(form, lane, i);
      b[at.row][at.column] = value_of(get(lanes[lane].b, i, form.b), form.b);
    }
    for (int i = 0; i < sums; i++) {
      const Place at = place_of_sum(form, form.c, lane, i);
      c[at.row][at.column] = value_of(get(lanes[lane].c, i, form.c), form.c);
    }
  }
  for (int lane = 0; lane < 32; lane++)
    for (int i = 0; i < sums && holds(lane); i++) {
      const Place at = place_of_sum(form, form.d, lane, i);
      double sum = c[at.row][at.column];
      for (int k = 0; k < form.k; k++)
        sum += form.has("xor") ? a[at.row][k] != b[k][at.column] : a[at.row][k] * b[k][at.column];
      expect(value_of(get(lanes[lane].d, i, form.d), form.d), fitted(sum, form.d, form.has("satfinite")), form.name, warp,
             at.row, at.column);
    }
}

void run(const Form &form, void (*kernel)(Lane *)) {
  Lane *lanes = managed<Lane>(32 * WARPS);
  for (int lane = 0; lane < 32 * WARPS; lane++) {
    fill(lanes[lane].a, 512 / bits_of(form.a), form.a);
    fill(lanes[lane].b, 256 / bits_of(form.b), form.b);
    fill(lanes[lane].c, 256 / bits_of(form.c), form.c);
    if (form.c == S32 && lane % 2) put(lanes[lane].c, lane / 2 % 2, S32, lane & 4 ? INT32_MAX - 9 : INT32_MIN + 9);
  }
  if (form.a < S8) {
    const int warp = rng() % 2;
    put(lanes[32 * warp + rng() % 32].a, 0, form.a, ~0ull);
    put(lanes[32 * warp + rng() % 32].b, 0, form.b, ~0ull);
  }
  kernel<<<1, 32 * WARPS>>>(lanes);
  cudaDeviceSynchronize();
  for (int warp = 0; warp < WARPS; warp++)
    for (int product = 0; product < (form.is_volta() ? 4 : 1); product++) check_product(form, lanes + 32 * warp, warp, product);
  cudaFree(lanes);
}

#define LIST1(x) "{" #x "0}"
#define LIST2(x) "{" #x "0, " #x "1}"
#define LIST4(x) "{" #x "0, " #x "1, " #x "2, " #x "3}"
#define LIST8(x) "{" #x "0, " #x "1, " #x "2, " #x "3, " #x "4, " #x "5, " #x "6, " #x "7}"
#define MOVE2(how, x, at, width) how(x##0, at, 0, width) how(x##1, at, 1, width)
#define MOVE4(how, x, at, width) MOVE2(how, x, at, width) how(x##2, at, 2, width) how(x##3, at, 3, width)
#define MOVE8(how, x, at, width) \
  MOVE4(how, x, at, width) how(x##4, at, 4, width) how(x##5, at, 5, width) how(x##6, at, 6, width) how(x##7, at, 7, width)
#define MOVE1(how, x, at, width) how(x##0, at, 0, width)
#define LOAD(x, at, i, width) "ld.global.b" #width " " #x ", [%0 + " #at " + " #i " * " #width " / 8];"
#define STORE(x, at, i, width) "st.global.b" #width " [%0 + " #at " + " #i " * " #width " / 8], " #x ";"

// The numbers are those of D's, A's, B's and C's registers.
#define FORM(name, width, nd, na, nb, nc, ...)                                                                     \
  struct CONCAT(Case, __LINE__) {                                                                                  \
    __device__ static void run(Lane *lane) {                                                                       \
      asm volatile("{ .reg .b" #width " a<8>, b<8>, c<8>, d<8>;" MOVE##na(LOAD, a, 0, width)                       \
                   MOVE##nb(LOAD, b, 64, width) MOVE##nc(LOAD, c, 96, width)                                       \
                   "mma.sync.aligned." name " " LIST##nd(d) ", " LIST##na(a) ", " LIST##nb(b) ", " LIST##nc(c) ";" \
                   MOVE##nd(STORE, d, 128, width) "}" : : "l"(lane) : "memory");                                   \
    }                                                                                                              \
  };                                                                                                               \
  void CONCAT(test, __LINE__)() { run({__VA_ARGS__, name}, multiply<CONCAT(Case, __LINE__)>); }                    \
  int CONCAT(added, __LINE__) = (tests[count++] = CONCAT(test, __LINE__), 0);
#define CONCAT(a, b) CONCAT_(a, b)
#define CONCAT_(a, b) a##b

template <class Case> __global__ void multiply(Lane *lanes) { Case::run(lanes + threadIdx.x); }

void (*tests[64])();
int count;

FORM("m8n8k4.row.col.f32.f16.f16.f32", 32, 8, 2, 2, 8, 8, 4, F32, F16, F16, F32)
FORM("m8n8k4.col.row.f32.f16.f16.f16", 32, 8, 2, 2, 4, 8, 4, F32, F16, F16, F16)
FORM("m8n8k4.row.row.f16.f16.f16.f16", 32, 4, 2, 2, 4, 8, 4, F16, F16, F16, F16)
FORM("m8n8k4.col.col.f16.f16.f16.f16", 32, 4, 2, 2, 4, 8, 4, F16, F16, F16, F16)
FORM("m16n8k8.row.col.f32.f16.f16.f32", 32, 4, 2, 1, 4, 16, 8, F32, F16, F16, F32)
FORM("m16n8k8.row.col.f16.f16.f16.f16", 32, 2, 2, 1, 2, 16, 8, F16, F16, F16, F16)
FORM("m16n8k16.row.col.f32.f16.f16.f32", 32, 4, 4, 2, 4, 16, 16, F32, F16, F16, F32)
FORM("m16n8k16.row.col.f16.f16.f16.f16", 32, 2, 4, 2, 2, 16, 16, F16, F16, F16, F16)
FORM("m16n8k8.row.col.f32.bf16.bf16.f32", 32, 4, 2, 1, 4, 16, 8, F32, BF16, BF16, F32)
FORM("m16n8k16.row.col.f32.bf16.bf16.f32", 32, 4, 4, 2, 4, 16, 16, F32, BF16, BF16, F32)
FORM("m16n8k4.row.col.f32.tf32.tf32.f32", 32, 4, 2, 1, 4, 16, 4, F32, TF32, TF32, F32)
FORM("m16n8k8.row.col.f32.tf32.tf32.f32", 32, 4, 4, 2, 4, 16, 8, F32, TF32, TF32, F32)
FORM("m16n8k32.row.col.f32.e4m3.e5m2.f32", 32, 4, 4, 2, 4, 16, 32, F32, E4M3, E5M2, F32)
FORM("m16n8k16.row.col.f16.e5m2.e4m3.f16", 32, 2, 2, 1, 2, 16, 16, F16, E5M2, E4M3, F16)
FORM("m8n8k4.row.col.f64.f64.f64.f64", 64, 2, 1, 1, 2, 8, 4, F64, F64, F64, F64)
FORM("m16n8k4.row.col.f64.f64.f64.f64.rn", 64, 4, 2, 1, 4, 16, 4, F64, F64, F64, F64)
FORM("m16n8k16.row.col.f64.f64.f64.f64", 64, 4, 8, 4, 4, 16, 16, F64, F64, F64, F64)
FORM("m8n8k16.row.col.s32.s8.s8.s32", 32, 2, 1, 1, 2, 8, 16, S32, S8, S8, S32)
FORM("m8n8k16.row.col.satfinite.s32.s8.u8.s32", 32, 2, 1, 1, 2, 8, 16, S32, S8, U8, S32)
FORM("m16n8k16.row.col.s32.u8.s8.s32", 32, 4, 2, 1, 4, 16, 16, S32, U8, S8, S32)
FORM("m16n8k32.row.col.s32.s8.s8.s32", 32, 4, 4, 2, 4, 16, 32, S32, S8, S8, S32)
FORM("m16n8k32.row.col.satfinite.s32.u8.u8.s32", 32, 4, 4, 2, 4, 16, 32, S32, U8, U8, S32)
FORM("m8n8k32.row.col.s32.u4.u4.s32", 32, 2, 1, 1, 2, 8, 32, S32, U4, U4, S32)
FORM("m16n8k32.row.col.satfinite.s32.u4.s4.s32", 32, 4, 2, 1, 4, 16, 32, S32, U4, S4, S32)
FORM("m16n8k64.row.col.s32.s4.s4.s32", 32, 4, 4, 2, 4, 16, 64, S32, S4, S4, S32)
FORM("m8n8k128.row.col.s32.b1.b1.s32.xor.popc", 32, 2, 1, 1, 2, 8, 128, S32, B1, B1, S32)
FORM("m16n8k128.row.col.s32.b1.b1.s32.and.popc", 32, 4, 2, 1, 4, 16, 128, S32, B1, B1, S32)
FORM("m16n8k256.row.col.s32.b1.b1.s32.and.popc", 32, 4, 4, 2, 4, 16, 256, S32, B1, B1, S32)

// Lane 0 has the first element of A, and B is 1 in its first element alone.
template <int format> __global__ void widen(float *values) {
  const unsigned a = threadIdx.x == 0 ? blockIdx.x : 0, b = threadIdx.x == 0 ? 0x38 : 0;
  float d[4] = {};
  asm("mma.sync.aligned.m16n8k32.row.col.f32.%6.e4m3.f32 {%0, %1, %2, %3}, {%4, 0, 0, 0}, {%5, 0}, {%0, %1, %2, %3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a), "r"(b), "C"(format == E4M3 ? "e4m3" : "e5m2"));
  if (threadIdx.x == 0) values[blockIdx.x] = d[0];
}

// PTX lets a product take a subnormal factor for zero.
template <Type format> void every_byte() {
  float *values = managed<float>(256);
  widen<format><<<256, 32>>>(values);
  cudaDeviceSynchronize();
  for (int bits = 0; bits < 256; bits++)
    if (values[bits] != 0 || fabs(value_of(bits, format)) >= 0x1p-14) expect(values[bits], value_of(bits, format), "fp8", 0, format, bits);
}

// 1 + 2^-60 lies between two doubles.
__global__ void rounded(double *sums) {
  const double a = threadIdx.x % 4 == 0 ? 0x1p-60 : 0;
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64.rp {%0, %1}, {%2}, {1.0}, {1.0, -1.0};" : "=d"(sums[0]), "=d"(sums[1]) : "d"(a));
}

int main() {
  for (int i = 0; i < count; i++) tests[i]();
  every_byte<E4M3>();
  every_byte<E5M2>();
  double *sums = managed<double>(2);
  rounded<<<1, 32>>>(sums);
  cudaDeviceSynchronize();
  expect(sums[0], nextafter(1.0, 2.0), "rounding up", 0, 0, 0);
  expect(sums[1], nextafter(-1.0, 2.0), "rounding up", 0, 0, 1);
  return verdict();
}
