// A 5x5 stencil whose __constant__ weights are replaced with cudaMemcpyToSymbol between launches.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

const int RADIUS = 2;
const int SIDE = 2 * RADIUS + 1;

__constant__ float c_weights[SIDE][SIDE];
__constant__ float c_bias = 0.25f;

__global__ void stencil(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = c_bias;
  for (int dy = -RADIUS; dy <= RADIUS; dy++) {
    int sy = min(max(y + dy, 0), height - 1);
    for (int dx = -RADIUS; dx <= RADIUS; dx++) {
      int sx = min(max(x + dx, 0), width - 1);
      sum += c_weights[dy + RADIUS][dx + RADIUS] * in[sy * width + sx];
    }
  }
  out[y * width + x] = sum;
}

int main() {
  const int width = 75, height = 43;
  const size_t bytes = sizeof(float) * width * height;
  std::mt19937 rng(5);
  std::uniform_real_distribution<float> dist(-1.0f, 1.0f);
  std::vector<float> image(width * height), out(width * height);
  for (float& v : image) v = dist(rng);

  float *d_in, *d_out;
  CHECK(cudaMalloc(&d_in, bytes));
  CHECK(cudaMalloc(&d_out, bytes));
  CHECK(cudaMemcpy(d_in, image.data(), bytes, cudaMemcpyHostToDevice));

  float weights[SIDE][SIDE], bias = 0.25f;
  int errors = 0;
  for (int round = 0; round < 3; round++) {
    if (round < 2) {
      for (auto& row : weights)
        for (float& w : row) w = dist(rng);
      CHECK(cudaMemcpyToSymbol(c_weights, weights, sizeof weights));
    } else {  // replace only the fourth row, and the bias
      for (float& w : weights[3]) w = dist(rng);
      bias = -3.0f;
      CHECK(cudaMemcpyToSymbol(c_weights, weights[3], sizeof weights[3], 3 * sizeof weights[0]));
      CHECK(cudaMemcpyToSymbol(c_bias, &bias, sizeof bias));
    }
    dim3 block(32, 6);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    stencil<<<grid, block>>>(d_in, d_out, width, height);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(out.data(), d_out, bytes, cudaMemcpyDeviceToHost));

    for (int p = 0; p < width * height; p++) {
      double want = bias;
      for (int k = 0; k < SIDE * SIDE; k++) {
        int y = std::clamp(p / width + k / SIDE - RADIUS, 0, height - 1);
        int x = std::clamp(p % width + k % SIDE - RADIUS, 0, width - 1);
        want += double(weights[k / SIDE][k % SIDE]) * image[y * width + x];
      }
      if (!(std::fabs(out[p] - want) <= 5e-5) && errors++ < 5)
        printf("round %d, pixel %d: %g, expected %g\n", round, p, out[p], want);
    }
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
