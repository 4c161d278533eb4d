// The host reads a condition once the stream has finished the kernel that sets it.
#pragma once

typedef unsigned long long cudaGraphConditionalHandle;

inline void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
  *(volatile unsigned *)handle = value;
}

// Kernels cannot launch or change graphs.
inline struct hipGraphExec *cudaGetCurrentGraphExec() = delete;
template <class... A> int cudaGraphLaunch(A...) = delete;
template <class... A> int cudaGraphKernelNodeSetEnabled(A...) = delete;
template <class... A> int cudaGraphKernelNodeSetGridDim(A...) = delete;
template <class... A> int cudaGraphKernelNodeSetParam(A...) = delete;
template <class... A> int cudaGraphKernelNodeUpdatesApply(A...) = delete;
