// The elementary functions, for bundled headers: their own words do not count as demand.
#pragma once
#include <gpucc/math/algebraic.h>
#include <gpucc/math/exponential.h>
#include <gpucc/math/parts.h>
#include <gpucc/math/trigonometric.h>
