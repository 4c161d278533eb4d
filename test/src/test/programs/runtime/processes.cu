// A second process uses the first one's memory, pool, mapping and event.
#include <cuda.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "api.h"

struct Offer {
  cudaIpcMemHandle_t memory;
  cudaIpcEventHandle_t event;
  cudaMemPoolPtrExportData pooled;
  size_t page;  // 0 if the device has no virtual memory
};

// Passes an offer and two files, in either direction.
void pass(int socket, bool sends, Offer &offer, int (&files)[2]) {
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof files)] = {};
  iovec data = {&offer, sizeof offer};
  msghdr message = {nullptr, 0, &data, 1, control, sizeof control};
  cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = {CMSG_LEN(sizeof files), SOL_SOCKET, SCM_RIGHTS};
  memcpy(CMSG_DATA(header), files, sizeof files);
  EXPECT((sends ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, 0)) == sizeof offer);
  memcpy(files, CMSG_DATA(header), sizeof files);
}

int *mapped(CUmemGenericAllocationHandle memory, size_t page) {
  CUdeviceptr base;
  CUmemAccessDesc access = {{CU_MEM_LOCATION_TYPE_DEVICE, 0}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  OK(cuMemAddressReserve(&base, page, 0, 0, 0));
  OK(cuMemMap(base, page, 0, memory, 0));
  OK(cuMemSetAccess(base, page, &access, 1));
  return (int *)base;
}

int guest(int socket) {
  Offer offer;
  int files[2] = {}, *memory, *pooled;
  cudaEvent_t event;
  cudaMemPool_t pool;
  CUmemGenericAllocationHandle physical;
  pass(socket, false, offer, files);
  OK(cudaIpcOpenMemHandle((void **)&memory, offer.memory, cudaIpcMemLazyEnablePeerAccess));
  OK(cudaIpcOpenEventHandle(&event, offer.event));
  OK(cudaMemPoolImportFromShareableHandle(&pool, (void *)(intptr_t)files[0], cudaMemHandleTypePosixFileDescriptor, 0));
  OK(cudaMemPoolImportPointer((void **)&pooled, pool, &offer.pooled));
  add<<<1, 10>>>(memory + 1, 1);
  add<<<1, 20>>>(pooled, 1);
  if (offer.page) {
    OK(cuMemImportFromShareableHandle(&physical, (void *)(intptr_t)files[1], CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR));
    add<<<1, 30>>>(mapped(physical, offer.page), 1);
  }
  OK(cudaEventRecord(event));
  EXPECT(write(socket, "", 1) == 1);
  FAILS(cudaErrorInvalidValue, cudaFree(memory));
  OK(cudaIpcCloseMemHandle(memory));
  OK(cudaFreeAsync(pooled, 0));
  return failures;
}

int value_at(const int *address) {
  int value = 0;
  OK(cudaMemcpy(&value, address, 4, cudaMemcpyDeviceToHost));
  return value;
}

int main() {
  int sockets[2], files[2], status, *memory, *pooled, *mapping = nullptr;
  socketpair(AF_UNIX, SOCK_STREAM, 0, sockets);
  if (fork() == 0) return guest(sockets[1]);
  close(sockets[1]);

  Offer offer = {};
  cudaEvent_t event;
  cudaMemPool_t pool;
  cudaMemPoolProps properties = {cudaMemAllocationTypePinned, cudaMemHandleTypePosixFileDescriptor, {cudaMemLocationTypeDevice, 0}};
  OK(cudaMalloc(&memory, 8));
  OK(cudaMemset(memory, 1, 8));
  OK(cudaMemPoolCreate(&pool, &properties));
  OK(cudaMallocFromPoolAsync(&pooled, 4, pool, 0));
  OK(cudaMemset(pooled, 0, 4));
  OK(cudaDeviceSynchronize());
  OK(cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming));
  OK(cudaIpcGetMemHandle(&offer.memory, memory));
  OK(cudaIpcGetEventHandle(&offer.event, event));
  OK(cudaMemPoolExportToShareableHandle(&files[0], pool, cudaMemHandleTypePosixFileDescriptor, 0));
  OK(cudaMemPoolExportPointer(&offer.pooled, pooled));
  files[1] = files[0];
  CUmemAllocationProp physical = {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
  if (cuMemGetAllocationGranularity(&offer.page, &physical, CU_MEM_ALLOC_GRANULARITY_MINIMUM) == CUDA_SUCCESS) {
    CUmemGenericAllocationHandle handle;
    OK(cuMemCreate(&handle, offer.page, &physical, 0));
    OK(cuMemExportToShareableHandle(&files[1], handle, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0));
    OK(cudaMemset(mapping = mapped(handle, offer.page), 0, 4));
    OK(cudaDeviceSynchronize());
  }
  pass(sockets[0], true, offer, files);
  EXPECT(read(sockets[0], &status, 1) == 1);
  OK(cudaStreamWaitEvent(0, event));
  EXPECT(value_at(memory + 1) == 0x01010101 + 10 && value_at(pooled) == 20 && (!mapping || value_at(mapping) == 30));
  OK(cudaEventQuery(event));
  EXPECT(wait(&status) > 0 && status == 0);
  OK(cudaEventDestroy(event));
  OK(cudaFree(memory));
  return finish();
}
