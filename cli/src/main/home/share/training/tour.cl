// Trains the AOT cache on OpenCL C: address spaces, vectors and the generic built-in functions.
constant float weights[4] = {0.5f, 0.25f, 0.125f, 0.125f};

kernel void smooth(global float4 *out, global const float *in, local float *tile, global int *count, int n) {
  size_t i = get_global_id(0), t = get_local_id(0);
  tile[t] = i < n ? in[i] : 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);
  float4 sum = vload4(i, in);
  for (int k = 0; k < 4; k++) sum += weights[k] * (float4)(tile[(t + k) % get_local_size(0)]);
  int4 rounded = convert_int4_sat(clamp(sum, 0.0f, 255.0f));
  if (any(rounded > 128)) atomic_add(count, min(rounded.x, as_int(sqrt(dot(sum.xy, sum.zw)))));
  out[i] = select(sum, fabs(sum), rounded < 0);
}
