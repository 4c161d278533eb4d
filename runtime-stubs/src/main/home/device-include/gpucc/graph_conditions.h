// The host reads a condition once the stream has finished the kernel that sets it.
#pragma once

typedef unsigned long long cudaGraphConditionalHandle;

inline void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) { *(volatile unsigned *)handle = value; }
