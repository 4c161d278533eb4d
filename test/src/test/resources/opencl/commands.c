// Transfers against a model on the host, mappings, the order of commands, and the lives of objects.
#include <pthread.h>

#include "host.h"

enum { BYTES = 4096 };

static void copy_box(char *to, const size_t *to_at, const char *from, const size_t *from_at, const size_t *size) {
  for (size_t z = 0; z < size[2]; z++)
    for (size_t y = 0; y < size[1]; y++) {
      memcpy(to + to_at[0] + (to_at[1] + y) * to_at[3] + (to_at[2] + z) * to_at[4],
             from + from_at[0] + (from_at[1] + y) * from_at[3] + (from_at[2] + z) * from_at[4], size[0]);
    }
}

// An origin, and then the two pitches.
static void choose_place(const size_t *size, size_t *at) {
  for (int axis = 0; axis < 3; axis++) at[axis] = draw() % 3;
  at[3] = size[0] + draw() % 2 * 5;
  at[4] = at[3] * (size[1] + draw() % 2);
}

static void transfers_agree_with_a_model(void) {
  static char model[2][BYTES], host[BYTES], expected[BYTES];
  cl_mem buffers[] = {buffer_of(BYTES, model[0]), buffer_of(BYTES, model[1])};
  for (int round = 0; round < 120; round++) {
    size_t size[] = {1 + draw() % 20, 1 + draw() % 4, 1 + draw() % 3}, a[5], b[5], pattern = 1 << draw() % 8;
    size_t first = draw() % 8 * pattern, length = (1 + draw() % 21) * pattern;
    int one = draw() % 2;
    choose_place(size, a);
    choose_place(size, b);
    for (int i = 0; i < BYTES; i++) expected[i] = host[i] = round % 3 ? draw() : i % 2;
    switch (round % 5) {
    case 0:
      OK(clEnqueueWriteBufferRect(queue, buffers[one], CL_FALSE, a, b, size, a[3], a[4], b[3], b[4], host, AT_ONCE));
      copy_box(model[one], a, host, b, size);
      break;
    case 1:
      OK(clEnqueueCopyBufferRect(queue, buffers[!one], buffers[one], b, a, size, b[3], b[4], a[3], a[4], AT_ONCE));
      copy_box(model[one], a, model[!one], b, size);
      break;
    case 2:
      OK(clEnqueueReadBufferRect(queue, buffers[one], CL_TRUE, a, b, size, a[3], a[4], b[3], b[4], host, AT_ONCE));
      copy_box(expected, b, model[one], a, size);
      EXPECT(memcmp(host, expected, BYTES) == 0);
      break;
    case 3:
      OK(clEnqueueFillBuffer(queue, buffers[one], host, pattern, first, length, AT_ONCE));
      for (size_t i = 0; i < length; i++) model[one][first + i] = host[i % pattern];
      break;
    default: {
      cl_mem part = MADE(clCreateSubBuffer(buffers[one], 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){256, BYTES - 256}, &status));
      char *mapped = MADE(clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, first, length, AT_ONCE, &status));
      for (size_t i = 0; i < length; i++) mapped[i] ^= host[i], model[one][256 + first + i] ^= host[i];
      OK(clEnqueueUnmapMemObject(queue, part, mapped, AT_ONCE) | clReleaseMemObject(part));
    }
    }
    read_back(buffers[one], BYTES, expected);
    EXPECT(memcmp(expected, model[one], BYTES) == 0);
  }
  // Rows that interleave do not overlap.
  OK(clEnqueueCopyBufferRect(queue, *buffers, *buffers, SIZES(0, 0, 0), SIZES(8, 0, 0), SIZES(8, 4, 1), 16, 0, 16, 0, AT_ONCE));
  EXPECT(clEnqueueCopyBufferRect(queue, *buffers, *buffers, SIZES(0, 0, 0), SIZES(9, 0, 0), SIZES(8, 4, 1), 16, 0, 16, 0, AT_ONCE) == CL_MEM_COPY_OVERLAP);
  EXPECT(clEnqueueReadBuffer(queue, *buffers, CL_TRUE, 8, (size_t)-4, host, AT_ONCE) == CL_INVALID_VALUE);
  EXPECT(clEnqueueReadBufferRect(queue, *buffers, CL_TRUE, SIZES(0, 1L << 60, 0), SIZES(0, 0, 0), SIZES(16, 1, 1), 0, 0, 0, 0, host, AT_ONCE) == CL_INVALID_VALUE);
}

static void the_programs_memory_is_mapped_in_place(void) {
  int values[64] = {0}, seven = 7;
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, &status));
  OK(clEnqueueFillBuffer(queue, buffer, &seven, 4, 0, sizeof values, AT_ONCE));
  int *mapped = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 16, 16, AT_ONCE, &status));
  EXPECT(mapped == values + 4 && values[7] == 7 && ASK(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT) == 1);
  REFUSED(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 28, 16, AT_ONCE, &status), CL_INVALID_OPERATION);
  EXPECT(clEnqueueUnmapMemObject(queue, buffer, values, AT_ONCE) == CL_INVALID_VALUE);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, AT_ONCE) | clFinish(queue) | clReleaseMemObject(buffer));
}

static cl_int state(cl_event event) { return ASK(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS); }
static void CL_CALLBACK note_status(cl_event event, cl_int reached, void *place) { *(cl_int *)place = reached; }

static void commands_wait_for_their_events(void) {
  cl_command_queue loose = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status));
  cl_event gate = MADE(clCreateUserEvent(context, &status)), held, passing, behind, elsewhere;
  int one = 1, two = 2, seen = 0, told = 99;
  cl_mem buffer = buffer_of(4, NULL);
  OK(clEnqueueWriteBuffer(loose, buffer, CL_FALSE, 0, 4, &one, 1, &gate, &held) | clSetEventCallback(held, CL_COMPLETE, note_status, &told));
  OK(clEnqueueWriteBuffer(loose, buffer, CL_TRUE, 0, 4, &two, 0, NULL, &passing));
  OK(clEnqueueBarrierWithWaitList(loose, AT_ONCE) | clEnqueueReadBuffer(loose, buffer, CL_FALSE, 0, 4, &seen, 0, NULL, &behind));
  OK(clEnqueueMarkerWithWaitList(queue, 1, &behind, &elsewhere));
  // A queue and a buffer last until their commands have ended.
  OK(clReleaseCommandQueue(loose) | clReleaseMemObject(buffer));
  EXPECT(state(passing) == CL_COMPLETE && state(held) > CL_RUNNING && state(behind) > CL_RUNNING && told == 99);
  OK(clSetUserEventStatus(gate, CL_COMPLETE) | clWaitForEvents(1, &elsewhere));
  EXPECT(seen == 1 && told == CL_COMPLETE && clSetUserEventStatus(gate, CL_COMPLETE) == CL_INVALID_OPERATION);

  cl_event failing = MADE(clCreateUserEvent(context, &status));
  buffer = buffer_of(4, &two);
  OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 4, &one, 1, &failing, &held) | clSetUserEventStatus(failing, -1));
  EXPECT(clWaitForEvents(1, &held) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST && state(held) < 0);
  EXPECT(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &seen, 1, &held, NULL) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  read_back(buffer, 4, &seen);
  EXPECT(seen == 2);
}

static char farewells[4];
static void CL_CALLBACK say(void *object, void *letter) { strcat(farewells, letter); }

static void objects_end_with_their_last_user(void) {
  cl_context own = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  cl_command_queue line = MADE(clCreateCommandQueue(own, device, 0, &status));
  cl_mem buffer = MADE(clCreateBuffer(own, 0, 64, NULL, &status));
  OK(clSetContextDestructorCallback(own, (void *)say, "c"));
  OK(clSetMemObjectDestructorCallback(buffer, (void *)say, "b") | clSetMemObjectDestructorCallback(buffer, (void *)say, "a"));
  EXPECT(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 64, AT_ONCE) == CL_INVALID_CONTEXT);
  OK(clEnqueueFillBuffer(line, buffer, "x", 1, 0, 64, AT_ONCE) | clReleaseMemObject(buffer) | clReleaseContext(own) | clFinish(line));
  EXPECT(strcmp(farewells, "ab") == 0);
  OK(clReleaseCommandQueue(line));
  EXPECT(strcmp(farewells, "abc") == 0);
}

static cl_program counting;
static cl_mem counts;

static void *count_on(void *place) {
  cl_device_id devices[2] = {device, device};
  OK(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL));
  cl_command_queue own = clCreateCommandQueue(context, devices[(size_t)place % 2], 0, NULL);
  cl_kernel kernel = clCreateKernel(counting, "count", NULL);
  SET(kernel, 0, counts);
  for (int step = 1; step <= 40; step++) {
    SET(kernel, 1, step);
    OK(clEnqueueNDRangeKernel(own, kernel, 1, SIZES((size_t)place), SIZES(1), NULL, AT_ONCE));
  }
  OK(clReleaseKernel(kernel) | clFinish(own) | clReleaseCommandQueue(own));
  return NULL;
}

static void threads_and_devices_share_a_buffer(void) {
  pthread_t threads[4];
  int sums[COUNT(threads)] = {0};
  counting = built("kernel void count(global int *sums, int step) { sums[get_global_id(0)] += step; }", NULL);
  counts = buffer_of(sizeof sums, sums);
  for (size_t i = 0; i < COUNT(threads); i++) pthread_create(&threads[i], NULL, count_on, (void *)i);
  for (int i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
  read_back(counts, sizeof sums, sums);
  for (int i = 0; i < COUNT(sums); i++) EXPECT(sums[i] == 820);
}

int main(void) {
  open_device();
  transfers_agree_with_a_model();
  the_programs_memory_is_mapped_in_place();
  commands_wait_for_their_events();
  objects_end_with_their_last_user();
  threads_and_devices_share_a_buffer();
  puts("PASS");
}
