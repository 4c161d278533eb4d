// Plain dense algebra in complex doubles, against which the math libraries are checked.
#pragma once
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <vector>

#ifdef __HIP__
#define API(name) hip##name
#else
#define API(name) cuda##name
#endif

static int failures;
static const char *context = "";

#define EXPECT(condition) \
  if (!(condition) && failures++ < 20) printf("line %d %s: expected %s\n", __LINE__, context, #condition)
#define OK(call) EXPECT((call) == 0)

static int verdict() { return puts(failures ? "FAIL" : "PASS"), failures != 0; }

using Z = std::complex<double>;

static int draw(int least, int most) {
  static std::mt19937 generator(1);
  return least + generator() % (most - least + 1);
}

template <class T> struct Element {
  using Real = T;
  static constexpr bool isComplex = false;
  static T from(Z z) { return T(z.real()); }
  static Z widen(T t) { return double(t); }
};
template <class T, class R> struct Pair {
  using Real = R;
  static constexpr bool isComplex = true;
  static T from(Z z) { return T{R(z.real()), R(z.imag())}; }
  static Z widen(T t) { return {t.x, t.y}; }
};
template <> struct Element<float2> : Pair<float2, float> {};
template <> struct Element<double2> : Pair<double2, double> {};

template <class T> Z small() { return Z(draw(-3, 3), Element<T>::isComplex ? draw(-3, 3) : 0); }

struct Dense {
  int rows, columns;
  std::vector<Z> values;

  Dense(int rows, int columns, const std::function<Z(int, int)> &at) : rows(rows), columns(columns) {
    for (int i = 0; i < rows * columns; i++) values.push_back(at(i % rows, i / rows));
  }
  Z operator()(int i, int j = 0) const { return values[i + j * rows]; }
  Dense map(const std::function<Z(int, int)> &at) const { return Dense(rows, columns, at); }

  // 0 leaves it, 1 transposes it, and 2 also conjugates it.
  Dense op(int how) const {
    return how ? Dense(columns, rows, [&](int i, int j) { return how == 1 ? (*this)(j, i) : conj((*this)(j, i)); }) : *this;
  }
  Dense operator+(const Dense &b) const { return map([&](int i, int j) { return (*this)(i, j) + b(i, j); }); }
  Dense operator*(Z factor) const { return map([&](int i, int j) { return factor * (*this)(i, j); }); }
  Dense operator*(const Dense &b) const {
    return Dense(rows, b.columns, [&](int i, int j) {
      Z sum;
      for (int k = 0; k < columns; k++) sum += (*this)(i, k) * b(k, j);
      return sum;
    });
  }
  bool operator==(const Dense &b) const {
    for (size_t i = 0; i < values.size(); i++) {
      if (!(abs(values[i] - b.values[i]) <= 2e-4 * (1 + abs(values[i])))) return false;
    }
    return rows == b.rows && columns == b.columns;
  }
};

template <class T> Dense drawn(int rows, int columns = 1) { return Dense(rows, columns, [](int, int) { return small<T>(); }); }

template <class T> T *managed(const std::vector<T> &values) {
  T *data;
  OK(API(MallocManaged)(&data, values.size() * sizeof(T) + !values.size()));
  return std::copy(values.begin(), values.end(), data), data;
}

template <class T> std::vector<T> fetched(const T *data, size_t count) {
  OK(API(DeviceSynchronize)());
  return std::vector<T>(data, data + count);
}

// A matrix in an allocation of just its size. `place` gives each element's index, or -1 if it is not stored.
template <class T> struct Stored {
  Dense was;
  std::function<int(int, int)> place;
  T *data;

  Stored(const Dense &dense, std::function<int(int, int)> place, int least = 0) : was(dense), place(place) {
    std::vector<T> values(least, Element<T>::from(77));
    dense.map([&](int i, int j) {
      if (place(i, j) >= int(values.size())) values.resize(place(i, j) + 1, Element<T>::from(77));
      if (place(i, j) >= 0) values[place(i, j)] = Element<T>::from(dense(i, j));
      return 0;
    });
    data = managed(values);
  }
  Stored(const Dense &dense, int ld) : Stored(dense, [=](int i, int j) { return i + j * ld; }) {}
  operator T *() const { return data; }

  // What is not stored is taken from `rest`.
  Dense now(const Dense &rest) const {
    OK(API(DeviceSynchronize)());
    return was.map([&](int i, int j) { return place(i, j) < 0 ? rest(i, j) : Element<T>::widen(data[place(i, j)]); });
  }
  Dense now() const { return now(was); }
  bool holds(const Dense &expected) const { return now(expected) == expected; }
};

template <class T> Stored<T> strided(const Dense &x, int step) {
  return Stored<T>(x, [=, n = x.rows](int i, int) { return step < 0 ? (i + 1 - n) * step : i * step; });
}
