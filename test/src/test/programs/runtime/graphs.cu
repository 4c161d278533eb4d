// Graphs, built and captured, and the rules of a capture.
#include "api.h"

cudaStream_t stream, other;
int *value;

void run(cudaGraph_t graph, int times) {
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cudaGraphDestroy(graph));
  OK(cudaGraphUpload(executable, stream));
  for (int i = 0; i < times; i++) OK(cudaGraphLaunch(executable, stream));
  OK(cudaGraphExecDestroy(executable));
  OK(cudaStreamSynchronize(stream));
}

cudaStreamCaptureStatus status_of(cudaStream_t of) {
  cudaStreamCaptureStatus status;
  OK(cudaStreamIsCapturing(of, &status));
  return status;
}

// The memory that it allocates and frees must outlive the capture.
void test_capture_of_two_streams() {
  int seen = -1, *spare;
  cudaGraph_t graph;
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  *value = 0;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaMallocAsync(&spare, sizeof *spare, stream));
  OK(cudaEventRecord(event, stream));
  OK(cudaStreamWaitEvent(other, event));
  add<<<1, 2, 0, other>>>(value, 5);
  EXPECT(status_of(stream) == cudaStreamCaptureStatusActive && status_of(other) == cudaStreamCaptureStatusActive);
  OK(cudaEventRecord(event, other));
  OK(cudaStreamWaitEvent(stream, event));
  OK(cudaMemcpyAsync(spare, value, sizeof seen, cudaMemcpyDefault, stream));
  OK(cudaMemcpyAsync(&seen, spare, sizeof seen, cudaMemcpyDeviceToHost, stream));
  OK(cudaFreeAsync(spare, stream));
  OK(cudaStreamEndCapture(stream, &graph));
  EXPECT(*value == 0 && status_of(other) == cudaStreamCaptureStatusNone);
  run(graph, 3);
  EXPECT(seen == 30);
}

// The nodes are added in the reverse of the order in which they must run.
void test_built_graph() {
  struct Sums { int *device, copy, total; } sums = {};
  auto gather = [](void *p) { ((Sums *)p)->total += ((Sums *)p)->copy; };
  cudaGraph_t graph, clone, captured;
  cudaGraphExec_t executable;
  cudaGraphNode_t nodes[4];
  cudaGraphExecUpdateResultInfo info;
  int amount = 1;
  size_t count;
  OK(cudaMalloc(&sums.device, sizeof(int)));
  void *arguments[] = {&sums.device, &amount};
  cudaMemsetParams fill = {sums.device, 0, 1000, 4, 1, 1};
  cudaKernelNodeParams launch = {(void *)add, 2, 3, 0, arguments};
  cudaHostNodeParams callback = {gather, &sums};
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddHostNode(&nodes[3], graph, nullptr, 0, &callback));
  OK(cudaGraphAddMemcpyNode1D(&nodes[2], graph, nullptr, 0, &sums.copy, sums.device, sizeof(int), cudaMemcpyDeviceToHost));
  OK(cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill));
  OK(cudaGraphAddKernelNode(&nodes[1], graph, nodes, 1, &launch));
  OK(cudaGraphAddDependencies(graph, nodes + 1, nodes + 2, 2));
  OK(cudaGraphClone(&clone, graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  amount = 10;
  OK(cudaGraphExecKernelNodeSetParams(executable, nodes[1], &launch));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaGraphExecUpdate(executable, clone, &info));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaLaunchHostFunc(stream, gather, &sums));
  OK(cudaStreamEndCapture(stream, &captured));
  OK(cudaStreamSynchronize(stream));
  EXPECT(sums.total == 1060 + 1006 && cudaGraphGetNodes(captured, nullptr, &count) == cudaSuccess && count == 1);
  FAILS(cudaErrorGraphExecUpdateFailure, cudaGraphExecUpdate(executable, captured, &info));
}

void test_child_graph() {
  int seen[2] = {};
  cudaGraph_t parent, child;
  cudaGraphNode_t nodes[3];
  cudaGraphExec_t executable;
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(value, 4, 4, 1), copy.dstPtr = make_cudaPitchedPtr(seen, 8, 8, 1), copy.dstPos.x = 4;
  copy.extent = make_cudaExtent(4, 1, 1), copy.kind = cudaMemcpyDefault;
  *value = 0;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
  add<<<1, 1, 0, stream>>>(value, 7);
  OK(cudaStreamEndCapture(stream, &child));
  OK(cudaGraphCreate(&parent, 0));
  OK(cudaGraphAddChildGraphNode(&nodes[0], parent, nullptr, 0, child));
  OK(cudaGraphDestroy(child));
  OK(cudaGraphAddEmptyNode(&nodes[1], parent, nodes, 1));
  OK(cudaGraphAddMemcpyNode(&nodes[2], parent, nodes + 1, 1, &copy));
  OK(cudaGraphClone(&child, parent));
  run(child, 2);
  EXPECT(seen[0] == 0 && seen[1] == 14);
  OK(cudaGraphAddDependencies(parent, nodes + 2, nodes, 1));
  FAILS(cudaErrorInvalidValue, cudaGraphInstantiate(&executable, parent, nullptr, nullptr, 0));
}

// The call fails, and so does all that follows in the capture. The stream works again afterwards.
template <class Call> void expect_spoiled_capture(cudaError_t error, Call call) {
  cudaGraph_t graph;
  *value = 0;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add<<<1, 1, 0, stream>>>(value, 1);
  FAILS(error, call());
  EXPECT(status_of(stream) == cudaStreamCaptureStatusInvalidated);
  FAILS(cudaErrorStreamCaptureInvalidated, cudaMemsetAsync(value, 1, 4, stream));
  FAILS(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
  add<<<1, 1, 0, stream>>>(value, 2);
  OK(cudaStreamSynchronize(stream));
  EXPECT(!graph && *value == 2);
}

void test_capture_rules() {
  void *memory;
  cudaGraph_t graph;
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  expect_spoiled_capture(cudaErrorStreamCaptureUnsupported, [] { return cudaStreamSynchronize(stream); });
  expect_spoiled_capture(cudaErrorStreamCaptureUnsupported, [] { return cudaDeviceSynchronize(); });
  expect_spoiled_capture(cudaErrorStreamCaptureUnsupported, [&] { return cudaMalloc(&memory, 4); });
  expect_spoiled_capture(cudaErrorStreamCaptureImplicit, [] { return cudaMemset(value, 0, 4); });
  expect_spoiled_capture(cudaErrorCapturedEvent, [&] { return cudaEventRecord(event, stream), cudaEventQuery(event); });
  FAILS(cudaErrorStreamCaptureUnsupported, cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
  FAILS(cudaErrorIllegalState, cudaStreamEndCapture(stream, &graph));

  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaThreadExchangeStreamCaptureMode(&mode));
  OK(cudaMalloc(&memory, 4));
  EXPECT(mode == cudaStreamCaptureModeGlobal);
  OK(cudaThreadExchangeStreamCaptureMode(&mode));
  OK(cudaEventRecord(event, stream));
  OK(cudaStreamWaitEvent(other, event));
  add<<<1, 1, 0, other>>>(value, 1);
  FAILS(cudaErrorStreamCaptureUnjoined, cudaStreamEndCapture(stream, &graph));
}

int main() {
  OK(cudaMallocManaged(&value, sizeof *value));
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamCreate(&other));
  test_capture_of_two_streams();
  test_built_graph();
  test_child_graph();
  test_capture_rules();
  return finish();
}
