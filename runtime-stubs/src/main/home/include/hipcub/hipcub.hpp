/* The commonest part of hipCUB, which is CUB under another name. */
#pragma once
#include "../hip/hip_runtime.h"
#include "../gpucc/cub/all.h"

namespace hipcub = cub;
