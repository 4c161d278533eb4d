/* Queues, events and commands. A command is an event with work. It waits on the host until its events
   are complete, and then the queue's thread gives it to a HIP stream. */
#ifndef GPUCC_OPENCL_COMMANDS_H
#define GPUCC_OPENCL_COMMANDS_H

#include "objects.h"

/* Guards the state of all queues and events, and announces its changes. No callback runs under it. */
extern pthread_mutex_t commands_lock;
extern pthread_cond_t commands_changed;

struct work {
  hipError_t (*start)(void *data, hipStream_t stream); /* null if there is nothing to do */
  /* A command takes these over. It frees the data and the list, and releases the objects. */
  void *data;
  size_t held_count;
  void **held;
};

/* Keeps an object until the work has ended. Null is ignored. */
void work_hold(struct work *work, void *object);
void work_discard(struct work *work);

struct _cl_event {
  struct object base;
  cl_command_queue queue; /* retained; null in a user event */
  cl_command_type type;
  cl_int status;
  bool is_settled; /* It has ended, and its callbacks have returned. */
  STAILQ_HEAD(, callback) callbacks;
  cl_ulong queued, started, ended;

  struct work work;
  cl_uint wait_count;
  cl_event *waits;
  bool is_watched; /* The program can tell when it ends. */
  TAILQ_ENTRY(_cl_event) link;
};

struct _cl_command_queue {
  struct object base;
  cl_device_id device;
  cl_command_queue_properties flags;
  struct properties properties;
  hipStream_t stream;
  hipEvent_t before, after; /* only for profiling */
  TAILQ_HEAD(, _cl_event) waiting;
  bool has_thread;
  pthread_cond_t has_news;
  cl_int failure; /* the device's, which lasts */
  LIST_ENTRY(_cl_command_queue) link;
};

cl_event event_new(cl_context context, cl_command_type type, cl_int status);

/* Moves to a later status, and calls those who asked. */
void event_advance(cl_event event, cl_int status);

/* Gives the status that it ended with. */
cl_int event_wait(cl_event event);
cl_int events_check(cl_context context, cl_uint count, const cl_event *events, cl_int error);

/* Has each queue look at its commands again. The caller holds the lock. */
void queues_wake(void);
void queue_dismiss_thread(cl_command_queue queue);

/* The last parameters of every call that makes a command. */
#define WAITS cl_uint wait_count, const cl_event *waits, cl_event *event
struct order {
  cl_command_queue queue;
  cl_command_type type;
  bool blocks;
  cl_uint wait_count;
  const cl_event *waits;
  cl_event *event;
};
#define ORDER(type, blocks) ((struct order){queue, type, blocks, wait_count, waits, event})

/* The queue must be valid. This takes the work over, also if it fails. */
cl_int enqueue(struct order order, struct work work);
cl_int order_check(struct order order);

/* Checks a queue, and an object that is to be used on it. */
cl_int check_on(cl_command_queue queue, const void *handle, enum kind kind);

#endif
