#include "shared-template.cuh"

template <class T> __device__ std::enable_if_t<(sizeof(T) > 2), int> scaled(T x) { return 3 * x; }
template __device__ int scaled<int>(int);
__device__ int takeTicket() { return tickets(0); }
