/* A job is handed to a server: a thread that is attached to the JVM. One that blocks keeps its
   server, so more are started when all are busy. */
#include "jvm.h"

#include <dlfcn.h>
#include <fenv.h>
#include <locale.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "../support/support.h"

enum { MAX_OPTIONS = 64, STACK_BYTES = 16 << 20 };

struct server {
  sem_t asked, answered;
  jvm_job *job; /* null for the end of the JVM */
  void *context;
  bool started;
  SLIST_ENTRY(server) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SLIST_HEAD(, server) idle;

static JavaVM *jvm;
static bool records_cache, is_forked, runs_emulator;
static atomic_bool will_compile;

static void await(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0) {}
}

/* The format may name the home directory several times, as %1$s. */
static char *in_home(const char *format) {
  char *text = zeroed(snprintf(NULL, 0, format, gpucc_home()) + 1);
  sprintf(text, format, gpucc_home());
  return text;
}

static int collect_options(JavaVMOption *options) {
  static const char *const fixed[] = {
      "-Xrs", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable", "-XX:+DisableAttachMechanism",
      "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow",
      /* Profiles from the AOT cache would delay the compilation of all that the training run did not use. */
      "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining",
      /* The hot code is many small loops of at most 64 turns, and the JIT's time is most of a short run. */
      "-XX:-UseOnStackReplacement", "-XX:LoopMaxUnroll=8", "-XX:InlineSmallCode=600", "-XX:FreqInlineSize=100",
      /* A fused loop is known to be hot, and is slow until all its calls are inlined. */
      "-XX:-ClipInlining", "-XX:CompileCommand=quiet",
      "-XX:CompileCommand=CompileThresholdScaling,gpucc.emulator.fusion.FusedLoop*::run,0.05",
      "-XX:CompileCommand=BackgroundCompilation,gpucc.emulator.fusion.FusedLoop*::run,false"};
  /* A program waits for each compile, and makes few, so the compiler must not stay long in the interpreter. */
  static const char *const for_compiler[] = {
      "-XX:Tier3InvocationThreshold=50", "-XX:Tier3MinInvocationThreshold=10", "-XX:Tier3CompileThreshold=300",
      "-XX:Tier0InvokeNotifyFreqLog=4", "-XX:Tier0BackedgeNotifyFreqLog=7", "-XX:ArchiveRelocationMode=0"};
  int count = 0;
  for (size_t i = 0; i < COUNT(fixed); i++) options[count++].optionString = (char *)fixed[i];
  for (size_t i = 0; will_compile && i < COUNT(for_compiler); i++) options[count++].optionString = (char *)for_compiler[i];
  if (!runs_emulator) { /* The optimising JIT pays only for the emulator. */
    options[count++].optionString = "-XX:TieredStopAtLevel=1";
    options[count++].optionString = "-XX:+UseOnStackReplacement";
    options[count++].optionString = "-Xmn48m"; /* Else garbage would fill a share of the machine's memory. */
  }
  options[count++].optionString = in_home("-Djava.class.path=%1$s/lib/gpucc-runtime-stubs.jar:%1$s/lib/gpucc-cli.jar");
  const char *extra = getenv("GPUCC_EMULATOR_JAVA_OPTIONS");
  records_cache = extra && strstr(extra, "-XX:AOT");
  /* The cache that has the compiler too takes longer to load. */
  char *cache = in_home(will_compile ? "-XX:AOTCache=%1$s/lib/embedded.aot" : "-XX:AOTCache=%1$s/lib/emulator.aot");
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

static JNIEnv *attach(void) {
  JNIEnv *env;
  if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) abort();
  return env;
}

static JNIEnv *create_jvm(void) {
  void *library = dlopen(in_home("%1$s/jre/lib/server/libjvm.so"), RTLD_LAZY);
  if (!library) {
    complain("cannot start the JVM: %s", dlerror());
    return NULL;
  }
  JNIEnv *env = NULL;
  /* The tests' stand-in for a GPU has a copy of this file, and may have been first. */
  jint (*find)(JavaVM **, jsize, jsize *), (*create)(JavaVM **, void **, void *);
  jsize found = 0;
  *(void **)&find = dlsym(library, "JNI_GetCreatedJavaVMs");
  if (find(&jvm, 1, &found) == JNI_OK && found > 0) return attach();
  *(void **)&create = dlsym(library, "JNI_CreateJavaVM");
  JavaVMOption options[MAX_OPTIONS] = {0};
  JavaVMInitArgs arguments = {.version = JNI_VERSION_10, .nOptions = collect_options(options), .options = options};
  keep_fatal_signals();
  char *locale = strdup(setlocale(LC_ALL, NULL)); /* The JVM would leave the environment's in force. */
  uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)); /* Only so can Java name files that are not ASCII. */
  jint status = create(&jvm, (void **)&env, &arguments);
  setlocale(LC_ALL, locale);
  free(locale);
  if (status == JNI_OK) return env;
  complain("cannot start the JVM: it failed with status %d", status);
  return NULL;
}

static void *serve(void *argument) {
  struct server *self = argument;
  fesetenv(FE_DFL_ENV);
  JNIEnv *env = jvm ? attach() : create_jvm();
  self->started = env != NULL;
  sem_post(&self->answered);
  if (!env) return NULL;
  for (await(&self->asked); self->job; await(&self->asked)) {
    self->job(env, self->context);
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

static void hand_over(struct server *server, jvm_job *job, void *context) {
  server->job = job;
  server->context = context;
  sem_post(&server->asked);
  await(&server->answered);
}

void jvm_run(jvm_job *job, void *context) {
  struct server *server = take_idle() ?: start_server();
  hand_over(server, job, context);
  make_idle(server);
}

void jvm_find(JNIEnv *env, void *context) {
  struct jvm_method *method = context;
  jclass class = (*env)->FindClass(env, method->class_name);
  method->id = class ? (*env)->GetStaticMethodID(env, class, "call", method->signature) : NULL;
  if (method->id) method->class = (*env)->NewGlobalRef(env, class);
  else (*env)->ExceptionDescribe(env);
}

bool jvm_owns_this_thread(void) {
  void *env;
  return jvm && (*jvm)->GetEnv(jvm, &env, JNI_VERSION_10) == JNI_OK;
}

void jvm_expect_compiles(void) { will_compile = true; }

/* Only an orderly shutdown, by the thread that made the JVM, writes an AOT cache. */
static struct server *first_server;
static void write_cache(void) { hand_over(first_server, NULL, NULL); }

/* A child has none of the JVM's threads. */
static void note_fork(void) { is_forked = true; }

bool jvm_start(bool for_emulator) {
  static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
  if (is_forked) return false;
  LOCKED(&starting);
  if (first_server) return first_server->started;
  pthread_atfork(NULL, NULL, note_fork);
  runs_emulator = for_emulator;
  first_server = start_server();
  if (!first_server->started) return false;
  if (records_cache) atexit(write_cache);
  make_idle(first_server);
  return true;
}
