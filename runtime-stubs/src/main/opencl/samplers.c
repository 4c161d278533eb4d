#include "memory.h"

/* These are the CLK_ constants of device-include/gpucc/opencl.h. */
cl_ulong sampler_bits(cl_sampler sampler) {
  return sampler->is_normalized | (sampler->addressing - CL_ADDRESS_NONE) << 1 | (sampler->filter == CL_FILTER_LINEAR ? 0x20 : 0x10);
}

static void destroy(void *handle) { free(((cl_sampler)handle)->properties.words); }

static cl_int create(cl_context context, cl_ulong is_normalized, cl_ulong addressing, cl_ulong filter, const cl_sampler_properties *list,
                     cl_sampler *made) {
  TRY(check(context, CONTEXT));
  REQUIRE_VALID(!properties_repeat_a_name(list));
  for (const cl_sampler_properties *property = list; property && *property; property += 2) {
    if (*property == CL_SAMPLER_NORMALIZED_COORDS) is_normalized = property[1];
    else if (*property == CL_SAMPLER_ADDRESSING_MODE) addressing = property[1];
    else if (*property == CL_SAMPLER_FILTER_MODE) filter = property[1];
    else return CL_INVALID_VALUE;
  }
  REQUIRE_VALID(is_normalized <= CL_TRUE && addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT);
  REQUIRE_VALID(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR);
  cl_sampler sampler = *made = object_new(sizeof *sampler, SAMPLER, context, destroy);
  sampler->is_normalized = is_normalized;
  sampler->addressing = addressing;
  sampler->filter = filter;
  sampler->properties = properties_copy(list);
  return CL_SUCCESS;
}

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing, cl_filter_mode filter, cl_int *status) {
  CREATE(cl_sampler, create(context, is_normalized, addressing, filter, NULL, &made));
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *list, cl_int *status) {
  CREATE(cl_sampler, create(context, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, list, &made));
}

COUNTED(Sampler, cl_sampler, SAMPLER)

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, QUERY) {
  TRY(check(sampler, SAMPLER));
  switch (name) {
  case CL_SAMPLER_REFERENCE_COUNT: return GIVE(cl_uint, sampler->base.references);
  case CL_SAMPLER_CONTEXT: return GIVE(cl_context, sampler->base.context);
  case CL_SAMPLER_NORMALIZED_COORDS: return GIVE(cl_bool, sampler->is_normalized);
  case CL_SAMPLER_ADDRESSING_MODE: return GIVE(cl_addressing_mode, sampler->addressing);
  case CL_SAMPLER_FILTER_MODE: return GIVE(cl_filter_mode, sampler->filter);
  case CL_SAMPLER_PROPERTIES: return GIVE_BYTES(sampler->properties.words, sampler->properties.size);
  default: return CL_INVALID_VALUE;
  }
}
