/* Looks into a fat binary before the backend gets it. ROCm's own complaint about a missing target
   names neither that target nor the remedy. */
#define _GNU_SOURCE
#include "runtime.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const char MAGIC[] = "__CLANG_OFFLOAD_BUNDLE__";
static const char TRIPLE[] = "-amdgcn-amd-amdhsa--";

struct entry {
  const char *bundle, *next;
  uint64_t left, offset, size;
  char target[128];
};

/* The position before the first entry. A bundle in another form, such as a compressed one, has none. */
static struct entry entries(const void *wrapper) {
  struct entry entry = {.bundle = ((const char *const *)wrapper)[1]};
  entry.next = entry.bundle + strlen(MAGIC) + 8;
  if (strncmp(entry.bundle, MAGIC, strlen(MAGIC)) == 0) memcpy(&entry.left, entry.next - 8, 8);
  return entry;
}

static bool advance(struct entry *entry) {
  while (entry->left > 0) {
    uint64_t header[3];
    memcpy(header, entry->next, sizeof header);
    const char *id = entry->next + sizeof header, *triple = memmem(id, header[2], TRIPLE, strlen(TRIPLE));
    entry->left--;
    entry->next = id + header[2];
    if (!triple) continue;
    const char *target = triple + strlen(TRIPLE);
    entry->offset = header[0];
    entry->size = header[1];
    snprintf(entry->target, sizeof entry->target, "%.*s", (int)(entry->next - target), target);
    return true;
  }
  return false;
}

/* The processors must be equal, and the device must have each feature that the target states.
   Generic targets cover several processors, and are left for ROCm to judge. */
static bool runs_on(const char *target, const char *device) {
  if (strstr(target, "-generic")) return true;
  size_t length = strcspn(target, ":");
  if (length != strcspn(device, ":") || strncmp(target, device, length) != 0) return false;
  for (const char *feature = target + length; *feature; feature += length) {
    length = 1 + strcspn(feature + 1, ":");
    if (!memmem(device, strlen(device), feature, length)) return false;
  }
  return true;
}

static void complain(const void *wrapper, const char *device) {
  fputs("gpucc: this program has device code for ", stderr);
  const char *separator = "";
  for (struct entry entry = entries(wrapper); advance(&entry); separator = ", ") {
    fprintf(stderr, "%s%s", separator, entry.target);
  }
  fprintf(stderr, ", but the GPU is %s; compile it with --offload-arch=%.*s\n", device, (int)strcspn(device, ":"), device);
}

bool bundle_fits_a_device(const void *wrapper) {
  int count = 0;
  hipDeviceProp_t properties;
  struct entry first = entries(wrapper);
  if (!advance(&first) || backend.hipGetDeviceCount(&count) != hipSuccess) return true;
  for (int device = count - 1; device >= 0; device--) {
    if (backend.hipGetDevicePropertiesR0600(&properties, device) != hipSuccess) return true;
    for (struct entry entry = entries(wrapper); advance(&entry);) {
      if (runs_on(entry.target, properties.gcnArchName)) return true;
    }
  }
  complain(wrapper, properties.gcnArchName);
  return false;
}

bool bundle_mentions(const void *wrapper, const char *symbol) {
  struct entry entry = entries(wrapper);
  return advance(&entry) && memmem(entry.bundle + entry.offset, entry.size, symbol, strlen(symbol) + 1);
}
