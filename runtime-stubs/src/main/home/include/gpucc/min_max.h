/* The global min and max, which host and device code both get. */

/* ROCm has few of these on the host, so HIP programs define their own. A template gives way to those. */
#if defined(__HIPCC__) && defined(__GPUCC_HOST__)
#define __GPUCC_MIN_MAX_HEAD template <int = 0> inline
#else
#define __GPUCC_MIN_MAX_HEAD inline
#endif

#define __GPUCC_MIN_MAX(__R, __A, __B, lesser, greater)                        \
  __GPUCC_MIN_MAX_HEAD __R min(__A a, __B b) { return lesser((__R)a, (__R)b); } \
  __GPUCC_MIN_MAX_HEAD __R max(__A a, __B b) { return greater((__R)a, (__R)b); }
#define __GPUCC_LESSER(a, b) a < b ? a : b
#define __GPUCC_GREATER(a, b) a > b ? a : b
#define __GPUCC_INTEGER_MIN_MAX(T)                                                      \
  __GPUCC_MIN_MAX(T, T, T, __GPUCC_LESSER, __GPUCC_GREATER)                             \
  __GPUCC_MIN_MAX(unsigned T, unsigned T, unsigned T, __GPUCC_LESSER, __GPUCC_GREATER)  \
  __GPUCC_MIN_MAX(unsigned T, T, unsigned T, __GPUCC_LESSER, __GPUCC_GREATER)           \
  __GPUCC_MIN_MAX(unsigned T, unsigned T, T, __GPUCC_LESSER, __GPUCC_GREATER)

__GPUCC_INTEGER_MIN_MAX(int)
__GPUCC_INTEGER_MIN_MAX(long)
__GPUCC_INTEGER_MIN_MAX(long long)
__GPUCC_MIN_MAX(float, float, float, __builtin_fminf, __builtin_fmaxf)
__GPUCC_MIN_MAX(double, double, double, __builtin_fmin, __builtin_fmax)
__GPUCC_MIN_MAX(double, float, double, __builtin_fmin, __builtin_fmax)
__GPUCC_MIN_MAX(double, double, float, __builtin_fmin, __builtin_fmax)

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

#undef __GPUCC_MIN_MAX_HEAD
#undef __GPUCC_MIN_MAX
#undef __GPUCC_LESSER
#undef __GPUCC_GREATER
#undef __GPUCC_INTEGER_MIN_MAX
