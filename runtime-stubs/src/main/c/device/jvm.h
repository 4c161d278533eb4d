/* A JVM inside the program, for the emulator. It runs on threads of its own, which keeps it away
   from the program's stacks and floating-point modes. */
#ifndef GPUCC_JVM_H
#define GPUCC_JVM_H

#include <stdbool.h>

/* Starts the JVM of a gpucc home, or says on standard error why it cannot. */
bool jvm_start(const char *home);

/* `arguments` holds the address of each argument. Several calls can be under way at once. */
int jvm_call(int function, void **arguments, int device);

/* Safe in a signal handler. */
bool jvm_owns_this_thread(void);

/* The addresses of up to 11 arguments, for jvm_call. */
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
