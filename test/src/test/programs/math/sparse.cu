// cuSPARSE against dense algebra, in random formats, bases, orders and operations.
#include <cusparse.h>

#include <algorithm>

#include "dense.h"

static cusparseHandle_t h;
static void *buffer;

template <class T> constexpr cudaDataType typeOf = Element<T>::isComplex ? CUDA_C_64F : CUDA_R_32F;

template <class T> Dense thinned(int rows, int columns) { return Dense(rows, columns, [](int, int) { return draw(0, 1) ? small<T>() : 0; }); }

template <class T, class Index = int> struct Sparse {
  cusparseSpMatDescr_t it;
  cusparseIndexBase_t base = cusparseIndexBase_t(draw(0, 1));
  int nnz;
  Index *major, *minor;
  T *values;

  Sparse(const Dense &d, cusparseFormat_t format = cusparseFormat_t(draw(1, 3))) {
    Dense lines = d.op(format == CUSPARSE_FORMAT_CSC);
    std::vector<Index> offsets = {base}, rows, columns;
    std::vector<T> numbers;
    for (int i = 0; i < lines.rows; offsets.push_back(rows.size() + base), i++) {
      for (int j = 0; j < lines.columns; j++) {
        if (lines(i, j) != 0.) rows.push_back(i + base), columns.push_back(j + base), numbers.push_back(Element<T>::from(lines(i, j)));
      }
    }
    nnz = rows.size(), major = managed(format == CUSPARSE_FORMAT_COO ? rows : offsets), minor = managed(columns), values = managed(numbers);
    cusparseIndexType_t index = sizeof(Index) == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
    auto compressed = format == CUSPARSE_FORMAT_CSR ? cusparseCreateCsr : cusparseCreateCsc;
    OK(format == CUSPARSE_FORMAT_COO ? cusparseCreateCoo(&it, d.rows, d.columns, nnz, major, minor, values, index, base, typeOf<T>)
                                     : compressed(&it, d.rows, d.columns, nnz, major, minor, values, index, index, base, typeOf<T>));
  }
  ~Sparse() { OK(cusparseDestroySpMat(it)); }
  operator cusparseSpMatDescr_t() const { return it; }

  cusparseMatDescr_t old() const {
    cusparseMatDescr_t properties;
    OK(cusparseCreateMatDescr(&properties));
    OK(cusparseSetMatIndexBase(properties, base));
    return properties;
  }

  // After a call that has counted its entries.
  void makeRoom() {
    int64_t rows, columns, count;
    cusparseFormat_t format;
    OK(cusparseSpMatGetSize(it, &rows, &columns, &count));
    OK(cusparseSpMatGetFormat(it, &format));
    nnz = count, minor = managed(std::vector<Index>(nnz)), values = managed(std::vector<T>(nnz));
    if (format == CUSPARSE_FORMAT_COO) major = managed(std::vector<Index>(nnz));
    OK((format == CUSPARSE_FORMAT_COO ? cusparseCooSetPointers : format == CUSPARSE_FORMAT_CSR ? cusparseCsrSetPointers : cusparseCscSetPointers)(
        it, major, minor, values));
  }
};

template <class T> struct Full {
  bool byRows = draw(0, 1);
  Stored<T> stored;
  cusparseDnMatDescr_t it;
  Full(const Dense &d) : stored(d.op(byRows), 9) {
    OK(cusparseCreateDnMat(&it, d.rows, d.columns, 9, stored, typeOf<T>, byRows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
  }
  ~Full() { OK(cusparseDestroyDnMat(it)); }
  operator cusparseDnMatDescr_t() const { return it; }
  Dense now() const { return stored.now().op(byRows); }
};

template <class T> cusparseDnVecDescr_t vector(const Stored<T> &x) {
  cusparseDnVecDescr_t it;
  OK(cusparseCreateDnVec(&it, x.was.rows, x, typeOf<T>));
  return it;
}

template <class T> Dense expanded(cusparseSpMatDescr_t matrix, int rows, int columns) {
  Full<T> full(drawn<T>(rows, columns));
  OK(cusparseSparseToDense(h, matrix, full, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
  return full.now();
}

template <class T, class Index> void generic() {
  const int m = draw(1, 7), n = draw(1, 7), k = draw(1, 7);
  const auto op = cusparseOperation_t(draw(0, 2)), opB = cusparseOperation_t(draw(0, 2)), plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const Z a = small<T>(), b = small<T>();
  const T alpha = Element<T>::from(a), beta = Element<T>::from(b), zero = {};
  const Dense A = thinned<T>(m, k), B = thinned<T>(k, n), C = thinned<T>(m, n);
  Sparse<T, Index> left(A.op(op)), sampled(C), found(C * 0);
  Full<T> result(C);
  OK(cusparseSpMM(h, op, opB, &alpha, left, Full<T>(B.op(opB)), &beta, result, typeOf<T>, CUSPARSE_SPMM_ALG_DEFAULT, buffer));
  const Dense whole = A * B * a + C * b;
  EXPECT(result.now() == whole);
  Stored<T> x(drawn<T>(k), k), y(drawn<T>(m), m);
  OK(cusparseSpMV(h, op, &alpha, left, vector(x), &beta, vector(y), typeOf<T>, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  EXPECT(y.holds(A * x.was * a + y.was * b));
  OK(cusparseSDDMM(h, op, opB, &alpha, Full<T>(A.op(op)), Full<T>(B.op(opB)), &beta, sampled, typeOf<T>, CUSPARSE_SDDMM_ALG_DEFAULT, buffer));
  EXPECT(expanded<T>(sampled, m, n) == C.map([&](int i, int j) { return C(i, j) == 0. ? 0 : whole(i, j); }));

  OK(cusparseDenseToSparse_analysis(h, result, found, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
  found.makeRoom();
  OK(cusparseDenseToSparse_convert(h, result, found, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
  EXPECT(expanded<T>(found, m, n) == whole && found.nnz == m * n - std::count(whole.values.begin(), whole.values.end(), 0.));

  Sparse<T, Index> p(A, CUSPARSE_FORMAT_CSR), q(B, CUSPARSE_FORMAT_CSR), product(C * 0, CUSPARSE_FORMAT_CSR);
  cusparseSpGEMMDescr_t steps;
  size_t bytes = 0;
  OK(cusparseSpGEMM_createDescr(&steps));
#define PRODUCT h, plain, plain, &alpha, p, q, &zero, product, typeOf<T>, CUSPARSE_SPGEMM_DEFAULT, steps
  for (auto step : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute}) {
    OK(step(PRODUCT, &bytes, nullptr));
    OK(step(PRODUCT, &bytes, managed(std::vector<char>(bytes))));
  }
  product.makeRoom();
  OK(cusparseSpGEMM_copy(PRODUCT));
  EXPECT(expanded<T>(product, m, n) == A * B * a);
  for (int i = 0; i < m; i++) EXPECT(std::is_sorted(product.minor + product.major[i] - product.base, product.minor + product.major[i + 1] - product.base));
  OK(cusparseSpGEMM_destroyDescr(steps));

  // The other triangle is there, and must be ignored.
  auto fill = cusparseFillMode_t(draw(0, 1));
  auto diagonal = cusparseDiagType_t(draw(0, 1));
  Dense square(m, m, [](int i, int j) { return i == j ? 2 : small<T>(); });
  Dense triangle = square.map([&](int i, int j) { return i == j && diagonal ? 1 : (fill ? i <= j : i >= j) ? square(i, j) : 0; });
  Sparse<T, Index> system(square);
  cusparseSpSMDescr_t analysis;
  OK(cusparseSpMatSetAttribute(system, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  OK(cusparseSpMatSetAttribute(system, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
  OK(cusparseSpSM_createDescr(&analysis));
  Full<T> sides((triangle.op(op) * C).op(opB));
  OK(cusparseSpSM_analysis(h, op, opB, &alpha, system, sides, result, typeOf<T>, CUSPARSE_SPSM_ALG_DEFAULT, analysis, buffer));
  OK(cusparseSpSM_solve(h, op, opB, &alpha, system, sides, result, typeOf<T>, CUSPARSE_SPSM_ALG_DEFAULT, analysis));
  EXPECT(result.now() == C * a);
}

void older() {
  const int m = draw(1, 7), n = draw(1, 7);
  const Dense A = thinned<float>(m, n), B = thinned<float>(m, n);
  Sparse<float> a(A, CUSPARSE_FORMAT_CSR), b(B, CUSPARSE_FORMAT_CSR), turned(A, CUSPARSE_FORMAT_CSC);
  int *rows = managed(std::vector<int>(a.nnz)), *offsets = managed(std::vector<int>(8)), *order = managed(std::vector<int>(a.nnz)), total;
  OK(cusparseXcsr2coo(h, a.major, a.nnz, m, rows, a.base));
  OK(cusparseXcoo2csr(h, rows, a.nnz, m, offsets, a.base));
  EXPECT(fetched(offsets, m + 1) == fetched(a.major, m + 1));
  float *values = managed(std::vector<float>(a.nnz));
  int *minor = managed(std::vector<int>(a.nnz));
  OK(cusparseCsr2cscEx2(h, m, n, a.nnz, a.values, a.major, a.minor, values, offsets, minor, CUDA_R_32F, CUSPARSE_ACTION_NUMERIC, a.base,
                        CUSPARSE_CSR2CSC_ALG1, buffer));
  EXPECT(fetched(values, a.nnz) == fetched(turned.values, a.nnz) && offsets[n - 1] - a.base == turned.major[n - 1] - turned.base);
  OK(cusparseCreateIdentityPermutation(h, a.nnz, order));
  OK(cusparseXcoosortByColumn(h, m, n, a.nnz, rows, managed(fetched(a.minor, a.nnz)), order, buffer));
  EXPECT(fetched(rows, a.nnz) == fetched(minor, a.nnz));
  for (int i = 0; i < a.nnz; i++) EXPECT(a.values[order[i]] == values[i]);
  OK(cusparseSnnz(h, CUSPARSE_DIRECTION_ROW, m, n, a.old(), Stored<float>(A, m), m, offsets, &total));
  EXPECT(total == a.nnz && fetched(offsets, 1)[0] == a.major[1] - a.base);

  const float two = 2, three = 3;
  Sparse<float> sum(A.map([&](int i, int j) { return A(i, j) != 0. || B(i, j) != 0.; }), CUSPARSE_FORMAT_CSR);
  OK(cusparseXcsrgeam2Nnz(h, m, n, a.old(), a.nnz, a.major, a.minor, b.old(), b.nnz, b.major, b.minor, sum.old(), offsets, &total, buffer));
  EXPECT(total == sum.nnz && fetched(offsets, m + 1) == fetched(sum.major, m + 1));
  OK(cusparseScsrgeam2(h, m, n, &two, a.old(), a.nnz, a.values, a.major, a.minor, &three, b.old(), b.nnz, b.values, b.major, b.minor, sum.old(),
                       sum.values, sum.major, sum.minor, buffer));
  EXPECT(expanded<float>(sum, m, n) == A * 2 + B * 3);
}

// The product of incomplete factors is the matrix wherever that has an entry.
void factorisations() {
  const int n = 6;
  Dense half = thinned<double2>(n, n), A = half + half.op(2) + half.map([](int i, int j) { return i == j ? 40 : 0; });
  Sparse<double2> lu(A, CUSPARSE_FORMAT_CSR), ll(A, CUSPARSE_FORMAT_CSR), singular(A.map([&](int i, int j) { return i == 2 ? 0 : A(i, j); }), CUSPARSE_FORMAT_CSR);
  csrilu02Info_t ofLu;
  csric02Info_t ofLl;
  int pivot;
  OK(cusparseCreateCsrilu02Info(&ofLu));
  OK(cusparseCreateCsric02Info(&ofLl));
#define OF(matrix, info) h, n, matrix.nnz, matrix.old(), matrix.values, matrix.major, matrix.minor, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer
  OK(cusparseZcsrilu02_analysis(OF(singular, ofLu)));
  EXPECT(cusparseXcsrilu02_zeroPivot(h, ofLu, &pivot) == CUSPARSE_STATUS_ZERO_PIVOT && pivot == 2 + singular.base);
  OK(cusparseZcsrilu02_analysis(OF(lu, ofLu)) || cusparseZcsrilu02(OF(lu, ofLu)) || cusparseXcsrilu02_zeroPivot(h, ofLu, &pivot));
  OK(cusparseZcsric02_analysis(OF(ll, ofLl)) || cusparseZcsric02(OF(ll, ofLl)));
  OK(cusparseDestroyCsrilu02Info(ofLu) || cusparseDestroyCsric02Info(ofLl));
  Dense f = expanded<double2>(lu, n, n), g = expanded<double2>(ll, n, n), L = g.map([&](int i, int j) { return i >= j ? g(i, j) : 0; });
  Dense LU = f.map([&](int i, int j) { return i > j ? f(i, j) : i == j; }) * f.map([&](int i, int j) { return i <= j ? f(i, j) : 0; });
  for (const Dense &product : {LU, L * L.op(2)}) EXPECT(A == A.map([&](int i, int j) { return A(i, j) == 0. ? 0 : product(i, j); }));
}

void vectors() {
  Stored<float> y(Dense(4, 1, [](int i, int) { return i + 1; }), 4);
  float *values = managed<float>({10, 20}), *scalars = managed<float>({2, -1, 0});
  cusparseSpVecDescr_t x;
  OK(cusparseCreateSpVec(&x, 4, 2, managed<int>({2, 4}), values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F));
  OK(cusparseSetPointerMode(h, CUSPARSE_POINTER_MODE_DEVICE));
  OK(cusparseSpVV(h, CUSPARSE_OPERATION_NON_TRANSPOSE, x, vector(y), scalars + 2, CUDA_R_32F, buffer));
  OK(cusparseAxpby(h, scalars, x, scalars + 1, vector(y)));
  OK(cusparseGather(h, vector(y), x));
  EXPECT(fetched(y.data, 4) == std::vector<float>({-1, 18, -3, 36}) && scalars[2] == 100 && values[1] == 36);
  OK(cusparseSetPointerMode(h, CUSPARSE_POINTER_MODE_HOST));
  EXPECT(cusparseSpMV(h, CUSPARSE_OPERATION_NON_TRANSPOSE, values, Sparse<float>(drawn<float>(4, 3)), vector(y), values, vector(y), CUDA_R_32F,
                      CUSPARSE_SPMV_ALG_DEFAULT, buffer) == CUSPARSE_STATUS_INVALID_VALUE);
}

int main() {
  OK(cusparseCreate(&h));
  OK(cudaMalloc(&buffer, 1 << 24));
  for (int round = 0; round < 15; round++) generic<float, int>(), generic<double2, int64_t>(), older(), factorisations();
  vectors();
  OK(cusparseDestroy(h));
  return verdict();
}
