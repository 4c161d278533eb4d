// C++20's constant expressions, and what is left of them when the program runs.
#include "same.h"
#include <type_traits>

struct Squares { int at[6]; };
consteval Squares squares() {
  Squares result;
  int *scratch = new int[6]{1};
  for (int i = 0; i < 6; i++) result.at[i] = i * i + scratch[i];
  delete[] scratch;
  return result;
}
consteval int checked(int x) { return x >= 0 ? x : throw "negative"; }
consteval int twice(int x) { return 2 * checked(x); }
struct Format {
  const char *text;
  int holes = 0;
  consteval Format(const char *written) : text(written) { while (*written) holes += *written++ == '%'; }
};
HD int holes(Format format) { return format.holes + format.text[0]; }
__device__ constinit int ticket = twice(4);

struct Logger {
  int &log, digit;
  constexpr Logger(int &log, int digit) : log(log), digit(digit) {}
  constexpr ~Logger() { log = 10 * log + digit; }
};
struct Pad { long pad = 0; constexpr virtual ~Pad() {} };
struct Shape {
  constexpr virtual ~Shape() {}
  constexpr virtual int area() const = 0;
  constexpr virtual const Shape *self() const = 0;
};
struct Square : Pad, Shape {
  Logger logger;
  constexpr Square(int &log) : logger(log, 7) {}
  constexpr ~Square() override {}
  constexpr int area() const override { return 49; }
  constexpr const Square *self() const override { return this; }
};
constexpr int digitOf(Logger logger) { return logger.digit; }
constexpr int order() {
  int log = 0;
  for (int i = 0; i < 2; i++) {
    const Logger &kept = Logger(log, 1);
    if (i) break;
    Logger pair[2] = {{log, 2}, {log, digitOf({log, 3}) + 1}};
  }
  try {
    Square *square = new Square(log);
    const Shape *shape = square;
    int area = (shape->self()->*&Shape::area)();
    delete static_cast<Pad *>(square);
    return log + area;
  } catch (...) {
    return 0;
  }
}

constexpr int when() { return std::is_constant_evaluated() ? 1 : 2; }

HD void compute(Notes &notes) {
  NOTE(squares().at[notes.count + 3]), NOTE(twice(21)), NOTE(holes("a%b%"));
  NOTE([](int x) consteval { return twice(x); }(5));
  constexpr int early = order();
  NOTE(early), NOTE(order());

  const int constant = when();
  const float rounded = when() + notes.count * 0;
  int plain = when(), many[70] = {1, 2, 3, 4, 5, when()};
  const int *volatile address = &constant;
  NOTE(constant), NOTE(*address), NOTE(rounded), NOTE(plain), NOTE(many[5]);
}
