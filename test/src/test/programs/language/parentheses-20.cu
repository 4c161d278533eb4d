// Aggregates and arrays that are initialised from parentheses.
#include "same.h"
#include <type_traits>

struct Inner { int x, y = 7; };
struct Outer : Inner { short narrow; Inner part; long rest; };
struct Counted { int *count; HD ~Counted() { ++*count; } };
struct Refers { const Counted &to; };

HD void compute(Notes &notes) {
  Outer outer(Inner(1), 2.5 + notes.count, {3, 4});
  NOTE(outer.y), NOTE(outer.narrow), NOTE(outer.part.y), NOTE(outer.rest), NOTE(static_cast<Inner>(5).x);
  int numbers[](1, 2, 3), *more = new int[4](5, 6);
  NOTE(sizeof numbers), NOTE(more[1] + more[3]);
  delete[] more;
  NOTE(std::is_constructible_v<Inner, int, int>), NOTE(std::is_constructible_v<Inner, int, int, int>);
  NOTE(std::is_constructible_v<Outer, int, int>), NOTE(std::is_convertible_v<int, Inner>);
  int count = 0;
  Refers refers(Counted{&count});
  NOTE(count);
}
