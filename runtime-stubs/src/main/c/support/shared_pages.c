#include "shared_pages.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool shared_pages_create(size_t size, struct shared_pages *pages) {
  struct stat status;
  int file = memfd_create("gpucc", MFD_CLOEXEC);
  if (file < 0) return false;
  if (ftruncate(file, whole_pages(size)) != 0 || fstat(file, &status) != 0) return close(file), false;
  *pages = (struct shared_pages){getpid(), file, size, status.st_ino};
  return true;
}

/* The inode tells whether the number still stands for the same file. */
void *shared_pages_map(struct shared_pages pages, void *start) {
  char path[64];
  struct stat status;
  snprintf(path, sizeof path, "/proc/%d/fd/%d", pages.process, pages.file);
  if (stat(path, &status) != 0 || status.st_ino != pages.inode || (uint64_t)status.st_size < pages.size) return NULL;
  int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return NULL;
  void *mapped = mmap(start, pages.size, PROT_READ | PROT_WRITE, MAP_SHARED | (start ? MAP_FIXED : 0), file, 0);
  close(file);
  return mapped == MAP_FAILED ? NULL : mapped;
}
