namespace n { template <class T, int N = 2> struct A { T x[N]; using type = T; static constexpr int s = sizeof(T); };
template <class T> struct A<T *, 1> : A<T> {}; }
using namespace n;
template <class... T> constexpr auto sum(T &&...t) -> decltype((t + ...)) { return (t + ... + 0); }
template <class T> constexpr bool v = A<T>::s > 2;
template <class T> __device__ typename T::type get(T a) { if constexpr (v<T>) return a.x[0]; else return {}; }
__global__ void k(int *o) { auto [p, q] = A<int>{{1, 2}}.x; *o = [&, z = p](auto y) { return sum(y, z, q); }(get(A<int *, 1>())); }
