/* Events that several processes have: a shared page, in which a stream writes the number of each record when
   it gets there. Records may finish out of order, so they take turns among the page's words. */
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../support/shared_pages.h"
#include "streams.h"

enum { POLL_MICROSECONDS = 100 };

struct page {
  _Atomic uint64_t records, finished[PAGE_BYTES / 8 - 1];
};

struct shared_event {
  struct shared_pages pages;
  struct page *page, *on_device;
  bool is_own;
};

static hipError_t attach(struct shared_event value, struct shared_event **event) {
  REQUIRE(value.pages.size == sizeof *value.page && (value.page = shared_pages_map(value.pages, NULL)), hipErrorInvalidHandle);
  TRY(backend.hipHostRegister(value.page, sizeof *value.page, hipHostRegisterPortable | hipHostRegisterMapped));
  TRY(backend.hipHostGetDevicePointer((void **)&value.on_device, value.page, 0));
  return GIVE(event, duplicate(&value, sizeof value));
}

hipError_t shared_event_create(struct shared_event **event) {
  struct shared_event value = {.is_own = true};
  return shared_pages_create(sizeof *value.page, &value.pages) ? attach(value, event) : hipErrorOutOfMemory;
}

hipError_t shared_event_open(hipIpcEventHandle_t handle, struct shared_event **event) {
  struct shared_event value = {0};
  memcpy(&value.pages, &handle, sizeof value.pages);
  return attach(value, event);
}

hipIpcEventHandle_t shared_event_handle(struct shared_event *event) {
  hipIpcEventHandle_t handle = {0};
  memcpy(&handle, &event->pages, sizeof event->pages);
  return handle;
}

/* No work may be using it. */
void shared_event_close(struct shared_event *event) {
  backend.hipHostUnregister(event->page);
  munmap(event->page, sizeof *event->page);
  if (event->is_own) close(event->pages.file);
  free(event);
}

struct value shared_event_work(struct shared_event *event, bool waits) {
  uint64_t number = waits ? event->page->records : ++event->page->records;
  void *word = &event->on_device->finished[number % COUNT(event->page->finished)];
  return (struct value){word, number, UINT64_MAX, 8, hipStreamWaitValueGte, waits};
}

hipError_t shared_event_wait(struct shared_event *event, bool blocks) {
  for (uint64_t number = event->page->records; event->page->finished[number % COUNT(event->page->finished)] < number;) {
    TRY(blocks ? usable() : hipErrorNotReady);
    usleep(POLL_MICROSECONDS);
  }
  return hipSuccess;
}
