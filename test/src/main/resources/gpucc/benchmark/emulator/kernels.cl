// Kernels for the speed benchmark. Each runs in groups of 256, reads 64 Ki words and writes one.
#define WORDS 65536

kernel void forces(global const float *in, global float *out) {
  float x = get_local_id(0), y = get_group_id(0), ax = 0, ay = 0;
  for (int i = 0; i < 128; i++) {
    float dx = in[3 * i] - x, dy = in[3 * i + 1] - y;
    float r = native_rsqrt(dx * dx + dy * dy + 0.01f), pull = in[3 * i + 2] * r * r * r;
    ax += dx * pull;
    ay += dy * pull;
  }
  out[get_global_id(0) % WORDS] = ax + ay;
}

kernel void tiles(global const float *in, global float *out) {
  local float a[16][16], b[16][16];
  int x = get_local_id(0) % 16, y = get_local_id(0) / 16, group = get_group_id(0) % 256;
  float sum = 0;
  for (int t = 0; t < 256; t += 16) {
    a[y][x] = in[(group / 16 * 16 + y) * 256 + t + x];
    b[y][x] = in[(t + y) * 256 + group % 16 * 16 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += a[y][k] * b[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0) % WORDS] = sum;
}

kernel void stencil(global const float *in, global float *out) {
  int i = get_global_id(0);
  float sum = 0;
  for (int y = -3; y <= 3; y++)
    for (int x = -3; x <= 3; x++) sum += in[(i + 256 * y + x) & (WORDS - 1)];
  out[i % WORDS] = sum / 49;
}

kernel void hashes(global const uint *in, global uint *out) {
  ulong state = get_global_id(0);
  for (int i = 0; i < 64; i++) {
    state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9ul + i;
    state += in[state >> 48];
  }
  out[get_global_id(0) % WORDS] = state;
}

kernel void collatz(global const uint *in, global uint *out) {
  uint n = get_global_id(0) % WORDS + 1, steps = 0;
  for (; n != 1; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
  out[get_global_id(0) % WORDS] = steps;
}
