// A kernel with scalar, global and LDS waits, and the hazards of division and selection.
extern "C" __attribute__((global)) void exchange(float *data) {
  __attribute__((shared)) float tile[128];
  unsigned i = __builtin_amdgcn_workitem_id_x();
  tile[i] = data[i];
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  float other = tile[127 - i];
  float quotient = 3 / other;
  data[i] = quotient > 2 ? __builtin_amdgcn_sqrtf(quotient) + 1 : other;
}
