// What a name in a lambda or a class means when only the host compiler knows the class.
#include <cstdio>

template <class F> __global__ void once(int *out, F f) { *out = f(); }

template <class F> int onDevice(F f) {
  int *out, result;
  cudaMalloc(&out, sizeof(int));
  once<<<1, 1>>>(out, f);
  cudaMemcpy(&result, out, sizeof(int), cudaMemcpyDeviceToHost);
  return result;
}

// A using-declaration takes a member from a base that depends on the template's arguments.
template <class T> struct Base {
  T scale = 3;
};
template <class T> struct Derived : Base<T> {
  using Base<T>::scale;
  int run() {
    return onDevice([*this] __device__() { return 2 * scale; });
  }
};

// A member defined outside its class sees that specialization's names, and no other's.
constexpr int width = 5;
template <class T> struct Grid {
  int run();
};
template <class T> struct Grid<T *> {
  int width = 7;
  int run();
};
template <class T> int Grid<T>::run() {
  return onDevice([] __device__() { return width; });
}
template <class U> int Grid<U *>::run() {
  return onDevice([*this] __device__() { return width; });
}

// What looks like a data member is a function, and has no offset.
using Getter = int();
struct Holder {
  int value;
  Getter get;
};
int Holder::get() { return value; }

int main() {
  bool right = Derived<int>().run() == 6 && Grid<int>().run() == 5 && Grid<int *>().run() == 7 && Holder{4}.get() == 4;
  puts(right ? "PASS" : "FAIL");
}
