// What OpenCL C has that C++ has not.
typedef int ints __attribute__((ext_vector_type(4)));
typedef int pair __attribute__((ext_vector_type(2)));
typedef float floats __attribute__((ext_vector_type(4)));
typedef struct Node { global struct Node *next; int class; } Node;
enum Mode { kOff, kOn };

constant int table[] = {1, 2, [4] = 5};
global int counter = 1;

int sum(const int *values, int count) { return count ? *values + sum(values + 1, count - 1) : 0; }
void clear(global char *bytes) { *bytes = 0; }

kernel void run(global floats *out, constant int *in, local int *scratch, global void *raw) {
  local int tile[4][4];
  private int own[2] = {table[1], in[0]};
  char truthIsInt[sizeof(1 < 2) == 4 ? 1 : -1];
  ints v = (ints)((pair)(1, 2), 3, 4), all = (ints)(7);
  v.s01 = v.hi << 33;
  v.odd += (ints)(1, 2, 3, 4).xw;
  *out = v < all && !v ? *out * 2 : (floats)(0.5f);
  global Node *node = raw;
  enum Mode mode = 1;
  mode++;
  clear(raw);
  tile[0][1] = sum(tile[1], 2) + sum(own, 2) + sum(scratch, 1) + node->next->class + counter;
}

// Where C gives other types than C++.
enum Level { kLow, kHigh };
struct Outer { struct Inner { int a, b; } inner; enum Kind { kFive = 5 } kind; };
struct Nothing {};
void typesOfC(char c) {
  _Static_assert(sizeof(struct Nothing) == 0, "");
  _Static_assert(sizeof('a') == 4 && sizeof(c ? c : c) == 4 && kLow - 1 < 0 && (enum Level)0 - 1 > 0, "");
  _Static_assert(sizeof(struct Inner) == 8 && sizeof(struct Outer) == 12 && kFive == 5, "");
}
