// cuBLASLt's products: orders, batches, scales, and the epilogues with their gradients.
#include <cublasLt.h>
#include <cuda_fp8.h>

#include "dense.h"

static cublasLtHandle_t h;
const int m = 6, n = 5, k = 4;

struct Layout {
  cublasLtMatrixLayoutOpaque_t it;
  Layout(int rows, int columns, int ld, cudaDataType type = CUDA_R_32F) { OK(cublasLtMatrixLayoutInit(&it, type, rows, columns, ld)); }
  template <class T> Layout &with(cublasLtMatrixLayoutAttribute_t which, T value) {
    OK(cublasLtMatrixLayoutSetAttribute(&it, which, &value, sizeof value));
    return *this;
  }
};

struct Matmul {
  cublasLtMatmulDesc_t it;
  Matmul() { OK(cublasLtMatmulDescCreate(&it, CUBLAS_COMPUTE_32F, CUDA_R_32F)); }
  ~Matmul() { OK(cublasLtMatmulDescDestroy(it)); }
  template <class T> Matmul &with(cublasLtMatmulDescAttributes_t which, T value) {
    OK(cublasLtMatmulDescSetAttribute(it, which, &value, sizeof value));
    return *this;
  }
  int run(float alpha, const void *a, Layout ofA, const void *b, Layout ofB, float beta, const void *c, Layout ofC, void *d, Layout ofD) {
    return cublasLtMatmul(h, it, &alpha, a, &ofA.it, b, &ofB.it, &beta, c, &ofC.it, d, &ofD.it, nullptr, nullptr, 0, 0);
  }
};

// Each matrix may be in row order, and each input transposed.
void orders(int choices) {
  auto store = [&](const Dense &d, bool byRows) { return Stored<float>(byRows ? d.op(1) : d, 8); };
  auto layout = [&](const Dense &d, bool byRows) { return Layout(d.rows, d.columns, 8).with(CUBLASLT_MATRIX_LAYOUT_ORDER, cublasLtOrder_t(byRows)); };
  int opA = choices & 1, opB = choices >> 1 & 1, rowsA = choices & 4, rowsB = choices & 8, rowsD = choices & 16, inPlace = choices & 32;
  Dense a = drawn<float>(m, k).op(opA), b = drawn<float>(k, n).op(opB), c = drawn<float>(m, n);
  Stored<float> C = store(c, rowsD), D = inPlace ? C : store(c * 0, rowsD);
  OK(Matmul().with(CUBLASLT_MATMUL_DESC_TRANSA, opA).with(CUBLASLT_MATMUL_DESC_TRANSB, opB)
         .run(2, store(a, rowsA), layout(a, rowsA), store(b, rowsB), layout(b, rowsB), -1, C, layout(c, rowsD), D, layout(c, rowsD)));
  EXPECT(D.now().op(!!rowsD) == a.op(opA) * b.op(opB) * 2 + c * -1);
}

double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * pow(x, 3)))); }
Dense ones(int rows) { return Dense(rows, 1, [](int, int) { return 1; }); }

void epilogues() {
  Stored<float> A(drawn<float>(m, k), m), B(drawn<float>(k, n), k), D(drawn<float>(m, n), m), bias(drawn<float>(m), m), aux(D.was, 8);
  Stored<float> sums(drawn<float>(m), m);
  Dense x = A.was * B.was * 0.25, biased = x + bias.was * ones(n).op(1);
  auto run = [&](cublasLtEpilogue_t epilogue, float *vector, void *extra, int64_t ld) {
    OK(Matmul().with(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue).with(CUBLASLT_MATMUL_DESC_BIAS_POINTER, vector)
           .with(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, extra).with(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, ld)
           .run(0.25, A, {m, k, m}, B, {k, n, k}, 0, nullptr, {m, n, m}, D, {m, n, m}));
    return D.now();
  };
  EXPECT(run(CUBLASLT_EPILOGUE_BIAS, bias, nullptr, 0) == biased);
  EXPECT(run(CUBLASLT_EPILOGUE_GELU_AUX_BIAS, bias, aux, 8) == x.map([&](int i, int j) { return gelu(biased(i, j).real()); }) && aux.holds(biased));
  Dense gradient = x.map([&](int i, int j) { return x(i, j) * (gelu(biased(i, j).real() + 1e-6) - gelu(biased(i, j).real() - 1e-6)) / 2e-6; });
  EXPECT(run(CUBLASLT_EPILOGUE_DGELU_BGRAD, sums, aux, 8) == gradient && sums.holds(gradient * ones(n)));
  char *mask = managed(std::vector<char>(16 * n));
  EXPECT(run(CUBLASLT_EPILOGUE_RELU_AUX_BIAS, bias, mask, 128) == x.map([&](int i, int j) { return fmax(biased(i, j).real(), 0); }));
  gradient = x.map([&](int i, int j) { return biased(i, j).real() > 0 ? x(i, j) : 0; });
  EXPECT(run(CUBLASLT_EPILOGUE_DRELU_BGRAD, sums, mask, 128) == gradient && sums.holds(gradient * ones(n)));
  EXPECT(run(CUBLASLT_EPILOGUE_BGRADA, sums, nullptr, 0) == x && sums.holds(A.was * ones(k)));
  Stored<float> columnSums(drawn<float>(n), n);
  EXPECT(run(CUBLASLT_EPILOGUE_BGRADB, columnSums, nullptr, 0) == x && columnSums.holds(B.was.op(1) * ones(k)));
}

// Two members share A. The largest result is noted before it is scaled.
void scaledBytes() {
  Stored<__nv_fp8_e4m3> A(drawn<float>(k, m), k), D(drawn<float>(m, 2 * n), m);
  Stored<__nv_fp8_e5m2> B(drawn<float>(k, 2 * n), k);
  float *scales = managed<float>({0.5, 64, 0});
  auto two = [](Layout layout, int64_t stride) {
    return layout.with(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2).with(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, stride);
  };
  OK(Matmul().with(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T).with(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scales)
         .with(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scales + 1).with(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, scales + 2)
         .run(1, A, two({k, m, k, CUDA_R_8F_E4M3}, 0), B, two({k, n, k, CUDA_R_8F_E5M2}, k * n), 0, nullptr, two({m, n, m, CUDA_R_16BF}, 0),
              D, two({m, n, m, CUDA_R_8F_E4M3}, m * n)));
  Dense x = A.was.op(1) * B.was * 0.5;
  double largest = 0;
  EXPECT(D.holds(x.map([&](int i, int j) { return largest = fmax(largest, abs(x(i, j))), float(__nv_fp8_e4m3(64 * x(i, j).real())); })));
  EXPECT(scales[2] == largest && largest * 64 > 448);
}

void refusals() {
  float *x = managed(std::vector<float>(64));
  EXPECT(Matmul().run(1, x, {m, k, m}, x, {n, n, n}, 0, x, {m, n, m}, x, {m, n, m}) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(Matmul().with(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS).run(1, x, {1, 1, 1}, x, {1, 1, 1}, 0, x, {1, 1, 1}, x, {1, 1, 1}) ==
         CUBLAS_STATUS_INVALID_VALUE);
  Layout tiled = Layout(1, 1, 32).with(CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_COL32);
  EXPECT(Matmul().run(1, x, tiled, x, {1, 1, 1}, 0, x, {1, 1, 1}, x, {1, 1, 1}) == CUBLAS_STATUS_NOT_SUPPORTED);
  int64_t ld;
  size_t written;
  OK(cublasLtMatrixLayoutGetAttribute(&tiled.it, CUBLASLT_MATRIX_LAYOUT_LD, &ld, sizeof ld, &written));
  EXPECT(ld == 32 && written == 8);
}

int main() {
  OK(cublasLtCreate(&h));
  for (int choices = 0; choices < 64; choices++) orders(choices);
  epilogues(), scaledBytes(), refusals();
  OK(cublasLtDestroy(h));
  return verdict();
}
