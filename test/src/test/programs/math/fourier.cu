// cuFFT against the sums that define it: random ranks, lengths and batches, packed or spread out, and in place.
#include <cuda_fp16.h>
#include <cufftXt.h>

#include "dense.h"

enum Placing { PACKED, IN_PLACE, SPREAD };

struct Side {
  int sizes[3], step = 1, stride;
  int at(int member, int x, int y, int z) const { return member * stride + ((x * sizes[1] + y) * sizes[2] + z) * step; }
};

template <class From, class To> void trial(cufftType type, cufftType back, Placing placing) {
  const bool isReal = !Element<From>::isComplex;
  int rank = draw(1, 3), members = draw(1, 3), n[3] = {1, 1, 1}, skipped = 3 - rank;
  for (int i = skipped; i < 3; i++) n[i] = draw(1, rank == 1 ? 70 : 6);
  int kept = isReal ? n[2] / 2 + 1 : n[2];
  Side from = {{n[0], n[1], isReal && placing == IN_PLACE ? 2 * kept : n[2]}}, to = {{n[0], n[1], kept}};
  for (Side *side : {&from, &to}) {
    if (placing == SPREAD) side->sizes[1] += rank > 1, side->sizes[2] += draw(0, 2), side->step = draw(1, 2);
    side->stride = side->sizes[0] * side->sizes[1] * side->sizes[2] * side->step + (placing == SPREAD);
  }
  auto each = [&](int last, auto visit) {
    for (int i = 0; i < members * n[0] * n[1] * last; i++) visit(i / last / n[1] / n[0], i / last / n[1] % n[0], i / last % n[1], i % last);
  };
  std::vector<From> signal(members * from.stride);
  for (From &value : signal) value = Element<From>::from(small<From>());
  From *in = managed(signal);
  To *out = placing == IN_PLACE ? (To *)in : managed(std::vector<To>(members * to.stride));
  auto transform = [&](cufftType how, Side a, Side b, void *source, void *target, int direction) {
    cufftHandle plan;
    OK(cufftPlanMany(&plan, rank, n + skipped, placing == SPREAD ? a.sizes + skipped : nullptr, a.step, a.stride,
                     placing == SPREAD ? b.sizes + skipped : nullptr, b.step, b.stride, how, members));
    OK(cufftXtExec(plan, source, target, direction));
    OK(cudaDeviceSynchronize());
    OK(cufftDestroy(plan));
  };
  transform(type, from, to, in, out, CUFFT_FORWARD);
  each(kept, [&](int member, int u, int v, int w) {
    Z sum;
    each(n[2], [&](int other, int x, int y, int z) {
      double turns = 1. * u * x / n[0] + 1. * v * y / n[1] + 1. * w * z / n[2];
      if (other == member) sum += Element<From>::widen(signal[from.at(member, x, y, z)]) * std::polar(1., -2 * M_PI * turns);
    });
    EXPECT(abs(Element<To>::widen(out[to.at(member, u, v, w)]) - sum) < 1e-3);
  });
  transform(back, to, from, out, in, CUFFT_INVERSE);
  each(n[2], [&](int member, int x, int y, int z) {
    int at = from.at(member, x, y, z);
    EXPECT(abs(Element<From>::widen(in[at]) / double(n[0] * n[1] * n[2]) - Element<From>::widen(signal[at])) < 1e-4);
  });
}

void halvesAndRefusals() {
  cufftHandle plan;
  size_t bytes;
  long long length = 4;
  __half *data = managed<__half>({0, 0, 1, 0, 0, 0, 0, 0});
  OK(cufftCreate(&plan));
  EXPECT(cufftXtExec(plan, data, data, CUFFT_FORWARD) == CUFFT_INVALID_PLAN);
  OK(cufftXtMakePlanMany(plan, 1, &length, nullptr, 1, 1, CUDA_C_16F, nullptr, 1, 1, CUDA_C_16F, 1, &bytes, CUDA_C_16F));
  OK(cufftXtExec(plan, data, data, CUFFT_FORWARD));
  auto spectrum = fetched(data, 8);
  EXPECT(std::vector<float>(spectrum.begin(), spectrum.end()) == std::vector<float>({1, 0, 0, -1, -1, 0, 0, 1}));
  EXPECT(cufftExecD2Z(plan, (double *)data, (double2 *)data) == CUFFT_INVALID_TYPE);
  OK(cufftDestroy(plan));
  EXPECT(cufftDestroy(plan) == CUFFT_INVALID_PLAN);
  EXPECT(cufftPlan2d(&plan, 4, 0, CUFFT_C2C) == CUFFT_INVALID_SIZE && cufftPlan1d(&plan, 4, cufftType(1), 1) == CUFFT_INVALID_TYPE);
}

int main() {
  for (int round = 0; round < 18; round++) {
    Placing placing = Placing(round % 3);
    trial<float2, float2>(CUFFT_C2C, CUFFT_C2C, placing);
    trial<double2, double2>(CUFFT_Z2Z, CUFFT_Z2Z, placing);
    trial<float, float2>(CUFFT_R2C, CUFFT_C2R, placing);
    trial<double, double2>(CUFFT_D2Z, CUFFT_Z2D, placing);
  }
  halvesAndRefusals();
  return verdict();
}
