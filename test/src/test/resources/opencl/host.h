// A context on all devices of the first platform, and short ways to use it.
#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : (printf("%s:%d: expected %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) EXPECT((call) == CL_SUCCESS)
#define MADE(call) ({ __auto_type made_ = call; OK(status); made_; })
#define REFUSED(call, error) EXPECT(!(call) && status == (error))
#define ASK(type, query, ...) ({ type answer_; OK(query(__VA_ARGS__, sizeof answer_, &answer_, NULL)); answer_; })
#define TEXT(query, ...) ({ static char text_[1 << 14]; OK(query(__VA_ARGS__, sizeof text_, text_, NULL)); text_; })
#define SET(kernel, index, value) OK(clSetKernelArg(kernel, index, sizeof(value), &(value)))
#define SIZES(...) ((size_t[]){__VA_ARGS__})
#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define AT_ONCE 0, NULL, NULL

static cl_int status;
static cl_context context;
static cl_device_id device;
static cl_command_queue queue;

static void open_device(void) {
  cl_platform_id platform;
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
  context = MADE(clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, NULL, NULL, &status));
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
}

static cl_program from_source(const char *source) { return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &status)); }
static char *log_of(cl_program program) { return TEXT(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG); }

static cl_program built(const char *source, const char *options) {
  cl_program program = from_source(source);
  if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS) puts(log_of(program)), exit(1);
  return program;
}

static cl_mem buffer_of(size_t size, void *contents) {
  return MADE(clCreateBuffer(context, contents ? CL_MEM_COPY_HOST_PTR : 0, size, contents, &status));
}

static void read_back(cl_mem buffer, size_t size, void *to) { OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, to, AT_ONCE)); }

// Platforms call rand themselves.
static int draw(void) {
  static unsigned seed = 1;
  return rand_r(&seed);
}
