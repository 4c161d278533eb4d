/* NVTX's markers. No profiler listens to gpucc's programs, so they do nothing. */
#ifndef NVTX_VERSION
#define NVTX_VERSION 3
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>

#define NVTX_API
#define NVTX_DECLSPEC static __inline__
#define NVTX_INLINE_STATIC static __inline__
#define NVTX_SUCCESS 0
#define NVTX_FAIL 1
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxResourceAttributes_t))
#define NVTX_RESOURCE_CLASS_GENERIC 1
#define NVTX_RESOURCE_MAKE_TYPE(group, index) ((uint32_t)NVTX_RESOURCE_CLASS_##group << 16 | (uint32_t)(index))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st nvtxDomainRegistration, *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st nvtxStringRegistration, *nvtxStringHandle_t;
typedef struct nvtxResourceHandle *nvtxResourceHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef enum nvtxResourceGenericType_t {
  NVTX_RESOURCE_TYPE_UNKNOWN,
  NVTX_RESOURCE_TYPE_GENERIC_POINTER = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 1),
  NVTX_RESOURCE_TYPE_GENERIC_HANDLE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX
} nvtxResourceGenericType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

typedef struct nvtxResourceAttributes_v0 {
  uint16_t version, size;
  int32_t identifierType;
  union identifier_t {
    const void *pValue;
    uint64_t ullValue;
  } identifier;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxResourceAttributes_v0, nvtxResourceAttributes_t;

#define __GPUCC_NVTX(Result, name, ...) static __inline__ Result nvtx##name(__VA_ARGS__) { return (Result)0; }
#define __GPUCC_NVTX_TEXT(Result, name, ...)                   \
  __GPUCC_NVTX(Result, name##A, __VA_ARGS__ const char *__text) \
  __GPUCC_NVTX(Result, name##W, __VA_ARGS__ const wchar_t *__text)
#define __GPUCC_NVTX_EVENT(Result, name)                               \
  __GPUCC_NVTX(Result, name##Ex, const nvtxEventAttributes_t *__event) \
  __GPUCC_NVTX(Result, Domain##name##Ex, nvtxDomainHandle_t __domain, const nvtxEventAttributes_t *__event) \
  __GPUCC_NVTX_TEXT(Result, name, )

__GPUCC_NVTX(void, Initialize, const void *__reserved)
__GPUCC_NVTX_EVENT(void, Mark)
__GPUCC_NVTX_EVENT(nvtxRangeId_t, RangeStart)
__GPUCC_NVTX(void, RangeEnd, nvtxRangeId_t __range)
__GPUCC_NVTX(void, DomainRangeEnd, nvtxDomainHandle_t __domain, nvtxRangeId_t __range)
__GPUCC_NVTX_EVENT(int, RangePush)
__GPUCC_NVTX(int, RangePop, void)
__GPUCC_NVTX(int, DomainRangePop, nvtxDomainHandle_t __domain)
__GPUCC_NVTX_TEXT(nvtxDomainHandle_t, DomainCreate, )
__GPUCC_NVTX(void, DomainDestroy, nvtxDomainHandle_t __domain)
__GPUCC_NVTX(nvtxResourceHandle_t, DomainResourceCreate, nvtxDomainHandle_t __domain, nvtxResourceAttributes_t *__resource)
__GPUCC_NVTX(void, DomainResourceDestroy, nvtxResourceHandle_t __resource)
__GPUCC_NVTX_TEXT(nvtxStringHandle_t, DomainRegisterString, nvtxDomainHandle_t __domain, )
__GPUCC_NVTX_TEXT(void, DomainNameCategory, nvtxDomainHandle_t __domain, uint32_t __category, )
__GPUCC_NVTX_TEXT(void, NameCategory, uint32_t __category, )
__GPUCC_NVTX_TEXT(void, NameOsThread, uint32_t __id, )

#ifdef UNICODE
#define __GPUCC_NVTX_NATIVE(name) nvtx##name##W
#else
#define __GPUCC_NVTX_NATIVE(name) nvtx##name##A
#endif
#define nvtxMark __GPUCC_NVTX_NATIVE(Mark)
#define nvtxRangeStart __GPUCC_NVTX_NATIVE(RangeStart)
#define nvtxRangePush __GPUCC_NVTX_NATIVE(RangePush)
#define nvtxDomainCreate __GPUCC_NVTX_NATIVE(DomainCreate)
#define nvtxDomainRegisterString __GPUCC_NVTX_NATIVE(DomainRegisterString)
#define nvtxDomainNameCategory __GPUCC_NVTX_NATIVE(DomainNameCategory)
#define nvtxNameCategory __GPUCC_NVTX_NATIVE(NameCategory)
#define nvtxNameOsThread __GPUCC_NVTX_NATIVE(NameOsThread)

#endif
