/* Expands blas.def for each width of integer, form of batch and type of element, by including itself.
   The includer defines __IN_HIP, __routine and the parameters, and may use what is defined here. */
#if !defined __IS_WIDE

#define __IS_WIDE 0
#define __Int int
#define __WIDTH
#include "blas_rows.h"
#define __IS_WIDE 1
#define __Int int64_t
#define __WIDTH _64
#include "blas_rows.h"

#elif !defined __FORM

#define __IS_SINGLE (__FORM_NUMBER == 0)
#define __IS_STRIDED (__FORM_NUMBER == 2)
#define __FORM
#define __FORM_NUMBER 0
#define __BY_FORM(single, batched, strided) single
#include "blas_rows.h"
#define __FORM Batched
#define __FORM_NUMBER 1
#define __BY_FORM(single, batched, strided) batched
#include "blas_rows.h"
#define __FORM StridedBatched
#define __FORM_NUMBER 2
#define __BY_FORM(single, batched, strided) strided
#include "blas_rows.h"
#undef __IS_SINGLE
#undef __IS_STRIDED
#undef __IS_WIDE
#undef __Int
#undef __WIDTH

#elif !defined __LETTER

#define __IS_NUMBER (__LETTER != 'h' && __LETTER != 'x')
#define __IS_COMPLEX (__LETTER == 'c' || __LETTER == 'z')
#define __IS_HALF (__LETTER == 'h')
#define __IS_ANY (__LETTER == 'x')
#define __LETTER 's'
#include "blas_rows.h"
#define __LETTER 'd'
#include "blas_rows.h"
#define __LETTER 'c'
#include "blas_rows.h"
#define __LETTER 'z'
#include "blas_rows.h"
#define __LETTER 'h'
#include "blas_rows.h"
#define __LETTER 'x'
#include "blas_rows.h"
#undef __IS_NUMBER
#undef __IS_COMPLEX
#undef __IS_HALF
#undef __IS_ANY
#undef __FORM
#undef __FORM_NUMBER
#undef __BY_FORM

#else

#if __LETTER == 's'
#define __Element float
#define __Real float
#define __typed(name) S##name
#define __index_of(name) Is##name
#define __to_real(name) S##name
#elif __LETTER == 'd'
#define __Element double
#define __Real double
#define __typed(name) D##name
#define __index_of(name) Id##name
#define __to_real(name) D##name
#elif __LETTER == 'c'
#define __Element __FloatComplex
#define __Real float
#define __typed(name) C##name
#define __index_of(name) Ic##name
#define __to_real(name) Sc##name
#define __by_real(name) Cs##name
#elif __LETTER == 'z'
#define __Element __DoubleComplex
#define __Real double
#define __typed(name) Z##name
#define __index_of(name) Iz##name
#define __to_real(name) Dz##name
#define __by_real(name) Zd##name
#elif __IS_HALF
#define __Element __Half
#define __typed(name) H##name
#else
#define __Element void
#define __Real void
#endif

#if __IS_ANY
#define __POSTFIX Ex
#define __IF_ANY(...) __VA_ARGS__
#define __UNLESS_ANY(...)
#else
#define __POSTFIX
#define __IF_ANY(...)
#define __UNLESS_ANY(...) __VA_ARGS__
#endif

#if __WANTED
#include "blas.def"
#endif

#undef __LETTER
#undef __Element
#undef __Real
#undef __typed
#undef __index_of
#undef __to_real
#undef __by_real
#undef __POSTFIX
#undef __IF_ANY
#undef __UNLESS_ANY

#endif
