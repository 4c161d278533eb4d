// Errors that appear only in an instantiation.
template <class T> __device__ int massOf(T body) { return body.mass; } // error: 'int' is not a structure
template <class T> __device__ int unused(T body) { return body.mass; }
template <class T> __device__ T larger(T a, T b);
template <int N> struct Positive {
  static_assert(N > 0, "positive"); // error: static assertion failed: positive
  using type = int;
};
template <class T> struct Broken { typename T::type field; }; // error: 'int' is not a class
template <class T> __device__ auto probe(int) -> decltype(Broken<T>().field);
template <class T> __device__ char probe(long);
template <class... T> __device__ int forgets(T... v) { return v; } // error: is not expanded
template <class T> __device__ auto varies(T v) {
  if (v) return v;
  return 0.5; // error: deduced as 'double' here
}

template <class T> __device__ typename std::host_trait<T>::type guarded(T); // error: no member named 'host_trait'
__device__ int guarded(...);

__global__ void instantiates() { massOf(1); forgets(1); }

__global__ void uses() {
  larger(1, 2.0); // error: no matching function for call to 'larger'
  Positive<0>::type zero;
  Positive<int> wrong; // error: must be an expression
  Positive<1, 2> many; // error: too many template arguments
  probe<int>(0);
  varies(1);
  guarded(1);
}

// The name of this type has a trillion characters.
template <class A, class B> struct Both {};
template <class T, int N> struct Doubled : Doubled<Both<T, T>, N - 1> {};
template <class T> struct Doubled<T, 0> { using type = T; };
__global__ void names() { int number = Doubled<int, 40>::type(); } // error: cannot convert 'Both<Both<
