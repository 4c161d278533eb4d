// Random textures of every shape, format and mode, beside the programming guide's formulas in double precision.
#include <cuda_fp16.h>

#include <algorithm>
#include <array>
#include <random>

#include "api.h"

std::mt19937 seeded(15);
int below(int limit) { return seeded() % limit; }

enum Shape { LINE, PLANE, VOLUME, LAYERED_LINE, LAYERED_PLANE, CUBE, LAYERED_CUBE, SHAPES };
constexpr int PROBES = 64;

struct Probe {
  float at[3], level;
  int layer;
  float4 got;
};

__global__ void fetch(cudaTextureObject_t t, Shape shape, Probe *probes) {
  Probe &p = probes[threadIdx.x];
  auto [x, y, z] = p.at;
  switch (shape) {
  case LINE: p.got = tex1DLod<float4>(t, x, p.level); break;
  case PLANE: p.got = tex2DLod<float4>(t, x, y, p.level); break;
  case VOLUME: p.got = tex3DLod<float4>(t, x, y, z, p.level); break;
  case LAYERED_LINE: p.got = tex1DLayeredLod<float4>(t, x, p.layer, p.level); break;
  case LAYERED_PLANE: p.got = tex2DLayeredLod<float4>(t, x, y, p.layer, p.level); break;
  case CUBE: p.got = texCubemapLod<float4>(t, x, y, z, p.level); break;
  default: p.got = texCubemapLayeredLod<float4>(t, x, y, z, p.layer, p.level);
  }
}

using Colour = std::array<double, 4>;

struct Level {
  int size[3];
  std::vector<Colour> texels;
};

struct Model {
  Shape shape;
  cudaTextureDesc sampling;
  std::vector<Level> levels;

  // -1 outside a border.
  int wrapped(int axis, int i, int size) const {
    cudaTextureAddressMode mode = sampling.addressMode[axis];
    if (mode == cudaAddressModeBorder) return i >= 0 && i < size ? i : -1;
    if (mode == cudaAddressModeClamp || !sampling.normalizedCoords) return std::clamp(i, 0, size - 1);
    int twice = (i % (2 * size) + 2 * size) % (2 * size);
    return mode == cudaAddressModeWrap ? twice % size : std::min(twice, 2 * size - 1 - twice);
  }

  double filtered(const Level &level, const double *at, int slice, int channel) const {
    int axes = shape == VOLUME ? 3 : shape == LINE || shape == LAYERED_LINE ? 1 : 2;
    double sum = 0;
    for (int corner = 0; corner < 1 << axes; corner++) {
      int index[] = {0, 0, slice};
      double weight = 1;
      for (int axis = 0; axis < axes; axis++) {
        bool linear = sampling.filterMode == cudaFilterModeLinear, second = corner >> axis & 1;
        double x = at[axis] * (sampling.normalizedCoords ? level.size[axis] : 1) - 0.5 * linear, alpha = linear ? x - floor(x) : 0;
        index[axis] = wrapped(axis, floor(x) + second, level.size[axis]);
        weight *= second ? alpha : 1 - alpha;
      }
      bool outside = *std::min_element(index, index + 3) < 0;
      sum += weight * (outside ? sampling.borderColor[channel] : level.texels[(index[2] * level.size[1] + index[1]) * level.size[0] + index[0]][channel]);
    }
    return sum;
  }

  double expected(const Probe &p, int channel) const {
    double at[] = {p.at[0], p.at[1], p.at[2]};
    int slice = shape == LAYERED_LINE || shape == LAYERED_PLANE || shape == LAYERED_CUBE ? p.layer : 0;
    if (shape >= CUBE) {
      auto [x, y, z] = at;
      const double table[][3] = {{x, -z, -y}, {-x, z, -y}, {y, x, z}, {-y, x, -z}, {z, x, -y}, {-z, -x, -y}};
      auto row = std::max_element(table, table + 6, [](auto a, auto b) { return a[0] < b[0]; });
      at[0] = ((*row)[1] / **row + 1) / 2, at[1] = ((*row)[2] / **row + 1) / 2, slice = 6 * slice + (row - table);
    }
    double level = std::clamp<double>(p.level + sampling.mipmapLevelBias, 0, std::min<double>(sampling.maxMipmapLevelClamp, levels.size() - 1));
    if (sampling.mipmapFilterMode == cudaFilterModePoint) level = round(level);
    double upper = level - floor(level);
    return (1 - upper) * filtered(levels[floor(level)], at, slice, channel) + upper * filtered(levels[ceil(level)], at, slice, channel);
  }
};

// Appends a random channel's bytes, and gives what it reads as.
double add_channel(std::vector<char> &bytes, cudaChannelFormatDesc format, bool srgb) {
  unsigned bits = seeded();
  double value = below(257) / 128.0 - 1, largest = (1ll << format.x) - 1;
  if (float single = value; format.x == 32) memcpy(&bits, &single, 4);
  else if (format.f == cudaChannelFormatKindFloat) bits = __half_as_ushort(__float2half(value));
  else if (format.f == cudaChannelFormatKindUnsigned) value = (bits & (unsigned)largest) / largest;
  else value = std::max(-1.0, (format.x == 8 ? (signed char)bits : (short)bits) / floor(largest / 2));
  bytes.insert(bytes.end(), (char *)&bits, (char *)&bits + format.x / 8);
  return !srgb ? value : value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

Level fill(cudaArray_t array, bool srgb) {
  cudaChannelFormatDesc format;
  cudaExtent e;
  OK(cudaArrayGetInfo(&format, &e, nullptr, array));
  e.height += !e.height, e.depth += !e.depth;
  Level level = {{int(e.width), int(e.height), int(e.depth)}, std::vector<Colour>(e.width * e.height * e.depth, {0, 0, 0, 1})};
  std::vector<char> bytes;
  for (Colour &texel : level.texels)
    for (int c = 0; c < (format.w ? 4 : format.y ? 2 : 1); c++) texel[c] = add_channel(bytes, format, srgb && c < 3);
  cudaMemcpy3DParms copy = {nullptr, {}, make_cudaPitchedPtr(bytes.data(), bytes.size() / e.height / e.depth, e.width, e.height), array};
  copy.extent = e, copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
  return level;
}

cudaChannelFormatDesc random_format() {
  const cudaChannelFormatDesc formats[] = {
      cudaCreateChannelDesc<float4>(), cudaCreateChannelDesc<float4>(), cudaCreateChannelDesc<float>(),  cudaCreateChannelDescHalf2(),
      cudaCreateChannelDesc<uchar4>(), cudaCreateChannelDesc<char2>(),  cudaCreateChannelDesc<short4>(), cudaCreateChannelDesc<unsigned short>()};
  return formats[below(8)];
}

void test_random_texture(Shape shape, Probe *probes) {
  const size_t width = 1 + below(9), height = 1 + below(6), layers = 3;
  const cudaExtent extents[] = {{width},        {width, height}, {width, height, 5}, {width, 0, layers}, {width, height, layers},
                                {width, width, 6}, {width, width, 6 * layers}};
  unsigned flags = (shape >= CUBE ? cudaArrayCubemap : 0) | (shape > VOLUME && shape != CUBE ? cudaArrayLayered : 0);
  cudaChannelFormatDesc format = random_format();
  Model model = {shape};
  cudaTextureDesc &s = model.sampling;
  for (auto &mode : s.addressMode) mode = cudaTextureAddressMode(below(4));
  for (float &channel : s.borderColor) channel = below(5) / 4.0f;
  s.filterMode = cudaTextureFilterMode(below(2)), s.mipmapFilterMode = cudaTextureFilterMode(below(2));
  s.readMode = cudaReadModeNormalizedFloat, s.normalizedCoords = shape >= CUBE || below(3);
  s.sRGB = format.x == 8 && format.f == cudaChannelFormatKindUnsigned && below(2);
  s.mipmapLevelBias = below(3) / 4.0f, s.maxMipmapLevelClamp = below(8) / 2.0f + 0.25f;

  cudaMipmappedArray_t mipmap;
  cudaArray_t array, first;
  OK(cudaMallocMipmappedArray(&mipmap, &format, extents[shape], s.normalizedCoords ? 99 : 1, flags));
  while (cudaGetMipmappedArrayLevel(&array, mipmap, model.levels.size()) == cudaSuccess) model.levels.push_back(fill(array, s.sRGB));
  EXPECT(cudaGetLastError() == cudaErrorInvalidValue && (!s.normalizedCoords || model.levels.back().size[0] == 1));
  OK(cudaGetMipmappedArrayLevel(&first, mipmap, 0));
  cudaResourceDesc resource = {s.normalizedCoords ? cudaResourceTypeMipmappedArray : cudaResourceTypeArray};
  if (s.normalizedCoords) resource.res.mipmap.mipmap = mipmap;
  else resource.res.array.array = first;

  // Such coordinates need no more than the 8 bits that a weight has, and lie on no edge of a texel.
  for (Probe *p = probes; p < probes + PROBES; p++) {
    for (float &x : p->at) x = (2 * below(shape >= CUBE ? 64 : 320) + 1) / (shape >= CUBE ? 64.0f : s.normalizedCoords ? 128.0f : 32.0f) - (shape >= CUBE ? 1 : 2);
    if (shape >= CUBE) p->at[below(3)] = below(2) ? 1 : -1;
    p->level = (2 * below(32) + 1) / 16.0f - 1, p->layer = below(layers);
  }
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &resource, &s, nullptr));
  fetch<<<1, PROBES>>>(texture, shape, probes);
  OK(cudaDestroyTextureObject(texture));
  OK(cudaFreeMipmappedArray(mipmap));
  for (Probe *p = probes; p < probes + PROBES; p++)
    for (int c = 0; c < 4; c++) EXPECT(fabs((&p->got.x)[c] - model.expected(*p, c)) < 2e-6);
}

int main() {
  Probe *probes;
  OK(cudaMallocManaged(&probes, PROBES * sizeof *probes));
  for (int round = 0; round < 10 * SHAPES; round++) test_random_texture(Shape(round % SHAPES), probes);
  return finish();
}
