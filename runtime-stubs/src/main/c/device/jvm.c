/* A call is handed to a server: a thread that is attached to the JVM. One that blocks keeps its
   server, so more are started when all are busy. */
#include "jvm.h"

#include <dlfcn.h>
#include <fenv.h>
#include <jni.h>
#include <locale.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "../support/support.h"

enum { MAX_OPTIONS = 64, STACK_BYTES = 16 << 20, SHUT_DOWN = -1 };

struct server {
  sem_t asked, answered;
  int function, device, result;
  void **arguments;
  SLIST_ENTRY(server) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SLIST_HEAD(, server) idle;

static const char *home;
static JavaVM *jvm;
static jclass class;
static jmethodID entry;
static bool records_cache;

/* The living threads that have made a call. The emulator sees a deadlock only when all of them wait. */
static atomic_int callers;
static pthread_key_t is_caller;

static void await(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0) {}
}

static char *in_home(const char *prefix, const char *file) {
  char *text = zeroed(strlen(prefix) + strlen(home) + strlen(file) + sizeof "/");
  sprintf(text, "%s%s/%s", prefix, home, file);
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
  for (size_t i = 0; i < COUNT(fixed); i++) options[count++].optionString = (char *)fixed[i];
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
  for (size_t i = 0; i < COUNT(numbers); i++) {
    struct sigaction action;
    if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) signal(numbers[i], die_as_usual);
  }
}

static JNIEnv *create_jvm(void) {
  void *library = dlopen(in_home("", "jre/lib/server/libjvm.so"), RTLD_LAZY);
  if (!library) {
    complain("cannot start the emulator: %s", dlerror());
    return NULL;
  }
  jint (*create)(JavaVM **, void **, void *);
  *(void **)&create = dlsym(library, "JNI_CreateJavaVM");
  JavaVMOption options[MAX_OPTIONS] = {0};
  JavaVMInitArgs arguments = {.version = JNI_VERSION_10, .nOptions = collect_options(options), .options = options};
  keep_fatal_signals();
  char *locale = strdup(setlocale(LC_ALL, NULL)); /* The JVM would leave the environment's in force. */
  JNIEnv *env = NULL;
  jint status = create(&jvm, (void **)&env, &arguments);
  setlocale(LC_ALL, locale);
  free(locale);
  if (status != JNI_OK) {
    complain("cannot start the emulator: the JVM failed with status %d", status);
    return NULL;
  }
  class = (*env)->FindClass(env, "gpucc/runtime/NativeEntry");
  entry = class ? (*env)->GetStaticMethodID(env, class, "call", "(IJII)I") : NULL;
  if (!entry) {
    (*env)->ExceptionDescribe(env);
    return NULL;
  }
  class = (*env)->NewGlobalRef(env, class);
  return env;
}

static void *serve(void *argument) {
  struct server *self = argument;
  fesetenv(FE_DFL_ENV);
  JNIEnv *env = NULL;
  if (!jvm) env = create_jvm();
  else if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) abort();
  self->result = env != NULL;
  sem_post(&self->answered);
  if (!env) return NULL;
  for (await(&self->asked); self->function != SHUT_DOWN; await(&self->asked)) {
    self->result = (*env)->CallStaticIntMethod(env, class, entry, self->function, (jlong)self->arguments, self->device, (jint)callers);
    if ((*env)->ExceptionCheck(env)) {
      complain("internal error of the emulator");
      (*env)->ExceptionDescribe(env);
      abort();
    }
    sem_post(&self->answered);
  }
  (*jvm)->DestroyJavaVM(jvm);
  sem_post(&self->answered);
  return NULL;
}

static struct server *start_server(void) {
  struct server *server = zeroed(sizeof *server);
  sem_init(&server->asked, 0, 0);
  sem_init(&server->answered, 0, 0);
  pthread_detach(start_thread(serve, server, STACK_BYTES));
  await(&server->answered);
  return server;
}

static struct server *take_idle(void) {
  LOCKED(&lock);
  struct server *server = SLIST_FIRST(&idle);
  if (server) SLIST_REMOVE_HEAD(&idle, link);
  return server;
}

static void make_idle(struct server *server) {
  LOCKED(&lock);
  SLIST_INSERT_HEAD(&idle, server, link);
}

static int hand_over(struct server *server, int function, void **arguments) {
  server->function = function;
  server->arguments = arguments;
  sem_post(&server->asked);
  await(&server->answered);
  return server->result;
}

static void forget_caller(void *unused) { callers--; }

int jvm_call(int function, void **arguments, int device) {
  if (!pthread_getspecific(is_caller) && !jvm_owns_this_thread()) {
    pthread_setspecific(is_caller, &callers);
    callers++;
  }
  struct server *server = take_idle();
  if (!server) server = start_server();
  server->device = device;
  int result = hand_over(server, function, arguments);
  make_idle(server);
  return result;
}

bool jvm_owns_this_thread(void) {
  void *env;
  return jvm && (*jvm)->GetEnv(jvm, &env, JNI_VERSION_10) == JNI_OK;
}

/* Only an orderly shutdown, by the thread that made the JVM, writes an AOT cache. */
static struct server *first_server;
static void write_cache(void) { hand_over(first_server, SHUT_DOWN, NULL); }

bool jvm_start(const char *gpucc_home) {
  home = gpucc_home;
  pthread_key_create(&is_caller, forget_caller);
  first_server = start_server();
  if (!first_server->result) return false;
  if (records_cache) atexit(write_cache);
  make_idle(first_server);
  return true;
}
