/* Copies to and from arrays. An array is device memory, so each becomes an ordinary copy. */
#include "arrays.h"

static hipError_t rows_of(const struct hipArray *array, size_t x, size_t y, size_t width, size_t height, struct box *box) {
  return array_box(array, (hipPos){x, y}, (hipExtent){width, height, 1}, box);
}

/* The older calls take a count of bytes, which runs on from one row to the next. */
static hipError_t bytes_of(const struct hipArray *array, size_t x, size_t y, size_t size, struct box *box) {
  TRY(rows_of(array, x, y, 0, 1, box));
  REQUIRE_VALID(size <= array->texels.slice_pitch - (box->address - array->texels.address));
  return hipSuccess;
}

/* Each has a form with a stream. */
#define WITH_AND_WITHOUT_STREAM(name, parameters, find_box, copy, ...)                    \
  hipError_t api_##name(UNWRAP parameters) {                                              \
    struct box box;                                                                       \
    return find_box ?: api_##copy(__VA_ARGS__);                                           \
  }                                                                                       \
  hipError_t api_##name##Async(UNWRAP parameters, hipStream_t stream) {                   \
    struct box box;                                                                       \
    return find_box ?: api_##copy##Async(__VA_ARGS__, stream);                            \
  }
#define UNWRAP(...) __VA_ARGS__

WITH_AND_WITHOUT_STREAM(Memcpy2DToArray,
                        (hipArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height, hipMemcpyKind kind),
                        rows_of(to, x, y, width, height, &box), Memcpy2D, box.address, box.pitch, from, pitch, width, height, kind)
WITH_AND_WITHOUT_STREAM(Memcpy2DFromArray,
                        (void *to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width, size_t height, hipMemcpyKind kind),
                        rows_of(from, x, y, width, height, &box), Memcpy2D, to, pitch, box.address, box.pitch, width, height, kind)
WITH_AND_WITHOUT_STREAM(MemcpyToArray, (hipArray_t to, size_t x, size_t y, const void *from, size_t size, hipMemcpyKind kind),
                        bytes_of(to, x, y, size, &box), Memcpy, box.address, from, size, kind)
WITH_AND_WITHOUT_STREAM(MemcpyFromArray, (void *to, hipArray_const_t from, size_t x, size_t y, size_t size, hipMemcpyKind kind),
                        bytes_of(from, x, y, size, &box), Memcpy, to, box.address, size, kind)

hipError_t api_Memcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x, size_t from_y,
                                    size_t width, size_t height, hipMemcpyKind kind) {
  struct box source;
  TRY(rows_of(from, from_x, from_y, width, height, &source));
  return api_Memcpy2DToArray(to, to_x, to_y, source.address, source.pitch, width, height, kind);
}

hipError_t api_MemcpyArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x, size_t from_y, size_t size,
                                  hipMemcpyKind kind) {
  struct box source;
  TRY(bytes_of(from, from_x, from_y, size, &source));
  return api_MemcpyToArray(to, to_x, to_y, source.address, size, kind);
}
