/* What a device says of itself. The macros of device-include/gpucc/opencl.h say the same. */
#include <limits.h>

#include "memory.h"

#define EXTENSIONS(each)                                                                                                          \
  each(cl_khr_fp64) each(cl_khr_fp16) each(cl_khr_byte_addressable_store) each(cl_khr_global_int32_base_atomics)                  \
  each(cl_khr_global_int32_extended_atomics) each(cl_khr_local_int32_base_atomics) each(cl_khr_local_int32_extended_atomics)      \
  each(cl_khr_int64_base_atomics) each(cl_khr_int64_extended_atomics) each(cl_khr_subgroups) each(cl_khr_3d_image_writes)         \
  each(cl_amd_media_ops) each(cl_amd_media_ops2)
#define FEATURES(each)                                                                                                            \
  each(3d_image_writes) each(atomic_order_acq_rel) each(atomic_order_seq_cst) each(atomic_scope_device)                           \
  each(atomic_scope_all_devices) each(fp64) each(generic_address_space) each(images) each(int64)                                  \
  each(program_scope_global_variables) each(read_write_images) each(subgroups) each(work_group_collective_functions)
#define SPELLED(name) " " #name
#define EXTENSION(name) {CL_MAKE_VERSION(1, 0, 0), #name},
#define FEATURE(name) {CL_MAKE_VERSION(3, 0, 0), "__opencl_c_" #name},
#define LANGUAGE(major, minor) {CL_MAKE_VERSION(major, minor, 0), "OpenCL C"}

enum {
  AMD = 0x1002,
  IEEE = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA,
  ATOMICS = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_ORDER_SEQ_CST |
            CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP | CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES
};

cl_ulong largest_allocation(cl_device_id device) { return device->properties.totalGlobalMem; }

/* Programs key their caches of binaries on it, so it names the build. */
static cl_int give_driver_version(QUERY) {
  char path[PATH_MAX], build[64] = "", version[80];
  snprintf(path, sizeof path, "%s/lib/build-id", gpucc_home());
  FILE *file = fopen(path, "r");
  if (file && fscanf(file, "%63s", build) != 1) *build = 0;
  if (file) fclose(file);
  snprintf(version, sizeof version, "3.0 (%s)", build);
  return GIVE_TEXT(version);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, QUERY) {
  TRY(check(device, DEVICE));
  const hipDeviceProp_t *hip = &device->properties;
  switch (name) {
  case CL_DEVICE_TYPE: return GIVE(cl_device_type, CL_DEVICE_TYPE_GPU);
  case CL_DEVICE_NAME: return GIVE_TEXT(*hip->name ? hip->name : device->processor);
  case CL_DEVICE_VENDOR: return GIVE_TEXT("Advanced Micro Devices, Inc.");
  case CL_DEVICE_VENDOR_ID: return GIVE(cl_uint, AMD);
  case CL_DEVICE_PLATFORM: return GIVE(cl_platform_id, the_platform());
  case CL_DRIVER_VERSION: return give_driver_version(room, answer, answer_size);
  case CL_DEVICE_PROFILE: return clGetPlatformInfo(NULL, CL_PLATFORM_PROFILE, room, answer, answer_size);
  case CL_DEVICE_VERSION: return clGetPlatformInfo(NULL, CL_PLATFORM_VERSION, room, answer, answer_size);
  case CL_DEVICE_NUMERIC_VERSION: return GIVE(cl_version, CL_MAKE_VERSION(3, 0, 0));
  case CL_DEVICE_OPENCL_C_VERSION: return GIVE_TEXT("OpenCL C 1.2 gpucc");
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS: return GIVE(cl_name_version, LANGUAGE(1, 0), LANGUAGE(1, 1), LANGUAGE(1, 2), LANGUAGE(3, 0));
  case CL_DEVICE_OPENCL_C_FEATURES: return GIVE(cl_name_version, FEATURES(FEATURE));
  case CL_DEVICE_EXTENSIONS: return GIVE_TEXT(&EXTENSIONS(SPELLED)[1]);
  case CL_DEVICE_EXTENSIONS_WITH_VERSION: return GIVE(cl_name_version, EXTENSIONS(EXTENSION));
  case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return GIVE_TEXT("v0000-01-01-00");

  case CL_DEVICE_MAX_COMPUTE_UNITS: return GIVE(cl_uint, hip->multiProcessorCount);
  case CL_DEVICE_MAX_CLOCK_FREQUENCY: return GIVE(cl_uint, hip->clockRate / 1000);
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return GIVE(cl_uint, 3);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES: return GIVE(size_t, GROUP_ITEMS, GROUP_ITEMS, GROUP_ITEMS);
  case CL_DEVICE_MAX_WORK_GROUP_SIZE: return GIVE(size_t, GROUP_ITEMS);
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return GIVE(size_t, hip->warpSize);
  case CL_DEVICE_WAVEFRONT_WIDTH_AMD: return GIVE(cl_uint, hip->warpSize);
  case CL_DEVICE_MAX_NUM_SUB_GROUPS: return GIVE(cl_uint, GROUP_ITEMS / hip->warpSize);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: return GIVE(cl_uint, 4);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return GIVE(cl_uint, 2);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT ... CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT ... CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_REFERENCE_COUNT: return GIVE(cl_uint, 1);
  case CL_DEVICE_SINGLE_FP_CONFIG: return GIVE(cl_device_fp_config, IEEE | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  case CL_DEVICE_DOUBLE_FP_CONFIG:
  case CL_DEVICE_HALF_FP_CONFIG: return GIVE(cl_device_fp_config, IEEE);
  case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return GIVE(cl_bitfield, ATOMICS);
  case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: return GIVE(cl_bitfield, ATOMICS | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
  case CL_DEVICE_EXECUTION_CAPABILITIES: return GIVE(cl_bitfield, CL_EXEC_KERNEL);
  case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: return GIVE(cl_bitfield, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
  case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return GIVE(size_t, 1);
  case CL_DEVICE_MAX_PARAMETER_SIZE: return GIVE(size_t, 1024);
  case CL_DEVICE_PRINTF_BUFFER_SIZE: return GIVE(size_t, 1 << 20);

  case CL_DEVICE_ADDRESS_BITS: return GIVE(cl_uint, 64);
  case CL_DEVICE_GLOBAL_MEM_SIZE: return GIVE(cl_ulong, hip->totalGlobalMem);
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
  case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
  case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
  case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: return GIVE(cl_ulong, largest_allocation(device));
  case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return GIVE(cl_uint, 8 * BUFFER_ALIGNMENT);
  case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return GIVE(cl_uint, BUFFER_ALIGNMENT);
  case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return GIVE(cl_uint, CL_READ_WRITE_CACHE);
  case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return GIVE(cl_uint, 64);
  case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return GIVE(cl_ulong, hip->l2CacheSize);
  case CL_DEVICE_LOCAL_MEM_TYPE: return GIVE(cl_uint, CL_LOCAL);
  case CL_DEVICE_LOCAL_MEM_SIZE: return GIVE(cl_ulong, hip->sharedMemPerBlock);
  case CL_DEVICE_ERROR_CORRECTION_SUPPORT: return GIVE(cl_bool, hip->ECCEnabled != 0);

  case CL_DEVICE_MAX_CONSTANT_ARGS:
  case CL_DEVICE_MAX_SAMPLERS:
  case CL_DEVICE_MAX_READ_IMAGE_ARGS:
  case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
  case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: return GIVE(cl_uint, 128);
  case CL_DEVICE_IMAGE2D_MAX_WIDTH:
  case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
  case CL_DEVICE_IMAGE3D_MAX_WIDTH:
  case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
  case CL_DEVICE_IMAGE3D_MAX_DEPTH:
  case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return GIVE(size_t, LONGEST_IMAGE_AXIS);
  case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: return GIVE(size_t, LONGEST_BUFFER_IMAGE);

  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_LINKER_AVAILABLE:
  case CL_DEVICE_ENDIAN_LITTLE:
  case CL_DEVICE_IMAGE_SUPPORT:
  case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC:
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
  case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
  case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: return GIVE(cl_bool, CL_TRUE);

  /* What the device lacks. */
  case CL_DEVICE_HOST_UNIFIED_MEMORY:
  case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
  case CL_DEVICE_PIPE_SUPPORT:
  case CL_DEVICE_MAX_PIPE_ARGS ... CL_DEVICE_PIPE_MAX_PACKET_SIZE:
  case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE ... CL_DEVICE_MAX_ON_DEVICE_EVENTS:
  case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT ... CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
  case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
  case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
  case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return GIVE(cl_uint, 0);
  case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
  case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
  case CL_DEVICE_SVM_CAPABILITIES:
  case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return GIVE(cl_bitfield, 0);
  case CL_DEVICE_PARTITION_PROPERTIES: return GIVE(cl_device_partition_property, 0);
  case CL_DEVICE_PARENT_DEVICE: return GIVE(cl_device_id, NULL);
  case CL_DEVICE_BUILT_IN_KERNELS:
  case CL_DEVICE_IL_VERSION: return GIVE_TEXT("");
  case CL_DEVICE_PARTITION_TYPE:
  case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
  case CL_DEVICE_ILS_WITH_VERSION: return GIVE_BYTES(NULL, 0);
  default: return CL_INVALID_VALUE;
  }
}
