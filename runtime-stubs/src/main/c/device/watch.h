/* How the emulator's race check learns that the host touched memory which a copy still owns. The
   emulator protects the pages, and a signal handler notes the touch and lets the program go on. */
#ifndef GPUCC_WATCH_H
#define GPUCC_WATCH_H

#include <stdint.h>

enum { WATCHES = 1024 };

struct watch {
  /* Whole pages. A free entry has none. */
  uint64_t start, end;
  /* The address that the host touched, or 0. */
  uint64_t touched;
};

/* Installs the handler, which must come before the JVM's, and gives the table. */
struct watch *watch_install(void);

#endif
