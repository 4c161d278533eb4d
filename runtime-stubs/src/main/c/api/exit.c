/* The program's exit waits for its kernels, so that their output and their faults are not lost. A
   program that is failing may have left a kernel waiting for it, so it waits only briefly. */
#include <stdatomic.h>

#include "services.h"

enum { SECONDS_WHEN_FAILING = 2 };

static enum { RUNNING, EXITING, FAILING } _Atomic phase;
static atomic_bool busy[MAX_DEVICES];

bool finish_if_exiting(void) {
  for (int device = 0; phase != RUNNING && device < MAX_DEVICES; device++) {
    if (!atomic_exchange(&busy[device], false) || backend_status() != hipSuccess || sticky_error(device)) continue;
    ON_DEVICE(device);
    settle(device, phase == FAILING ? wait_at_most(device, SECONDS_WHEN_FAILING) : backend.hipDeviceSynchronize());
  }
  return phase != RUNNING;
}

static void on_program_exit(int status, void *unused) {
  phase = status == 0 ? EXITING : FAILING;
  finish_if_exiting();
}

static void hook_exit(void) { on_exit(on_program_exit, NULL); }

void note_work(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, hook_exit);
  busy[current_device()] = true;
}
