typedef float V __attribute__((ext_vector_type(4)));
__device__ const int t[2][2] = {{1}, {[1] = 2}};
constexpr int f(int n) { return n ? n * f(n - 1) : 1; }
__global__ void k(V *v, int (*g)(int), long n) {
  __shared__ char s[f(3)];
#pragma unroll 2
  for (int i = 0; i < n; i++) s[i] += "ab"[i] << 1;
  for (auto &x : t[0]) switch (x) { case 1 ... 2: break; default: goto e; }
  do v->xy = v->zw * 2.f; while (--n && !g(sizeof s));
e: asm volatile("" : "=v"(n) :: "memory"); static_assert(alignof(V) == 16, "v"); n = ({ (unsigned)*s; });
}
