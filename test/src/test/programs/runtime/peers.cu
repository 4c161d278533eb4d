// Each device, and access between each pair that allows it. It also passes with one device.
#include "api.h"

__device__ int own;

__global__ void set_own(int value) { own = value; }

void pair(int a, int b, int *const *words) {
  int can, attribute, sum;
  OK(cudaSetDevice(a));
  OK(cudaDeviceCanAccessPeer(&can, a, b));
  FAILS(a == b ? cudaErrorInvalidDevice : cudaSuccess, cudaDeviceGetP2PAttribute(&attribute, cudaDevP2PAttrAccessSupported, a, b));
  cudaMemcpy3DPeerParms copy = {nullptr, {}, {words[a], 4, 4, 1}, a, nullptr, {4}, {words[b], 8, 8, 1}, b, {4, 1, 1}};
  OK(cudaMemcpy3DPeerAsync(&copy));
  OK(cudaMemcpy3DPeer(&copy));
  if (can) {
    FAILS(cudaErrorPeerAccessNotEnabled, cudaDeviceDisablePeerAccess(b));
    OK(cudaDeviceEnablePeerAccess(b, 0));
    FAILS(cudaErrorPeerAccessAlreadyEnabled, cudaDeviceEnablePeerAccess(b, 0));
    add<<<1, 10>>>(words[b] + 1, 1);
    OK(cudaDeviceSynchronize());
    OK(cudaDeviceDisablePeerAccess(b));
  }
  OK(cudaMemcpy(&sum, words[b] + 1, 4, cudaMemcpyDefault));
  EXPECT(sum == a + 10 * can && (a == b || attribute == can));
}

void stream_facts(int device) {
  cudaStream_t stream, other;
  cudaStreamAttrValue value = {};
  unsigned long long id, other_id;
  int owner;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamCreate(&other));
  OK(cudaStreamGetDevice(stream, &owner));
  OK(cudaStreamGetId(stream, &id));
  OK(cudaStreamGetId(other, &other_id));
  value.accessPolicyWindow.hitRatio = 0.5f;
  OK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
  OK(cudaStreamCopyAttributes(other, stream));
  value = {};
  OK(cudaStreamGetAttribute(other, cudaStreamAttributeAccessPolicyWindow, &value));
  OK(cudaCtxResetPersistingL2Cache());
  EXPECT(owner == device && id != other_id && value.accessPolicyWindow.hitRatio == 0.5f);
}

void batches(int *words) {
  int in[2] = {7, 8}, out[2];
  void *to[] = {words + 1, words};
  const void *from[] = {in, in + 1};
  size_t sizes[] = {4, 4}, first = 0;
  cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderDuringApiCall};
  OK(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &first, 1, cudaStreamPerThread));
  cudaMemcpy3DBatchOp back = {{cudaMemcpyOperandTypePointer, {{words}}}, {cudaMemcpyOperandTypePointer, {{out}}}, {4, 2, 1}, attributes.srcAccessOrder};
  OK(cudaMemcpy3DBatchAsync(1, &back, 0, cudaStreamPerThread));
  EXPECT(out[0] == 8 && out[1] == 7);
}

int main() {
  int count, chosen, value, *words[16];
  cudaDeviceProp wanted = {};
  OK(cudaGetDeviceCount(&count));
  OK(cudaChooseDevice(&chosen, &wanted));
  OK(cudaSetValidDevices(&chosen, 1));
  FAILS(cudaErrorInvalidDevice, cudaInitDevice(count, 0, 0));
  count = min(count, 16);
  for (int device = 0; device < count; device++) {
    OK(cudaSetDevice(device));
    OK(cudaMalloc(&words[device], 8));
    batches(words[device]);
    OK(cudaMemcpy(words[device], &device, 4, cudaMemcpyDefault));
    set_own<<<1, 1>>>(device);
    stream_facts(device);
  }
  for (int a = 0; a < count; a++) {
    for (int b = 0; b < count; b++) pair(a, b, words);
    OK(cudaMemcpyFromSymbol(&value, own, 4));
    EXPECT(value == a);
  }
  return finish();
}
