/* What cuSPARSE and hipSPARSE declare alike. The includer defines the macros that this file undefines. */
#define __W __GPUCC_WORD

#ifndef __GPUCC_SPARSE_RECORDS
#define __GPUCC_SPARSE_RECORDS
typedef struct csrilu02Info *csrilu02Info_t;
typedef struct csric02Info *csric02Info_t;
typedef struct bsrilu02Info *bsrilu02Info_t;
typedef struct bsric02Info *bsric02Info_t;
typedef struct bsrsv2Info *bsrsv2Info_t;
typedef struct bsrsm2Info *bsrsm2Info_t;
typedef struct csru2csrInfo *csru2csrInfo_t;
typedef struct pruneInfo *pruneInfo_t;
#endif

typedef struct __GPUCC_SPARSE(SpSVDescr) * __GPUCC_SPARSE(SpSVDescr_t);
typedef struct __GPUCC_SPARSE(SpSMDescr) * __GPUCC_SPARSE(SpSMDescr_t);
typedef struct __GPUCC_SPARSE(SpGEMMDescr) * __GPUCC_SPARSE(SpGEMMDescr_t);
typedef struct __GPUCC_SPARSE(ColorInfo) * __GPUCC_SPARSE(ColorInfo_t);

typedef enum {
#define __GPUCC_ROW(name, text) __W(_STATUS_##name),
#include "sparse_statuses.def"
#undef __GPUCC_ROW
} __GPUCC_SPARSE(Status_t);

typedef enum { __W(_POINTER_MODE_HOST), __W(_POINTER_MODE_DEVICE) } __GPUCC_SPARSE(PointerMode_t);
typedef enum { __W(_ACTION_SYMBOLIC), __W(_ACTION_NUMERIC) } __GPUCC_SPARSE(Action_t);
typedef enum {
  __W(_MATRIX_TYPE_GENERAL),
  __W(_MATRIX_TYPE_SYMMETRIC),
  __W(_MATRIX_TYPE_HERMITIAN),
  __W(_MATRIX_TYPE_TRIANGULAR)
} __GPUCC_SPARSE(MatrixType_t);
typedef enum { __W(_FILL_MODE_LOWER), __W(_FILL_MODE_UPPER) } __GPUCC_SPARSE(FillMode_t);
typedef enum { __W(_DIAG_TYPE_NON_UNIT), __W(_DIAG_TYPE_UNIT) } __GPUCC_SPARSE(DiagType_t);
typedef enum { __W(_INDEX_BASE_ZERO), __W(_INDEX_BASE_ONE) } __GPUCC_SPARSE(IndexBase_t);
typedef enum {
  __W(_OPERATION_NON_TRANSPOSE),
  __W(_OPERATION_TRANSPOSE),
  __W(_OPERATION_CONJUGATE_TRANSPOSE)
} __GPUCC_SPARSE(Operation_t);
typedef enum { __W(_DIRECTION_ROW), __W(_DIRECTION_COLUMN) } __GPUCC_SPARSE(Direction_t);
typedef enum { __W(_SOLVE_POLICY_NO_LEVEL), __W(_SOLVE_POLICY_USE_LEVEL) } __GPUCC_SPARSE(SolvePolicy_t);
typedef enum { __W(_ORDER_COL) = 1, __W(_ORDER_COLUMN) = 1, __W(_ORDER_ROW) } __GPUCC_SPARSE(Order_t);
typedef enum { __W(_INDEX_16U) = 1, __W(_INDEX_32I), __W(_INDEX_64I) } __GPUCC_SPARSE(IndexType_t);
typedef enum { __W(_SPMAT_FILL_MODE), __W(_SPMAT_DIAG_TYPE) } __GPUCC_SPARSE(SpMatAttribute_t);
typedef enum {
  __W(_FORMAT_CSR) = 1,
  __W(_FORMAT_CSC),
  __W(_FORMAT_COO),
  __W(_FORMAT_COO_AOS),
  __W(_FORMAT_BLOCKED_ELL),
  __W(_FORMAT_BSR),
  __W(_FORMAT_SLICED_ELLPACK)
} __GPUCC_SPARSE(Format_t);

typedef enum { __W(_SPARSETODENSE_ALG_DEFAULT) } __GPUCC_SPARSE(SparseToDenseAlg_t);
typedef enum { __W(_DENSETOSPARSE_ALG_DEFAULT) } __GPUCC_SPARSE(DenseToSparseAlg_t);
typedef enum { __W(_SPSV_ALG_DEFAULT) } __GPUCC_SPARSE(SpSVAlg_t);
typedef enum { __W(_SPSM_ALG_DEFAULT) } __GPUCC_SPARSE(SpSMAlg_t);
typedef enum { __W(_SDDMM_ALG_DEFAULT) } __GPUCC_SPARSE(SDDMMAlg_t);
typedef enum {
  __W(_SPMV_ALG_DEFAULT),
  __W(_SPMV_COO_ALG1),
  __W(_SPMV_CSR_ALG1),
  __W(_SPMV_CSR_ALG2),
  __W(_SPMV_COO_ALG2),
  __W(_SPMV_SELL_ALG1),
  __W(_SPMV_BSR_ALG1),
  __W(_MV_ALG_DEFAULT) = 0,
  __W(_COOMV_ALG),
  __W(_CSRMV_ALG1),
  __W(_CSRMV_ALG2)
} __GPUCC_SPARSE(SpMVAlg_t);
typedef enum {
  __W(_SPMM_ALG_DEFAULT),
  __W(_SPMM_COO_ALG1),
  __W(_SPMM_COO_ALG2),
  __W(_SPMM_COO_ALG3),
  __W(_SPMM_CSR_ALG1),
  __W(_SPMM_COO_ALG4),
  __W(_SPMM_CSR_ALG2),
  __W(_SPMM_CSR_ALG3) = 12,
  __W(_SPMM_BLOCKED_ELL_ALG1),
  __W(_SPMM_BSR_ALG1),
  __W(_MM_ALG_DEFAULT) = 0,
  __W(_COOMM_ALG1),
  __W(_COOMM_ALG2),
  __W(_COOMM_ALG3),
  __W(_CSRMM_ALG1)
} __GPUCC_SPARSE(SpMMAlg_t);
typedef enum {
  __W(_SPGEMM_DEFAULT),
  __W(_SPGEMM_CSR_ALG_DETERMINISTIC),
  __W(_SPGEMM_CSR_ALG_NONDETERMINISTIC),
  __W(_SPGEMM_ALG1),
  __W(_SPGEMM_ALG2),
  __W(_SPGEMM_ALG3),
  __W(_SPGEMM_CSR_ALG_DETERMINITIC) = 1,
  __W(_SPGEMM_CSR_ALG_NONDETERMINITIC)
} __GPUCC_SPARSE(SpGEMMAlg_t);
#undef __W

#ifndef __GPUCC_DEVICE__
__GPUCC_BEGIN_C
#define __GPUCC_DESCRIBES(name, parameters, arguments, body) __GPUCC_SPARSE(Status_t) __GPUCC_SPARSE(name) parameters;
#define __GPUCC_WITH_HANDLE(...) (__GPUCC_SPARSE(Handle_t) handle, __VA_ARGS__)
#define __GPUCC_WORKS(name, parameters, arguments, body) __GPUCC_SPARSE(Status_t) __GPUCC_SPARSE(name) __GPUCC_WITH_HANDLE parameters;
#define __GPUCC_PREPARES __GPUCC_WORKS
#define __GPUCC_PROPERTY(name, Type, field) Type __GPUCC_SPARSE(name)(__GPUCC_SPARSE(MatDescr_t) it);
#define __GPUCC_UNSUPPORTED(name) __GPUCC_SPARSE(Status_t) name __GPUCC_ANY_ARGUMENTS;
#include "sparse.def"
#include "sparse_handles.def"
#include __GPUCC_LIST
const char *__GPUCC_SPARSE(GetErrorName)(__GPUCC_SPARSE(Status_t) status);
const char *__GPUCC_SPARSE(GetErrorString)(__GPUCC_SPARSE(Status_t) status);
#undef __GPUCC_DESCRIBES
#undef __GPUCC_WITH_HANDLE
#undef __GPUCC_WORKS
#undef __GPUCC_PREPARES
#undef __GPUCC_PROPERTY
#undef __GPUCC_UNSUPPORTED
__GPUCC_END_C
#endif

#undef __GPUCC_DECLARES_HIP
#undef __GPUCC_SPARSE
#undef __GPUCC_WORD
#undef __GPUCC_DATA_TYPE
#undef __GPUCC_LIST
