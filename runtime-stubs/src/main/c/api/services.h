/* What kernels need from the host: the heap of malloc, the buffer of printf, a queue for their
   launches, and a place to report a trap. A module that needs one has a variable for it, which is set when the module is loaded.
   A function without a device among its parameters works on the current one. */
#ifndef GPUCC_SERVICES_H
#define GPUCC_SERVICES_H

#include <stdio.h>

#include "runtime.h"

/* The value of such a variable. The device library declares their fields. */
struct connection {
  uint64_t words[4];
};

/* Copies and fills for the library itself. They wait for none of the program's streams. */
hipError_t private_copy(void *to, const void *from, size_t size);
hipError_t private_clear(void *memory, size_t size);

hipError_t heap_connect(struct connection *connection);
hipError_t heap_resize(size_t bytes);
size_t heap_size(void);
void heap_reset(void);

hipError_t children_connect(struct connection *connection);

hipError_t console_connect(struct connection *connection);
hipError_t console_resize(size_t bytes);
size_t console_size(void);
void console_reset(void);

/* Prints the records that are complete, up to the first that is not. With `final`, no more will be
   completed, and those after it are printed too. */
void console_drain(int device, bool final);
bool console_is_half_full(int device);

/* Prints a record's text: a format, padded to whole words, and then a word for each argument. */
void print_record(FILE *out, const uint64_t *words, size_t count);

/* Pinned words that kernels set when they fail. The first two are in the backend's order. */
struct fault_report {
  uint32_t trapped, overflowed, asserted;
};

/* Makes the report, and starts to watch the device. */
hipError_t faults_prepare(volatile struct fault_report **report);
hipError_t traps_connect(struct connection *connection);
void faults_reset(void);
hipError_t sticky_error(int device);

/* The error of a kernel that has failed, as far as that is known without waiting. */
hipError_t known_fault(int device);

/* Takes the result of a wait. Prints what kernels have printed, and makes a fault sticky. */
hipError_t settle(int device, hipError_t status);

/* Gives hipErrorNotReady if the device is still busy after that time. */
hipError_t wait_at_most(int device, int seconds);

/* Notes that the current device has been given work, for which the program's exit must wait. */
void note_work(void);

/* At exit, waits for the work that has been given since the last time. Says whether it is exit. */
bool finish_if_exiting(void);

hipError_t stack_prepare(void);

#endif
