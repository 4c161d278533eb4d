// A kernel finds the plain members of a struct among the host's containers.
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

using namespace std;

struct Model {
  char first;
  string name;
  vector<float> weights;
  vector<bool> flags;
  std::deque<int> queue;
  std::list<int> chain;
  std::map<string, int> index;
  std::set<int, std::greater<int>> keys;
  unordered_map<int, int> table;
  unordered_set<int> seen;
  std::function<int(int)> callback;
  std::unique_ptr<int[]> owned;
  std::shared_ptr<Model> parent;
  int last;
};

struct Named { string name; int value; };

template <class Tag> __global__ void touch(Model *model, Named named) { model->last = model->first + named.value + sizeof(Model); }

int main() {
  Model *model;
  cudaMallocManaged(&model, sizeof(Model));
  new (model) Model{3};
  touch<std::map<string, vector<std::list<int>>>><<<1, 1>>>(model, Named{"forty", 40});
  cudaDeviceSynchronize();
  bool ok = model->last == 43 + sizeof(Model);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
