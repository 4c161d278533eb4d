package gpucc.isa.assembly;

import java.util.List;

/** Evaluates an integer expression, with the operators and precedences of the GNU assembler. */
final class Expression {
  /** From the loosest binding to the tightest. */
  private static final List<List<String>> OPERATORS =
      List.of(List.of("+", "-"), List.of("|", "&", "^"), List.of("*", "/", "%", "<<", ">>"));

  private static final int LONGEST = 1000;

  private final String text;
  private int at;

  private Expression(String text) {
    this.text = text.replace(" ", "");
  }

  static long evaluate(String text) {
    Expression expression = new Expression(text);
    if (text.length() > LONGEST) throw expression.failure();
    long value = expression.binary(0);
    if (expression.at < expression.text.length()) throw expression.failure();
    return value;
  }

  /** A value that must lie from 0 to {@code most}. */
  static int upTo(int most, String text) {
    long value = evaluate(text);
    if (value < 0 || value > most) {
      throw new IllegalArgumentException("'" + text + "' must be from 0 to " + most);
    }
    return (int) value;
  }

  private long binary(int level) {
    if (level == OPERATORS.size()) return unary();
    long value = binary(level + 1);
    while (true) {
      String operator = OPERATORS.get(level).stream().filter(this::accept).findFirst().orElse(null);
      if (operator == null) return value;
      value = apply(operator, value, binary(level + 1));
    }
  }

  private long apply(String operator, long left, long right) {
    if (right == 0 && "/%".contains(operator)) throw failure();
    return switch (operator) {
      case "+" -> left + right;
      case "-" -> left - right;
      case "|" -> left | right;
      case "&" -> left & right;
      case "^" -> left ^ right;
      case "*" -> left * right;
      case "/" -> left / right;
      case "%" -> left % right;
      case "<<" -> left << right;
      default -> left >>> right;
    };
  }

  private long unary() {
    if (accept("-")) return -unary();
    if (accept("~")) return ~unary();
    if (accept("!")) return unary() == 0 ? 1 : 0;
    if (accept("(")) {
      long value = binary(0);
      if (!accept(")")) throw failure();
      return value;
    }
    int radix = accept("0x") ? 16 : accept("0b") ? 2 : text.startsWith("0", at) ? 8 : 10;
    int start = at;
    while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) at++;
    try {
      return Long.parseUnsignedLong(text, start, at, radix);
    } catch (NumberFormatException _) {
      throw failure();
    }
  }

  private boolean accept(String symbol) {
    boolean found = text.regionMatches(true, at, symbol, 0, symbol.length());
    if (found) at += symbol.length();
    return found;
  }

  private IllegalArgumentException failure() {
    return new IllegalArgumentException("cannot read '" + text + "'");
  }
}
