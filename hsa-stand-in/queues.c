/* Queues. A thread for each does the work of the GPU's packet processor, one packet at a time. */
#include <stdatomic.h>

#include "stand_in.h"

union packet {
  uint16_t header;
  hsa_kernel_dispatch_packet_t dispatch;
  hsa_barrier_and_packet_t barrier;
  hsa_amd_barrier_value_packet_t barrier_value;
};

struct queue {
  amd_queue_t amd;
  void (*on_error)(hsa_status_t status, hsa_queue_t *source, void *data);
  void *data;
  pthread_t processor;
  atomic_bool closed;
  union packet ring[];
};

static struct queue *queue_of(const hsa_queue_t *queue) { return (struct queue *)queue; }

static hsa_packet_type_t type_of(const union packet *packet) {
  return __atomic_load_n(&packet->header, __ATOMIC_ACQUIRE) >> HSA_PACKET_HEADER_TYPE & ((1 << HSA_PACKET_HEADER_WIDTH_TYPE) - 1);
}

static hsa_status_t execute(struct queue *queue, union packet *packet) {
  const hsa_amd_barrier_value_packet_t *wanted = &packet->barrier_value;
  switch (type_of(packet)) {
  case HSA_PACKET_TYPE_KERNEL_DISPATCH:
    if (prepares_wave_sync(packet->dispatch.kernel_object)) return OK;
    return emulated_gpuccRunPacket(packet, queue) == hipSuccess ? OK : HSA_STATUS_ERROR_EXCEPTION;
  case HSA_PACKET_TYPE_BARRIER_AND:
    for (size_t i = 0; i < COUNT(packet->barrier.dep_signal); i++) signal_await(packet->barrier.dep_signal[i], HSA_SIGNAL_CONDITION_EQ, 0, -1);
    return OK;
  case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
    if (wanted->header.AmdFormat != HSA_AMD_PACKET_TYPE_BARRIER_VALUE) break;
    signal_await(wanted->signal, wanted->cond, wanted->value, wanted->mask);
    return OK;
  default: break;
  }
  return HSA_STATUS_ERROR_INVALID_PACKET_FORMAT;
}

/* Several threads write one queue, so the doorbell may ring for a later packet first, or go back. */
static union packet *await_packet(struct queue *queue) {
  hsa_queue_t *hsa = &queue->amd.hsa_queue;
  union packet *packet = &queue->ring[queue->amd.read_dispatch_id % hsa->size];
  for (;;) {
    hsa_signal_value_t rung = hsa_signal_load_relaxed(hsa->doorbell_signal);
    if (queue->closed) return NULL;
    if (type_of(packet) != HSA_PACKET_TYPE_INVALID) return packet;
    signal_await(hsa->doorbell_signal, HSA_SIGNAL_CONDITION_NE, rung, -1);
  }
}

static void *process(void *argument) {
  struct queue *queue = argument;
  for (union packet *packet; (packet = await_packet(queue));) {
    uint64_t start = nanoseconds();
    hsa_status_t status = execute(queue, packet);
    if (status != OK) {
      if (queue->on_error) queue->on_error(status, &queue->amd.hsa_queue, queue->data);
      break;
    }
    hsa_signal_t completion = packet->dispatch.completion_signal;
    __atomic_store_n(&packet->header, HSA_PACKET_TYPE_INVALID << HSA_PACKET_HEADER_TYPE, __ATOMIC_RELEASE);
    __atomic_fetch_add(&queue->amd.read_dispatch_id, 1, __ATOMIC_RELEASE);
    signal_complete(completion, start);
  }
  return NULL;
}

hsa_status_t hsa_queue_create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                              void (*on_error)(hsa_status_t status, hsa_queue_t *source, void *data), void *data, uint32_t private_bytes,
                              uint32_t group_bytes, hsa_queue_t **created) {
  static atomic_ulong ids;
  hsa_signal_t doorbell;
  struct queue *queue = pages_allocate(sizeof *queue + size * sizeof *queue->ring, true);
  if (!queue || hsa_signal_create(-1, 0, NULL, &doorbell) != OK) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  queue->amd.hsa_queue = (hsa_queue_t){type, HSA_QUEUE_FEATURE_KERNEL_DISPATCH, queue->ring, doorbell, size, .id = ids++};
  queue->amd.group_segment_aperture_base_hi = gpu.lds_aperture;
  queue->amd.private_segment_aperture_base_hi = gpu.scratch_aperture;
  queue->on_error = on_error;
  queue->data = data;
  for (uint32_t i = 0; i < size; i++) queue->ring[i].header = HSA_PACKET_TYPE_INVALID << HSA_PACKET_HEADER_TYPE;
  queue->processor = start_thread(process, queue, 0);
  *created = &queue->amd.hsa_queue;
  return OK;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t *hsa) {
  struct queue *queue = queue_of(hsa);
  queue->closed = true;
  hsa_signal_add_relaxed(hsa->doorbell_signal, 1);
  pthread_join(queue->processor, NULL);
  hsa_signal_destroy(hsa->doorbell_signal);
  pages_free(queue);
  return OK;
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t *queue, uint64_t count) {
  return __atomic_fetch_add(&queue_of(queue)->amd.write_dispatch_id, count, __ATOMIC_SEQ_CST);
}

uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t *queue) { return queue_of(queue)->amd.write_dispatch_id; }
uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t *queue) { return hsa_queue_load_read_index_scacquire(queue); }

uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t *queue) {
  return __atomic_load_n(&queue_of(queue)->amd.read_dispatch_id, __ATOMIC_ACQUIRE);
}

/* Every queue has a thread, so priorities have nothing to decide. */
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t *queue, hsa_amd_queue_priority_t priority) { return OK; }
