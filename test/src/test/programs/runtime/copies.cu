// Random copies and fills of every form, between every kind of memory, beside a model on the host.
#include <numeric>
#include <random>

#include "api.h"

constexpr size_t WIDTH = 70, HEIGHT = 9, DEPTH = 5;
std::mt19937 seeded(12);
size_t below(size_t limit) { return seeded() % limit; }

struct Volume {
  cudaPitchedPtr memory;
  bool on_device, pageable;
  std::vector<char> model = std::vector<char>(memory.pitch * HEIGHT * DEPTH);

  size_t offset(cudaPos p) const { return (p.z * HEIGHT + p.y) * memory.pitch + p.x; }
  char *at(cudaPos p) const { return (char *)memory.ptr + offset(p); }
};

struct Region {
  Volume &volume;
  cudaPos corner;

  Region(Volume &volume, cudaExtent e)
      : volume(volume), corner{below(WIDTH - e.width + 1), below(HEIGHT - e.height + 1), below(DEPTH - e.depth + 1)} {}
  char *start() const { return volume.at(corner); }
  size_t pitch() const { return volume.memory.pitch; }
  char *model_row(size_t row, cudaExtent e) const {
    return &volume.model[volume.offset({corner.x, corner.y + row % e.height, corner.z + row / e.height})];
  }
};

cudaExtent random_extent(int dimensions) {
  return {1 + below(WIDTH), dimensions > 1 ? 1 + below(HEIGHT) : 1, dimensions > 2 ? 1 + below(DEPTH) : 1};
}

cudaError_t copy(Region to, Region from, cudaExtent e, int dimensions, cudaStream_t stream) {
  for (size_t row = 0; row < e.height * e.depth; row++) memcpy(to.model_row(row, e), from.model_row(row, e), e.width);
  cudaMemcpyKind kind = below(2) ? cudaMemcpyDefault : cudaMemcpyKind(2 * from.volume.on_device + to.volume.on_device);
  bool async = below(2);
  if (dimensions == 3) {
    cudaMemcpy3DParms box = {nullptr, from.corner, from.volume.memory, nullptr, to.corner, to.volume.memory, e, kind};
    return async ? cudaMemcpy3DAsync(&box, stream) : cudaMemcpy3D(&box);
  }
  if (dimensions == 2) {
    return async ? cudaMemcpy2DAsync(to.start(), to.pitch(), from.start(), from.pitch(), e.width, e.height, kind, stream)
                 : cudaMemcpy2D(to.start(), to.pitch(), from.start(), from.pitch(), e.width, e.height, kind);
  }
  if (kind == cudaMemcpyDeviceToDevice) {
    return async ? cudaMemcpyPeerAsync(to.start(), 0, from.start(), 0, e.width, stream) : cudaMemcpyPeer(to.start(), 0, from.start(), 0, e.width);
  }
  return async ? cudaMemcpyAsync(to.start(), from.start(), e.width, kind, stream) : cudaMemcpy(to.start(), from.start(), e.width, kind);
}

cudaError_t fill(Region to, cudaExtent e, int dimensions, cudaStream_t stream) {
  int value = below(256);
  for (size_t row = 0; row < e.height * e.depth; row++) memset(to.model_row(row, e), value, e.width);
  cudaPitchedPtr box = make_cudaPitchedPtr(to.start(), to.pitch(), WIDTH, HEIGHT);
  bool async = below(2);
  if (dimensions == 3) return async ? cudaMemset3DAsync(box, value, e, stream) : cudaMemset3D(box, value, e);
  if (dimensions == 1) return async ? cudaMemsetAsync(box.ptr, value, e.width, stream) : cudaMemset(box.ptr, value, e.width);
  return async ? cudaMemset2DAsync(box.ptr, box.pitch, value, e.width, e.height, stream) : cudaMemset2D(box.ptr, box.pitch, value, e.width, e.height);
}

std::vector<Volume> make_volumes() {
  cudaPitchedPtr padded, dense = make_cudaPitchedPtr(nullptr, WIDTH, WIDTH, HEIGHT);
  size_t bytes = WIDTH * HEIGHT * DEPTH;
  OK(cudaMalloc3D(&padded, make_cudaExtent(WIDTH, HEIGHT, DEPTH)));
  std::vector<Volume> volumes = {{padded, true}, {dense, true}, {dense}, {dense}, {dense, false, true}, {dense}};
  OK(cudaMalloc(&volumes[1].memory.ptr, bytes));
  OK(cudaMallocManaged(&volumes[2].memory.ptr, bytes));
  OK(cudaMallocHost(&volumes[3].memory.ptr, bytes));
  volumes[4].memory.ptr = new char[bytes];
  OK(cudaHostRegister(volumes[5].memory.ptr = new char[bytes], bytes, cudaHostRegisterDefault));
  for (Volume &volume : volumes) {
    for (char &byte : volume.model) byte = seeded();
    OK(cudaMemcpy(volume.memory.ptr, volume.model.data(), volume.model.size(), cudaMemcpyDefault));
  }
  return volumes;
}

// ROCm pins a large source in place, or stages it in pieces. Either way the program may change it at once.
void test_large_pageable_copy(cudaStream_t stream) {
  std::vector<unsigned> sent(5'000'001), received(sent.size());
  void *device;
  size_t bytes = sent.size() * sizeof(unsigned);
  std::iota(sent.begin(), sent.end(), 1);
  OK(cudaMalloc(&device, bytes));
  OK(cudaMemcpyAsync(device, sent.data(), bytes, cudaMemcpyHostToDevice, stream));
  sent.back() = 0;
  OK(cudaMemcpyAsync(received.data(), device, bytes, cudaMemcpyDeviceToHost, stream));
  sent.back() = sent.size();
  EXPECT(received == sent);
}

void test_refusals(const Volume &device) {
  char host[16];
  FAILS(cudaErrorInvalidValue, cudaMemcpy(device.memory.ptr, host, 1 << 20, cudaMemcpyHostToDevice));
  FAILS(cudaErrorInvalidValue, cudaMemcpy(nullptr, host, 1, cudaMemcpyHostToDevice));
  FAILS(cudaErrorInvalidMemcpyDirection, cudaMemcpy(device.memory.ptr, host, 1, cudaMemcpyKind(7)));
  FAILS(cudaErrorInvalidPitchValue, cudaMemcpy2D(device.memory.ptr, 2, host, 4, 4, 2, cudaMemcpyHostToDevice));
  FAILS(cudaErrorInvalidValue, cudaMemset(device.memory.ptr, 0, 1 << 20));
  FAILS(cudaErrorInvalidValue, cudaMemset(host, 0, 1));
  OK(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
}

int main() {
  std::vector<Volume> volumes = make_volumes();
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  for (int step = 0; step < 300; step++) {
    int dimensions = 1 + below(3);
    cudaExtent extent = random_extent(dimensions);
    Volume &to = volumes[below(volumes.size())], &from = volumes[below(volumes.size())];
    if (&to != &from) OK(copy({to, extent}, {from, extent}, extent, dimensions, stream));
    else if (!to.pageable) OK(fill({to, extent}, extent, dimensions, stream));
    if (step % 10 < 9) continue;
    for (Volume &volume : volumes) {
      std::vector<char> seen(volume.model.size());
      OK(cudaMemcpy(seen.data(), volume.memory.ptr, seen.size(), cudaMemcpyDefault));
      EXPECT(seen == volume.model);
    }
  }
  test_large_pageable_copy(stream);
  test_refusals(volumes[0]);
  return finish();
}
