#include "elements.h"

#include <math.h>

/* A binary format of up to 16 bits. The codes above `largest` are not finite; without them, the negative zero is NaN. */
struct format {
  int bits, fraction_bits, bias;
  unsigned largest;
  bool has_infinity, saturates;
};

static const struct format *format_of(hipDataType type) {
  static const struct format half = {16, 10, 15, 0x7bff, true}, bfloat16 = {16, 7, 127, 0x7f7f, true},
                             e4m3 = {8, 3, 7, 0x7e, false, true}, e5m2 = {8, 2, 15, 0x7b, true, true},
                             e4m3_fnuz = {8, 3, 8, 0x7f, false, true}, e5m2_fnuz = {8, 2, 16, 0x7f, false, true};
  switch ((int)type) {
  case HIP_R_16F: return &half;
  case HIP_R_16BF: return &bfloat16;
  case FP8_E4M3: return &e4m3;
  case FP8_E5M2: return &e5m2;
  case HIP_R_8F_E4M3_FNUZ: return &e4m3_fnuz;
  case HIP_R_8F_E5M2_FNUZ: return &e5m2_fnuz;
  default: return NULL;
  }
}

static double power_of_two(int exponent) {
  union { uint64_t bits; double value; } power = {(uint64_t)(exponent + 1023) << 52};
  return power.value;
}

static double decode(const struct format *f, unsigned code) {
  unsigned sign = 1u << (f->bits - 1), size = code & (sign - 1), one = 1u << f->fraction_bits;
  int exponent = size >> f->fraction_bits;
  if (code == sign && f->largest == sign - 1) return NAN;
  double value = size > f->largest ? (f->has_infinity && size == f->largest + 1 ? INFINITY : NAN)
                                   : (exponent ? one + size % one : 2 * size) * power_of_two(exponent - f->bias - f->fraction_bits);
  return code & sign ? -value : value;
}

static unsigned encode(const struct format *f, double value) {
  unsigned sign = 1u << (f->bits - 1);
  bool has_negative_zero = f->largest != sign - 1;
  if (isnan(value)) return has_negative_zero ? sign - 1 : sign;
  double size = fmin(fabs(value), 0x1p200);
  int exponent = size < power_of_two(1 - f->bias) ? 1 - f->bias : ilogb(size);
  unsigned code = ((exponent + f->bias - 1) << f->fraction_bits) + lrint(size * power_of_two(f->fraction_bits - exponent));
  if (code > f->largest) code = f->largest + !f->saturates;
  return signbit(value) && (code || has_negative_zero) ? sign | code : code;
}

hipDataType real_type(hipDataType type) {
  switch (type) {
  case HIP_C_32F: return HIP_R_32F;
  case HIP_C_64F: return HIP_R_64F;
  case HIP_C_16F: return HIP_R_16F;
  case HIP_C_16BF: return HIP_R_16BF;
  case HIP_C_8I: return HIP_R_8I;
  default: return type;
  }
}

bool is_complex(hipDataType type) { return real_type(type) != type; }

size_t element_size(hipDataType type) {
  if (is_complex(type)) return 2 * element_size(real_type(type));
  if (format_of(type)) return format_of(type)->bits / 8;
  return type == HIP_R_64F ? 8 : type == HIP_R_32F || type == HIP_R_32I ? 4 : type == HIP_R_8I;
}

hipDataType working_type(hipDataType type, bool wants_complex) {
  bool is_double = real_type(type) == HIP_R_64F || type == HIP_R_32I;
  if (wants_complex || is_complex(type)) return is_double ? HIP_C_64F : HIP_C_32F;
  return is_double ? HIP_R_64F : HIP_R_32F;
}

static double real_at(hipDataType type, const void *array, int64_t index) {
  switch (type) {
  case HIP_R_32F: return ((const float *)array)[index];
  case HIP_R_64F: return ((const double *)array)[index];
  case HIP_R_8I: return ((const int8_t *)array)[index];
  case HIP_R_32I: return ((const int32_t *)array)[index];
  default: return decode(format_of(type), format_of(type)->bits == 8 ? ((const uint8_t *)array)[index] : ((const uint16_t *)array)[index]);
  }
}

static void set_real(hipDataType type, void *array, int64_t index, double value) {
  if (type == HIP_R_32F) ((float *)array)[index] = value;
  else if (type == HIP_R_64F) ((double *)array)[index] = value;
  else if (type == HIP_R_8I) ((int8_t *)array)[index] = lrint(fmax(INT8_MIN, fmin(INT8_MAX, value)));
  else if (type == HIP_R_32I) ((int32_t *)array)[index] = llrint(value);
  else if (format_of(type)->bits == 8) ((uint8_t *)array)[index] = encode(format_of(type), value);
  else ((uint16_t *)array)[index] = encode(format_of(type), value);
}

number element_at(hipDataType type, const void *array, int64_t index) {
  hipDataType part = real_type(type);
  return part == type ? real_at(type, array, index) : CMPLX(real_at(part, array, 2 * index), real_at(part, array, 2 * index + 1));
}

void set_element(hipDataType type, void *array, int64_t index, number value) {
  hipDataType part = real_type(type);
  set_real(part, array, part == type ? index : 2 * index, creal(value));
  if (part != type) set_real(part, array, 2 * index + 1, cimag(value));
}

void convert_elements(hipDataType to_type, void *to, int64_t to_step, hipDataType from_type, const void *from, int64_t from_step, int64_t count) {
  for (int64_t i = 0; i < count; i++) set_element(to_type, to, i * to_step, element_at(from_type, from, i * from_step));
}
