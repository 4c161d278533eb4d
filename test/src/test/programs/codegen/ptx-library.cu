// PTX instructions that call the device library, in a program that names none of its functions.
#include <cstdio>

__global__ void check(int* wrong) {
  unsigned lane = threadIdx.x, peers, least, position;
  float sine, root, power, third;
  asm volatile("bar.warp.sync -1; match.any.sync.b32 %0, %1, -1;" : "=r"(peers) : "r"(lane / 8));
  asm volatile("redux.sync.min.u32 %0, %1, -1;" : "=r"(least) : "r"(lane - 3));
  asm("fns.b32 %0, 0xf0, 0, 2;" : "=r"(position));
  asm("sin.approx.f32 %0, %1;" : "=f"(sine) : "f"(0.5f));
  asm("rsqrt.approx.f32 %0, 4.0; ex2.approx.ftz.f32 %1, 3.0;" : "=f"(root), "=f"(power));
  asm("div.rz.f32 %0, 1.0, 3.0;" : "=f"(third));
  bool ok = peers == 0xffu << (lane & 24) && least == 0 && position == 5 && third == 0x1.555554p-2f;
  if (!ok || int(sine * 1000) != 479 || int(root * 100 + 0.5f) != 50 || int(power + 0.5f) != 8) *wrong = 1;
}

int main() {
  int* wrong;
  cudaMallocManaged(&wrong, sizeof *wrong);
  *wrong = 0;
  check<<<1, 32>>>(wrong);
  bool ok = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess && !*wrong;
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
