#include "programs.h"

static cl_int give_attributes(const struct signature *signature, QUERY) {
  const size_t *sizes[] = {signature->required_size, signature->hinted_size};
  const char *names[] = {"reqd_work_group_size", "work_group_size_hint"};
  char text[256] = "", *end = text;
  for (size_t i = 0; i < COUNT(sizes); i++) {
    if (*sizes[i]) end += sprintf(end, "%s%s(%zu,%zu,%zu)", end == text ? "" : " ", names[i], sizes[i][0], sizes[i][1], sizes[i][2]);
  }
  return GIVE_TEXT(text);
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, QUERY) {
  TRY(check(kernel, KERNEL));
  switch (name) {
  case CL_KERNEL_FUNCTION_NAME: return GIVE_TEXT(kernel->signature->name);
  case CL_KERNEL_NUM_ARGS: return GIVE(cl_uint, kernel->signature->count);
  case CL_KERNEL_REFERENCE_COUNT: return GIVE(cl_uint, kernel->base.references);
  case CL_KERNEL_CONTEXT: return GIVE(cl_context, kernel->base.context);
  case CL_KERNEL_PROGRAM: return GIVE(cl_program, kernel->program);
  case CL_KERNEL_ATTRIBUTES: return give_attributes(kernel->signature, room, answer, answer_size);
  default: return CL_INVALID_VALUE;
  }
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, QUERY) {
  static const cl_kernel_arg_address_qualifier spaces[] = {
      [VALUE] = CL_KERNEL_ARG_ADDRESS_PRIVATE,       [GLOBAL_POINTER] = CL_KERNEL_ARG_ADDRESS_GLOBAL, [CONSTANT_POINTER] = CL_KERNEL_ARG_ADDRESS_CONSTANT,
      [LOCAL_POINTER] = CL_KERNEL_ARG_ADDRESS_LOCAL, [IMAGE] = CL_KERNEL_ARG_ADDRESS_GLOBAL,          [SAMPLER_VALUE] = CL_KERNEL_ARG_ADDRESS_PRIVATE};
  TRY(check(kernel, KERNEL));
  REQUIRE(index < kernel->signature->count, CL_INVALID_ARG_INDEX);
  const struct parameter *parameter = &kernel->signature->parameters[index];
  switch (name) {
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return GIVE(cl_kernel_arg_address_qualifier, spaces[parameter->kind]);
  case CL_KERNEL_ARG_ACCESS_QUALIFIER: return GIVE(cl_kernel_arg_access_qualifier, parameter->access);
  case CL_KERNEL_ARG_TYPE_NAME: return GIVE_TEXT(parameter->type_name);
  case CL_KERNEL_ARG_TYPE_QUALIFIER: return GIVE(cl_kernel_arg_type_qualifier, parameter->qualifiers);
  case CL_KERNEL_ARG_NAME: return *parameter->name ? GIVE_TEXT(parameter->name) : CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  default: return CL_INVALID_VALUE;
  }
}

/* Null means the only device. */
static cl_int find_on(cl_kernel kernel, cl_device_id *device, const struct device_kernel **found) {
  TRY(check(kernel, KERNEL));
  const struct devices *devices = &kernel->program->devices;
  if (!*device && devices->count == 1) *device = devices->each[0];
  cl_int status = kernel_on(kernel, *device, found);
  return status == CL_INVALID_PROGRAM_EXECUTABLE ? CL_INVALID_DEVICE : status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, QUERY) {
  const struct device_kernel *on_device;
  TRY(find_on(kernel, &device, &on_device));
  switch (name) {
  case CL_KERNEL_WORK_GROUP_SIZE: return GIVE(size_t, on_device->most_items);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return GIVE_BYTES(kernel->signature->required_size, sizeof kernel->signature->required_size);
  case CL_KERNEL_LOCAL_MEM_SIZE: return GIVE(cl_ulong, kernel_place_locals(kernel, on_device, NULL));
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return GIVE(size_t, device->properties.warpSize);
  case CL_KERNEL_PRIVATE_MEM_SIZE: return GIVE(cl_ulong, on_device->private_bytes);
  default: return CL_INVALID_VALUE;
  }
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name, size_t input_size, const void *input, QUERY) {
  const struct device_kernel *on_device;
  TRY(find_on(kernel, &device, &on_device));
  size_t wave = device->properties.warpSize, most = on_device->most_items, product = 1;
  if (name == CL_KERNEL_MAX_NUM_SUB_GROUPS) return GIVE(size_t, (most + wave - 1) / wave);
  if (name == CL_KERNEL_COMPILE_NUM_SUB_GROUPS) return GIVE(size_t, 0);
  REQUIRE_VALID(input && input_size > 0 && input_size % sizeof(size_t) == 0 && input_size <= 3 * sizeof(size_t));
  for (size_t i = 0; i < input_size / sizeof(size_t); i++) product *= ((const size_t *)input)[i];
  if (name == CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE) return GIVE(size_t, product < wave ? product : wave);
  if (name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE) return GIVE(size_t, (product + wave - 1) / wave);
  REQUIRE_VALID(name == CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT && input_size == sizeof(size_t));
  size_t fits = product <= most / wave, size[] = {fits * product * wave, fits, fits};
  return GIVE_BYTES(size, answer && room >= sizeof *size && room < sizeof size ? room : sizeof size);
}
