#include "cuda_runtime.h"
#include "gpucc/cooperative_groups.h"
