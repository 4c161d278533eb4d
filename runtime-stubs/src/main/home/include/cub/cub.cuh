/* The commonest part of CUB, written for gpucc. */
#pragma once
#include "../cuda_runtime.h"
#include "../gpucc/cub/all.h"
