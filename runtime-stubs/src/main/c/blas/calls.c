/* Reads and checks the arguments of a routine. */
#include <ctype.h>
#include <limits.h>

#include "blas.h"

#define UNKNOWN_TYPE ((hipDataType)-1)

int operation_of(int value, bool in_hip) {
  int operation = in_hip ? value : value + OP_N;
  return operation >= OP_N && operation <= OP_C ? operation : 0;
}

static int choice_of(enum role role, int value, bool in_hip) {
  if (role >= TRANS_A) return operation_of(value, in_hip);
  int first = role == SIDE ? LEFT : role == UPLO ? UPPER : NON_UNIT;
  int choice = in_hip ? value : role == UPLO ? LOWER - value : first + value;
  return choice == first || choice == first + 1 ? choice : 0;
}

/* ROCm 6's hipblasDatatype_t shares no value with hipDataType. */
hipDataType data_type_of(int value) {
  enum { FLOATS = 150, OTHERS = 160 };
  static const hipDataType floats[] = {HIP_R_16F, HIP_R_32F, HIP_R_64F, HIP_C_16F, HIP_C_32F, HIP_C_64F},
                           others[] = {HIP_R_8I, HIP_R_8U, HIP_R_32I, HIP_R_32U, HIP_C_8I, HIP_C_8U, HIP_C_32I, HIP_C_32U, HIP_R_16BF, HIP_C_16BF};
  hipDataType type = (unsigned)value - FLOATS < COUNT(floats) ? floats[value - FLOATS]
      : (unsigned)value - OTHERS < COUNT(others) ? others[value - OTHERS] : value;
  return element_size(type) ? type : UNKNOWN_TYPE;
}

/* The fast and the pedantic kinds count as the plain one, which is all that hipBLAS takes. Older programs name a type of data. */
hipDataType compute_type_of(int value, bool in_hip) {
  enum { FIRST_IN_CUDA = 64, H = HIP_R_16F, S = HIP_R_32F, D = HIP_R_64F, N = HIP_R_32I };
  static const int hip[] = {H, H, S, S, S, S, S, D, D, N, N}, cuda[] = {H, H, -1, -1, S, S, D, D, N, N, S, S, -1, S, S, D};
  if (in_hip && (unsigned)value < COUNT(hip)) return hip[value];
  if (!in_hip && (unsigned)value - FIRST_IN_CUDA < COUNT(cuda)) return cuda[value - FIRST_IN_CUDA];
  return real_type(data_type_of(value));
}

int hipblas_compute_type(hipDataType type) { return type == HIP_R_16F ? 0 : type == HIP_R_32F ? 2 : type == HIP_R_64F ? 7 : 9; }

static hipDataType type_of_letter(char letter) {
  switch (letter) {
  case 's': return HIP_R_32F;
  case 'd': return HIP_R_64F;
  case 'c': return HIP_C_32F;
  case 'z': return HIP_C_64F;
  case 'h': return HIP_R_16F;
  default: return UNKNOWN_TYPE;
  }
}

static char letter_of(hipDataType type) { return type == HIP_R_32F ? 's' : type == HIP_R_64F ? 'd' : type == HIP_C_32F ? 'c' : 'z'; }

void spell_routine(char name[16], const char *pattern, hipDataType type) {
  for (; *pattern; pattern++) {
    if (*pattern == '%') *name++ = letter_of(type);
    else if (*pattern != '#' && !isupper(*pattern)) *name++ = *pattern;
    else if (is_complex(type)) *name++ = *pattern == '#' ? letter_of(real_type(type)) : tolower(*pattern);
  }
  *name = 0;
}

struct reader {
  struct blas_call *call;
  va_list arguments;
  int *complaint;
  hipError_t status;
};

static int64_t pass(struct reader *reader, int64_t word) { return reader->call->words[reader->call->word_count++] = word; }
static int next_int(struct reader *reader) { return va_arg(reader->arguments, int); }
static int64_t read_word(struct reader *reader) { return pass(reader, va_arg(reader->arguments, int64_t)); }
static int64_t read_size(struct reader *reader) { return reader->call->entry.is_wide ? read_word(reader) : pass(reader, next_int(reader)); }

static void require(struct reader *reader, bool holds, hipError_t error) {
  if (!holds && reader->status == hipSuccess) reader->status = error;
}

static hipDataType read_type(struct reader *reader) {
  hipDataType type = data_type_of(next_int(reader));
  require(reader, type != UNKNOWN_TYPE, hipErrorNotSupported);
  reader->call->type_words |= 1u << reader->call->word_count;
  return pass(reader, type);
}

static int64_t size_of(const struct blas_call *call, int size) {
  const int64_t *value = call->values, m = value[SIZE_m], n = value[SIZE_n];
  switch (size) {
  case SIZE_1: return 1;
  case SIZE_5: return 5;
  case SIZE_order: return value[SIDE] == LEFT ? m : n;
  case SIZE_bands: return value[SIZE_kl] + value[SIZE_ku] + 1;
  case SIZE_half_bands: return value[SIZE_k] + 1;
  case SIZE_op_rows: return value[TRANS_A] == OP_N ? m : n;
  case SIZE_op_columns: return value[TRANS_A] == OP_N ? n : m;
  case SIZE_triangle: return n * (n + 1) / 2;
  case SIZE_shorter: return m < n ? m : n;
  case SIZE_longer: return m < n ? n : m;
  default: return value[size];
  }
}

static bool is_level_1(const struct blas_call *call) {
  for (const struct parameter *p = call->parameters; p->role != END; p++) {
    if (p->role == MATRIX || p->role == PACKED) return false;
  }
  return true;
}

static void read_operand(struct reader *reader, struct parameter p) {
  struct blas_call *call = reader->call;
  struct operand *operand = &call->operands[call->operand_count++];
  bool transposed = (p.role == OP_A || p.role == OP_B) && call->values[p.role == OP_A ? TRANS_A : TRANS_B] != OP_N;
  *operand = (struct operand){p, type_of_letter(call->entry.letter), .word = call->word_count, .step = 1,
                              .rows = size_of(call, transposed ? p.columns : p.rows), .columns = size_of(call, transposed ? p.rows : p.columns)};
  operand->address = (char *)read_word(reader);
  if (p.is_real) operand->type = real_type(operand->type);
  if (p.role == INTEGERS || p.role == INDEX) operand->type = p.role == INDEX && call->entry.is_wide ? HIP_R_64I : HIP_R_32I;
  if (p.role > PACKED) return;
  if (call->entry.letter == 'x') operand->type = read_type(reader);
  if (p.role != PACKED) operand->step = read_size(reader);
  if (call->entry.form == STRIDED) operand->stride = read_word(reader);
  require(reader, p.role >= VECTOR || operand->step >= operand->rows, hipErrorInvalidValue);
  require(reader, p.role != VECTOR || operand->step != 0 || is_level_1(call), hipErrorInvalidValue);
}

static void type_scalars(struct blas_call *call, hipDataType type, bool real_as_marked) {
  for (struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    if (operand->type == UNKNOWN_TYPE) operand->type = real_as_marked && operand->parameter.is_real ? real_type(type) : type;
  }
}

static void read_parameter(struct reader *reader, struct parameter p) {
  enum { HIPBLAS_GEMM_DEFAULT = 160 };
  struct blas_call *call = reader->call;
  if (p.role <= ADJOINT) {
    int choice = pass(reader, choice_of(p.role, next_int(reader), call->entry.in_hip));
    bool is_real = call->entry.letter == 's' || call->entry.letter == 'd';
    require(reader, choice && (is_real || p.role < TRANSPOSE || choice != (p.role == TRANSPOSE ? OP_C : OP_T)), hipErrorInvalidValue);
    call->values[p.role >= TRANSPOSE ? TRANS_A : p.role] = choice;
  } else if (p.role <= MEMBERS) {
    int64_t size = read_size(reader);
    require(reader, size >= 0 || (p.role == SIZE_n && is_level_1(call)), hipErrorInvalidValue);
    call->values[p.role] = size < 0 ? 0 : size;
  } else if (p.role == SCALAR_TYPE) {
    type_scalars(call, read_type(reader), false);
  } else if (p.role == EXECUTION_TYPE) {
    call->values[COMPUTE_TYPE] = read_type(reader);
  } else if (p.role == COMPUTE_TYPE) {
    hipDataType type = call->values[COMPUTE_TYPE] = compute_type_of(next_int(reader), call->entry.in_hip);
    require(reader, type != UNKNOWN_TYPE, hipErrorNotSupported);
    pass(reader, hipblas_compute_type(type));
  } else if (p.role == ALGORITHM) {
    next_int(reader);
    pass(reader, HIPBLAS_GEMM_DEFAULT);
  } else if (p.role == COMPLAINT) {
    reader->complaint = va_arg(reader->arguments, int *);
    require(reader, reader->complaint, hipErrorInvalidValue);
    call->complaint_word = call->word_count;
    pass(reader, 0);
  } else {
    read_operand(reader, p);
  }
}

bool is_known_product(hipDataType in, hipDataType out, hipDataType compute) {
  switch (compute) {
  case HIP_R_16F: return in == HIP_R_16F && out == in;
  case HIP_R_32I: return in == HIP_R_8I && out == HIP_R_32I;
  case HIP_R_64F: return real_type(in) == HIP_R_64F && out == in;
  case HIP_R_32F:
    if (out == HIP_C_32F) return in == out || in == HIP_C_8I;
    return in == HIP_R_16F || in == HIP_R_16BF ? out == in || out == HIP_R_32F : out == HIP_R_32F && (in == out || in == HIP_R_8I);
  default: return false;
  }
}

/* The work is done in the type that the call names for it, or else in that of its last array. Other scalars have that type. */
static hipError_t settle_types(struct blas_call *call) {
  hipDataType named = call->values[COMPUTE_TYPE], data = call->operands[0].type;
  for (int i = 0; i < call->operand_count; i++) {
    if (call->operands[i].parameter.role <= PACKED) data = call->operands[i].type;
  }
  hipDataType type = named == UNKNOWN_TYPE ? data : named;
  call->working_type = working_type(type, is_complex(data));
  type_scalars(call, is_complex(data) ? call->working_type : type, true);
  if (call->entry.letter != 'x' || strcmp(call->cpu_name, "%gemm") != 0) {
    return call->entry.letter == 'x' && is_complex(data) && strstr(call->cpu_name, "rotm") ? hipErrorNotSupported : hipSuccess;
  }
  /* A product has alpha, A, B, beta and C. */
  hipDataType a = call->operands[1].type, b = call->operands[2].type;
  return a == b && is_known_product(a, data, named) ? hipSuccess : hipErrorNotSupported;
}

bool fits_int(const struct blas_call *call) {
  for (int size = SIZE_m; size <= MEMBERS; size++) {
    if (call->values[size] > INT_MAX) return false;
  }
  for (const struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    if (llabs(operand->step) > INT_MAX) return false;
  }
  return true;
}

static hipError_t submit_call(struct blas_call *call, hipStream_t stream) {
  bool writes = false, waits = false;
  for (struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    writes |= operand->parameter.use != USE_in && operand->rows > 0 && operand->columns > 0;
  }
  if (!writes || call->values[MEMBERS] == 0) return hipSuccess;
  REQUIRE(!backend.is_emulator || fits_int(call), hipErrorNotSupported);
  if (strcmp(call->cpu_name, "%gels") == 0 && (backend.is_emulator || !call->entry.in_hip)) {
    REQUIRE(call->values[TRANS_A] == OP_N && call->values[SIZE_m] >= call->values[SIZE_n], hipErrorNotSupported);
  }
  for (struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    if (operand->parameter.role < FACTOR) continue;
    REQUIRE_VALID(operand->address);
    if (call->scalars_on_device) continue;
    operand->is_kept = operand->parameter.use == USE_in;
    if (operand->is_kept) memcpy(operand->kept, operand->address, operand->columns * element_size(operand->type));
    waits |= !operand->is_kept;
  }
  return routine_submit(&call->routine, sizeof *call, stream, waits);
}

int blas_call(struct entry entry, const char *name, const char *cpu_name, const struct parameter *parameters, void *handle, va_list arguments) {
  struct blas_handle *state;
  hipError_t status = blas_handle_find(handle, &state);
  if (status != hipSuccess) return blas_status(status, entry.in_hip);
  struct blas_call call = {{name, blas_on_gpu, blas_on_emulator}, entry, cpu_name, parameters, state->pointer_mode, state->atomics_mode,
                           .values = {[MEMBERS] = 1, [COMPUTE_TYPE] = UNKNOWN_TYPE}, .word_count = 1};
  struct reader reader = {&call};
  int wrong_word = 0;
  va_copy(reader.arguments, arguments);
  for (const struct parameter *p = parameters; p->role != END; p++) {
    read_parameter(&reader, *p);
    if (reader.status != hipSuccess && !wrong_word) wrong_word = call.word_count - 1;
  }
  va_end(reader.arguments);
  if (reader.complaint) *reader.complaint = -wrong_word;
  return blas_status(reader.status ?: settle_types(&call) ?: submit_call(&call, state->stream), entry.in_hip);
}
