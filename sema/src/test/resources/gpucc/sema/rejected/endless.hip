// A recursion that does not end.
template <int N> struct Next : Next<N + 1> {}; // error: exceeded the maximum depth
__global__ void starts() { Next<0> first; }
