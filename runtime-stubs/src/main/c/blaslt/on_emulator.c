/* A product on the host: BLAS multiplies into a temporary, and the epilogue goes over that element by element. */
#include "../blas/cpu.h"
#include "matmul.h"

/* The arrays of one member of a batch. Those that it does not use are null. */
struct arrays {
  char *matrices[AUX], *bias, *aux;
  const char *factors[2];
  double scale[AUX + 1];
};

/* GELU's approximation by tanh, as both vendors have it. */
static const double GELU_SLOPE = 0.7978845608028654, GELU_CUBE = 0.044715;

static double gelu(double x) { return 0.5 * x * (1 + tanh(GELU_SLOPE * (x + GELU_CUBE * x * x * x))); }

static double gelu_derivative(double x) {
  double t = tanh(GELU_SLOPE * (x + GELU_CUBE * x * x * x));
  return 0.5 * (1 + t) + 0.5 * x * (1 - t * t) * GELU_SLOPE * (1 + 3 * GELU_CUBE * x * x);
}

static hipError_t find_arrays(const struct product *p, int64_t member, run_t run, struct arrays *arrays) {
  const struct matmul *matmul = &p->matmul;
  int epilogue = matmul->epilogue;
  size_t size = element_size(matmul->scale_type), length = matmul->pointer_mode > ON_DEVICE ? p->m : 1;
  for (int i = 0; i < 2; i++) {
    arrays->factors[i] = (char *)factor_of(p, i) + (i == 0 && length > 1 ? member * matmul->alpha_stride * size : 0);
    if (p->factors[i]) TRY(run_uses(run, "a factor", arrays->factors[i], length * size, false));
  }
  for (int i = A; i <= AUX; i++) {
    if (matmul->scale[i]) TRY(run_uses(run, "a scale", matmul->scale[i], sizeof(float), false));
    arrays->scale[i] = matmul->scale[i] ? *matmul->scale[i] : 1;
  }
  for (int i = A; i <= D; i++) {
    const struct layout *l = &p->layouts[i];
    if (i == C && matmul->pointer_mode != DEVICE_VECTORS && element_at(matmul->scale_type, arrays->factors[1], 0) == 0) continue;
    size = element_size(l->type);
    arrays->matrices[i] = p->matrices[i] + member * l->stride * size;
    TRY(run_uses_rows(run, "a matrix", arrays->matrices[i], l->step * size, l->rows * size, l->columns, i == D));
  }
  if (epilogue & (BIAS | BGRAD | BGRADA | BGRADB)) {
    size = element_size(matmul->bias_type);
    arrays->bias = matmul->bias + member * matmul->bias_stride * size;
    TRY(run_uses(run, "a bias", arrays->bias, (epilogue & BGRADB ? p->n : p->m) * size, !(epilogue & BIAS)));
  }
  if (!(epilogue & HAS_AUX)) return hipSuccess;
  int64_t bits = epilogue & (RELU | DRELU) ? 1 : 8 * element_size(matmul->aux_type);
  arrays->aux = matmul->aux + member * matmul->aux_stride * bits / 8;
  return run_uses_rows(run, "an auxiliary matrix", arrays->aux, matmul->aux_step * bits / 8, (p->m * bits + 7) / 8, p->n, epilogue & (RELU | GELU));
}

static void *converted(const struct layout *layout, const char *matrix, hipDataType type) {
  char *copy = zeroed((layout->rows * layout->columns + 1) * element_size(type));
  for (int64_t j = 0; j < layout->columns; j++) {
    convert_elements(type, copy + j * layout->rows * element_size(type), 1, layout->type, matrix + j * layout->step * element_size(layout->type),
                     1, layout->rows);
  }
  return copy;
}

static void *multiplied(const struct product *p, const struct arrays *arrays, hipDataType type) {
  TEMPORARY void *a = converted(&p->layouts[A], arrays->matrices[A], type), *b = converted(&p->layouts[B], arrays->matrices[B], type);
  void *result = zeroed((size_t)p->m * p->n * element_size(type));
  int a_step = p->layouts[A].rows ?: 1, b_step = p->layouts[B].rows ?: 1;
  number one, zero = 0;
  set_element(type, &one, 0, 1);
  FORTRAN("%gemm", type, letter_of_choice(p->matmul.operation[A]), letter_of_choice(p->matmul.operation[B]), &p->m, &p->n, &p->k, &one, a,
          &a_step, b, &b_step, &zero, result, &p->m);
  return result;
}

struct largest {
  float result, aux;
};

static double apply_epilogue(const struct product *p, const struct arrays *arrays, int64_t i, int64_t j, double x, struct largest *largest) {
  const struct matmul *matmul = &p->matmul;
  int64_t at = i + j * matmul->aux_step;
  if (matmul->epilogue & BIAS) x += creal(element_at(matmul->bias_type, arrays->bias, i));
  if (matmul->epilogue & RELU) {
    if (arrays->aux) arrays->aux[at / 8] = (arrays->aux[at / 8] & ~(1 << at % 8)) | (x > 0) << at % 8;
    return x < 0 ? 0 : x;
  }
  if (matmul->epilogue & GELU) {
    if (arrays->aux) set_element(matmul->aux_type, arrays->aux, at, x * arrays->scale[AUX]);
    largest->aux = fmax(largest->aux, fabs(x));
    return gelu(x);
  }
  if (matmul->epilogue & DRELU) return arrays->aux[at / 8] >> at % 8 & 1 ? x : 0;
  return matmul->epilogue & DGELU ? x * gelu_derivative(element_at(matmul->aux_type, arrays->aux, at)) : x;
}

/* The sums of op(A) or op(B) along the dimension that the product removes. */
static void sum_input(const struct product *p, const struct arrays *arrays, int which) {
  const struct layout *l = &p->layouts[which];
  bool down_columns = (p->matmul.operation[which] == OP_N) == (which == B);
  for (int64_t i = 0; i < (which == A ? p->m : p->n); i++) {
    number sum = 0;
    for (int64_t k = 0; k < p->k; k++) sum += element_at(l->type, arrays->matrices[which], down_columns ? k + i * l->step : i + k * l->step);
    set_element(p->matmul.bias_type, arrays->bias, i, sum);
  }
}

static hipError_t run_member(const struct product *p, int64_t member, run_t run, struct largest *largest) {
  const struct matmul *matmul = &p->matmul;
  const struct layout *c = &p->layouts[C], *d = &p->layouts[D];
  struct arrays arrays = {0};
  TRY(find_arrays(p, member, run, &arrays));
  hipDataType type = working_type(matmul->compute_type, is_complex(d->type));
  TEMPORARY void *products = multiplied(p, &arrays, type);
  TEMPORARY double *sums = zeroed(p->m * sizeof *sums);
  for (int64_t j = 0; j < p->n; j++) {
    for (int64_t i = 0; i < p->m; i++) {
      number alpha = element_at(matmul->scale_type, arrays.factors[0], matmul->pointer_mode > ON_DEVICE ? i : 0);
      number beta = element_at(matmul->scale_type, arrays.factors[1], matmul->pointer_mode == DEVICE_VECTORS ? i : 0);
      number x = times(alpha * (arrays.scale[A] * arrays.scale[B]), element_at(type, products, i + j * p->m));
      if (beta != 0) x += times(beta * arrays.scale[C], element_at(c->type, arrays.matrices[C], i + j * c->step));
      if (matmul->epilogue != 1) x = apply_epilogue(p, &arrays, i, j, creal(x), largest);
      sums[i] += creal(x);
      largest->result = fmax(largest->result, fabs(creal(x)));
      set_element(d->type, arrays.matrices[D], i + j * d->step, x * arrays.scale[D]);
    }
  }
  if (matmul->epilogue & BGRAD) convert_elements(matmul->bias_type, arrays.bias, 1, HIP_R_64F, sums, 1, p->m);
  if (matmul->epilogue & (BGRADA | BGRADB)) sum_input(p, &arrays, matmul->epilogue & BGRADA ? A : B);
  return hipSuccess;
}

static hipError_t report_largest(run_t run, float *place, float value) {
  return place ? run_uses(run, "a maximum", place, sizeof *place, true) ?: GIVE(place, value) : hipSuccess;
}

hipError_t product_on_emulator(struct routine *routine, run_t run) {
  const struct product *p = (struct product *)routine;
  struct largest largest = {0};
  for (int member = 0; member < p->layouts[D].members; member++) TRY(run_member(p, member, run, &largest));
  return report_largest(run, p->matmul.largest, largest.result) ?: report_largest(run, p->matmul.largest_aux, largest.aux);
}
