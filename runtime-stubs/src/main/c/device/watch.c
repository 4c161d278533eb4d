#include "watch.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "jvm.h"

static volatile struct watch watches[WATCHES];
static struct sigaction earlier;

/* The emulator's own threads, and the callbacks that they run, only end a watch. */
static bool lift_watches(uint64_t address) {
  bool watched = false;
  for (volatile struct watch *watch = watches; watch < watches + WATCHES; watch++) {
    uint64_t start = watch->start, end = watch->end;
    if (address < start || address >= end) continue;
    watched = true;
    if (!jvm_owns_this_thread()) watch->touched = address;
    mprotect((void *)start, end - start, PROT_READ | PROT_WRITE);
  }
  return watched;
}

/* The watch may have ended since the fault, so an address counts as bad only if it keeps faulting. */
static bool is_worth_a_retry(void *address) {
  enum { MOST_RETRIES = 100 };
  static void *_Atomic last;
  static atomic_int retries;
  if (lift_watches((uint64_t)address) || atomic_exchange(&last, address) != address) retries = 0;
  return retries++ < MOST_RETRIES;
}

static void on_fault(int number, siginfo_t *fault, void *context) {
  if (fault->si_code == SEGV_ACCERR && is_worth_a_retry(fault->si_addr)) return;
  if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(number, fault, context);
  } else {
    signal(number, earlier.sa_handler);
    raise(number);
  }
}

struct watch *watch_install(void) {
  struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &action, &earlier);
  return (struct watch *)watches;
}
