/* LU and QR, a column at a time as in LAPACK's getf2 and geqr2, with LAPACK's layout of the factors. */
#include "cpu.h"

static const number ONE = 1, MINUS_ONE = -1;
static const int NEXT = 1;

static void swap_rows(struct view a, int first, int second) {
  FORTRAN("%swap", HIP_C_64F, &a.columns, &AT(a, first, 0), &a.step, &AT(a, second, 0), &a.step);
}

/* Solves for the first `order` rows of b. */
static void solve_triangle(const char *uplo, int operation, const char *diag, int order, struct view a, struct view b) {
  FORTRAN("%trsm", HIP_C_64F, "L", uplo, letter_of_choice(operation), diag, &order, &b.columns, &ONE, a.data, &a.step, b.data, &b.step);
}

/* Counts from 1, and gives 0 if there is none. */
static int first_zero_on_diagonal(struct view a) {
  for (int i = 0; i < a.rows && i < a.columns; i++) {
    if (AT(a, i, i) == 0) return i + 1;
  }
  return 0;
}

static void report(struct view outcome, int value) {
  if (outcome.data) *(int *)outcome.data = value;
}

void factor_lu(const struct member *member) {
  struct view a = member->views[0];
  int *pivots = member->views[1].data;
  for (int j = 0; j < a.rows; j++) {
    int pivot = j, rest = a.rows - j - 1;
    for (int i = j + 1; pivots && i < a.rows; i++) {
      if (magnitude(AT(a, i, j)) > magnitude(AT(a, pivot, j))) pivot = i;
    }
    if (pivots) pivots[j] = pivot + 1;
    if (AT(a, pivot, j) == 0) continue;
    if (pivot != j) swap_rows(a, j, pivot);
    for (int i = j + 1; i < a.rows; i++) AT(a, i, j) /= AT(a, j, j);
    FORTRAN("%geru", HIP_C_64F, &rest, &rest, &MINUS_ONE, &AT(a, j + 1, j), &NEXT, &AT(a, j, j + 1), &a.step, &AT(a, j + 1, j + 1), &a.step);
  }
  report(member->views[2], first_zero_on_diagonal(a));
}

static void permute(struct view b, const int *pivots, bool backwards) {
  for (int step = 0; pivots && step < b.rows; step++) {
    int row = backwards ? b.rows - 1 - step : step, other = pivots[row] - 1;
    if (other != row && other >= 0 && other < b.rows) swap_rows(b, row, other);
  }
}

static void solve(struct view a, const int *pivots, int operation, struct view b) {
  if (operation == OP_N) permute(b, pivots, false);
  if (operation == OP_N) solve_triangle("L", operation, "U", a.rows, a, b);
  solve_triangle("U", operation, "N", a.rows, a, b);
  if (operation != OP_N) solve_triangle("L", operation, "U", a.rows, a, b);
  if (operation != OP_N) permute(b, pivots, true);
}

void solve_with_lu(const struct member *member) {
  solve(member->views[0], member->views[1].data, member->call->values[TRANS_A], member->views[2]);
}

void invert_with_lu(const struct member *member) {
  struct view a = member->views[0], inverse = member->views[2];
  for (int j = 0; j < a.rows; j++) {
    for (int i = 0; i < a.rows; i++) AT(inverse, i, j) = i == j;
  }
  report(member->views[3], first_zero_on_diagonal(a));
  if (!first_zero_on_diagonal(a)) solve(a, member->views[1].data, OP_N, inverse);
}

/* Multiplies the columns of b from `first` on by 1 - tau v v', where v is 1 and then column j of a below the diagonal. */
static void reflect(struct view a, int j, number tau, struct view b, int first) {
  for (int column = first; column < b.columns; column++) {
    number along = AT(b, j, column);
    for (int i = j + 1; i < a.rows; i++) along += conj(AT(a, i, j)) * AT(b, i, column);
    AT(b, j, column) -= tau * along;
    for (int i = j + 1; i < a.rows; i++) AT(b, i, column) -= tau * along * AT(a, i, j);
  }
}

static void householder(struct view a, number *taus) {
  for (int j = 0; j < a.rows && j < a.columns; j++) {
    number head = AT(a, j, j);
    double tail = 0;
    for (int i = j + 1; i < a.rows; i++) tail = hypot(tail, cabs(AT(a, i, j)));
    taus[j] = 0;
    if (tail == 0 && cimag(head) == 0) continue;
    double length = -copysign(hypot(cabs(head), tail), creal(head));
    taus[j] = (length - head) / length;
    for (int i = j + 1; i < a.rows; i++) AT(a, i, j) /= head - length;
    AT(a, j, j) = length;
    reflect(a, j, conj(taus[j]), a, j + 1);
  }
}

void factor_qr(const struct member *member) { householder(member->views[0], member->views[1].data); }

/* As in cuBLAS, only for a matrix that is not transposed and has no more columns than rows. */
void least_squares(const struct member *member) {
  struct view a = member->views[0], b = member->views[1];
  TEMPORARY number *taus = zeroed((a.columns + 1) * sizeof *taus);
  householder(a, taus);
  for (int j = 0; j < a.columns; j++) reflect(a, j, conj(taus[j]), b, 0);
  report(member->views[2], first_zero_on_diagonal(a));
  if (!first_zero_on_diagonal(a)) solve_triangle("U", OP_N, "N", a.columns, a, b);
}
