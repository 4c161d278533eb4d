// Jumps that leave the same objects share their destructor calls.
#include "same.h"

struct Guard {
  Notes &notes;
  int id;
  HD ~Guard() { NOTE(id); }
};

struct Pair {
  short a, b;
};

template <class T> HD T pick(Notes &notes, int way, T first, T second, T third) {
  Guard a{notes, 1};
  if (way == 0) return first;
  Guard b{notes, 2};
  if (way == 1) return second;
  if (way == 2) {
    Guard c{notes, 3};
    return first;
  }
  return third;
}

HD void jump(Notes &notes, int way) {
  for (int round = 0; round < 3; round++) {
    Guard a{notes, 10 + round};
    if (round == way) continue;
    Guard b{notes, 20 + round};
    if (round == way + 1) break;
    if (round == way - 1) continue;
    if (way == 4) goto out;
    Guard c{notes, 30 + round};
    if (way == 5) goto out;
    if (way == 6) return;
  }
  NOTE(-1);
out:
  NOTE(-2);
}

// The first return also destroys a temporary, which is gone by the second.
HD int inExpression(Notes &notes, int way) {
  struct Two {
    int first;
    const Guard &kept;
    int last;
  } two{Guard{notes, 40}.id, Guard{notes, 41}, ({
          if (way == 0) return 1;
          7;
        })};
  if (way == 1) return 2;
  return two.last;
}

HD void compute(Notes &notes) {
  int cells[] = {4, 5, 6};
  for (int way = 0; way < 4; way++) {
    NOTE(pick(notes, way, true, false, true)), NOTE(pick(notes, way, 1.5, 2.5, 3.5) * 2);
    NOTE(pick<int &>(notes, way, cells[0], cells[1], cells[2])++), NOTE(pick<Pair>(notes, way, {1, 2}, {3, 4}, {5, 6}).b);
  }
  for (int way = 0; way < 7; way++) jump(notes, way);
  for (int way = 1; way < 3; way++) NOTE(inExpression(notes, way));
}
