/* Small tools that every part of the library uses. */
#ifndef GPUCC_SUPPORT_H
#define GPUCC_SUPPORT_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#define EXPORT __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Holds a mutex to the end of the block. */
#define LOCKED(mutex) pthread_mutex_t *held __attribute__((cleanup(unlock_held))) = (pthread_mutex_lock(mutex), mutex)
static inline void unlock_held(pthread_mutex_t **mutex) { pthread_mutex_unlock(*mutex); }

/* These end the program when the machine has no memory for the library's own records. */
void *zeroed(size_t size);
void *duplicate(const void *bytes, size_t size);
void *resized(void *array, size_t count, size_t element_size);
#define NEW(type, ...) ((type *)duplicate(&(type){__VA_ARGS__}, sizeof(type)))

/* The directory that gpucc is installed in. */
const char *gpucc_home(void);

/* Prints one line on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Defines a function that only says that it is not supported. */
#define REFUSAL(symbol, result)                              \
  EXPORT unsigned symbol(void) {                             \
    static bool told;                                        \
    if (!told) complain(#symbol " is not supported");        \
    told = true;                                             \
    return result;                                           \
  }

/* Starts a thread that takes none of the program's signals. Ends the program if it cannot. */
pthread_t start_thread(void *(*run)(void *), void *argument, size_t stack_bytes);

/* Records that start with a pointer, by that pointer. Safe for several threads. */
struct index {
  pthread_mutex_t lock;
  void *root;
};
#define EMPTY_INDEX {PTHREAD_MUTEX_INITIALIZER, NULL}

/* Gives the record that has the key afterwards, which is an earlier one if there was one. */
void *index_add(struct index *index, void *record);
void *index_find(struct index *index, const void *key);
void index_remove(struct index *index, void *record);

#endif
