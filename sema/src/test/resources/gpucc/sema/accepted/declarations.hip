// Ways of declaring things that real programs use.
#include <cstddef>
#include <type_traits>

typedef struct Node Node;
struct Node { Node *next; struct Payload *payload; };
struct Payload { enum { kWords = 2 } kind; int words[kWords]; };
typedef struct { float x, y; } Pair, *PairPointer;
typedef enum { kNorth, kSouth } Heading;
typedef float Matrix[2][2];
typedef int Callback(int);
typedef float Aligned __attribute__((aligned(16)));
struct Padded { char c; Aligned value; };
enum class Later : int;
__device__ Later takesLater(Later l) { return l; }
enum class Later : int { kValue = 3 };
extern __device__ int table[];
__device__ int table[4];
static __device__ int viaPointer(int n) { return n; }
extern "C" { __device__ int plainName(int); }
__device__ int plainName(int n) { return n; }
__constant__ struct { int rows, columns; } extent;

namespace space {
template <class T> struct Traits;
struct Widget {
  struct Part;
  enum Kind : char;
  static const int kParts;
  static __device__ int count();
  template <class T> __device__ T as() const;
  template <class T> friend __device__ T peek(const Widget &);
  __device__ operator int() const;
 private:
  int secret;
};
__device__ int helper(int);
template <class T> __device__ T peek(const Widget &w) { return w.secret; }
}
struct space::Widget::Part { int id; };
enum space::Widget::Kind : char { kRound };
const int space::Widget::kParts = 2;
__device__ int space::Widget::count() { return helper(kParts); }
template <class T> __device__ T space::Widget::as() const { return secret; }
template <> __device__ bool space::Widget::as<bool>() const { return secret > 0; }
__device__ space::Widget::operator int() const { return secret; }
__device__ int space::helper(int n) { return n; }
template <> struct space::Traits<int> { static constexpr int kSize = 4; };

template <class T> struct SharedMemory {
  __device__ operator T *() { extern __shared__ int raw[]; return (T *)raw; }
  __device__ operator const T *() const { extern __shared__ int raw[]; return (T *)raw; }
};
template <class Derived> struct Curious {
  __device__ int call() { return static_cast<Derived *>(this)->implement() + Derived::kBonus; }
};
template <int N> struct Concrete : Curious<Concrete<N>> {
  using Parent = Curious<Concrete>;
  static constexpr int kBonus = N;
  __device__ int implement() { return N; }
  template <int M> __device__ Concrete<N + M> grown() const { return {}; }
  __device__ int indirect() { return this->call() + Parent::call() + this->template grown<1>().call(); }
};
template <class T, int N> struct Fixed {
  typedef T value_type;
  typedef std::size_t size_type;
  enum { kSize = N };
  static constexpr T kZeros[N] = {};
  T cells[kSize > 0 ? kSize : 1];
  __device__ value_type &operator[](size_type i);
  template <class U, std::enable_if_t<std::is_convertible<U, T>::value, int> = 0> __device__ Fixed &operator+=(U u);
};
template <class T, int N> __device__ typename Fixed<T, N>::value_type &Fixed<T, N>::operator[](typename Fixed<T, N>::size_type i) { return cells[i]; }
template <class V, int M> template <class W, std::enable_if_t<std::is_convertible<W, V>::value, int>>
__device__ Fixed<V, M> &Fixed<V, M>::operator+=(W w) { cells[0] += w + kZeros[0]; return *this; }
template <class T, int N> constexpr T Fixed<T, N>::kZeros[N];
template struct Fixed<float, 2>;
template <class T> struct Signature { static constexpr int value = 0; };
template <class R> struct Signature<R (*)()> { static constexpr int value = 1; };
template <class R> struct Signature<R (*)() noexcept> { static constexpr int value = 1; };
template <class T, class U = T> struct Optional {};
template <template <class> class One> struct TakesOne { One<int> member; };
template <class T, bool Flag = true, int = 1> __global__ void kernel(T *) {}
template __global__ void kernel<int>(int *);
template <> __global__ void kernel<float, false>(float *) {}
constexpr long double operator""_half(long double v) { return v / 2; }
constexpr std::size_t operator""_length(const char *, std::size_t n) { return n; }

__global__ void use(Node *node, PairPointer pair, Matrix m, const Matrix *many, space::Widget widget, void (*)(void)) {
  __device__ int plainName(int);
  extern __device__ int table[];
  static_assert(sizeof(Padded) == 32 && sizeof *many == 16 && sizeof(space::Widget::Part) == 4);
  static_assert(space::Traits<int>::kSize == 4 && space::Widget::kParts == 2 && int(Later::kValue) == 3);
  static_assert(Signature<int (*)()>::value == 1 && 3.0_half == 1.5 && "abc"_length == 3);
  node->payload->words[node->payload->kWords - 1] = pair->x + m[1][1] + kSouth + extent.rows + space::Widget::kRound;
  float *shared = SharedMemory<float>();
  shared[widget] = widget.as<float>() + widget.as<bool>() + space::peek<int>(widget) + widget.operator int();
  Fixed<int, 3> fixed;
  (fixed += 1.5)[0] = Concrete<1>().indirect() + space::Widget::count() + ((Callback *)viaPointer)(plainName(table[0]));
  TakesOne<Optional> one;
  Heading heading = Heading(1);
  typedef int Integer;
  shared[0] = Integer(2.5f) + (Pair){1, 2}.y + sizeof(Pair[2]) + alignof(Pair);
  fixed.cells[0].~Integer();
}

namespace through_typedef {
typedef int Unary(int);
using Getter = long() const &;
__device__ Unary twice;
__device__ decltype(twice) thrice;
__device__ int twice(int x) { return 2 * x; }
struct Object {
  __device__ Getter get;
  __device__ static Unary make;
  __device__ virtual Unary step;
};
__device__ long Object::get() const & { return 1; }
static_assert(sizeof(Object) == sizeof(void *));
__device__ long use(Object &object) {
  __device__ Unary local;
  return twice(1) + thrice(2) + local(3) + object.get() + Object::make(4) + object.step(5);
}
}

namespace assignment_order {
struct Cell {
  constexpr Cell &operator=(int) { return *this; }
};
constexpr void operator+=(Cell &, int) {}
constexpr int trace(bool compound) {
  int digits = 0;
  Cell cell;
  auto left = [&]() -> Cell & { return digits = 10 * digits + 1, cell; };
  auto right = [&] { return digits = 10 * digits + 2; };
  if (compound) left() += right();
  else left() = right();
  return digits;
}
static_assert(trace(false) == 21 && trace(true) == 21);
}

using AliasedOrder = enum AliasedOrder { ALIASED_FIRST = 3, ALIASED_SECOND };
using AliasedPair = struct { char first; int second; };
static_assert(AliasedOrder(4) == ALIASED_SECOND && sizeof(AliasedPair) == 8);
