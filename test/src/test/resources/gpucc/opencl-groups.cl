// One work-group of 150 checks the built-ins that need several work-items, half, and printf.
// Each work-item leaves the line of a check that failed, or 0.
#define CHECK(...) if (!(__VA_ARGS__)) failed = __LINE__

kernel void k(global long *out, global int *memory) {
  const int id = get_local_id(0), size = get_local_size(0);
  const int lane = get_sub_group_local_id(), lanes = get_sub_group_size(), first = id - lane;
  long failed = 0;

  CHECK(first == get_sub_group_id() * get_max_sub_group_size() && lanes == min(size - first, (int)get_max_sub_group_size()));
  CHECK(sub_group_reduce_add(1) == lanes);
  CHECK(sub_group_scan_exclusive_add(2.0) == 2 * lane);
  CHECK(sub_group_scan_inclusive_min(-id) == -id);
  CHECK(sub_group_broadcast((long)id << 40, 3) == (long)(first + 3) << 40);
  CHECK(work_group_reduce_add(id) == size * (size - 1) / 2);
  CHECK(work_group_reduce_max((float)(id % 100)) == 99);
  CHECK(work_group_scan_inclusive_add(1ul) == id + 1);
  CHECK(work_group_scan_exclusive_max(id) == (id == 0 ? INT_MIN : id - 1));
  CHECK(work_group_broadcast(3 * id, 140) == 420);
  CHECK(work_group_any(id == 149) + 2 * work_group_all(id != 70) + 4 * sub_group_all(1) == 5);

  local atomic_int count;
  local atomic_flag flag;
  global atomic_uint *highest = (global atomic_uint *)memory;
  if (id == 0) atomic_init(&count, 0), atomic_flag_clear(&flag), atomic_store(highest, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  int seen = atomic_load_explicit(&count, memory_order_relaxed, memory_scope_work_group);
  while (!atomic_compare_exchange_weak(&count, &seen, seen + 2)) {}
  atomic_fetch_max_explicit(highest, id, memory_order_acq_rel);
  CHECK(work_group_reduce_add((int)!atomic_flag_test_and_set(&flag)) == 1);
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK(atomic_load(&count) == 2 * size && atomic_load(highest) == size - 1);

  local int tile[100];
  memory[id + 1] = 7 * id;
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t copied = async_work_group_strided_copy(tile, memory + 1, 50, 3, 0);
  wait_group_events(1, &copied);
  CHECK(tile[id % 50] == 21 * (id % 50));
  int own, *any_space = id % 3 == 0 ? (int *)tile : id % 3 == 1 ? (int *)memory : &own;
  CHECK((to_local(any_space) == tile) + 2 * (to_global(any_space) == memory) + 4 * (to_private(any_space) == &own) == 1 << id % 3);

  const half h = id;
  const half4 v = (half4)(h, -h, 0.25h, 4);
  CHECK(sizeof(sqrt(v)) == 8 && sqrt(v).w == 2 && fabs(v).y == h && exp2(v).w == 16 && clamp(v, 1, 2).z == 1);
  CHECK(isless(v, (half4)1).z == -1 && dot(v.zw, v.zw) == 16.0625h && nextafter(1.0h, 2.0h) == 1 + HALF_EPSILON);
  CHECK(convert_half_rtz(65535) == HALF_MAX && convert_uchar_sat(h * 2) == min(2 * id, 255) && as_ushort(v.w) == 0x4400);
  CHECK(sizeof(pow(1.0f * id, 2)) == 4 && fabs(native_sin(0.1f * id) - sin(0.1f * id)) < 1e-4f && vec_step(v.xyz) == 4);

  if (id == 2) printf("%d%% %s %4.1v2hlf %#v3hhx %v2ld\n", id, "of", (float2)(id, 0.5f), (uchar3)(1, 2, 255), (long2)(-1));
  out[id] = failed;
}
