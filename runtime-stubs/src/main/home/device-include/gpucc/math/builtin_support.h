// The library functions that builtins such as __builtin_sinf call.
#pragma once
#include <gpucc/math/algebraic.h>
#include <gpucc/math/exponential.h>
#include <gpucc/math/special.h>
#include <gpucc/math/trigonometric.h>
