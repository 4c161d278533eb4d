// Code in which clang needs many kinds of waits and hazard nops. It includes no header.
#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#define TID __builtin_amdgcn_workitem_id_x()
typedef float Float4 __attribute__((ext_vector_type(4)));

KERNEL arithmetic(float *f, double *d, long *l, int n) {
  f[TID] = f[TID + 1] / __builtin_sqrtf(f[TID + 70]) + __builtin_amdgcn_exp2f(f[n]) * f[3];
  d[TID] = d[TID + 1] / d[n];
  l[TID] = l[TID + 1] / l[TID + 2] + (int)l[TID + 3] % n;
}

KERNEL tiles(const Float4 *in, Float4 *out, int n) {
  __attribute__((shared)) Float4 tile[256];
  Float4 sum = in[TID];
  for (int i = 0; i < n; i++) {
    tile[TID] = in[i * 256 + TID];
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    for (int j = 0; j < 8; j++) sum += tile[(TID + j * 9) % 256] * in[j].x;
    out[i * 256 + TID] = sum;
    sum = sum.yzwx + 1;
  }
}

KERNEL lanes(int *data, int n) {
  int v = data[TID] + n;
  v += __builtin_amdgcn_update_dpp(0, v, 0x111, 15, 15, true);
  v += __builtin_amdgcn_update_dpp(0, v, 0x112, 15, 15, true);
  int lane = __builtin_amdgcn_readfirstlane(v) & 31;
  v += __builtin_amdgcn_readlane(v * 3, __builtin_amdgcn_readfirstlane(v));
  data[lane + TID] = __builtin_amdgcn_ds_bpermute(v, v) + __atomic_fetch_add(data, v, __ATOMIC_ACQ_REL);
}

struct Node { Node *next[2]; short key; char tag; };

DEVICE __attribute__((noinline)) int walk(Node *node, int key) {
  int local[20];
  for (int i = 0; i < 20; i++) local[i] = node[i].tag;
  while (node && node->key != key) node = node->next[local[key++ % 20] & 1];
  return node ? node->tag * node->key : local[key & 7];
}

KERNEL calls(Node **roots, int *out) {
  out[TID] = out[TID] > 0 ? walk(roots[TID], out[TID + 1]) : walk(roots[0], 3) + 1;
}
