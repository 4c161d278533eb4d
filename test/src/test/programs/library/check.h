// Counts failed expectations; finish() ends the program with PASS or FAIL.
#pragma once
#include <cstdio>

inline int failures;

#define EXPECT(...) \
  if (!(__VA_ARGS__) && failures++ < 20) printf("%s:%d: expected %s\n", __FILE__, __LINE__, #__VA_ARGS__)

inline int finish() {
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
