// Every kind of node: reading it, changing it, and changing it in an executable graph.
#include <fstream>
#include <string>
#include <tuple>
#include <unistd.h>

#include "api.h"

__device__ int symbol[2];
cudaStream_t stream;
int *words;  // managed

__global__ void count_down(int *left, cudaGraphConditionalHandle handle) { cudaGraphSetConditional(handle, --*left); }

void run(cudaGraphExec_t executable) {
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
}

cudaGraphExec_t instance(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  cudaGraphInstantiateParams parameters = {cudaGraphInstantiateFlagAutoFreeOnLaunch};
  unsigned long long flags;
  OK(cudaGraphInstantiateWithParams(&executable, graph, &parameters));
  OK(cudaGraphExecGetFlags(executable, &flags));
  EXPECT(parameters.result_out == cudaGraphInstantiateSuccess && flags == parameters.flags);
  return executable;
}

cudaGraph_t fresh() {
  cudaGraph_t graph;
  OK(cudaGraphCreate(&graph, 0));
  memset(words, 0, 8 * sizeof(int));
  return graph;
}

cudaGraphNode_t add_node(cudaGraph_t graph, int *target, int amount, cudaGraphNode_t after = nullptr) {
  void *arguments[] = {&target, &amount};
  cudaGraphNodeParams parameters = {cudaGraphNodeTypeKernel};
  parameters.kernel = {(void *)add, 1, 1, 0, arguments};
  cudaGraphNode_t node;
  OK(cudaGraphAddNode(&node, graph, &after, nullptr, after != nullptr, &parameters));
  return node;
}

void shape() {
  cudaGraph_t graph = fresh(), clone;
  cudaGraphNode_t a = add_node(graph, words, 1), b = add_node(graph, words, 10, a), c = add_node(graph, words, 100, b), list[3], more[3], copy;
  cudaGraphEdgeData data[3];
  size_t count = 3;
  OK(cudaGraphGetEdges(graph, list, more, data, &count));
  EXPECT(count == 2 && list[1] == b && more[1] == c && !list[2] && data[0].type == cudaGraphDependencyTypeDefault);
  OK(cudaGraphAddDependencies(graph, &a, &c, nullptr, 1));
  OK(cudaGraphNodeGetDependentNodes(a, nullptr, &count));
  EXPECT(count == 2);
  OK(cudaGraphClone(&clone, graph));
  OK(cudaGraphDestroyNode(b));
  OK(cudaGraphNodeGetDependencies(c, list, &count));
  EXPECT(count == 1 && list[0] == a);
  OK(cudaGraphRemoveDependencies(graph, &a, &c, 1));
  FAILS(cudaErrorInvalidValue, cudaGraphRemoveDependencies(graph, &a, &c, 1));
  OK(cudaGraphGetRootNodes(graph, nullptr, &count));
  OK(cudaGraphNodeFindInClone(&copy, c, clone));
  cudaGraphExec_t executable = instance(clone);
  unsigned enabled;
  OK(cudaGraphNodeSetEnabled(executable, copy, false));
  OK(cudaGraphNodeGetEnabled(executable, copy, &enabled));
  run(executable);
  run(instance(graph));
  EXPECT(count == 2 && !enabled && words[0] == 11 + 101);

  char path[] = "/tmp/graph-XXXXXX";
  close(mkstemp(path));
  OK(cudaGraphDebugDotPrint(clone, path, 0));
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  remove(path);
  EXPECT(text.rfind("digraph", 0) == 0 && text.find(" -> ") != text.npos && text.find("add") != text.npos);
}

void kernels() {
  cudaGraph_t graph = fresh();
  cudaGraphNode_t node = add_node(graph, words, 1), other = add_node(graph, words + 1, 1);
  cudaGraphNodeParams parameters = {};
  cudaKernelNodeParams launch;
  OK(cudaGraphNodeGetType(node, &parameters.type));
  OK(cudaGraphKernelNodeGetParams(node, &launch));
  EXPECT(launch.func == (void *)add && *(int *)launch.kernelParams[1] == 1);
  launch.blockDim = 2;
  OK(cudaGraphKernelNodeSetParams(node, &launch));
  OK(cudaGraphKernelNodeGetParams(other, &parameters.kernel));
  parameters.kernel.gridDim = 3;
  OK(cudaGraphNodeSetParams(other, &parameters));
  cudaKernelNodeAttrValue value = {};
  value.priority = -1;
  OK(cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributePriority, &value));
  OK(cudaGraphKernelNodeCopyAttributes(other, node));
  value.priority = 0;
  OK(cudaGraphKernelNodeGetAttribute(other, cudaKernelNodeAttributePriority, &value));
  cudaGraphExec_t executable = instance(graph);
  run(executable);
  OK(cudaGraphKernelNodeGetParams(other, &parameters.kernel));
  OK(cudaGraphExecNodeSetParams(executable, node, &parameters));
  run(executable);
  EXPECT(value.priority == -1 && words[0] == 2 && words[1] == 9);
}

void copies_and_fills() {
  cudaGraph_t graph = fresh();
  cudaGraphNode_t fill, in, out, plain;
  cudaMemsetParams filled = {words, 0, 5, 4, 1, 1};
  OK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &filled));
  OK(cudaGraphAddMemcpyNodeToSymbol(&in, graph, &fill, 1, symbol, words, 4, 0, cudaMemcpyDefault));
  OK(cudaGraphAddMemcpyNodeFromSymbol(&out, graph, &in, 1, words + 1, symbol, 4, 0, cudaMemcpyDefault));
  OK(cudaGraphAddMemcpyNode1D(&plain, graph, &out, 1, words + 2, words + 1, 4, cudaMemcpyDefault));
  cudaGraphExec_t executable = instance(graph);
  run(executable);
  EXPECT(words[2] == 5);
  FAILS(cudaErrorInvalidValue, cudaGraphMemsetNodeGetParams(in, &filled));
  OK(cudaGraphMemsetNodeGetParams(fill, &filled));
  filled.value++;
  OK(cudaGraphExecMemsetNodeSetParams(executable, fill, &filled));
  OK(cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, in, symbol, words, 4, 4, cudaMemcpyDefault));
  OK(cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, out, words + 3, symbol, 8, 0, cudaMemcpyDefault));
  OK(cudaGraphExecMemcpyNodeSetParams1D(executable, plain, words + 5, words + 4, 4, cudaMemcpyDefault));
  run(executable);
  EXPECT(words[3] == 5 && words[5] == 6);
  cudaMemcpy3DParms copy;
  OK(cudaGraphMemcpyNodeSetParams1D(plain, words + 6, words + 1, 4, cudaMemcpyDefault));
  OK(cudaGraphMemcpyNodeGetParams(plain, &copy));
  OK(cudaGraphExecMemcpyNodeSetParams(executable, plain, &copy));
  run(executable);
  filled.value++;
  copy.dstPtr.ptr = words + 7;
  OK(cudaGraphMemsetNodeSetParams(fill, &filled));
  OK(cudaGraphMemcpyNodeSetParams(plain, &copy));
  OK(cudaGraphMemcpyNodeSetParamsToSymbol(in, symbol, words, 4, 4, cudaMemcpyDefault));
  OK(cudaGraphMemcpyNodeSetParamsFromSymbol(out, words + 1, symbol, 4, 4, cudaMemcpyDefault));
  run(instance(graph));
  EXPECT(words[6] == 5 && words[7] == 7);
}

void hosts_children_and_events() {
  cudaGraph_t graph = fresh(), child = fresh(), embedded;
  cudaGraphNode_t host, inner, record, wait;
  cudaEvent_t event, other, told;
  OK(cudaEventCreate(&event));
  OK(cudaEventCreate(&other));
  cudaHostNodeParams call = {[](void *word) { ++*(int *)word; }, words};
  OK(cudaGraphAddHostNode(&host, graph, nullptr, 0, &call));
  OK(cudaGraphAddChildGraphNode(&inner, graph, &host, 1, child));
  OK(cudaGraphAddEventRecordNode(&record, graph, &inner, 1, other));
  OK(cudaGraphAddEventWaitNode(&wait, graph, &record, 1, other));
  OK(cudaGraphEventRecordNodeSetEvent(record, event));
  OK(cudaGraphEventWaitNodeSetEvent(wait, event));
  OK(cudaGraphEventRecordNodeGetEvent(record, &told));
  EXPECT(told == event);
  OK(cudaGraphEventWaitNodeGetEvent(wait, &told));
  OK(cudaGraphChildGraphNodeGetGraph(inner, &embedded));
  FAILS(cudaErrorInvalidValue, cudaGraphDestroy(embedded));
  add_node(embedded, words + 4, 1);
  OK(cudaGraphHostNodeGetParams(host, &call));
  call.userData = words + 1;
  OK(cudaGraphHostNodeSetParams(host, &call));
  cudaGraphExec_t executable = instance(graph);
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaEventSynchronize(told));
  EXPECT(words[1] == 1 && words[4] == 1);
  call.userData = words + 2;
  add_node(child, words + 4, 20);
  OK(cudaGraphExecHostNodeSetParams(executable, host, &call));
  OK(cudaGraphExecChildGraphNodeSetParams(executable, inner, child));
  OK(cudaGraphExecEventRecordNodeSetEvent(executable, record, other));
  OK(cudaGraphExecEventWaitNodeSetEvent(executable, wait, other));
  run(executable);
  float milliseconds;
  OK(cudaEventElapsedTime(&milliseconds, event, other));
  EXPECT(words[2] == 1 && words[4] == 21);
}

uint64_t graph_bytes(cudaGraphMemAttributeType attribute) {
  uint64_t bytes;
  OK(cudaDeviceGetGraphMemAttribute(0, attribute, &bytes));
  return bytes;
}

void memory() {
  cudaGraph_t graph = fresh();
  cudaGraphNode_t allocate, in, out, release;
  cudaMemAllocNodeParams wanted = {{cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice, 0}}, nullptr, 0, 400}, told;
  void *freed;
  words[0] = 8;
  OK(cudaGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &wanted));
  OK(cudaGraphAddMemcpyNode1D(&in, graph, &allocate, 1, wanted.dptr, words, 4, cudaMemcpyDefault));
  OK(cudaGraphAddMemcpyNode1D(&out, graph, &in, 1, words + 1, wanted.dptr, 4, cudaMemcpyDefault));
  FAILS(cudaErrorInvalidValue, cudaGraphAddMemFreeNode(&release, graph, &out, 1, words));
  OK(cudaGraphAddMemFreeNode(&release, graph, &out, 1, wanted.dptr));
  OK(cudaGraphMemAllocNodeGetParams(allocate, &told));
  OK(cudaGraphMemFreeNodeGetParams(release, &freed));
  cudaGraphExec_t executable = instance(graph);
  run(executable);
  EXPECT(words[1] == 8 && told.bytesize == 400 && freed == told.dptr && graph_bytes(cudaGraphMemAttrUsedMemCurrent) >= 400);
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
  OK(cudaDeviceGraphMemTrim(0));
  uint64_t zero = 0;
  OK(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &zero));
  EXPECT(graph_bytes(cudaGraphMemAttrUsedMemHigh) == 0);
}

void user_objects() {
  static std::atomic<int> destroyed;
  cudaGraph_t graph = fresh();
  cudaUserObject_t object;
  OK(cudaUserObjectCreate(&object, nullptr, [](void *) { destroyed++; }, 1, cudaUserObjectNoDestructorSync));
  OK(cudaUserObjectRetain(object));
  OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  OK(cudaUserObjectRelease(object));
  cudaGraphExec_t executable = instance(graph);
  OK(cudaGraphReleaseUserObject(graph, object));
  wait_for<<<1, 1, 0, stream>>>(words);
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaGraphExecDestroy(executable));
  EXPECT(destroyed == 0);
  *(volatile int *)words = 1;
  OK(cudaStreamSynchronize(stream));
  EXPECT(destroyed == 1);
}

// A capture takes a loop whose body is captured too, and then an if and a switch.
void conditions() {
  cudaGraph_t graph;
  cudaStream_t inner;
  cudaStreamCaptureStatus state;
  const cudaGraphNode_t *after;
  size_t count;
  memset(words, 0, 8 * sizeof(int));
  OK(cudaStreamCreate(&inner));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add<<<1, 1, 0, stream>>>(words, 4);
  int at = 1;
  for (auto [type, size, initial] : {std::tuple{cudaGraphCondTypeWhile, 1, 1}, {cudaGraphCondTypeIf, 2, 0}, {cudaGraphCondTypeSwitch, 3, 2}}) {
    OK(cudaStreamGetCaptureInfo(stream, &state, nullptr, &graph, &after, nullptr, &count));
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    parameters.conditional.type = type;
    parameters.conditional.size = size;
    OK(cudaGraphConditionalHandleCreate(&parameters.conditional.handle, graph, initial, cudaGraphCondAssignDefault));
    cudaGraphNode_t node;
    OK(cudaGraphAddNode(&node, graph, after, count, &parameters));
    OK(cudaStreamUpdateCaptureDependencies(stream, &node, 1, cudaStreamSetCaptureDependencies));
    for (int body = 0; body < size; body++) {
      OK(cudaStreamBeginCaptureToGraph(inner, parameters.conditional.phGraph_out[body], nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed));
      add<<<1, 1, 0, inner>>>(words + at++, 1);
      if (type == cudaGraphCondTypeWhile) count_down<<<1, 1, 0, inner>>>(words, parameters.conditional.handle);
      OK(cudaStreamEndCapture(inner, nullptr));
    }
  }
  OK(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t executable = instance(graph);
  OK(cudaGraphDestroy(graph));
  run(executable);
  run(executable);
  EXPECT(std::vector(words, words + 7) == std::vector({0, 8, 0, 2, 0, 0, 2}));
}

int main() {
  OK(cudaStreamCreate(&stream));
  OK(cudaMallocManaged(&words, 8 * sizeof(int)));
  for (auto test : {shape, kernels, copies_and_fills, hosts_children_and_events, memory, user_objects, conditions}) test();
  return finish();
}
