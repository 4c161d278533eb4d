/* The commonest part of hipCUB, written for gpucc. An installed hipCUB takes its place. */
#pragma once
#include <hip/hip_runtime.h>

#include "gpucc/block_sort.h"
#include "gpucc/radix_sort.h"
#include "gpucc/select.h"
