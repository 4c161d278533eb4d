// Members that are called without being named: which of the calls are virtual, and which are not.
#include "same.h"

struct Part {
  int value;
};
HD int twice(int x) { return 2 * x; }
HD int thrice(int x) { return 3 * x; }
using Function = int (*)(int);

struct Base {
  int cells[4] = {1, 2, 3, 4};
  Part parts[2] = {{5}, {6}};
  int assigned = 0;
  HD virtual explicit operator bool() const { return false; }
  HD virtual operator Part() const { return {1}; }
  HD virtual Part *operator->() { return parts; }
  HD virtual int operator*() const { return 1; }
  HD virtual int operator[](int) const { return 1; }
  HD virtual int *begin() { return cells; }
  HD virtual int *end() { return cells + 1; }
  HD virtual Base &operator=(const Base &) { return assigned += 1, *this; }
};
struct Derived : Base {
  HD explicit operator bool() const override { return true; }
  HD operator Part() const override { return {2}; }
  HD Part *operator->() override { return parts + 1; }
  HD int operator*() const override { return 2; }
  HD int operator[](int) const override { return 2; }
  HD int *begin() override { return cells + 1; }
  HD int *end() override { return cells + 4; }
  HD Derived &operator=(const Base &) override { return assigned += 100, *this; }
};

template <class T> struct Gives {
  T first, second;
  HD virtual operator T &() { return first; }
};
template <class T> struct GivesOther : Gives<T> {
  HD GivesOther(T first, T second) { this->first = first, this->second = second; }
  HD operator T &() override { return this->second; }
};

HD void compute(Notes &notes) {
  Derived derived, other;
  Base &base = derived;
  NOTE(base ? 1 : 0), NOTE(!base), NOTE(base && true);
  Part copied = base, direct(base);
  const Part &bound = base;
  NOTE(copied.value), NOTE(direct.value), NOTE(bound.value), NOTE(base.Base::operator Part().value);
  NOTE(base->value), NOTE(*base), NOTE(base[0]);
  for (int cell : base) NOTE(cell);
  derived = other;
  NOTE(derived.assigned);
  base = other;
  NOTE(derived.assigned);

  GivesOther<int> numbers(1, 2);
  Gives<int> &number = numbers;
  int &reference = number;
  NOTE(reference), NOTE(number + 1), NOTE(-number), NOTE(derived.cells[number]), NOTE(number < 2);
  NOTE(static_cast<long>(number)), NOTE(number.operator int &()), NOTE(notes.count ? number : 0);
  switch (number) {
  case 2: NOTE(2);
  }
  GivesOther<Function> functions(twice, thrice);
  Gives<Function> &function = functions;
  NOTE(function(5));
}
