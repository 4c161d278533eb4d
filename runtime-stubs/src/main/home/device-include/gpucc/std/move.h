// NVRTC's own std::move and std::forward, which bring no other name with them.
#if !defined(__GPUCC_STD_UTILITY)
namespace std {
template <class _Ty> struct __referent { typedef _Ty type; };
template <class _Ty> struct __referent<_Ty &> { typedef _Ty type; };
template <class _Ty> struct __referent<_Ty &&> { typedef _Ty type; };
template <class _Ty> constexpr typename __referent<_Ty>::type &&move(_Ty &&__a) noexcept {
  return (typename __referent<_Ty>::type &&)__a;
}
template <class _Ty> constexpr _Ty &&forward(typename __referent<_Ty>::type &__a) noexcept { return (_Ty &&)__a; }
template <class _Ty> constexpr _Ty &&forward(typename __referent<_Ty>::type &&__a) noexcept { return (_Ty &&)__a; }
}
#endif
