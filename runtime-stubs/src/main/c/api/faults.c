/* Kernels that fail. As in CUDA, the error sticks to the device until that is reset.

   ROCm ends the process at a hardware trap, so there a wave that traps only reports it and ends.
   The rest of its kernel runs on, and may wait for that wave for ever. */
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "services.h"

enum { WATCH_MICROSECONDS = 20000, SECONDS_TO_STOP = 10, TEXT_BYTES = 8192 };

static struct device {
  volatile struct fault_report *_Atomic report;
  _Atomic hipError_t sticky;
} devices[MAX_DEVICES];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

hipError_t sticky_error(int device) { return devices[device].sticky; }

static hipError_t reported(int device) {
  volatile struct fault_report *report = backend_status() == hipSuccess ? devices[device].report : NULL;
  if (!report) return hipSuccess;
  if (report->asserted) return hipErrorAssert;
  if (report->overflowed) return hipErrorIllegalAddress;
  return report->trapped ? hipErrorLaunchFailure : hipSuccess;
}

hipError_t known_fault(int device) { return sticky_error(device) ?: reported(device); }

static bool is_kernel_fault(int status) {
  return status == hipErrorIllegalAddress || status == hipErrorAssert || status == hipErrorLaunchTimeOut ||
         (status >= cudaErrorIllegalInstruction && status <= hipErrorLaunchFailure);
}

static void *wait_for_device(void *ordinal) {
  ON_DEVICE((intptr_t)ordinal);
  return (void *)(intptr_t)backend.hipDeviceSynchronize();
}

hipError_t wait_at_most(int device, int seconds) {
  pthread_t waiter = start_thread(wait_for_device, (void *)(intptr_t)device, 0);
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += seconds;
  void *status;
  if (pthread_timedjoin_np(waiter, &status, &deadline) == 0) return (intptr_t)status;
  pthread_detach(waiter);
  return hipErrorNotReady;
}

static void explain(int device) {
  hipError_t error = reported(device);
  char text[TEXT_BYTES] = "";
  if (error == hipErrorAssert) return;
  if (backend.describe_trap) backend.describe_trap(text, sizeof text);
  const char *place = strchrnul(text, '\n');
  if (error == hipErrorIllegalAddress) complain("a kernel overflowed its stack; raise cudaLimitStackSize%s", place);
  else if (error != hipSuccess || *text) complain("a kernel trapped%s", place);
}

static hipError_t make_sticky(int device, hipError_t status) {
  LOCKED(&lock);
  if (!is_kernel_fault(known_fault(device) ?: status) || sticky_error(device)) return sticky_error(device);
  bool stopped = wait_at_most(device, SECONDS_TO_STOP) != hipErrorNotReady;
  console_drain(device, true);
  explain(device);
  if (!stopped) {
    complain("the device has not stopped %d seconds after a kernel failed", SECONDS_TO_STOP);
    abort();
  }
  return devices[device].sticky = reported(device) ?: status;
}

hipError_t settle(int device, hipError_t status) {
  if (known_fault(device) || is_kernel_fault(status)) return make_sticky(device, status);
  if (status == hipSuccess) console_drain(device, false);
  return status;
}

hipError_t usable(void) {
  TRY(backend_status());
  return known_fault(current_device()) ? make_sticky(current_device(), hipSuccess) : hipSuccess;
}

/* The program may not call again for a long time, or may be waiting for the kernel that failed. */
static void *watch(void *unused) {
  for (; backend_status() == hipSuccess; usleep(WATCH_MICROSECONDS)) {
    for (int device = 0; device < MAX_DEVICES && backend_status() == hipSuccess; device++) {
      if (!devices[device].report || sticky_error(device)) continue;
      if (reported(device) || console_is_half_full(device)) console_drain(device, false);
      if (reported(device)) make_sticky(device, hipSuccess);
    }
  }
  return NULL;
}

static void start_watching(void) { pthread_detach(start_thread(watch, NULL, 0)); }

hipError_t faults_prepare(volatile struct fault_report **report) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  struct device *device = &devices[current_device()];
  if (!device->report) {
    void *fresh;
    TRY(backend.hipHostMalloc(&fresh, sizeof **report, hipHostMallocCoherent));
    device->report = memset(fresh, 0, sizeof **report);
    pthread_once(&once, start_watching);
  }
  *report = device->report;
  return hipSuccess;
}

hipError_t traps_connect(struct connection *connection) {
  volatile struct fault_report *report;
  TRY(faults_prepare(&report));
  bool end_quietly = !backend.recover;
  *connection = (struct connection){{(uint64_t)report, end_quietly}};
  return hipSuccess;
}

void faults_reset(void) {
  LOCKED(&lock);
  struct device *device = &devices[current_device()];
  if (backend.recover) backend.recover();
  if (device->report) *device->report = (struct fault_report){0};
  device->sticky = hipSuccess;
}
