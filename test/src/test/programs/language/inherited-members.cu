// Inherited constructors, and the implicit members whose form depends on a class's parts.
#include "same.h"

struct Token {
  int *moves;
  HD Token(int *moves) : moves(moves) {}
  HD Token(Token &&other) : moves(other.moves) { ++*moves; }
};
struct Top {
  int value;
  HD Top() : value(-1) {}
  HD Top(int value) : value(value) {}
  HD Top(Token token) : value(*token.moves) {}
};
struct Left : virtual Top { using Top::Top; int left = 2; };
struct Right : virtual Top { using Top::Top; };
struct Below : Left { using Left::Left; };
struct Diamond : Left, Right { using Left::Left; using Right::Right; };

struct Needy { int value; HD Needy(int value) : value(value) {} };
struct Abstract : virtual Needy { HD Abstract() {} HD virtual int get() = 0; };
struct Concrete : Abstract { HD Concrete() : Needy(8) {} HD int get() override { return value; } };

struct Stolen {
  int how = 0;
  Stolen() = default;
  HD Stolen(Stolen &) : how(1) {}
  template <class T> HD Stolen(const T &) : how(2) {}
};
struct Holder { Stolen part; };

struct Derived;
struct Assignable { HD virtual Assignable &operator=(const Derived &) { return *this; } };
struct Derived : Assignable { int value = 0; };

struct Shape { HD virtual int corners() const { return 0; } };
struct Square : Shape { Square() = default; HD Square(unsigned) {} HD int corners() const override { return 4; } };
struct Maker {
  HD operator Square() const { return {}; }
  HD operator char() const { return 0; }
  HD operator long() const { return 0; }
};

HD void compute(Notes &notes) {
  int moves = 0;
  NOTE(Below(5).value), NOTE(Below(5).left), NOTE(Diamond(6).value), NOTE(Below(Token(&moves)).value);
  NOTE(Concrete().get());
  Holder holder, copy = holder;
  NOTE(copy.part.how);
  Derived from, to;
  from.value = 3;
  Assignable *volatile base = &to;
  *base = from;
  NOTE(to.value);
  const Shape &unsliced = Maker();
  NOTE(unsliced.corners());
}
