// The device's cycle counter.
#pragma once

#define CLOCKS_PER_SEC 1000000L
typedef long clock_t;
typedef long time_t;

#define TIME_UTC 1
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

inline long long clock64() { return __builtin_readcyclecounter(); }
inline long clock() { return __builtin_readcyclecounter(); }
inline long long wall_clock64() { return __builtin_readsteadycounter(); }

namespace std {
using ::clock;
using ::clock_t;
using ::time_t;
using ::timespec;
}
