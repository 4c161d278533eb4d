/* Signals, and the times that they record. Kernels change them without telling, so waits also poll. */
#include <time.h>

#include "stand_in.h"

enum { SLAB = 1024, POLL_NANOSECONDS = 2000000 };

struct handler {
  hsa_signal_t signal;
  hsa_signal_condition_t condition;
  hsa_signal_value_t value;
  hsa_amd_signal_handler call;
  void *data;
  TAILQ_ENTRY(handler) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static TAILQ_HEAD(, handler) handlers = TAILQ_HEAD_INITIALIZER(handlers);

/* Linked through `reserved2`. */
static amd_signal_t *unused;

static void make_unused(amd_signal_t *signal) {
  signal->reserved2 = (uint64_t)unused;
  unused = signal;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t value, uint32_t count, const hsa_agent_t *consumers, hsa_signal_t *handle) {
  LOCKED(&lock);
  if (!unused) {
    amd_signal_t *slab = pages_allocate(SLAB * sizeof *slab, true);
    if (!slab) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    for (int i = 0; i < SLAB; i++) make_unused(&slab[i]);
  }
  amd_signal_t *signal = unused;
  unused = (amd_signal_t *)signal->reserved2;
  *signal = (amd_signal_t){.kind = AMD_SIGNAL_KIND_USER, .value = value};
  handle->handle = (uint64_t)signal;
  return OK;
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t value, uint32_t count, const hsa_agent_t *consumers, uint64_t attributes,
                                   hsa_signal_t *handle) {
  return hsa_signal_create(value, count, consumers, handle);
}

/* As in ROCr, a signal lives while a handler waits for it. */
hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
  LOCKED(&lock);
  struct handler *handler;
  TAILQ_FOREACH(handler, &handlers, link) {
    if (handler->signal.handle == signal.handle) return OK;
  }
  make_unused(signal_of(signal));
  return OK;
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal, volatile hsa_signal_value_t **value) {
  ANSWER(volatile hsa_signal_value_t *, &signal_of(signal)->value);
}

static void announce(void) {
  LOCKED(&lock);
  pthread_cond_broadcast(&changed);
}

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t signal) { return __atomic_load_n(&signal_of(signal)->value, __ATOMIC_SEQ_CST); }

void hsa_signal_silent_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  __atomic_store_n(&signal_of(signal)->value, value, __ATOMIC_SEQ_CST);
}

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_silent_store_relaxed(signal, value);
  announce();
}

void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) { hsa_signal_store_screlease(signal, value); }

void hsa_signal_add_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  __atomic_fetch_add(&signal_of(signal)->value, value, __ATOMIC_SEQ_CST);
  announce();
}

void hsa_signal_subtract_relaxed(hsa_signal_t signal, hsa_signal_value_t value) { hsa_signal_add_relaxed(signal, -value); }

static bool meets(hsa_signal_value_t seen, hsa_signal_condition_t condition, hsa_signal_value_t value) {
  switch (condition) {
  case HSA_SIGNAL_CONDITION_EQ: return seen == value;
  case HSA_SIGNAL_CONDITION_NE: return seen != value;
  case HSA_SIGNAL_CONDITION_LT: return seen < value;
  default: return seen >= value;
  }
}

/* The caller holds the lock. */
static void await_change(void) {
  uint64_t until = nanoseconds() + POLL_NANOSECONDS;
  pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &(struct timespec){until / 1000000000, until % 1000000000});
}

static hsa_signal_value_t await(hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t value, hsa_signal_value_t mask,
                                uint64_t timeout) {
  LOCKED(&lock);
  for (uint64_t start = nanoseconds();; await_change()) {
    hsa_signal_value_t seen = hsa_signal_load_relaxed(signal);
    if (meets(seen & mask, condition, value) || nanoseconds() - start >= timeout) return seen;
  }
}

void signal_await(hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t value, hsa_signal_value_t mask) {
  if (signal.handle) await(signal, condition, value, mask, UINT64_MAX);
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t value,
                                             uint64_t timeout, hsa_wait_state_t how) {
  return await(signal, condition, value, -1, timeout);
}

static struct handler *take_due_handler(void) {
  LOCKED(&lock);
  for (;; await_change()) {
    struct handler *handler;
    TAILQ_FOREACH(handler, &handlers, link) {
      if (!meets(hsa_signal_load_relaxed(handler->signal), handler->condition, handler->value)) continue;
      TAILQ_REMOVE(&handlers, handler, link);
      return handler;
    }
  }
}

static void add_handler(struct handler *handler) {
  LOCKED(&lock);
  TAILQ_INSERT_TAIL(&handlers, handler, link);
  pthread_cond_broadcast(&changed);
}

/* As in ROCr, one thread runs all handlers. */
static void *run_handlers(void *unused) {
  for (;;) {
    struct handler *handler = take_due_handler();
    if (handler->call(hsa_signal_load_relaxed(handler->signal), handler->data)) add_handler(handler);
    else free(handler);
  }
  return NULL;
}

static void start_handlers(void) { pthread_detach(start_thread(run_handlers, NULL, 0)); }

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t value,
                                          hsa_amd_signal_handler call, void *data) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_handlers);
  add_handler(NEW(struct handler, signal, condition, value, call, data));
  return OK;
}

void signal_complete(hsa_signal_t signal, uint64_t start) {
  if (!signal.handle) return;
  signal_of(signal)->start_ts = start;
  signal_of(signal)->end_ts = nanoseconds();
  hsa_signal_subtract_relaxed(signal, 1);
}

/* Times are always recorded. */
hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t *queue, int enable) { return OK; }
hsa_status_t hsa_amd_profiling_async_copy_enable(bool enable) { return OK; }

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t agent, hsa_signal_t signal, hsa_amd_profiling_dispatch_time_t *value) {
  ANSWER(hsa_amd_profiling_dispatch_time_t, signal_of(signal)->start_ts, signal_of(signal)->end_ts);
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t signal, hsa_amd_profiling_async_copy_time_t *value) {
  ANSWER(hsa_amd_profiling_async_copy_time_t, signal_of(signal)->start_ts, signal_of(signal)->end_ts);
}
