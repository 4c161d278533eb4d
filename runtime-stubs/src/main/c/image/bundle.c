/* clang's offload bundle: a magic text, a count, and for each entry an offset, a size and an id. */
#include <stdio.h>

#include "image.h"

static const char MAGIC[] = "__CLANG_OFFLOAD_BUNDLE__";
static const char TRIPLE[] = "-amdgcn-amd-amdhsa--";

struct bundle_entry bundle_entries(struct bytes bundle) {
  struct bundle_entry entry = {.bundle = bundle, .next = strlen(MAGIC) + sizeof entry.left};
  if (bytes_start_with(bundle, MAGIC)) bytes_read(bundle, strlen(MAGIC), &entry.left, sizeof entry.left);
  return entry;
}

bool bundle_advance(struct bundle_entry *entry) {
  struct {
    uint64_t offset, size, id_size;
  } header;
  while (entry->left > 0 && bytes_read(entry->bundle, entry->next, &header, sizeof header)) {
    struct bytes id = bytes_part(entry->bundle, entry->next + sizeof header, header.id_size);
    if (!id.start) break;
    entry->left--;
    entry->next += sizeof header + id.size;
    const char *triple = memmem(id.start, id.size, TRIPLE, strlen(TRIPLE));
    if (!triple) continue;
    const char *target = triple + strlen(TRIPLE);
    entry->code = bytes_part(entry->bundle, header.offset, header.size);
    snprintf(entry->target, sizeof entry->target, "%.*s", (int)(id.start + id.size - target), target);
    return true;
  }
  return false;
}

bool bundle_is_compressed(struct bytes image) { return bytes_start_with(image, "CCOB"); }

/* The processors must be equal, and the device must have each feature that the target states. */
bool target_runs_on(const char *target, const char *device) {
  size_t length = strcspn(target, ":");
  if (length != strcspn(device, ":") || strncmp(target, device, length) != 0) return false;
  for (const char *feature = target + length; *feature; feature += length) {
    length = 1 + strcspn(feature + 1, ":");
    if (!memmem(device, strlen(device), feature, length)) return false;
  }
  return true;
}
