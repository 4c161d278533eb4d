/* The routines that BLAS lacks. Each names its views in the order of its row in blas.def. */
#include "cpu.h"

/* A vector with a negative step starts at its far end. */
static number vector_at(struct view x, int i) { return AT(x, 0, x.step < 0 ? i + 1 - x.columns : i); }

static number operated(struct view a, int operation, int row, int column) {
  return operation == OP_N ? AT(a, row, column) : operation == OP_T ? AT(a, column, row) : conj(AT(a, column, row));
}

static void index_of_least(const struct member *member) {
  struct view x = member->views[0];
  int least = 0;
  for (int i = 1; i < x.columns; i++) {
    if (magnitude(AT(x, 0, i)) < magnitude(AT(x, 0, least))) least = i;
  }
  set_index(member, x.columns ? least + 1 : 0);
}

static void add_matrices(const struct member *member) {
  struct view alpha = member->views[0], a = member->views[1], beta = member->views[2], b = member->views[3], c = member->views[4];
  const int64_t *values = member->call->values;
  for (int j = 0; j < c.columns; j++) {
    for (int i = 0; i < c.rows; i++) {
      AT(c, i, j) = times(AT(alpha, 0, 0), operated(a, values[TRANS_A], i, j)) + times(AT(beta, 0, 0), operated(b, values[TRANS_B], i, j));
    }
  }
}

static void times_diagonal(const struct member *member) {
  struct view a = member->views[0], x = member->views[1], c = member->views[2];
  for (int j = 0; j < c.columns; j++) {
    for (int i = 0; i < c.rows; i++) AT(c, i, j) = times(AT(a, i, j), vector_at(x, member->call->values[SIDE] == LEFT ? i : j));
  }
}

#define CHOICE(role) letter_of_choice(member->call->values[role])

/* BLAS works in place. */
static void triangular_product(const struct member *member) {
  struct view alpha = member->views[0], a = member->views[1], b = member->views[2], c = member->views[3];
  size_t size = element_size(member->type);
  for (int64_t j = 0; j < c.columns; j++) memmove((char *)c.data + j * c.step * size, (char *)b.data + j * b.step * size, c.rows * size);
  FORTRAN("%trmm", member->type, CHOICE(SIDE), CHOICE(UPLO), CHOICE(TRANS_A), CHOICE(DIAG), &c.rows, &c.columns, alpha.data, a.data, &a.step,
          c.data, &c.step);
}

/* One triangle of alpha op(A) op(B)' + beta C. */
static void triangle_of_product(const struct member *member, bool is_hermitian) {
  struct view alpha = member->views[0], a = member->views[1], b = member->views[2], c = member->views[4];
  hipDataType type = member->type;
  const char *other = is_hermitian ? "C" : "T";
  bool is_plain = member->call->values[TRANS_A] == OP_N;
  int k = member->call->values[SIZE_k];
  number beta;
  set_element(type, &beta, 0, element_at(is_hermitian ? real_type(type) : type, member->views[3].data, 0));
  FORTRAN("%gemmt", type, CHOICE(UPLO), is_plain ? "N" : other, is_plain ? other : "N", &c.rows, &k, alpha.data, a.data, &a.step, b.data,
          &b.step, &beta, c.data, &c.step);
  for (int64_t i = 0; is_hermitian && i < c.rows; i++) set_element(real_type(type), c.data, 2 * i * (c.step + 1) + 1, 0);
}

static void symmetric_product(const struct member *member) { triangle_of_product(member, false); }
static void hermitian_product(const struct member *member) { triangle_of_product(member, true); }

const struct own_routine *own_routine(const char *name) {
  static const struct own_routine routines[] = {
      {"i%amin", index_of_least, true}, {"%geam", add_matrices, true},   {"%dgmm", times_diagonal, true}, {"%trmm", triangular_product},
      {"%syrkx", symmetric_product},    {"%herkx", hermitian_product},   {"%getrf", factor_lu, true},     {"%getrs", solve_with_lu, true},
      {"%getri", invert_with_lu, true}, {"%geqrf", factor_qr, true},     {"%gels", least_squares, true}};
  for (size_t i = 0; i < COUNT(routines); i++) {
    if (strcmp(name, routines[i].name) == 0) return &routines[i];
  }
  return NULL;
}
