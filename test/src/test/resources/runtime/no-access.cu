// A kernel uses memory that its device has no right to: the argument says which.
#include <cuda.h>

__global__ void store(int *word) { *word = 1; }

int main(int, char **arguments) {
  int *word;
  if (strcmp(arguments[1], "peer") == 0) {
    cudaMalloc(&word, 4);
    cudaSetDevice(1);
  } else {
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_NONE, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READ};
    CUmemGenericAllocationHandle memory;
    cuMemAddressReserve((CUdeviceptr *)&word, 4096, 0, 0, 0);
    cuMemCreate(&memory, 4096, &properties, 0);
    cuMemMap((CUdeviceptr)word, 4096, 0, memory, 0);
    if (strcmp(arguments[1], "read-only") == 0) cuMemSetAccess((CUdeviceptr)word, 4096, &access, 1);
  }
  store<<<1, 1>>>(word);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
