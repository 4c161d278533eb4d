// Divergent nearest-neighbour search in a 2-D k-d tree, with a per-thread stack that is indexed at run time.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

struct alignas(16) Node {
  int x, y;
  short left, right; // -1 where there is no child
  unsigned short id;
  bool splitsY;
};
struct Hit { int distance2, id; };
constexpr int STACK = 32;

// Of equally near points the one with the lowest id wins.
__global__ void __launch_bounds__(128) nearest(Hit *__restrict__ hits, const Node *__restrict__ nodes, const int2 *__restrict__ queries, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int2 q = queries[i];
  struct { int node, bound; } stack[STACK];
  Hit best = {0x7fffffff, -1};
  int depth = 0, at = 0;
  while (at >= 0) {
    const Node node = nodes[at];
    const int dx = q.x - node.x, dy = q.y - node.y, d2 = dx * dx + dy * dy;
    if (d2 < best.distance2 || (d2 == best.distance2 && node.id < best.id)) best = {d2, node.id};
    const int side = node.splitsY ? dy : dx;
    const int other = side < 0 ? node.right : node.left;
    if (other >= 0 && side * side <= best.distance2) stack[depth++] = {other, side * side};
    at = side < 0 ? node.left : node.right;
    while (at < 0 && depth > 0)
      if (stack[--depth].bound <= best.distance2) at = stack[depth].node;
  }
  hits[i] = best;
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }

int main() {
  const int points = 2000, n = 8000, extent = 4096;
  // Insertion in random order leaves the tree unbalanced, so that paths differ in length.
  std::vector<Node> nodes;
  for (int p = 0; p < points; p++) {
    Node fresh = {int(random24() >> 12), int(random24() >> 12), -1, -1, (unsigned short)p, false};
    for (int at = 0, level = 1; p > 0; level++) {
      if (level >= STACK) return puts("FAIL: the tree is too deep"), 1;
      Node &parent = nodes[at];
      short &child = (parent.splitsY ? fresh.y < parent.y : fresh.x < parent.x) ? parent.left : parent.right;
      fresh.splitsY = !parent.splitsY;
      if (child < 0) { child = short(p); break; }
      at = child;
    }
    nodes.push_back(fresh);
  }
  std::vector<int2> queries(n);
  for (int2 &q : queries) q.x = int(random24() % (extent + 201)) - 100, q.y = int(random24() % (extent + 201)) - 100;
  std::vector<Hit> got(n);
  Hit *dHits = upload(got);
  nearest<<<(n + 127) / 128, 128>>>(dHits, upload(nodes), upload(queries), n);
  TRY(hipMemcpy(got.data(), dHits, got.size() * sizeof(Hit), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int i = 0; i < n; i++) {
    Hit want = {0x7fffffff, -1};
    for (int p = 0; p < points; p++) {
      const int dx = queries[i].x - nodes[p].x, dy = queries[i].y - nodes[p].y;
      if (dx * dx + dy * dy < want.distance2) want = {dx * dx + dy * dy, p};
    }
    wrong += got[i].distance2 != want.distance2 || got[i].id != want.id;
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
