/* Start-up, and questions about the system as a whole. */
#include <link.h>
#include <time.h>

#include "stand_in.h"

enum { BUNDLE_ALIGNMENT = 4096 };

struct gpu gpu;

static int find_bundle(struct dl_phdr_info *object, size_t size, void *entry) {
  for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_R)) continue;
    struct bytes loaded = {(char *)object->dlpi_addr + segment->p_vaddr, segment->p_filesz};
    for (size_t at = -(uintptr_t)loaded.start % BUNDLE_ALIGNMENT; at < loaded.size; at += BUNDLE_ALIGNMENT) {
      *(struct bundle_entry *)entry = bundle_entries(bytes_part(loaded, at, loaded.size - at));
      if (bundle_advance(entry)) return true;
    }
  }
  return false;
}

/* The GPU is the first one for which the program has code. */
hsa_status_t hsa_init(void) {
  if (*gpu.target) return OK;
  struct bundle_entry entry = {0};
  dl_iterate_phdr(find_bundle, &entry);
  if (!emulator_start(entry.target)) return HSA_STATUS_ERROR;
  emulated_hipGetDevicePropertiesR0600(&gpu.properties, 0);
  emulated_gpuccDescribeHardware(gpu.target, sizeof gpu.target, &gpu.lds_aperture, &gpu.scratch_aperture);
  return OK;
}

/* A JVM cannot start twice, so everything stays. */
hsa_status_t hsa_shut_down(void) { return OK; }

uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ull + now.tv_nsec;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void *value) {
  switch (attribute) {
  case HSA_SYSTEM_INFO_TIMESTAMP: ANSWER(uint64_t, nanoseconds());
  case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY: ANSWER(uint64_t, 1000000000);
  case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
  case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT: ANSWER(bool, false);
  case HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED: ANSWER(bool, true);
  default: return INVALID;
  }
}

static hsa_status_t query_host_address(const void *device, const void **host) { return *host = device, OK; }

hsa_status_t hsa_system_get_major_extension_table(uint16_t extension, uint16_t major, size_t length, void *value) {
  if (extension != HSA_EXTENSION_AMD_LOADER || length != sizeof(hsa_ven_amd_loader_1_00_pfn_t)) return INVALID;
  ANSWER(hsa_ven_amd_loader_1_00_pfn_t, query_host_address);
}

hsa_status_t hsa_system_extension_supported(uint16_t extension, uint16_t major, uint16_t minor, bool *value) { ANSWER(bool, false); }

hsa_status_t hsa_status_string(hsa_status_t status, const char **value) {
  ANSWER(const char *, status == OK ? "success" : "the emulated GPU failed");
}
