// The host's headers include one another, and programs rely on it: <cmath> alone brings
// std::numeric_limits and std::pair. Words that programs also use for their own things need "std::".
#ifndef __GPUCC_STD_IMPLIED_H_
#define __GPUCC_STD_IMPLIED_H_

#ifdef __CUDACC_RTC__
// NVRTC has only these, and programs define the rest for themselves.
#pragma gpucc on_demand <initializer_list> initializer_list
#pragma gpucc on_demand <gpucc/std/move.h> std::move std::forward
#else
#if __cplusplus > 201703L
#include <compare>
#pragma gpucc on_demand <concepts> same_as derived_from convertible_to std::integral signed_integral unsigned_integral \
  std::floating_point constructible_from copy_constructible move_constructible std::invocable std::predicate
#pragma gpucc on_demand <bit> std::bit_* std::popcount std::countl_* std::countr_* std::rotl std::rotr
#endif
#pragma gpucc on_demand <limits> numeric_limits
#pragma gpucc on_demand <initializer_list> initializer_list
#pragma gpucc on_demand <type_traits> std::is_* std::remove_* std::add_* std::extent* std::rank* \
  is_same* is_integral* is_floating_point* is_arithmetic* is_signed* is_unsigned* is_pointer* \
  is_convertible* is_base_of* is_trivial* remove_cv* remove_const* remove_reference* remove_pointer* \
  enable_if* conditional conditional_t decay_t std::decay common_type* make_signed* make_unsigned* \
  underlying_type* integral_constant bool_constant true_type false_type void_t declval \
  std::conjunction* std::disjunction* std::negation* invoke_result* result_of* aligned_storage* alignment_of* \
  std::type_identity*
#pragma gpucc on_demand <utility> move forward swap pair make_pair std::exchange as_const addressof \
  index_sequence* integer_sequence make_index_sequence make_integer_sequence tuple_size* tuple_element*
#pragma gpucc on_demand <iterator> std::begin std::end std::size std::data std::distance std::advance \
  std::next std::prev iterator_traits random_access_iterator_tag
#pragma gpucc on_demand <array> std::array
#pragma gpucc on_demand <tuple> std::tuple std::tie make_tuple
#pragma gpucc on_demand <functional> std::less std::greater std::plus std::minus std::multiplies std::equal_to
#pragma gpucc on_demand <cstddef> std::byte to_integer
#pragma gpucc on_demand <string_view> std::string_view
#pragma gpucc on_demand <ratio> std::ratio*
#ifdef __GPUCC_HOST_LIBRARY__
#include <gpucc/std/host_library.h>
#else
#pragma gpucc on_demand <gpucc/std/min_max.h> min max std::clamp
#pragma gpucc on_demand <gpucc/std/host_objects.h> vector string std::deque std::list std::map std::set \
  unordered_map unordered_set std::function std::unique_ptr std::shared_ptr
#endif
#endif

#endif
