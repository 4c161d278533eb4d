/* hipSPARSE. */
#ifndef HIPSPARSE_H
#define HIPSPARSE_H
#pragma GCC system_header

#include <stdint.h>

#include "../hip/hip_complex.h"

#define hipsparseVersionMajor 3
#define hipsparseVersionMinor 1
#define hipsparseVersionPatch 1

typedef void *hipsparseHandle_t, *hipsparseMatDescr_t, *hipsparseHybMat_t;
typedef void *hipsparseSpVecDescr_t, *hipsparseDnVecDescr_t, *hipsparseSpMatDescr_t, *hipsparseDnMatDescr_t;
typedef const void *hipsparseConstSpVecDescr_t, *hipsparseConstDnVecDescr_t, *hipsparseConstSpMatDescr_t,
    *hipsparseConstDnMatDescr_t;
typedef struct csrsv2Info *csrsv2Info_t;
typedef struct csrsm2Info *csrsm2Info_t;
typedef struct csrgemm2Info *csrgemm2Info_t;

typedef enum { HIPSPARSE_CSR2CSC_ALG_DEFAULT, HIPSPARSE_CSR2CSC_ALG1, HIPSPARSE_CSR2CSC_ALG2 } hipsparseCsr2CscAlg_t;
typedef enum {
  HIPSPARSE_HYB_PARTITION_AUTO,
  HIPSPARSE_HYB_PARTITION_USER,
  HIPSPARSE_HYB_PARTITION_MAX
} hipsparseHybPartition_t;
typedef enum { HIPSPARSE_SIDE_LEFT, HIPSPARSE_SIDE_RIGHT } hipsparseSideMode_t;

#define __GPUCC_DECLARES_HIP
#define __GPUCC_SPARSE(name) hipsparse##name
#define __GPUCC_WORD(name) HIPSPARSE##name
#define __GPUCC_DATA_TYPE hipDataType
#define __GPUCC_LIST "hipsparse_unsupported.def"
#include "../gpucc/libraries/sparse_types.h"

#endif
