// Which functions new and delete call, with which sizes, and when they destroy what.
#include "same.h"
#include <new>

struct Arena {
  alignas(256) char bytes[2048];
  size_t asked, returned, alignment, offset;
  int destroyed;
};
__device__ Arena *deviceArena;
Arena *hostArena;
HD Arena *&arena() {
#ifdef __CUDA_ARCH__
  return deviceArena;
#else
  return hostArena;
#endif
}
HD void *take(size_t size) { return arena()->asked = size, arena()->bytes; }
HD void give(void *p, size_t size) { arena()->offset = (char *)p - arena()->bytes, arena()->returned = size; }

struct Sized {
  int value;
  HD static void *operator new[](size_t size) { return take(size); }
  HD static void operator delete[](void *p, size_t size) { give(p, size); }
};
struct Placed {
  HD ~Placed() { arena()->destroyed++; }
  HD static void *operator new[](size_t size, int) { return take(size); }
  HD static void operator delete[](void *p) { give(p, 0); }
};
struct alignas(64) OwnAligned {
  HD static void *operator new(size_t size, std::align_val_t to) { return arena()->alignment = size_t(to), take(size); }
  HD static void operator delete(void *p) { give(p, 1); }
  HD static void operator delete(void *p, std::align_val_t to) { give(p, size_t(to)); }
};

struct Root { HD virtual ~Root() {} };
struct Other { long word; HD virtual ~Other() {} };
struct alignas(256) Line : Root { int word; };
struct Pooled {
  HD static void *operator new(size_t size) { return take(size); }
  HD static void operator delete(void *p, size_t size) { give(p, size); }
};
struct Leaf : Other, Root, Pooled { char more[40]; };
struct Bigger : Leaf { char most[100]; };

struct Guard {
  HD ~Guard() { arena()->destroyed++; }
  HD operator int() const { return 2; }
};
HD int destroyedSoFar(int *p) { return delete p, arena()->destroyed; }
struct Handle { int *p; HD operator int *() const { return p; } };

HD void compute(Notes &notes) {
  Arena a{};
  arena() = &a;
  delete[] new Sized[5];
  NOTE(a.asked), NOTE(a.returned), NOTE(a.offset);
  delete[] new (1) Placed[3][2];
  NOTE(a.asked), NOTE(a.destroyed), NOTE(a.offset);
  delete new OwnAligned;
  NOTE(a.alignment), NOTE(a.returned);

  delete static_cast<Root *>(new Leaf);
  NOTE(a.returned), NOTE(a.offset);
  delete static_cast<Leaf *>(new Bigger);
  NOTE(a.returned), NOTE(a.offset);

  // The blocks come back to the heap, or this would use it up.
  for (int i = 0; i < 100; i++) {
    Root *line = new Line;
    Line *lines = new (std::nothrow) Line[1000 / (1 + i % 2 * 999)]{};
    if (i < 4) NOTE(size_t(line) % 256), NOTE(size_t(lines) % 256);
    if (!lines) NOTE(-1);
    delete line;
    delete[] lines;
  }

  using Row = int[3];
  int *row = new Row{4, 5}, *open = new int[]{1, 2, 3}, (*grid)[2] = new int[a.destroyed][2]{1, 2, 3};
  char *text = new char[8]{"abc"};
  NOTE(row[1] + row[2]), NOTE(open[2]), NOTE(grid[1][0] + grid[5][1]), NOTE(text[2] + text[7]);
  delete[] row, delete[] open, delete[] grid, delete[] text;

  NOTE(destroyedSoFar(new int(Guard())));
  NOTE(a.destroyed);
  delete Handle{new int};
}
