/* Memory that another process of the same user can map. */
#ifndef GPUCC_SHARED_PAGES_H
#define GPUCC_SHARED_PAGES_H

#include "support.h"

enum { PAGE_BYTES = 4096 };

/* It stays valid while that process has that file open. */
struct shared_pages {
  int process, file;
  uint64_t size, inode;
};

static inline size_t whole_pages(size_t size) { return (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES; }

/* The pages are zeroed. Says whether the system had them. */
bool shared_pages_create(size_t size, struct shared_pages *pages);

/* Gives null if it cannot. With `start`, they replace what lies there. */
void *shared_pages_map(struct shared_pages pages, void *start);

#endif
