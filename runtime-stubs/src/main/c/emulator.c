/* The emulator as a backend. The JVM lives on a thread of its own, which takes one call at a time:
   that keeps it away from the program's stacks and floating-point modes. */
#define _GNU_SOURCE
#include "backend.h"

#include <dlfcn.h>
#include <fenv.h>
#include <jni.h>
#include <libgen.h>
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_OPTIONS = 64, STACK_BYTES = 16 << 20 };

static struct {
  pthread_mutex_t turn;
  sem_t asked, answered;
  const char *function; /* null asks the JVM to shut down */
  void **arguments;
  int64_t result;
} mailbox = {.turn = PTHREAD_MUTEX_INITIALIZER};

static pid_t owner;
static bool records_cache;

static void await(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0) {}
}

static char *in_home(const char *prefix, const char *file) {
  Dl_info self;
  dladdr((void *)in_home, &self);
  char *library = realpath(self.dli_fname, NULL), *text = NULL;
  if (!library || asprintf(&text, "%s%s/%s", prefix, dirname(dirname(library)), file) < 0) abort();
  free(library);
  return text;
}

static int collect_options(JavaVMOption *options) {
  static const char *const fixed[] = {
      "-Xrs", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable", "-XX:+DisableAttachMechanism",
      "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow",
      /* Profiles from the AOT cache would delay the compilation of all that the training run did not use. */
      "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining",
      /* The hot code is many small loops of at most 64 turns, and the JIT's time is most of a short run. */
      "-XX:-UseOnStackReplacement", "-XX:LoopMaxUnroll=8", "-XX:InlineSmallCode=600", "-XX:FreqInlineSize=100"};
  int count = 0;
  for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) options[count++].optionString = (char *)fixed[i];
  options[count++].optionString = in_home("-Djava.class.path=", "lib/gpucc-runtime-stubs.jar");
  const char *extra = getenv("GPUCC_EMULATOR_JAVA_OPTIONS");
  records_cache = extra && strstr(extra, "-XX:AOT");
  char *cache = in_home("-XX:AOTCache=", "lib/emulator.aot");
  if (!records_cache && access(strchr(cache, '=') + 1, R_OK) == 0) options[count++].optionString = cache;
  char *rest = strdup(extra ? extra : "");
  for (char *word; count < MAX_OPTIONS && (word = strsep(&rest, " "));) {
    if (*word) options[count++].optionString = word;
  }
  return count;
}

static void die_as_usual(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

/* The JVM passes signals that are not its own to the handler it found, and reports a crash of its
   own when it found none. A fault in the program must look as it would without a JVM. */
static void keep_fatal_signals(void) {
  static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGXFSZ};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    struct sigaction action;
    if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) signal(numbers[i], die_as_usual);
  }
}

static JNIEnv *create_jvm(JavaVM **jvm) {
  void *library = dlopen(in_home("", "jre/lib/server/libjvm.so"), RTLD_LAZY);
  if (!library) {
    fprintf(stderr, "gpucc: cannot start the emulator: %s\n", dlerror());
    return NULL;
  }
  jint (*create)(JavaVM **, void **, void *);
  *(void **)&create = dlsym(library, "JNI_CreateJavaVM");
  JavaVMOption options[MAX_OPTIONS] = {0};
  JavaVMInitArgs arguments = {.version = JNI_VERSION_10, .nOptions = collect_options(options), .options = options};
  keep_fatal_signals();
  char *locale = strdup(setlocale(LC_ALL, NULL)); /* The JVM would leave the environment's in force. */
  JNIEnv *env = NULL;
  jint status = create(jvm, (void **)&env, &arguments);
  setlocale(LC_ALL, locale);
  free(locale);
  if (status != JNI_OK) fprintf(stderr, "gpucc: cannot start the emulator: the JVM failed with status %d\n", status);
  return status == JNI_OK ? env : NULL;
}

static void *serve(void *unused) {
  fesetenv(FE_DFL_ENV);
  JavaVM *jvm;
  JNIEnv *env = create_jvm(&jvm);
  jclass class = env ? (*env)->FindClass(env, "gpucc/runtime/NativeEntry") : NULL;
  jmethodID entry = class ? (*env)->GetStaticMethodID(env, class, "call", "(Ljava/lang/String;J)J") : NULL;
  if (env && !entry) (*env)->ExceptionDescribe(env);
  mailbox.result = entry != NULL;
  sem_post(&mailbox.answered);
  if (!entry) return unused;
  for (await(&mailbox.asked); mailbox.function; await(&mailbox.asked)) {
    jstring name = (*env)->NewStringUTF(env, mailbox.function);
    mailbox.result = (*env)->CallStaticLongMethod(env, class, entry, name, (jlong)mailbox.arguments);
    if ((*env)->ExceptionCheck(env)) {
      fprintf(stderr, "gpucc: internal error of the emulator in %s\n", mailbox.function);
      (*env)->ExceptionDescribe(env);
      abort();
    }
    (*env)->DeleteLocalRef(env, name);
    sem_post(&mailbox.answered);
  }
  (*jvm)->DestroyJavaVM(jvm);
  sem_post(&mailbox.answered);
  return unused;
}

/* `arguments` holds the address of each argument. */
static int64_t call(const char *function, void **arguments) {
  if (getpid() != owner) return hipErrorNotInitialized; /* A forked child has no JVM thread. */
  /* A kernel's printf writes to the file descriptor, and must come after what the program printed. */
  if (function && strstr(function, "Launch")) fflush(stdout);
  pthread_mutex_lock(&mailbox.turn);
  mailbox.function = function;
  mailbox.arguments = arguments;
  sem_post(&mailbox.asked);
  await(&mailbox.answered);
  int64_t result = mailbox.result;
  pthread_mutex_unlock(&mailbox.turn);
  return result;
}

/* Only an orderly shutdown writes an AOT cache. */
static void shut_down(void) {
  call(NULL, NULL);
  owner = 0;
}

#define ADDRESS_11(a, ...) &a
#define ADDRESS_10(a, ...) &a __VA_OPT__(, ADDRESS_11(__VA_ARGS__))
#define ADDRESS_9(a, ...) &a __VA_OPT__(, ADDRESS_10(__VA_ARGS__))
#define ADDRESS_8(a, ...) &a __VA_OPT__(, ADDRESS_9(__VA_ARGS__))
#define ADDRESS_7(a, ...) &a __VA_OPT__(, ADDRESS_8(__VA_ARGS__))
#define ADDRESS_6(a, ...) &a __VA_OPT__(, ADDRESS_7(__VA_ARGS__))
#define ADDRESS_5(a, ...) &a __VA_OPT__(, ADDRESS_6(__VA_ARGS__))
#define ADDRESS_4(a, ...) &a __VA_OPT__(, ADDRESS_5(__VA_ARGS__))
#define ADDRESS_3(a, ...) &a __VA_OPT__(, ADDRESS_4(__VA_ARGS__))
#define ADDRESS_2(a, ...) &a __VA_OPT__(, ADDRESS_3(__VA_ARGS__))
#define ADDRESS_1(a, ...) &a __VA_OPT__(, ADDRESS_2(__VA_ARGS__))
#define ADDRESSES(...) __VA_OPT__(ADDRESS_1(__VA_ARGS__), ) NULL

#define FUNCTION(result, symbol, parameters, arguments) \
  static result emulated_##symbol parameters { return (result)call(#symbol, (void *[]){ADDRESSES arguments}); }
#include "functions.h"
#undef FUNCTION

/* All work is done by the time its call returns, so a callback is due at once. The Java side only
   says whether the stream can take one, or captures it. */
static hipError_t run_callback(hipStream_t stream, hipStreamCallback_t callback, void *data, unsigned flags) {
  hipError_t status = emulated_hipStreamAddCallback(stream, callback, data, flags);
  if (status == hipSuccess) callback(stream, hipSuccess, data);
  return status;
}

static hipError_t run_host_function(hipStream_t stream, hipHostFn_t function, void *data) {
  hipStreamCaptureStatus state;
  hipError_t status = emulated_hipLaunchHostFunc(stream, function, data);
  if (status == hipSuccess) status = emulated_hipStreamIsCapturing(stream, &state);
  if (status == hipSuccess && state == hipStreamCaptureStatusNone) function(data);
  return status;
}

bool emulator_open(void) {
  sem_init(&mailbox.asked, 0, 0);
  sem_init(&mailbox.answered, 0, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, serve, NULL) != 0) {
    fputs("gpucc: cannot start the emulator's thread\n", stderr);
    return false;
  }
  await(&mailbox.answered);
  if (!mailbox.result) return false;
  owner = getpid();
  if (records_cache) atexit(shut_down);
#define FUNCTION(result, symbol, parameters, arguments) backend.symbol = emulated_##symbol;
#include "functions.h"
#undef FUNCTION
  backend.hipStreamAddCallback = run_callback;
  backend.hipLaunchHostFunc = run_host_function;
  return true;
}
