/* Runs a call member by member. An operand of another type than the routine's is converted on the way in and out. */
#include "cpu.h"

/* Where an operand of a member really is, and the copy that stands in for it, if any. */
struct place {
  char *address;
  void *copy;
  hipDataType type; /* of the view */
};

static const char *description_of(const struct operand *operand) {
  enum role role = operand->parameter.role;
  return role < VECTOR ? "a matrix" : role < FACTOR ? "a vector" : role < RESULT ? "a scalar" : "a result";
}

static size_t size_of_element(const struct operand *operand) { return operand->type == HIP_R_64I ? 8 : element_size(operand->type); }

static hipError_t locate(const struct blas_call *call, const struct operand *operand, int64_t member, run_t run, char **address) {
  enum role role = operand->parameter.role;
  *address = operand->is_kept ? (char *)operand->kept : operand->address;
  if (role <= PACKED && call->entry.form == BATCHED) {
    TRY(run_uses(run, "a pointer", (char **)operand->address + member, sizeof(char *), false));
    *address = ((char **)operand->address)[member];
  } else if (role <= PACKED || role >= RESULT || (role == INTEGERS && *address)) {
    *address += member * (role <= PACKED ? operand->stride : operand->columns) * (int64_t)size_of_element(operand);
  }
  return hipSuccess;
}

static hipError_t declare(const struct blas_call *call, const struct operand *operand, const char *address, run_t run) {
  enum role role = operand->parameter.role;
  size_t size = size_of_element(operand);
  /* Without pivots, a factorisation does not pivot. */
  if ((role >= FACTOR && !call->scalars_on_device) || (role == INTEGERS && !address)) return hipSuccess;
  return run_uses_rows(run, description_of(operand), address, llabs(operand->step) * size, operand->rows * size, operand->columns,
                       operand->parameter.use != USE_in);
}

static void transfer(const struct operand *operand, struct place place, bool back) {
  int64_t step = llabs(operand->step), rows = operand->rows;
  size_t size = element_size(operand->type), copy_size = element_size(place.type);
  for (int64_t column = 0; column < (step ? operand->columns : 1); column++) {
    char *real = place.address + column * step * size, *copy = (char *)place.copy + column * rows * copy_size;
    if (back) convert_elements(operand->type, real, 1, place.type, copy, 1, rows);
    else convert_elements(place.type, copy, 1, operand->type, real, 1, rows);
  }
}

/* An input whose factor is zero is not read, and need not exist. */
static hipError_t open_operand(struct member *member, int index, int64_t ordinal, bool is_ignored, run_t run, struct place *place) {
  const struct operand *operand = &member->call->operands[index];
  struct parameter p = operand->parameter;
  bool is_empty = operand->rows == 0 || operand->columns == 0;
  struct view *view = &member->views[index];
  place->type = p.role == INTEGERS || p.role == INDEX ? operand->type : p.is_real ? real_type(member->type) : member->type;
  if (!is_ignored && !is_empty) TRY(locate(member->call, operand, ordinal, run, &place->address) ?: declare(member->call, operand, place->address, run));
  *view = (struct view){place->address, operand->rows, operand->columns, p.role < VECTOR && operand->step == 0 ? 1 : operand->step};
  if (!is_ignored && !is_empty && place->type == operand->type) return hipSuccess;
  view->data = place->copy = zeroed((operand->rows * operand->columns + 1) * element_size(place->type));
  view->step = p.role < VECTOR ? operand->rows ?: 1 : (operand->step > 0) - (operand->step < 0);
  if (place->address && p.use != USE_out) transfer(operand, *place, false);
  return hipSuccess;
}

static void run_in_blas(const struct member *member) {
  const struct blas_call *call = member->call;
  const void *arguments[MOST_FORTRAN_ARGUMENTS] = {0}, **next = arguments;
  const struct view *view = member->views, *result = NULL;
  const struct parameter *result_parameter = NULL;
  int sizes[MEMBERS];
  for (const struct parameter *p = call->parameters; p->role != END; p++) {
    if (p->role <= ADJOINT) {
      *next++ = letter_of_choice(call->values[p->role >= TRANSPOSE ? TRANS_A : p->role]);
    } else if (p->role < MEMBERS) {
      sizes[p->role] = call->values[p->role];
      *next++ = &sizes[p->role];
    } else if (p->role >= RESULT) {
      result = view++;
      result_parameter = p;
    } else if (p->role >= MATRIX) {
      *next++ = view->data;
      if (p->role < PACKED) *next++ = &view->step;
      view++;
    }
  }
  number value = fortran_call(call->cpu_name, member->type, result_parameter, arguments);
  if (result && result_parameter->role == INDEX) set_index(member, creal(value));
  else if (result) set_element(result_parameter->is_real ? real_type(member->type) : member->type, result->data, 0, value);
}

/* A routine on one vector does nothing unless its step is positive, and its result is then zero. */
static bool is_void(const struct blas_call *call) {
  int arrays = 0;
  bool is_backwards = false;
  for (const struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    arrays += operand->parameter.role <= PACKED;
    is_backwards |= operand->parameter.role == VECTOR && operand->step <= 0;
  }
  return arrays == 1 && is_backwards;
}

static hipError_t run_member(const struct blas_call *call, int64_t ordinal, run_t run) {
  const struct own_routine *own = own_routine(call->cpu_name);
  struct member member = {call, own && own->on_numbers ? HIP_C_64F : call->working_type};
  struct place places[MOST_OPERANDS] = {0};
  hipError_t status = hipSuccess;
  bool factor_is_zero = false, does_nothing = is_void(call);
  for (int i = 0; i < call->operand_count && status == hipSuccess; i++) {
    struct parameter p = call->operands[i].parameter;
    status = open_operand(&member, i, ordinal, p.role <= PACKED && (does_nothing || (factor_is_zero && p.use == USE_in)), run, &places[i]);
    if (p.role == FACTOR && status == hipSuccess) factor_is_zero = element_at(places[i].type, member.views[i].data, 0) == 0;
    if (p.role >= RESULT && status == hipSuccess) memset(places[i].address, 0, size_of_element(&call->operands[i]));
  }
  if (status == hipSuccess && !does_nothing) (own ? own->run : run_in_blas)(&member);
  for (int i = 0; i < call->operand_count; i++) {
    bool is_due = status == hipSuccess && places[i].copy && places[i].address && call->operands[i].parameter.use != USE_in;
    if (is_due) transfer(&call->operands[i], places[i], true);
    free(places[i].copy);
  }
  return status;
}

hipError_t blas_on_emulator(struct routine *routine, run_t run) {
  const struct blas_call *call = (struct blas_call *)routine;
  for (int64_t member = 0; member < call->values[MEMBERS]; member++) TRY(run_member(call, member, run));
  return hipSuccess;
}
