/* A node's parameters. Each kind has calls that add it, read it and change it, and all go through one description. */
#include "allocations.h"
#include "streams.h"

#define NEW_NODE hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count
#define PASS_NEW_NODE node, graph, after, count
#define DESCRIPTION(Kind, ...) &(hipGraphNodeParams){hipGraphNodeType##Kind, __VA_ARGS__}

hipGraphNodeType node_type(const struct hipGraphNode *node) {
  static const int types[] = {[NOTHING] = hipGraphNodeTypeEmpty, [COPY] = hipGraphNodeTypeMemcpy, [FILL] = hipGraphNodeTypeMemset,
                              [LAUNCH] = hipGraphNodeTypeKernel, [HOST_CALL] = hipGraphNodeTypeHost, [CHILD] = hipGraphNodeTypeGraph,
                              [ALLOCATE] = hipGraphNodeTypeMemAlloc, [RELEASE] = hipGraphNodeTypeMemFree,
                              [RECORD] = hipGraphNodeTypeEventRecord, [WAIT] = hipGraphNodeTypeWaitEvent,
                              [VALUE] = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP, [CONDITIONAL] = cudaGraphNodeTypeConditional,
                              [ROUTINE] = hipGraphNodeTypeKernel};
  return types[node->work.kind];
}

static hipError_t allocation_of_node(hipMemAllocNodeParams *p, struct work *work) {
  int device = p->poolProps.location.id;
  REQUIRE_VALID(p->bytesize > 0 && p->poolProps.allocType == hipMemAllocationTypePinned && p->poolProps.handleTypes == hipMemHandleTypeNone);
  REQUIRE_VALID(p->poolProps.location.type == hipMemLocationTypeDevice && (p->accessDescs || p->accessDescCount == 0));
  TRY(device_check(device));
  for (size_t i = 0; i < p->accessDescCount; i++) TRY(p->accessDescs[i].flags ? peer_open(p->accessDescs[i].location.id, device) : hipSuccess);
  return graph_memory_allocate(p->bytesize, device, &p->dptr) ?: work_keep(&(struct work){ALLOCATE, .memory = p->dptr}, work);
}

/* A graph that is moved keeps its handle and those of its nodes. */
static hipError_t child_of_node(hipChildGraphNodeParams p, struct work *work) {
  REQUIRE_VALID(is_graph(p.graph) && !p.graph->is_being_captured);
  *work = (struct work){CHILD, .child = p.graph};
  if (p.ownership != cudaGraphChildGraphOwnershipMove) return graph_freeze(p.graph, &work->child);
  REQUIRE_VALID(!p.graph->is_embedded);
  p.graph->is_embedded = true;
  return hipSuccess;
}

/* Gives kept work. */
static hipError_t work_of(hipGraph_t graph, hipGraphNodeParams *p, struct work *work) {
  switch ((int)p->type) {
  case hipGraphNodeTypeEmpty: return GIVE(work, (struct work){NOTHING});
  case hipGraphNodeTypeKernel: return launch_of_node(&p->kernel, work);
  case hipGraphNodeTypeMemcpy: return copy_of_box(&p->memcpy.copyParams, work);
  case hipGraphNodeTypeMemset: return fill_of_node(&p->memset, work);
  case hipGraphNodeTypeGraph: return child_of_node(p->graph, work);
  case hipGraphNodeTypeMemAlloc: return allocation_of_node(&p->alloc, work);
  case cudaGraphNodeTypeConditional: return conditional_of_node(graph, &p->conditional, work);
  case hipGraphNodeTypeHost:
    *work = (struct work){HOST_CALL, .host_call = {.function = p->host.fn, .data = p->host.userData}};
    return p->host.fn ? hipSuccess : hipErrorInvalidValue;
  case hipGraphNodeTypeEventRecord:
  case hipGraphNodeTypeWaitEvent:
    *work = (struct work){p->type == hipGraphNodeTypeWaitEvent ? WAIT : RECORD, .event = p->eventWait.event};
    return usable() ?: event_find(work->event, &(struct event *){0}) ? hipErrorInvalidValue : hipSuccess;
  case hipGraphNodeTypeMemFree:
    REQUIRE_VALID(allocation_at(p->free.dptr).origin == OF_GRAPH && allocation_at(p->free.dptr).start == p->free.dptr);
    return work_keep(&(struct work){RELEASE, .memory = p->free.dptr}, work);
  default: return (unsigned)p->type < cudaGraphNodeTypeConditional ? hipErrorNotSupported : hipErrorInvalidValue;
  }
}

static void remember(struct hipGraphNode *node, const hipGraphNodeParams *p) {
  free(node->description);
  node->description = node->work.kind == COPY || node->work.kind == FILL ? duplicate(p, sizeof *p) : NULL;
}

static hipPitchedPtr pitched(struct box box, hipExtent extent) {
  size_t pitch = extent.height > 1 ? box.pitch : extent.width;
  return (hipPitchedPtr){box.address, pitch, extent.width, extent.depth > 1 ? box.slice_pitch / pitch : extent.height};
}

static hipGraphNodeParams description_of(const struct hipGraphNode *node) {
  const struct work *w = &node->work;
  hipGraphNodeParams p = {node_type(node)};
  if (node->description) return *node->description;
  if (w->kind == LAUNCH) {
    p.kernel = (hipKernelNodeParams){w->launch.block, NULL, (void *)w->launch.name, w->launch.grid, w->launch.arguments, w->launch.shared_bytes};
  } else if (w->kind == COPY) {
    hipExtent extent = w->copy.extent;
    p.memcpy.copyParams = (hipMemcpy3DParms){.srcPtr = pitched(w->copy.from, extent), .dstPtr = pitched(w->copy.to, extent), extent, hipMemcpyDefault};
  } else if (w->kind == FILL && w->fill.unit) {
    p.memset = (hipMemsetParams){w->fill.to.address, w->fill.unit, w->fill.extent.height, w->fill.to.pitch, w->fill.value, w->fill.extent.width / w->fill.unit};
  } else if (w->kind == HOST_CALL) {
    p.host = (hipHostNodeParams){w->host_call.function, w->host_call.data};
  } else if (w->kind == ALLOCATE) {
    struct allocation a = allocation_at(w->memory);
    p.alloc = (hipMemAllocNodeParams){{hipMemAllocationTypePinned, .location = {hipMemLocationTypeDevice, a.device}}, .bytesize = a.size, a.start};
  } else if (w->kind == CHILD || w->kind == RELEASE || w->kind == RECORD || w->kind == WAIT) {
    p.free.dptr = w->memory; /* Each of these is one handle. */
  }
  return p;
}

hipError_t api_GraphAddNode(NEW_NODE, hipGraphNodeParams *p) {
  struct places places = {0};
  struct work work;
  REQUIRE_VALID(node && p);
  hipError_t status = places_of(graph, after, count, &places) ?: work_of(graph, p, &work);
  if (status == hipSuccess) remember(*node = graph_add(graph, work, places), p);
  free(places.each);
  return status;
}

hipError_t api_GraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams *p) {
  struct work work;
  REQUIRE_VALID(is_node(node) && p && p->type == node_type(node));
  REQUIRE(node->work.kind != ALLOCATE && node->work.kind != RELEASE && node->work.kind != CONDITIONAL, hipErrorNotSupported);
  TRY(work_of(node->graph, p, &work));
  if (work.kind == LAUNCH) work.launch.cooperative = node->work.launch.cooperative;
  work_discard(&node->work);
  node->work = work;
  remember(node, p);
  return hipSuccess;
}

hipError_t api_GraphExecNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraphNodeParams *p) {
  if (p && p->type == hipGraphNodeTypeGraph) return api_GraphExecChildGraphNodeSetParams(executable, node, p->graph.graph);
  return executable_node(executable, node, &node) ?: api_GraphNodeSetParams(node, p);
}

hipError_t api_GraphNodeGetType(hipGraphNode_t node, hipGraphNodeType *type) { return is_node(node) ? GIVE(type, node_type(node)) : hipErrorInvalidValue; }

#define UNWRAP(...) __VA_ARGS__

/* `prepare` gives a status, and may set `address` for the description. */
#define SETTERS(add, set, parameters, arguments, prepare, description)                                   \
  hipError_t api_GraphAdd##add(NEW_NODE, UNWRAP parameters) {                                            \
    __attribute__((unused)) char *address;                                                               \
    return prepare ?: api_GraphAddNode(PASS_NEW_NODE, description);                                      \
  }                                                                                                      \
  hipError_t api_Graph##set(hipGraphNode_t node, UNWRAP parameters) {                                    \
    __attribute__((unused)) char *address;                                                               \
    return prepare ?: api_GraphNodeSetParams(node, description);                                         \
  }                                                                                                      \
  hipError_t api_GraphExec##set(hipGraphExec_t executable, hipGraphNode_t node, UNWRAP parameters) {     \
    return executable_node(executable, node, &node) ?: api_Graph##set(node, UNWRAP arguments);           \
  }
#define GETTER(name, Kind, Result, member)                                                 \
  hipError_t api_Graph##name(hipGraphNode_t node, Result *result) {                        \
    REQUIRE_VALID(is_node(node) && node_type(node) == hipGraphNodeType##Kind);             \
    REQUIRE(node->work.kind != ROUTINE, hipErrorInvalidDeviceFunction);                    \
    return GIVE((__typeof__((hipGraphNodeParams){0}.member) *)result, description_of(node).member); \
  }

#define GIVEN(p) (p ? hipSuccess : hipErrorInvalidValue)
#define BYTES(to, from) \
  DESCRIPTION(Memcpy, .memcpy.copyParams = {.srcPtr = {(void *)from, size, size, 1}, .dstPtr = {to, size, size, 1}, {size, 1, 1}, kind})

SETTERS(KernelNode, KernelNodeSetParams, (const hipKernelNodeParams *p), (p), GIVEN(p), DESCRIPTION(Kernel, .kernel = *p))
SETTERS(MemcpyNode, MemcpyNodeSetParams, (const hipMemcpy3DParms *p), (p), GIVEN(p), DESCRIPTION(Memcpy, .memcpy.copyParams = *p))
SETTERS(MemsetNode, MemsetNodeSetParams, (const hipMemsetParams *p), (p), GIVEN(p), DESCRIPTION(Memset, .memset = *p))
SETTERS(HostNode, HostNodeSetParams, (const hipHostNodeParams *p), (p), GIVEN(p), DESCRIPTION(Host, .host = *p))
SETTERS(EventRecordNode, EventRecordNodeSetEvent, (hipEvent_t event), (event), GIVEN(event), DESCRIPTION(EventRecord, .eventRecord = {event}))
SETTERS(EventWaitNode, EventWaitNodeSetEvent, (hipEvent_t event), (event), GIVEN(event), DESCRIPTION(WaitEvent, .eventWait = {event}))
SETTERS(MemcpyNode1D, MemcpyNodeSetParams1D, (void *to, const void *from, size_t size, hipMemcpyKind kind), (to, from, size, kind),
        usable(), BYTES(to, from))
SETTERS(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol, (const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind),
        (symbol, from, size, offset, kind), symbol_part(symbol, offset, size, kind, hipMemcpyHostToDevice, &address), BYTES(address, from))
SETTERS(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, (void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind),
        (to, symbol, size, offset, kind), symbol_part(symbol, offset, size, kind, hipMemcpyDeviceToHost, &address), BYTES(to, address))

GETTER(KernelNodeGetParams, Kernel, hipKernelNodeParams, kernel)
GETTER(MemcpyNodeGetParams, Memcpy, hipMemcpy3DParms, memcpy.copyParams)
GETTER(MemsetNodeGetParams, Memset, hipMemsetParams, memset)
GETTER(HostNodeGetParams, Host, hipHostNodeParams, host)
GETTER(ChildGraphNodeGetGraph, Graph, hipGraph_t, graph.graph)
GETTER(EventRecordNodeGetEvent, EventRecord, hipEvent_t, eventRecord.event)
GETTER(EventWaitNodeGetEvent, WaitEvent, hipEvent_t, eventWait.event)
GETTER(MemAllocNodeGetParams, MemAlloc, hipMemAllocNodeParams, alloc)
GETTER(MemFreeNodeGetParams, MemFree, void, free.dptr)

hipError_t api_GraphAddEmptyNode(NEW_NODE) { return api_GraphAddNode(PASS_NEW_NODE, DESCRIPTION(Empty)); }
hipError_t api_GraphAddChildGraphNode(NEW_NODE, hipGraph_t child) { return api_GraphAddNode(PASS_NEW_NODE, DESCRIPTION(Graph, .graph = {child})); }
hipError_t api_GraphAddMemFreeNode(NEW_NODE, void *pointer) { return api_GraphAddNode(PASS_NEW_NODE, DESCRIPTION(MemFree, .free = {pointer})); }

hipError_t api_GraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraph_t child) {
  return executable_node(executable, node, &node) ?: api_GraphNodeSetParams(node, DESCRIPTION(Graph, .graph = {child}));
}

hipError_t api_GraphAddMemAllocNode(NEW_NODE, hipMemAllocNodeParams *allocation) {
  REQUIRE_VALID(allocation);
  hipGraphNodeParams p = {hipGraphNodeTypeMemAlloc, .alloc = *allocation};
  return api_GraphAddNode(PASS_NEW_NODE, &p) ?: GIVE(allocation, p.alloc);
}

hipError_t api_DrvGraphAddMemcpyNode(NEW_NODE, const HIP_MEMCPY3D *copy, hipCtx_t context) {
  hipMemcpy3DParms p;
  return copy_parameters(copy, &p) ?: api_GraphAddMemcpyNode(PASS_NEW_NODE, &p);
}

hipError_t api_DrvGraphAddMemsetNode(NEW_NODE, const HIP_MEMSET_NODE_PARAMS *p, hipCtx_t context) {
  return api_GraphAddMemsetNode(PASS_NEW_NODE, p ? &(hipMemsetParams){p->dst, p->elementSize, p->height, p->pitch, p->value, p->width} : NULL);
}

static bool is_kernel_node(hipGraphNode_t node) { return is_node(node) && node->work.kind == LAUNCH; }

hipError_t api_GraphKernelNodeGetAttribute(hipGraphNode_t node, hipLaunchAttributeID id, hipLaunchAttributeValue *value) {
  REQUIRE_VALID(is_kernel_node(node));
  TRY(attribute_get(node->attributes, id, value));
  if (id == hipLaunchAttributeCooperative) value->cooperative = node->work.launch.cooperative;
  return hipSuccess;
}

hipError_t api_GraphKernelNodeSetAttribute(hipGraphNode_t node, hipLaunchAttributeID id, const hipLaunchAttributeValue *value) {
  REQUIRE_VALID(is_kernel_node(node));
  TRY(attribute_set(&node->attributes, id, value));
  if (id == hipLaunchAttributeCooperative) node->work.launch.cooperative = value->cooperative;
  return hipSuccess;
}

hipError_t api_GraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to) {
  REQUIRE_VALID(is_kernel_node(from) && is_kernel_node(to));
  attributes_assign(&to->attributes, from->attributes);
  to->work.launch.cooperative = from->work.launch.cooperative;
  return hipSuccess;
}
