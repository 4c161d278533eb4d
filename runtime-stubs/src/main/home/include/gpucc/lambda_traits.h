// nvcc's traits of extended lambdas. The first argument of a closure's class tells its kind: 1 for
// __host__ __device__, 2 for __device__, and 3 for __device__ with a written result type.
#pragma once

extern "C++" {
template <int Kind> struct __gpucc_lambda;
template <class T> struct __gpucc_lambda_kind {
  static const int value = 0;
};
template <template <class...> class Closure, int Kind, class... Rest>
struct __gpucc_lambda_kind<Closure<__gpucc_lambda<Kind>, Rest...>> {
  static const int value = Kind;
};
template <class T> struct __gpucc_lambda_kind<const T> : __gpucc_lambda_kind<T> {};
}

#ifdef __CUDACC__
#define __nv_is_extended_host_device_lambda_closure_type(...) (::__gpucc_lambda_kind<__VA_ARGS__>::value == 1)
#define __nv_is_extended_device_lambda_closure_type(...) (::__gpucc_lambda_kind<__VA_ARGS__>::value >= 2)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) (::__gpucc_lambda_kind<__VA_ARGS__>::value == 3)
#endif
