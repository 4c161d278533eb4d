// Stand-ins for the host's containers, with libstdc++'s sizes and mangled names and nothing else.
// They let device code use the other members of a struct that has one.
#ifndef __GPUCC_STD_HOST_OBJECTS_H_
#define __GPUCC_STD_HOST_OBJECTS_H_

// These macros change the layouts, which then stay unknown.
#if !defined(_GLIBCXX_DEBUG) && !defined(_GLIBCXX_USE_CXX11_ABI)

namespace std {

template <class> class allocator;
template <class> struct char_traits;
template <class> struct less;
template <class> struct equal_to;
template <class> struct hash;
template <class> struct default_delete;
template <class, class> struct pair;

template <class _Ty> struct __stateless { static constexpr bool __is = __is_empty(_Ty); };
#define __GPUCC_STATELESS(name) template <class _Ty> struct __stateless<name<_Ty>> { static constexpr bool __is = true; };
__GPUCC_STATELESS(allocator)
__GPUCC_STATELESS(less)
__GPUCC_STATELESS(equal_to)
__GPUCC_STATELESS(hash)
__GPUCC_STATELESS(default_delete)

template <int _Words, class... _Policies> class __host_object {
  static_assert((__stateless<_Policies>::__is && ...), "the layout of a container with a stateful policy is unknown");
  void *__words[_Words];

 public:
  __attribute__((host)) __host_object();
  __attribute__((host)) __host_object(const __host_object &);
  __attribute__((host)) __host_object &operator=(const __host_object &);
  __attribute__((host)) ~__host_object();
};

#define __GPUCC_OPAQUE(...) { __host_object<__VA_ARGS__> __object; };

// Programs that say "using namespace std" may have a "list" or a "map" of their own.
#if __gpucc_mentions(std::vector) || defined(__GPUCC_STD_VECTOR)
template <class _Ty, class _Alloc = allocator<_Ty>>
class vector __GPUCC_OPAQUE(3, _Alloc) template <class _Alloc>
class vector<bool, _Alloc> __GPUCC_OPAQUE(5, _Alloc)
#endif
#if __gpucc_mentions(std::deque)
    template <class _Ty, class _Alloc = allocator<_Ty>>
    class deque __GPUCC_OPAQUE(10, _Alloc)
#endif
#if __gpucc_mentions(std::map)
    template <class _Key, class _Ty, class _Less = less<_Key>, class _Alloc = allocator<pair<const _Key, _Ty>>>
    class map __GPUCC_OPAQUE(6, _Less, _Alloc)
#endif
#if __gpucc_mentions(std::set)
    template <class _Key, class _Less = less<_Key>, class _Alloc = allocator<_Key>>
    class set __GPUCC_OPAQUE(6, _Less, _Alloc)
#endif
#if __gpucc_mentions(std::function)
    template <class _Signature>
    class function __GPUCC_OPAQUE(4)
#endif
    template <class _Key, class _Ty, class _Hash = hash<_Key>, class _Equal = equal_to<_Key>,
              class _Alloc = allocator<pair<const _Key, _Ty>>>
    class unordered_map
    __GPUCC_OPAQUE(7, _Hash, _Equal, _Alloc) template <class _Key, class _Hash = hash<_Key>,
                                                       class _Equal = equal_to<_Key>, class _Alloc = allocator<_Key>>
    class unordered_set __GPUCC_OPAQUE(7, _Hash, _Equal, _Alloc)
#if __gpucc_mentions(std::unique_ptr std::shared_ptr)
    template <class _Ty, class _Delete = default_delete<_Ty>>
    class unique_ptr __GPUCC_OPAQUE(1, _Delete) template <class _Ty>
    class shared_ptr __GPUCC_OPAQUE(2)
#endif

    inline namespace __cxx11 {
#if __gpucc_mentions(std::list)
  template <class _Ty, class _Alloc = allocator<_Ty>>
  class list __GPUCC_OPAQUE(3, _Alloc)
#endif
      template <class _Char, class _Traits = char_traits<_Char>, class _Alloc = allocator<_Char>>
      class basic_string __GPUCC_OPAQUE(4, _Alloc)
}
#if __gpucc_mentions(std::string) || defined(__GPUCC_STD_STRING)
typedef basic_string<char>
    string;
#endif

}

#endif
#endif
