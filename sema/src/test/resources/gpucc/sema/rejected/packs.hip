// Misuse of templates and their packs.
template <class T> struct Box { T value; };
template <class A, class B> struct Choice {}; // error: ambiguous partial
template <class A> struct Choice<A, int> {};
template <class B> struct Choice<int, B> {};
template <float F> struct Real {};
template <class T> __device__ void generic(T *);
template <> __device__ void generic(int); // error: no function template matches
template <class... T> __device__ int sum(T... v) { return (v + ...); } // error: fold of an empty pack
template <class... T> __device__ void none(T... v) { sum(1 ...); } // error: no parameter pack
template <class... T> struct Outer {
  template <class... U> __device__ static void zip(U... v) { sum(T(v)...); } // error: different lengths
};
__device__ auto recursive() { return recursive(); } // error: before its type has been deduced
template <class T> __device__ auto narrows(T v) -> decltype(char{v});
template <class... T> __device__ void pointers(T *...);
template <class T> __device__ void needs();
struct Statics { static const int value = 1; typedef int Plain; };
template <int N> __device__ void counts() { const N *pointer; } // error: is not a type
template <int N> __device__ void chain() { if constexpr (N > 0) chain<N - 1>(); else N.x; } // error: skipping
template <long N> struct Long {};
template <int N> __device__ void sized(Long<N>);
struct Loop { template <class T> __device__ auto operator()(T t) -> decltype(t(t)); };

__global__ void instantiates(int n) {
  sum(), none(1), Outer<int>::zip(1, 2);
  Box *bare; // error: requires template arguments
  Box deduced(1, 2); // error: cannot deduce the template arguments
  Real<1.0f> real; // error: cannot have type 'float'
  narrows(n); // error: narrows the value
  generic(n); // error: does not match parameter 1
  pointers(n); // error: do not match its pack
  typename Statics::template Plain<int> *plain; // error: is not a template
  typename Statics::value *member; // error: no member named 'value'
  Box<int> box = {.value = n...}; // error: cannot be expanded here
  sized(Long<1>()); // error: must have type 'long'
  needs(); // error: cannot infer template argument 'T'
  Loop()(Loop()); // error: no matching function
}
__global__ void nests() { counts<1>(), chain<20>(); }
__global__ void chooses() { Choice<int, int> both; }
