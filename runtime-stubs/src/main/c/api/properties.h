#ifndef GPUCC_PROPERTIES_H
#define GPUCC_PROPERTIES_H

#include "runtime.h"

static inline int as_attribute(size_t property) { return property > __INT_MAX__ ? __INT_MAX__ : (int)property; }

#endif
