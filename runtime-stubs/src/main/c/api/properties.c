/* What a device is: its properties, and the queries that they answer. */
#include "properties.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arrays.h"

/* The device library samples textures itself, so their limits are the same on every device. */
static void describe_textures(hipDeviceProp_t *p) {
  for (size_t at = offsetof(hipDeviceProp_t, maxTexture1D); at < offsetof(hipDeviceProp_t, maxSurfaceCubemapLayered[2]); at += sizeof(int)) {
    *(int *)((char *)p + at) = MAX_ARRAY_SIZE;
  }
  p->maxTexture1DLinear = MAX_LINEAR_TEXELS;
  p->maxTexture2DLinear[2] = __INT_MAX__;
  p->textureAlignment = p->texturePitchAlignment = p->surfaceAlignment = 256;
  p->arch.hasSurfaceFuncs = 1;
}

/* ROCm means something else by these than CUDA does. */
static void mend(hipDeviceProp_t *p) {
  p->unifiedAddressing = 1;
  unsigned processor = (unsigned)strtoul(p->gcnArchName + strlen("gfx"), NULL, 16);
  p->gcnArch = (int)((processor >> 12) * 1000 + (processor >> 8 & 15) * 100 + (processor >> 4 & 15) * 10 + (processor & 15));
  /* Without the kernel's support, managed memory is pinned memory, which both sides can use at once. */
  p->managedMemory = p->concurrentManagedAccess = 1;
  p->sharedMemPerMultiprocessor = p->maxSharedMemoryPerMultiProcessor;
  if (p->sharedMemPerBlockOptin == 0) p->sharedMemPerBlockOptin = p->sharedMemPerBlock; /* ROCm 6.0 leaves it out. */
  /* The library does these itself. */
  p->ipcEventSupported = 1;
  p->memoryPoolSupportedHandleTypes = hipMemHandleTypePosixFileDescriptor;
  p->cooperativeMultiDeviceLaunch = 0;
  p->deviceNumaId = p->hostNumaId = -1;
  if (p->warpSize) p->maxBlocksPerMultiProcessor = p->maxThreadsPerMultiProcessor / p->warpSize;
}

hipError_t device_properties(int device, const hipDeviceProp_t **properties) {
  static hipDeviceProp_t *_Atomic known[MAX_DEVICES];
  TRY(device_check(device));
  if (!known[device]) {
    hipDeviceProp_t fresh = {0};
    TRY(backend.hipGetDevicePropertiesR0600(&fresh, device));
    mend(&fresh);
    describe_textures(&fresh);
    known[device] = duplicate(&fresh, sizeof fresh);
  }
  *properties = known[device];
  return hipSuccess;
}

/* Declares `p`, the properties of a device, for a query whose results go to valid places. */
#define PROPERTIES_OF(device, valid) \
  const hipDeviceProp_t *p;          \
  TRY(device_properties(device, &p)); \
  REQUIRE_VALID(valid)

hipError_t api_GetDevicePropertiesR0600(hipDeviceProp_t *properties, int device) {
  PROPERTIES_OF(device, properties);
  *properties = *p;
  return hipSuccess;
}

hipError_t api_DeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  PROPERTIES_OF(device, value);
  switch (attribute) {
#define CUDA(name, property)
#define HIP(name, property) \
  case hipDeviceAttribute##name: return *value = as_attribute(p->property), hipSuccess;
#include "attributes.def"
  /* The device library samples textures, also where the GPU cannot. */
  case hipDeviceAttributeImageSupport: return *value = 1, hipSuccess;
  default:
    return backend.hipDeviceGetAttribute(value, attribute, device);
  }
}

hipError_t api_DeviceGetName(char *name, int size, hipDevice_t device) {
  PROPERTIES_OF(device, name && size > 0);
  snprintf(name, size, "%s", p->name);
  return hipSuccess;
}

hipError_t api_DeviceTotalMem(size_t *size, hipDevice_t device) {
  PROPERTIES_OF(device, size);
  *size = p->totalGlobalMem;
  return hipSuccess;
}

hipError_t api_DeviceComputeCapability(int *major, int *minor, hipDevice_t device) {
  PROPERTIES_OF(device, major && minor);
  *major = p->major;
  *minor = p->minor;
  return hipSuccess;
}

hipError_t api_DeviceGetPCIBusId(char *text, int size, int device) {
  PROPERTIES_OF(device, text && size > 0);
  snprintf(text, size, "%04x:%02x:%02x.0", p->pciDomainID, p->pciBusID, p->pciDeviceID);
  return hipSuccess;
}

/* The text is domain:bus:device.function, without the first part or the last, or whole. */
hipError_t api_DeviceGetByPCIBusId(int *device, const char *text) {
  TRY(backend_status());
  REQUIRE_VALID(device && text);
  unsigned parts[3];
  int count = sscanf(text, "%x:%x:%x", &parts[0], &parts[1], &parts[2]);
  REQUIRE_VALID(count >= 2);
  const hipDeviceProp_t *p;
  for (int each = 0; device_properties(each, &p) == hipSuccess; each++) {
    if (p->pciDomainID == (count == 3 ? parts[0] : 0) && p->pciBusID == parts[count - 2] && p->pciDeviceID == parts[count - 1]) {
      *device = each;
      return hipSuccess;
    }
  }
  return hipErrorInvalidDevice;
}

hipError_t api_DeviceGetUuid(hipUUID *uuid, hipDevice_t device) {
  PROPERTIES_OF(device, uuid);
  *uuid = p->uuid;
  return hipSuccess;
}

/* The first of the devices that have the most of what is wanted. */
hipError_t api_ChooseDeviceR0600(int *device, const hipDeviceProp_t *wanted) {
  PROPERTIES_OF(0, device && wanted);
  for (int each = 0, most = -1; device_properties(each, &p) == hipSuccess; each++) {
    int met = (p->totalGlobalMem >= wanted->totalGlobalMem) + (p->sharedMemPerBlock >= wanted->sharedMemPerBlock) +
              (p->multiProcessorCount >= wanted->multiProcessorCount) + (p->major * 100 + p->minor >= wanted->major * 100 + wanted->minor);
    if (met > most) most = met, *device = each;
  }
  return hipSuccess;
}
