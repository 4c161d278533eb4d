// <type_traits>, <limits> and the C headers give the same answers on the device as on the host.
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "check.h"

using namespace std;

struct Plain { int a; float b; __host__ __device__ int twice() const { return 2 * a; } };
struct Derived : Plain {};
struct Sealed final {};
struct Shape { virtual int area() = 0; };
struct Picky { __host__ __device__ explicit Picky(int) {} Picky(const Picky &) = delete; __host__ __device__ ~Picky() {} };
struct Halver { __host__ __device__ float operator()(int a) const { return a / 2.0f; } };
enum class Small : short { A };
union Either { int a; float b; };

template <class A, class B> constexpr bool same = is_same<A, B>::value;

template <class T> __host__ __device__ bool has_range(T low, T high, int digits, int digits10) {
  using L = numeric_limits<const T>;
  return L::is_specialized && L::lowest() == low && L::max() == high && L::digits == digits && L::digits10 == digits10;
}

__host__ __device__ int checks(int one) {
  CHECK(is_integral_v<const bool> && is_integral_v<wchar_t> && !is_integral_v<float> && !is_integral_v<int &>);
  CHECK(is_floating_point_v<volatile double> && is_arithmetic_v<char> && is_void_v<const void> && !is_void_v<void *>);
  CHECK(is_pointer_v<int *const> && !is_pointer_v<int[2]> && is_array_v<int[]> && is_function_v<int(int)>);
  CHECK(is_signed_v<float> && is_unsigned_v<bool> && !is_signed_v<Small> && is_scalar_v<Small> && is_object_v<Plain>);
  CHECK(is_class_v<Plain> && is_union_v<Either> && is_enum_v<Small> && is_final_v<Sealed> && is_empty_v<Sealed>);
  CHECK(is_abstract_v<Shape> && is_polymorphic_v<Shape> && is_aggregate_v<Plain> && is_base_of_v<Plain, Derived>);
  CHECK(is_trivial_v<Plain> && is_trivially_copyable_v<Derived> && is_standard_layout_v<Plain> && !is_trivial_v<Picky>);
  CHECK(is_member_object_pointer_v<int Plain::*> && is_member_function_pointer_v<decltype(&Plain::twice)>);
  CHECK(is_convertible_v<Derived *, Plain *> && !is_convertible_v<Plain *, Derived *> && !is_convertible_v<int, Picky>);
  CHECK(is_constructible_v<Picky, int> && !is_copy_constructible_v<Picky> && !is_default_constructible_v<Picky>);
  CHECK(is_assignable_v<int &, float> && !is_assignable_v<int, int> && is_trivially_copy_assignable_v<Plain>);
  CHECK(is_destructible_v<int[2]> && is_trivially_destructible_v<Plain> && !is_trivially_destructible_v<Picky>);
  CHECK(is_nothrow_move_constructible_v<Plain> && !is_nothrow_constructible_v<Picky, int> && is_nothrow_destructible_v<int>);
  CHECK(same<decay_t<const int (&)[3]>, const int *> && same<decay_t<int(int)>, int (*)(int)> && same<decay_t<const int &>, int>);
  CHECK(same<make_unsigned_t<const long>, const unsigned long> && same<make_signed_t<Small>, short>);
  CHECK(same<underlying_type_t<Small>, short> && same<remove_pointer_t<const int *const>, const int>);
  CHECK(same<common_type_t<char, short, float>, float> && same<common_type_t<Derived *, Plain *>, Plain *>);
  CHECK(same<add_lvalue_reference_t<void>, void> && same<add_rvalue_reference_t<int &>, int &>);
  CHECK(rank_v<int[2][3]> == 2 && extent_v<int[2][3], 1> == 3 && same<remove_all_extents_t<int[2][3]>, int>);
  CHECK(same<invoke_result_t<Halver, char>, float> && is_invocable_r_v<int, Halver, int> && !is_invocable_v<Halver, Plain>);
  CHECK(same<invoke_result_t<int Plain::*, Plain *>, int &> && same<invoke_result_t<decltype(&Plain::twice), Derived>, int>);
  CHECK(conjunction_v<true_type, is_void<void>> && disjunction_v<false_type, true_type> && negation_v<false_type>);
  CHECK(sizeof(aligned_storage_t<5, 4>) == 8 && alignment_of_v<double> == 8 && integral_constant<int, 3>() == 3);

  CHECK(has_range<bool>(false, true, 1, 0) && has_range<char>(CHAR_MIN, CHAR_MAX, 7, 2));
  CHECK(has_range<uint16_t>(0, UINT16_MAX, 16, 4) && has_range<int>(INT_MIN, INT_MAX, 31, 9));
  CHECK(has_range<int64_t>(INT64_MIN, LLONG_MAX, 63, 18) && has_range<size_t>(0, SIZE_MAX, 64, 19));
  CHECK(has_range<float>(-FLT_MAX, 3.40282347e38f, 24, 6) && has_range<double>(-DBL_MAX, 1.7976931348623157e308, 53, 15));
  CHECK(numeric_limits<float>::min() == 1.17549435e-38f && numeric_limits<double>::epsilon() == 2.220446049250313e-16);
  CHECK(numeric_limits<double>::infinity() > DBL_MAX && numeric_limits<float>::quiet_NaN() != numeric_limits<float>::quiet_NaN());
  CHECK(!numeric_limits<Plain>::is_specialized && !numeric_limits<int>::has_infinity);
  CHECK(same<int64_t, long> && same<int_fast16_t, long> && same<int8_t, signed char> && same<decltype(UINT64_C(1)), uint64_t>);
  CHECK(offsetof(Plain, b) == 4 && alignof(max_align_t) == 16 && to_integer<int>(byte{6} & byte{3}) == 2);

  char text[12];
  memset(text, 'x', sizeof text);
  strcpy(text, one ? "abc" : "");
  strcat(text, "de");
  CHECK(strlen(text) == 5 && strcmp(text, "abcde") == 0 && strncmp(text, "abd", 3) < 0 && strcmp("\xff", text) > 0);
  memmove(text + one, text, 4);
  CHECK(memcmp(text, "aabcd", 6) == 0);
  return 0;
}

int main() { return report(); }
