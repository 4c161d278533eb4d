// cuBLAS's levels 1 to 3 and its factorisations in all four types, with random shapes, steps and choices.
#include <cublas_v2.h>

#include "dense.h"

static cublasHandle_t h;

template <class T, class S, class D, class C, class Y> auto pick(S s, D d, C c, Y z) {
  if constexpr (std::is_same_v<T, float>) return s;
  else if constexpr (std::is_same_v<T, double>) return d;
  else if constexpr (std::is_same_v<T, cuComplex>) return c;
  else return z;
}
#define CALL(s, d, c, z, ...) OK((context = #s, pick<T>(cublas##s, cublas##d, cublas##c, cublas##z)(h, __VA_ARGS__)))
#define MIXED(real, complex, ...) CALL(S##real, D##real, C##complex, Z##complex, __VA_ARGS__)
#define BLAS(name, ...) MIXED(name, name, __VA_ARGS__)

template <class T> struct Trial {
  using R = typename Element<T>::Real;
  using Array = Stored<T>;
  const int m = draw(1, 6), n = draw(1, 6), k = draw(1, 5), ld = 12 + draw(0, 2), incx = draw(0, 1) ? 2 : -1, incy = draw(0, 1) ? 1 : -3;
  const cublasOperation_t op = cublasOperation_t(draw(0, 2)), opB = cublasOperation_t(draw(0, 2));
  const cublasFillMode_t uplo = cublasFillMode_t(draw(0, 1));
  const cublasDiagType_t diag = cublasDiagType_t(draw(0, 1));
  const cublasSideMode_t side = cublasSideMode_t(draw(0, 1));
  const Z a = small<T>(), b = small<T>();
  const T alpha = Element<T>::from(a), beta = Element<T>::from(b);
  const R realAlpha = a.real(), realBeta = b.real();

  Array matrix(int rows, int columns) { return Array(drawn<T>(rows, columns), ld); }
  Array operand(cublasOperation_t how, int rows, int columns) { return how ? matrix(columns, rows) : matrix(rows, columns); }
  Array vector(int length, int step) { return strided<T>(drawn<T>(length), step); }
  bool inside(int i, int j) const { return uplo == CUBLAS_FILL_MODE_LOWER ? i >= j : i <= j; }

  Array half(const Dense &d) { return Array(d, [=](int i, int j) { return inside(i, j) ? i + j * ld : -1; }); }
  Array packed(const Dense &d) {
    return Array(d, [=](int i, int j) { return !inside(i, j) ? -1 : uplo ? i + j * (j + 1) / 2 : i + j * (2 * n - j - 1) / 2; });
  }
  Array banded(const Dense &d, int below, int above) {
    auto place = [=](int i, int j) { return i - j > below || j - i > above ? -1 : above + i - j + j * ld; };
    return Array(d.map([&](int i, int j) { return abs(i - j) > (i > j ? below : above) ? 0 : d(i, j); }), place,
                 (d.columns - 1) * ld + below + above + 1);
  }
  Dense narrow(const Dense &d) { return d.map([&](int i, int j) { return abs(i - j) > k ? 0 : d(i, j); }); }
  Array halfBand(const Dense &d) { return banded(d, uplo ? 0 : k, uplo ? k : 0); }
  Dense mirrored(int order, int how) { Dense d = drawn<T>(order, order); return d + d.op(how); }
  Dense triangular(int order) {
    return Dense(order, order, [&](int i, int j) { return i == j ? diag ? 1 : 2 : inside(i, j) ? small<T>() : 0; });
  }

  void level1() {
    Array x = vector(n, incx), y = vector(n, incy), v = vector(n, 2);
    T dot;
    MIXED(dot, dotu, n, x, incx, y, incy, &dot);
    EXPECT(Element<T>::widen(dot) == (x.was.op(1) * y.was)(0));
    MIXED(dot, dotc, n, x, incx, y, incy, &dot);
    EXPECT(Element<T>::widen(dot) == (x.was.op(2) * y.was)(0));
    std::vector<double> sizes;
    double total = 0;
    for (Z z : v.was.values) sizes.push_back(fabs(z.real()) + fabs(z.imag())), total += sizes.back();
    R real;
    int index;
    int64_t wide = -1;
    CALL(Sasum, Dasum, Scasum, Dzasum, n, v, 2, &real);
    EXPECT(real == total);
    CALL(Snrm2, Dnrm2, Scnrm2, Dznrm2, n, v, 2, &real);
    EXPECT(fabs(real * real - (v.was.op(2) * v.was)(0).real()) < 1e-4);
    CALL(Snrm2, Dnrm2, Scnrm2, Dznrm2, n, v, -1, &real);
    EXPECT(real == 0);
    CALL(Isamax, Idamax, Icamax, Izamax, n, v, 2, &index);
    EXPECT(index - 1 == std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
    CALL(Isamin_64, Idamin_64, Icamin_64, Izamin_64, n, v, 2, &wide);
    EXPECT(wide - 1 == std::min_element(sizes.begin(), sizes.end()) - sizes.begin());
    BLAS(scal, n, &alpha, v, 2);
    MIXED(scal, scal_v2_64, n, &beta, v, 2);
    CALL(Sscal, Dscal, Csscal, Zdscal, n, &realAlpha, v, 2);
    EXPECT(v.holds(v.was * (a * b * a.real())));
    BLAS(swap, n, x, incx, y, incy);
    BLAS(axpy, n, &alpha, x, incx, y, incy);
    BLAS(copy, n, y, incy, v, 2);
    EXPECT(x.holds(y.was) && v.holds(x.was + y.was * a));
    Dense p = x.now(), q = y.now();
    BLAS(rot, n, x, incx, y, incy, &realBeta, &alpha);
    EXPECT(x.holds(p * b.real() + q * a) && y.holds(q * b.real() + p * -conj(a)));
    T r = Element<T>::from(3), other = Element<T>::from(4), sine;
    BLAS(rotg, &r, &other, &real, &sine);
    EXPECT(fabs(real - 0.6) < 1e-6 && abs(Element<T>::widen(sine) - 0.8) < 1e-6 && abs(Element<T>::widen(r) - 5.0) < 1e-6);
  }

#define TIMES(A, how, call)                                      \
  {                                                              \
    Dense d = (A).op(how);                                       \
    Array x = vector(d.columns, incx), y = vector(d.rows, incy); \
    call;                                                        \
    EXPECT(y.holds(d * x.was * a + y.was * b));                  \
  }
#define REST x, incx, &beta, y, incy
#define THERE_AND_BACK(A, times, solve, ...)           \
  {                                                    \
    Array x = vector(n, incx);                         \
    BLAS(times, uplo, op, diag, n, __VA_ARGS__, x, incx); \
    EXPECT(x.holds((A).op(op) * x.was));               \
    BLAS(solve, uplo, op, diag, n, __VA_ARGS__, x, incx); \
    EXPECT(x.holds(x.was));                            \
  }
#define UPDATES(array, expected, call) \
  {                                    \
    Array C = array;                   \
    call;                              \
    EXPECT(C.holds(expected));         \
  }

  void level2() {
    Array general = matrix(m, n), band = banded(general.was, 1, 2);
    Dense S = mirrored(n, 1), H = mirrored(n, 2), U = triangular(n);
    TIMES(general.was, op, BLAS(gemv, op, m, n, &alpha, general, ld, REST))
    TIMES(band.was, op, BLAS(gbmv, op, m, n, 1, 2, &alpha, band, ld, REST))
    TIMES(S, 0, BLAS(symv, uplo, n, &alpha, half(S), ld, REST))
    TIMES(H, 0, MIXED(symv, hemv, uplo, n, &alpha, half(H), ld, REST))
    TIMES(H, 0, MIXED(spmv, hpmv, uplo, n, &alpha, packed(H), REST))
    TIMES(narrow(H), 0, MIXED(sbmv, hbmv, uplo, n, k, &alpha, halfBand(H), ld, REST))
    THERE_AND_BACK(U, trmv, trsv, half(U), ld)
    THERE_AND_BACK(U, tpmv, tpsv, packed(U))
    THERE_AND_BACK(narrow(U), tbmv, tbsv, k, halfBand(U), ld)
    Array w = vector(m, incx), x = vector(n, incx), y = vector(n, incy);
    Dense one = H + x.was * x.was.op(2) * a.real(), two = H + x.was * y.was.op(2) * a + y.was * x.was.op(2) * conj(a);
    UPDATES(matrix(m, n), C.was + w.was * y.was.op(1) * a, MIXED(ger, geru, m, n, &alpha, w, incx, y, incy, C, ld))
    UPDATES(matrix(m, n), C.was + w.was * y.was.op(2) * a, MIXED(ger, gerc, m, n, &alpha, w, incx, y, incy, C, ld))
    UPDATES(half(S), S + x.was * x.was.op(1) * a, BLAS(syr, uplo, n, &alpha, x, incx, C, ld))
    UPDATES(half(S), S + (x.was * y.was.op(1) + y.was * x.was.op(1)) * a, BLAS(syr2, uplo, n, &alpha, x, incx, y, incy, C, ld))
    UPDATES(half(H), one, MIXED(syr, her, uplo, n, &realAlpha, x, incx, C, ld))
    UPDATES(packed(H), one, MIXED(spr, hpr, uplo, n, &realAlpha, x, incx, C))
    UPDATES(half(H), two, MIXED(syr2, her2, uplo, n, &alpha, x, incx, y, incy, C, ld))
    UPDATES(packed(H), two, MIXED(spr2, hpr2, uplo, n, &alpha, x, incx, y, incy, C))
  }

  void level3() {
    int order = side ? n : m;
    auto sided = [&](const Dense &square, const Dense &d) { return side ? d * square : square * d; };
    Array A = operand(op, m, k), B = operand(opB, k, n), G = matrix(m, n), E = operand(op, m, n), F = operand(opB, m, n);
    Dense S = mirrored(order, 1), H = mirrored(order, 2), U = triangular(order);
    UPDATES(matrix(m, n), A.was.op(op) * B.was.op(opB) * a + C.was * b, BLAS(gemm, op, opB, m, n, k, &alpha, A, ld, B, ld, &beta, C, ld))
    UPDATES(matrix(m, n), C.was * b, BLAS(gemm, op, opB, m, n, 0, &alpha, nullptr, ld, nullptr, ld, &beta, C, ld))
    UPDATES(matrix(m, n), sided(S, G.was) * a + C.was * b, BLAS(symm, side, uplo, m, n, &alpha, half(S), ld, G, ld, &beta, C, ld))
    UPDATES(matrix(m, n), sided(H, G.was) * a + C.was * b, MIXED(symm, hemm, side, uplo, m, n, &alpha, half(H), ld, G, ld, &beta, C, ld))
    UPDATES(matrix(m, n), sided(U.op(op), G.was) * a, BLAS(trmm, side, uplo, op, diag, m, n, &alpha, half(U), ld, G, ld, C, ld))
    UPDATES(Array(sided(U.op(op), G.was), ld), G.was * a, BLAS(trsm, side, uplo, op, diag, m, n, &alpha, half(U), ld, C, ld))
    UPDATES(matrix(m, n), E.was.op(op) * a + F.was.op(opB) * b, BLAS(geam, op, opB, m, n, &alpha, E, ld, &beta, F, ld, C, ld))
    const T zero = {};
    UPDATES(matrix(m, n), E.was.op(op) * a, BLAS(geam, op, opB, m, n, &alpha, E, ld, &zero, nullptr, ld, C, ld))
    Array x = vector(order, incx);
    UPDATES(matrix(m, n), G.was.map([&](int i, int j) { return G.was(i, j) * x.was(side ? j : i); }), BLAS(dgmm, side, m, n, G, ld, x, incx, C, ld))

    const cublasOperation_t flip = op ? CUBLAS_OP_T : op, adjoin = op ? CUBLAS_OP_C : op;
    Array P = operand(op, n, k), Q = operand(op, n, k);
    Dense p = P.was.op(flip), q = Q.was.op(flip), u = P.was.op(adjoin), v = Q.was.op(adjoin), s = mirrored(n, 1), t = mirrored(n, 2);
    UPDATES(half(s), p * p.op(1) * a + s * b, BLAS(syrk, uplo, flip, n, k, &alpha, P, ld, &beta, C, ld))
    UPDATES(half(s), (p * q.op(1) + q * p.op(1)) * a + s * b, BLAS(syr2k, uplo, flip, n, k, &alpha, P, ld, Q, ld, &beta, C, ld))
    UPDATES(half(s), p * q.op(1) * a + s * b, BLAS(syrkx, uplo, flip, n, k, &alpha, P, ld, Q, ld, &beta, C, ld))
    UPDATES(half(t), u * u.op(2) * a.real() + t * b.real(), MIXED(syrk, herk, uplo, adjoin, n, k, &realAlpha, P, ld, &realBeta, C, ld))
    UPDATES(half(t), u * v.op(2) * a + v * u.op(2) * conj(a) + t * b.real(),
            MIXED(syr2k, her2k, uplo, adjoin, n, k, &alpha, P, ld, Q, ld, &realBeta, C, ld))
    const T scale = Element<T>::from(2);
    UPDATES(half(t), u * u.op(2) * 2 + t * b.real(), MIXED(syrkx, herkx, uplo, adjoin, n, k, &scale, P, ld, P, ld, &realBeta, C, ld))
  }

  static T **both(T *first, T *second) { return managed<T *>({first, second}); }

  void factorisations() {
    // The large elements are off the diagonal, so that rows must change places.
    Dense d = Dense(n, n, [&](int i, int j) { return small<T>() + Z(i == (j + 1) % n ? 30 : 0); }), x = drawn<T>(n, k);
    Array A(d, ld), singular(d * 0, ld), B(d.op(op) * x, ld), inverse = matrix(n, n);
    int *pivots = managed(std::vector<int>(2 * n)), *outcomes = managed<int>({-1, -1}), complaint = -1;
    BLAS(getrfBatched, n, both(singular, A), ld, pivots, outcomes, 2);
    EXPECT(fetched(outcomes, 2) == std::vector<int>({1, 0}) && pivots[n] == 1 % n + 1);
    BLAS(getrsBatched, op, n, k, both(A, A), ld, pivots + n, both(B, B), ld, &complaint, 1);
    EXPECT(complaint == 0 && B.holds(x));
    BLAS(getriBatched, n, both(A, A), ld, pivots + n, both(inverse, inverse), ld, outcomes, 1);
    EXPECT(inverse.now() * d == d.map([](int i, int j) { return i == j; }) && outcomes[0] == 0);

    Dense tall(n + m, n, [&](int i, int j) { return i < n ? d(i, j) : small<T>(); });
    Array Q(tall, ld), L(tall, ld), Y(tall * x, ld), taus = vector(n, 1);
    BLAS(gelsBatched, CUBLAS_OP_N, n + m, n, k, both(L, L), ld, both(Y, Y), ld, &complaint, outcomes, 1);
    Dense solved = Y.now();
    EXPECT(x.map([&](int i, int j) { return solved(i, j); }) == x);
    BLAS(geqrfBatched, n + m, n, both(Q, Q), ld, both(taus, taus), &complaint, 1);
    Dense factors = Q.now(), product = factors.map([&](int i, int j) { return i <= j ? factors(i, j) : 0; });
    for (int j = n - 1; j >= 0; j--) {
      Dense v(n + m, 1, [&](int i, int) { return i > j ? factors(i, j) : i == j; });
      product = product + v * (v.op(2) * product) * -taus.now()(j);
    }
    EXPECT(product == tall);
  }
};

template <class T> void check() {
  for (int round = 0; round < 8; round++) {
    Trial<T> trial;
    trial.level1(), trial.level2(), trial.level3(), trial.factorisations();
  }
}

int main() {
  OK(cublasCreate(&h));
  check<float>(), check<double>(), check<cuComplex>(), check<cuDoubleComplex>();
  OK(cublasDestroy(h));
  return verdict();
}
