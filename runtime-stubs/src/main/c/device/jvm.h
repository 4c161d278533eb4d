/* The one JVM inside the program, for the emulator and the compiler. It runs on threads of its own,
   which keeps it away from the program's stacks and floating-point modes. */
#ifndef GPUCC_JVM_H
#define GPUCC_JVM_H

#include <jni.h>
#include <stdbool.h>

/* If the JVM has yet to start, it will be ready for the compiler. */
void jvm_expect_compiles(void);

/* Starts the JVM unless it runs, or says on standard error why it cannot. The child of a process
   that has one cannot. */
bool jvm_start(bool for_emulator);

/* Runs a job on one of the JVM's threads, and waits for it. Several can be under way at once. */
typedef void jvm_job(JNIEnv *env, void *context);
void jvm_run(jvm_job *job, void *context);

/* The static method `call` of a class. The job jvm_find completes one, or prints why it cannot. */
struct jvm_method {
  const char *class_name, *signature;
  jclass class;
  jmethodID id;
};
jvm_job jvm_find;

/* Safe in a signal handler. */
bool jvm_owns_this_thread(void);

/* The addresses of up to 11 arguments. */
#define ADDRESSES(...) ((void *[]){__VA_OPT__(ADDRESS_1(__VA_ARGS__), ) NULL})
#define ADDRESS_1(a, ...) &a __VA_OPT__(, ADDRESS_2(__VA_ARGS__))
#define ADDRESS_2(a, ...) &a __VA_OPT__(, ADDRESS_3(__VA_ARGS__))
#define ADDRESS_3(a, ...) &a __VA_OPT__(, ADDRESS_4(__VA_ARGS__))
#define ADDRESS_4(a, ...) &a __VA_OPT__(, ADDRESS_5(__VA_ARGS__))
#define ADDRESS_5(a, ...) &a __VA_OPT__(, ADDRESS_6(__VA_ARGS__))
#define ADDRESS_6(a, ...) &a __VA_OPT__(, ADDRESS_7(__VA_ARGS__))
#define ADDRESS_7(a, ...) &a __VA_OPT__(, ADDRESS_8(__VA_ARGS__))
#define ADDRESS_8(a, ...) &a __VA_OPT__(, ADDRESS_9(__VA_ARGS__))
#define ADDRESS_9(a, ...) &a __VA_OPT__(, ADDRESS_10(__VA_ARGS__))
#define ADDRESS_10(a, ...) &a __VA_OPT__(, ADDRESS_11(__VA_ARGS__))
#define ADDRESS_11(a) &a

#endif
