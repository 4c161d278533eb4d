/* The buffer of device printf and assert: a ring of 64-bit words in pinned memory, which the host
   reads while kernels run. Kernels share out the ring by two counters in device memory, so that no
   atomic crosses the bus. The writing half is in the device library's gpucc/printf.h. */
#include "services.h"

enum { DEFAULT_BYTES = 8 << 20, MIN_BYTES = 64 << 10, MAX_BYTES = 1 << 30, COUNTER_BYTES = 16 };

/* A record's first word has these flags, and above them the record's length in words. */
enum { COMPLETE = 1, TO_STDERR = 2, LENGTH_SHIFT = 2 };

struct ring {
  uint64_t consumed; /* all words that have been read and cleared */
  uint64_t words[];
};

static struct console {
  struct ring *ring;
  void *counters;
  size_t bytes; /* a power of two, or 0 for the default */
} consoles[MAX_DEVICES];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static size_t bytes_of(const struct console *console) { return console->bytes ? console->bytes : DEFAULT_BYTES; }
static size_t capacity(const struct console *console) { return bytes_of(console) / sizeof(uint64_t); }

static uint64_t *word_at(const struct console *console, uint64_t position) {
  return &console->ring->words[position & (capacity(console) - 1)];
}

size_t console_size(void) { return bytes_of(&consoles[current_device()]); }

hipError_t console_connect(struct connection *connection) {
  struct console *console = &consoles[current_device()];
  volatile struct fault_report *report;
  TRY(faults_prepare(&report));
  if (!console->counters) {
    TRY(backend.hipExtMallocWithFlags(&console->counters, COUNTER_BYTES, hipDeviceMallocDefault));
    TRY(private_clear(console->counters, COUNTER_BYTES));
  }
  if (!console->ring) {
    void *ring;
    size_t size = sizeof(struct ring) + bytes_of(console);
    TRY(backend.hipHostMalloc(&ring, size, hipHostMallocCoherent));
    LOCKED(&lock);
    console->ring = memset(ring, 0, size);
  }
  *connection = (struct connection){
      {(uint64_t)console->ring, capacity(console), (uint64_t)console->counters, (uint64_t)&report->asserted}};
  return hipSuccess;
}

static struct console take(struct console *console) {
  LOCKED(&lock);
  struct console taken = *console;
  *console = (struct console){0};
  return taken;
}

void console_reset(void) {
  struct console old = take(&consoles[current_device()]);
  if (old.ring) backend.hipHostFree(old.ring);
  if (old.counters) backend.hipFree(old.counters);
}

hipError_t console_resize(size_t bytes) {
  console_reset();
  size_t rounded = MIN_BYTES;
  while (rounded < bytes && rounded < MAX_BYTES) rounded *= 2;
  consoles[current_device()].bytes = rounded;
  return hipSuccess;
}

static void consume(struct console *console, uint64_t header, size_t length) {
  uint64_t start = console->ring->consumed, *record = resized(NULL, length, sizeof *record);
  for (size_t i = 0; i < length; i++) {
    record[i] = *word_at(console, start + i);
    *word_at(console, start + i) = 0;
  }
  __atomic_store_n(&console->ring->consumed, start + length, __ATOMIC_RELEASE);
  if (header & TO_STDERR) fflush(stdout);
  if (header & COMPLETE) print_record(header & TO_STDERR ? stderr : stdout, record + 1, length - 1);
  free(record);
}

void console_drain(int device, bool final) {
  struct console *console = &consoles[device];
  if (backend_status() != hipSuccess) return;
  LOCKED(&lock);
  if (!console->ring) return;
  uint64_t start = console->ring->consumed;
  while (console->ring->consumed - start < capacity(console)) {
    uint64_t header = __atomic_load_n(word_at(console, console->ring->consumed), __ATOMIC_ACQUIRE);
    size_t length = header >> LENGTH_SHIFT;
    if (!(header & COMPLETE) && !final) break;
    /* A thread writes the length first, so a record without one is all zeros. */
    if (length == 0 || length > capacity(console)) console->ring->consumed++;
    else consume(console, header, length);
  }
  if (console->ring->consumed != start) fflush(stdout);
}

bool console_is_half_full(int device) {
  enum { SAMPLE = 64 };
  struct console *console = &consoles[device];
  LOCKED(&lock);
  for (int i = 0; console->ring && i < SAMPLE; i++) {
    if (__atomic_load_n(word_at(console, console->ring->consumed + capacity(console) / 2 + i), __ATOMIC_RELAXED)) return true;
  }
  return false;
}
