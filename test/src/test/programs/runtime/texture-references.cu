// The texture and surface references of CUDA 11.
#include "api.h"

texture<float> line;
static texture<uchar2, cudaTextureType2D, cudaReadModeNormalizedFloat> image;
namespace inner { texture<float, 2> levels; }
surface<void, 2> canvas;

__global__ void paint() { surf2Dwrite(make_uchar2(255 * threadIdx.x, 51), canvas, 2 * threadIdx.x, 0); }
__global__ void fetch(float *out, int at) { *out = tex1Dfetch(line, at); }
__global__ void sample(float *out, float x) { *out = tex2D(image, x, 0.5f).x; }
__global__ void sample_level(float *out, float level) { *out = tex2DLod(inner::levels, 0.5f, 0.5f, level); }

int main() {
  float *data, *out;
  size_t offset = 1;
  OK(cudaMallocManaged(&data, 32));
  OK(cudaMallocManaged(&out, 32));
  for (int i = 0; i < 8; i++) data[i] = 10 + i;
  OK(cudaBindTexture(nullptr, line, data));
  fetch<<<1, 1>>>(out, 7);
  OK(cudaBindTexture(&offset, line, data + 2, 8));
  fetch<<<1, 1>>>(out + 1, 1);
  fetch<<<1, 1>>>(out + 2, 2);
  OK(cudaGetTextureAlignmentOffset(&offset, line));
  OK(cudaUnbindTexture(line));

  cudaArray_t array;
  OK(cudaMallocArray(&array, &image.channelDesc, 2, 1, cudaArraySurfaceLoadStore));
  OK(cudaBindSurfaceToArray(canvas, array));
  OK(cudaBindTextureToArray(image, array));
  paint<<<1, 2>>>();
  sample<<<1, 1>>>(out + 3, 1.25f);
  image.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(out + 4, 1.25f);

  const textureReference *found;
  OK(cudaGetTextureReference(&found, &inner::levels));
  OK(cudaBindTexture2D(nullptr, *found, data + 4, 2, 2, 8));
  sample_level<<<1, 1>>>(out + 5, 0);
  cudaMipmappedArray_t mipmap;
  OK(cudaMallocMipmappedArray(&mipmap, &found->channelDesc, {2, 2}, 2));
  OK(cudaGetMipmappedArrayLevel(&array, mipmap, 1));
  OK(cudaMemcpyToArray(array, 0, 0, data + 6, 4, cudaMemcpyDefault));
  inner::levels.normalized = inner::levels.maxMipmapLevelClamp = 1;
  OK(cudaBindTextureToMipmappedArray(inner::levels, mipmap));
  sample_level<<<1, 1>>>(out + 6, 1);
  OK(cudaDeviceSynchronize());
  EXPECT(offset == 0 && std::vector(out, out + 7) == std::vector<float>({17, 13, 0, 1, 0.75f, 14, 16}));
  return finish();
}
