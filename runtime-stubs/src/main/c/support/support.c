#include "support.h"

#include <dlfcn.h>
#include <libgen.h>
#include <search.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

static void *present(void *memory) {
  if (memory) return memory;
  complain("the host is out of memory");
  abort();
}

void *zeroed(size_t size) { return present(calloc(1, size ? size : 1)); }

void *duplicate(const void *bytes, size_t size) { return size ? memcpy(present(malloc(size)), bytes, size) : NULL; }

void *resized(void *array, size_t count, size_t element_size) {
  return present(reallocarray(array, count ? count : 1, element_size));
}

void complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  flockfile(stderr);
  fputs("gpucc: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  funlockfile(stderr);
  va_end(arguments);
}

pthread_t start_thread(void *(*run)(void *), void *argument, size_t stack_bytes) {
  static const int own_faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (size_t i = 0; i < COUNT(own_faults); i++) sigdelset(&blocked, own_faults[i]);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_bytes) pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread;
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  int failure = pthread_create(&thread, &attributes, run, argument);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  if (!failure) return thread;
  complain("cannot start a thread: %s", strerror(failure));
  abort();
}

static int compare_keys(const void *a, const void *b) {
  uintptr_t first, second;
  memcpy(&first, a, sizeof first);
  memcpy(&second, b, sizeof second);
  return (first > second) - (first < second);
}

void *index_add(struct index *index, void *record) {
  LOCKED(&index->lock);
  return *(void **)present(tsearch(record, &index->root, compare_keys));
}

void *index_find(struct index *index, const void *key) {
  LOCKED(&index->lock);
  void **node = tfind(&key, &index->root, compare_keys);
  return node ? *node : NULL;
}

void index_remove(struct index *index, void *record) {
  LOCKED(&index->lock);
  void **node = tfind(record, &index->root, compare_keys);
  if (node && *node == record) tdelete(record, &index->root, compare_keys);
}

/* This library lies in the lib directory of gpucc's home. */
static const char *home;
static void find_home(void) {
  Dl_info self;
  dladdr((void *)find_home, &self);
  char *library = realpath(self.dli_fname, NULL);
  home = library ? dirname(dirname(library)) : ".";
}

const char *gpucc_home(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_home);
  return home;
}
