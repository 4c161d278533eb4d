// Kernels for the tests of faults, scheduling, atomics and races.
#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()

static DEVICE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
static DEVICE int load(int *at) { return __atomic_load_n(at, __ATOMIC_ACQUIRE); }

KERNEL fill(int *out) { out[BLOCK * 64 + THREAD] = 1; }
KERNEL misalignedAtomic(char *at) { __atomic_fetch_add((int *)(at + 2), 1, __ATOMIC_RELAXED); }
KERNEL trap() { if (THREAD == 70) __builtin_trap(); }
KERNEL jump(void (*function)()) { function(); }

KERNEL sharedAt(int *out, long index) {
  volatile SHARED int tile[16];
  *out = tile[index];
}

static DEVICE __attribute__((noinline)) long depth(long n) {
  volatile long local = n;
  return n == 0 ? 0 : depth(n - 1) + 1 + local - n;
}
KERNEL recurse(long *out, long n) { *out = depth(n); }

KERNEL position(int *out) {
  int x = THREAD, y = __builtin_amdgcn_workitem_id_y(), z = __builtin_amdgcn_workitem_id_z();
  int block = BLOCK + 2 * (__builtin_amdgcn_workgroup_id_y() + 3 * __builtin_amdgcn_workgroup_id_z());
  int width = __builtin_amdgcn_workgroup_size_x(), height = __builtin_amdgcn_workgroup_size_y();
  int size = width * height * __builtin_amdgcn_workgroup_size_z();
  out[block * size + x + width * (y + height * z)] += __builtin_amdgcn_grid_size_z();
}

// Every block waits for all the others.
KERNEL gridBarrier(int *counters, long blocks) {
  if (THREAD == 0) {
    __atomic_fetch_add(counters, 1, __ATOMIC_RELEASE);
    while (load(counters) < blocks) {}
  }
  barrier();
  __atomic_fetch_add(counters + 1, 1, __ATOMIC_RELAXED);
}

// The first wave waits for the last, which may first have to pass a barrier.
KERNEL handOver(int *flag, long barrierFirst) {
  if (THREAD < 64) while (!load(flag)) {}
  if (barrierFirst) barrier();
  if (THREAD == 127) __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
}

// The lane that wins is parked at the loop's exit while its neighbours spin.
KERNEL lockInWave(int *lock) {
  while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE)) {}
  __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
}

struct Totals { int sum, least; unsigned most, wrapped; float real; int swapped; long wide; double precise; };
template <int SCOPE> static DEVICE void accumulate(Totals *t, int value) {
  __hip_atomic_fetch_add(&t->sum, value, __ATOMIC_RELAXED, SCOPE);
  __hip_atomic_fetch_min(&t->least, -value, __ATOMIC_RELAXED, SCOPE);
  __hip_atomic_fetch_max(&t->most, unsigned(value) << 24, __ATOMIC_RELAXED, SCOPE);
  __builtin_amdgcn_atomic_inc32(&t->wrapped, 99, __ATOMIC_RELAXED, "agent");
  __hip_atomic_fetch_add(&t->real, float(value), __ATOMIC_RELAXED, SCOPE);
  for (int old = 0; !__hip_atomic_compare_exchange_strong(
           &t->swapped, &old, old + 2, __ATOMIC_RELAXED, __ATOMIC_RELAXED, SCOPE);) {}
  __hip_atomic_fetch_sub(&t->wide, long(value) << 28, __ATOMIC_RELAXED, SCOPE);
  __hip_atomic_fetch_add(&t->precise, double(value), __ATOMIC_RELAXED, SCOPE);
}
KERNEL globalAtomics(Totals *out) { accumulate<__HIP_MEMORY_SCOPE_AGENT>(out, BLOCK * 32 + THREAD); }
KERNEL sharedAtomics(Totals *out) {
  SHARED Totals totals;
  if (THREAD == 0) totals = {};
  barrier();
  accumulate<__HIP_MEMORY_SCOPE_WORKGROUP>(&totals, THREAD);
  barrier();
  if (THREAD == 0) *out = totals;
}

KERNEL reverse(int *out, long writers, long synchronise) {
  volatile SHARED int tile[128];
  if (THREAD < writers) tile[THREAD] = THREAD;
  if (synchronise) barrier();
  if (THREAD >= 64) out[THREAD] = tile[127 - THREAD];
}
KERNEL increment(int *data) { data[THREAD]++; }

#ifdef __gfx1250__
// Waves 0 and 1 meet at a named barrier; wave 2 takes no part.
KERNEL named(int *out, long members) {
  SHARED __amdgpu_named_workgroup_barrier_t meeting;
  volatile SHARED int message;
  int wave = __builtin_amdgcn_readfirstlane(THREAD / 32);
  if (wave == 0) __builtin_amdgcn_s_barrier_init(&meeting, members);
  if (wave < 2) __builtin_amdgcn_s_barrier_join(&meeting);
  barrier();
  if (wave == 2) return;
  if (wave == 0) while (!load(out + 1)) __builtin_amdgcn_s_sleep(1);
  if (wave == 0) message = 42;
  if (wave == 1) __atomic_store_n(out + 1, 1, __ATOMIC_RELEASE);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier_signal_var(&meeting, 0);
  __builtin_amdgcn_s_barrier_wait(1);
  if (wave == 1) *out = message;
}
#endif
