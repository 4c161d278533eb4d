/* Carries messages to gpucc.cli.embedded and back, as arrays of byte arrays. */
#include "compiler.h"

#include "../api/registry.h"
#include "../device/jvm.h"

enum { LOCAL_REFERENCES = 8, LARGEST_PART = 1 << 30 };

static struct jvm_method entry = {"gpucc/cli/embedded/NativeEntry", "([[B)[[B"};

struct exchange {
  const struct message *request;
  struct message *reply;
};

static bool put(JNIEnv *env, jobjectArray parts, size_t index, struct bytes part) {
  jbyteArray array = part.size <= LARGEST_PART ? (*env)->NewByteArray(env, part.size) : NULL;
  if (!array) return false;
  (*env)->SetByteArrayRegion(env, array, 0, part.size, (const jbyte *)part.start);
  (*env)->SetObjectArrayElement(env, parts, index, array);
  (*env)->DeleteLocalRef(env, array);
  return true;
}

static jobjectArray to_java(JNIEnv *env, const struct message *request) {
  const struct bytes home[] = {{"home", strlen("home")}, {gpucc_home(), strlen(gpucc_home())}};
  size_t count = request->count + COUNT(home);
  jobjectArray parts = (*env)->NewObjectArray(env, count, (*env)->FindClass(env, "[B"), NULL);
  for (size_t i = 0; parts && i < count; i++) {
    if (!put(env, parts, i, i < request->count ? request->parts[i] : home[i - request->count])) return NULL;
  }
  return parts;
}

static void from_java(JNIEnv *env, jobjectArray parts, struct message *reply) {
  reply->count = (*env)->GetArrayLength(env, parts);
  reply->parts = resized(NULL, reply->count, sizeof *reply->parts);
  for (size_t i = 0; i < reply->count; i++) {
    jbyteArray array = (*env)->GetObjectArrayElement(env, parts, i);
    size_t size = (*env)->GetArrayLength(env, array);
    reply->parts[i] = (struct bytes){zeroed(size + 1), size};
    (*env)->GetByteArrayRegion(env, array, 0, size, (jbyte *)reply->parts[i].start);
    (*env)->DeleteLocalRef(env, array);
  }
}

static void exchange_messages(JNIEnv *env, void *context) {
  struct exchange *exchange = context;
  if ((*env)->PushLocalFrame(env, LOCAL_REFERENCES) == JNI_OK) {
    jobjectArray request = to_java(env, exchange->request);
    jobjectArray reply = request ? (*env)->CallStaticObjectMethod(env, entry.class, entry.id, request) : NULL;
    if (reply && !(*env)->ExceptionCheck(env)) from_java(env, reply, exchange->reply);
    (*env)->PopLocalFrame(env, NULL);
  }
  (*env)->ExceptionClear(env);
}

static void find_entry(void) { jvm_run(jvm_find, &entry); }

static bool start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  jvm_expect_compiles();
  if (!jvm_start(backend.is_emulator || !may_use_gpu())) return false;
  pthread_once(&once, find_entry);
  return entry.id;
}

enum compiler_status gpucc_compiler_call(const struct message *request, struct message *reply) {
  static const char *const statuses[] = {"done", "bad option", "bad input", "bad image", "too new", "other target", "out of memory"};
  gpucc_message_free(reply);
  if (!start()) {
    message_add_text(reply, "log", "gpucc: error: the compiler cannot start here; it cannot in a child that was forked after it had started\n");
    return COMPILER_UNAVAILABLE;
  }
  jvm_run(exchange_messages, &(struct exchange){request, reply});
  const char *status = gpucc_message_get(reply, "status", 0).start;
  if (!status) {
    message_add_text(reply, "log", "gpucc: error: out of memory, or an input of more than 1 GiB\n");
    return COMPILER_OUT_OF_MEMORY;
  }
  size_t found = 0;
  while (found < COUNT(statuses) && strcmp(statuses[found], status) != 0) found++;
  return found;
}

void gpucc_compiler_expect_calls(void) { jvm_expect_compiles(); }

/* Code for a processor runs whatever its features are set to. */
static void add_target(struct message *request, const char *id) {
  if (*id) gpucc_message_add(request, "target", id, strcspn(id, ":"));
}

void gpucc_compiler_add_targets(struct message *request) {
  if (!may_use_gpu()) {
    const char *chosen = getenv("GPUCC_EMULATOR_TARGET");
    add_target(request, chosen && *chosen ? chosen : registry_first_target());
    return;
  }
  enter();
  const hipDeviceProp_t *properties;
  for (int device = 0; device_check(device) == hipSuccess && device_properties(device, &properties) == hipSuccess; device++) {
    add_target(request, properties->gcnArchName);
  }
}
