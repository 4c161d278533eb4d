/* The host side leaves this file out for a program that has its own warpSize. */
static const int warpSize = __gpucc_warp_size;
