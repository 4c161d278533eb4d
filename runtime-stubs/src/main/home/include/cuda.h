/* Stands in for the CUDA driver header, which most programs include only for the runtime API. */
#pragma once
#include <stdint.h>
#include <stdlib.h>

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
