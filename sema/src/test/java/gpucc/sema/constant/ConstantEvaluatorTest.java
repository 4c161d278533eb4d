package gpucc.sema.constant;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.sema.abi.Analyzed;
import gpucc.sema.model.Function;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import gpucc.testing.Oracle;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantEvaluatorTest {
  private static final String[] TYPES = {
    "bool",
    "signed char",
    "unsigned char",
    "short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "__int128",
    "unsigned __int128"
  };
  private static final String DEFINITIONS =
      """
      constexpr int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
      constexpr int collatz(long n) { int steps = 0; for (; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2; return steps; }
      constexpr int fall(int n) { int r = 0; switch (n) { case 1: r += 1; case 2: { r += 10; break; } default: r = -1; } return r; }
      constexpr int length(const char* s) { const char* p = s; while (*p) p++; return p - s; }
      struct Base { int a = 2; };
      struct Other { short b[2] = {3, 4}; };
      struct Both : Base, Other { int c = a * 5; constexpr int sum() const { return a + b[1] + c; } };
      struct Bits { unsigned low : 3; int middle : 7; unsigned long long wide : 40; };
      constexpr long bits() { Bits b{9, -5, 1ull << 39}; b.low += 7; b.middle--; return b.low + b.middle + b.wide; }
      constexpr void swap(int& a, int& b) { int t = a; a = b; b = t; }
      constexpr int sorted(int i) { int v[] = {5, 1, 4, 2}; for (int& x : v) for (int& y : v) if (x < y) swap(x, y); return v[i]; }
      constexpr int table[4] = {7, 8};
      constexpr const int* second = &table[1];
      constexpr int (*pointer)(int) = fibonacci;
      constexpr int Both::*member = &Base::a;
      constexpr int runaway(int n) { return runaway(n + 1); }
      constexpr int forever() { for (;;) {} }
      constexpr int* dangling() { int local = 0; return &local; }
      """;

  private static Constant evaluate(String expression) {
    Analyzed analyzed =
        Analyzed.of(DEFINITIONS + "__device__ long probe() { return " + expression + "; }");
    FunctionBody body = analyzed.find(Function.class, "probe").body();
    return ConstantEvaluator.evaluate(
        ((Statement.Return) body.block().statements().getFirst()).value());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "fibonacci(15) => 610",
        "collatz(27) => 111",
        "fall(1) * 10000 + fall(2) * 100 + fall(3) => 110999",
        "length(\"constant\") => 8",
        "Both().sum() => 16",
        "bits() => 549755813882",
        "sorted(0) * 1000 + sorted(1) * 100 + sorted(2) * 10 + sorted(3) => 1245",
        "*second + second[1] + (second - table) => 9",
        "pointer(10) + (pointer == &fibonacci) => 56",
        "Both().*member => 2",
        "[](int x) { return [=] { return x * x + 0; }(); }(12) => 144",
        "__builtin_bit_cast(int, 1.0f) => 1065353216",
        "__builtin_clz(1u) + __builtin_popcountll(-1ull) => 95",
        "long(16777217 * 1.0f) => 16777216",
        "long(_Float16(2049.0000001)) => 2050"
      })
  void evaluates(String expression, long expected) {
    assertEquals(new Constant.Int(expected), evaluate(expression));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "1 / (fibonacci(0)) => division by zero",
        "2147483647 + fibonacci(1) => outside the range",
        "1 << fibonacci(9) => shift count 34",
        "int(1e10) => outside the range",
        "table[fibonacci(5)] => outside the bounds",
        "*dangling() => after its lifetime",
        "forever() => steps",
        "runaway(0) => nested more than"
      })
  void refuses(String expression, String reason) throws InterruptedException {
    String[] message = {"was evaluated"};
    Runnable attempt =
        () -> {
          try {
            evaluate(expression);
          } catch (NotConstantException failure) {
            message[0] = failure.getMessage();
          }
        };
    Thread thread = new Thread(null, attempt, "compiler", 1 << 28);
    thread.start();
    thread.join();
    assertTrue(message[0].contains(reason), message[0]);
  }

  @Test
  void agreesWithGxxOnRandomArithmetic() {
    Random random = new Random(7);
    StringBuilder definitions = new StringBuilder();
    for (int i = 0; i < 400; i++) {
      definitions.append("constexpr unsigned long v" + i + " = " + expression(random, 4) + ";\n");
    }
    Analyzed analyzed = Analyzed.of(definitions.toString());
    for (int i = 0; i < 400; i++) {
      long value = ConstantEvaluator.valueOf(analyzed.find(Variable.class, "v" + i)).bits(0, 8);
      definitions.append("static_assert(v" + i + " == " + Long.toUnsignedString(value) + "ul);\n");
    }
    assertEquals(
        "",
        Oracle.tool("g++", "-std=c++17", "-w", "-fsyntax-only", "-xc++", "-")
            .stdin(definitions.toString())
            .run()
            .err());
  }

  /** An integer expression without undefined behaviour. */
  private static String expression(Random random, int depth) {
    String type = TYPES[random.nextInt(TYPES.length)];
    if (depth == 0) {
      return "("
          + type
          + ")"
          + Long.toUnsignedString(random.nextLong() >> random.nextInt(64))
          + "ul";
    }
    String a = expression(random, depth - 1);
    String b = expression(random, depth - 1);
    String wide = random.nextBoolean() ? "(unsigned __int128)" : "(unsigned long)";
    String text =
        switch (random.nextInt(8)) {
          case 0 -> wide + a + " " + "+-*".charAt(random.nextInt(3)) + " " + wide + b;
          case 1 -> a + " " + "&|^<>".charAt(random.nextInt(5)) + " " + b;
          case 2 -> a + " " + "/%".charAt(random.nextInt(2)) + " ((short)" + b + " * 2 | 2)";
          case 3 -> a + " >> (" + b + " & 31)";
          case 4 -> wide + a + " << (" + b + " & 63)";
          case 5 -> a + " & 1 ? ~" + b + " : !" + a;
          case 6 -> "(long)((float)(int)" + a + " / 3 + (double)(short)" + b + ")";
          default -> "-(short)" + a + " * (signed char)" + b;
        };
    return "(" + type + ")(" + text + ")";
  }
}
