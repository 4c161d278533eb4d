/* Turns the descriptions of a texture into what the device library reads. */
#ifndef GPUCC_SAMPLERS_H
#define GPUCC_SAMPLERS_H

#include <gpucc/sampler.h>

#include "arrays.h"

/* `view` may be null. */
hipError_t sampler_make(const hipResourceDesc *resource, const hipTextureDesc *sampling, const hipResourceViewDesc *view,
                        struct __gpucc_sampler *sampler);

#endif
