#include "compiler.h"

static void add_part(struct message *message, const void *start, size_t size) {
  char *copy = zeroed(size + 1);
  if (size) memcpy(copy, start, size);
  message->parts = resized(message->parts, message->count + 1, sizeof *message->parts);
  message->parts[message->count++] = (struct bytes){copy, size};
}

void gpucc_message_add(struct message *message, const char *name, const void *value, size_t size) {
  add_part(message, name, strlen(name));
  add_part(message, value, size);
}

void gpucc_message_add_all(struct message *message, const struct message *other) {
  for (size_t i = 0; i < other->count; i++) add_part(message, other->parts[i].start, other->parts[i].size);
}

void gpucc_message_free(struct message *message) {
  for (size_t i = 0; i < message->count; i++) free((void *)message->parts[i].start);
  free(message->parts);
  *message = (struct message){0};
}

struct bytes gpucc_message_get(const struct message *message, const char *name, size_t index) {
  for (size_t i = 0; i < message->count; i += 2) {
    if (strcmp(message->parts[i].start, name) == 0 && index-- == 0) return message->parts[i + 1];
  }
  return (struct bytes){0};
}
