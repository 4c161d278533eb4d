// Builtins that tell where they are called, and builtins that are qualified or declared again.
#include "same.h"

extern "C" int __builtin_popcount(unsigned);

HD int line(int at = __builtin_LINE()) { return at; }
HD int lineThroughDefault(int at = line()) { return at; }
HD char initial(const char *name = __builtin_FUNCTION()) { return name[0]; }
HD constexpr int length(const char *text = __builtin_FILE()) { return *text ? 1 + length(text + 1) : 0; }
struct Stamp { int at = __builtin_LINE(); };

HD void compute(Notes &notes) {
  NOTE(line());
  NOTE(lineThroughDefault());
  NOTE(initial());
  NOTE(Stamp{}.at);
  static_assert(__builtin_LINE() == __LINE__ && length() == sizeof __FILE__ - 1);
  NOTE(::__builtin_ctz(notes.count) + __builtin_popcount(notes.count + 3));
}
