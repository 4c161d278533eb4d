#pragma once
#error gpucc does not provide Thrust
