// Format 1 hashed the dependent expressions of these signatures.
#include <type_traits>

template <class T> __device__ std::enable_if_t<(sizeof(T) > 2), int> scaled(T x);
template <class T> __device__ auto tickets(T x) -> decltype(x + 1) {
  static int issued;
  return ++issued + x;
}
__device__ int takeTicket();
