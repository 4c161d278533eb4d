#define F(x, ...) #x x ## 1 __VA_OPT__(, __VA_ARGS__) G
#define G(a, b...) a, ##b
F(F(1), 2)(3) _Pragma("unroll 4") __LINE__ __COUNTER__ __has_attribute(x)
#if defined(F) && 1 << 2 ? 'a' : -0x1u / 3 % L'\0'
R"x( )x" u8"\u00e9" 1'0.e+3f /* */ <% %: \
 x // y
#elif !defined G
#error no
#else
#endif
#line 3 "a"
#pragma push_macro("F")
#undef F
#pragma pop_macro("F")
