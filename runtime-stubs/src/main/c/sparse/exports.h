/* The part of entries.c that is included once for each API. */
#define __GPUCC_DESCRIBES FORWARDED
#include <gpucc/libraries/sparse.def>
#undef __GPUCC_DESCRIBES

#define __GPUCC_DESCRIBES OWN
#include <gpucc/libraries/sparse_handles.def>
#undef __GPUCC_DESCRIBES

const char *__GPUCC_SPARSE(GetErrorName)(__GPUCC_SPARSE(Status_t) status) {
#define __GPUCC_ROW(name, text) if ((int)status == HIPSPARSE_STATUS_##name) return PREFIX "_STATUS_" #name;
#include <gpucc/libraries/sparse_statuses.def>
#undef __GPUCC_ROW
  return "an unknown status";
}

const char *__GPUCC_SPARSE(GetErrorString)(__GPUCC_SPARSE(Status_t) status) {
#define __GPUCC_ROW(name, text) if ((int)status == HIPSPARSE_STATUS_##name) return text;
#include <gpucc/libraries/sparse_statuses.def>
#undef __GPUCC_ROW
  return "an unknown status";
}

#undef __GPUCC_SPARSE
#undef __GPUCC_DATA_TYPE
#undef VERSION
#undef PREFIX
