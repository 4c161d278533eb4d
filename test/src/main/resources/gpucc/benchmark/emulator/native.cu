// native WORK: does WORK with a kernel and with plain loops, and prints the milliseconds of
// processor time that each took. It fails if their results differ.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <vector>

constexpr int SIDE = 1024, TILE = 16, SWEEPS = 200, BODIES = 8192;

__global__ void product(const float *a, float *c) {
  __shared__ float left[TILE][TILE], right[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int t = 0; t < SIDE; t += TILE) {
    left[y][x] = a[row * SIDE + t + x];
    right[y][x] = a[(t + y) * SIDE + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * SIDE + column] = sum;
}

__host__ __device__ inline float smoothed(const float *in, int i) {
  return 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE]);
}

__global__ void stencil(const float *in, float *out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1) out[y * SIDE + x] = smoothed(in, y * SIDE + x);
}

__host__ __device__ inline float pull(const float *bodies, int i) {
  float ax = 0, ay = 0, az = 0;
  for (int j = 0; j < BODIES; j++) {
    const float *own = bodies + 4 * i, *other = bodies + 4 * j;
    float dx = other[0] - own[0], dy = other[1] - own[1], dz = other[2] - own[2];
    float r = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f), force = other[3] * r * r * r;
    ax += dx * force, ay += dy * force, az += dz * force;
  }
  return ax + ay + az;
}

__global__ void forces(const float *bodies, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = pull(bodies, i);
}

static void onDevice(const char *work, float *in, float *out) {
  if (!strcmp(work, "product")) product<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(in, out);
  if (!strcmp(work, "forces")) forces<<<BODIES / 256, 256>>>(in, out);
  for (int sweep = 0; !strcmp(work, "stencil") && sweep < SWEEPS; sweep++, std::swap(in, out))
    stencil<<<dim3(SIDE / 32, SIDE / 8), dim3(32, 8)>>>(in, out);
}

static void onHost(const char *work, float *in, float *out) {
  for (int tile = 0; !strcmp(work, "product") && tile < SIDE * SIDE / TILE / TILE; tile++) {
    int top = tile / (SIDE / TILE) * TILE, left = tile % (SIDE / TILE) * TILE;
    for (int t = 0; t < SIDE; t += TILE)
      for (int row = top; row < top + TILE; row++)
        for (int column = left; column < left + TILE; column++) {
          float sum = out[row * SIDE + column];
          for (int k = t; k < t + TILE; k++) sum += in[row * SIDE + k] * in[k * SIDE + column];
          out[row * SIDE + column] = sum;
        }
  }
  for (int i = 0; !strcmp(work, "forces") && i < BODIES; i++) out[i] = pull(in, i);
  for (int sweep = 0; !strcmp(work, "stencil") && sweep < SWEEPS; sweep++, std::swap(in, out))
    for (int y = 1; y < SIDE - 1; y++)
      for (int x = 1; x < SIDE - 1; x++) out[y * SIDE + x] = smoothed(in, y * SIDE + x);
}

int main(int, char **arguments) {
  const size_t count = SIDE * SIDE, bytes = count * sizeof(float);
  std::vector<float> in(count), out(count), emulated(count);
  for (size_t i = 0; i < count; i++) in[i] = i * 2654435761u % 1021 / 1021.f;
  clock_t start = clock();
  float *data;
  cudaMalloc(&data, 2 * bytes);
  cudaMemcpy(data, in.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemset(data + count, 0, bytes);
  onDevice(arguments[1], data, data + count);
  cudaMemcpy(emulated.data(), data + count, bytes, cudaMemcpyDeviceToHost);
  clock_t middle = clock();
  onHost(arguments[1], in.data(), out.data());
  printf("%f %f\n", (middle - start) * 1e3 / CLOCKS_PER_SEC, (clock() - middle) * 1e3 / CLOCKS_PER_SEC);
  for (size_t i = 0; i < count; i++)
    if (!(std::fabs(out[i] - emulated[i]) <= 1e-3f * (100 + std::fabs(out[i])))) return 1;
}
