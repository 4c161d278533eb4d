package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Type;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** PTX's integer constant expressions, which have C's operators and 64 bits. */
final class PtxConstants {
  private static final Pattern TOKEN =
      Pattern.compile("\\(\\.[su]64\\)|\\w+|<<|>>|[<>=!]=|&&|\\|\\||\\S");

  /** The binary operators, from the loosest to the tightest. */
  private static final List<String> LEVELS =
      List.of(
          " || ",
          " && ",
          " | ",
          " ^ ",
          " & ",
          " == != ",
          " < > <= >= ",
          " << >> ",
          " + - ",
          " * / % ");

  private static final int MAX_TOKENS = 1024;
  private static final int MAX_PLAIN_DIGITS = 18;

  private record Integral(long bits, boolean isUnsigned) {
    static Integral of(boolean truth) {
      return new Integral(truth ? 1 : 0, false);
    }
  }

  private final String text;
  private final List<String> tokens;
  private int next;

  private PtxConstants(String text) {
    this.text = text;
    this.tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  /** An integer or floating constant as an operand of this type. */
  static long bitsOf(String text, PtxType type) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.startsWith("0f") || lower.startsWith("0d")) {
      Type written = lower.startsWith("0f") ? Type.FLOAT : Type.DOUBLE;
      long bits = evaluate("0x" + text.substring(2));
      return written.bits() == type.bits()
          ? bits
          : real(Constant.fpBits(written, bits).value(), type, text);
    }
    if (lower.contains("0x") || lower.contains("64)") || !(type.isFloat() || lower.contains("."))) {
      return evaluate(text);
    }
    try {
      return real(Double.parseDouble(text), type, text);
    } catch (NumberFormatException _) {
      throw invalid(text);
    }
  }

  private static long real(double value, PtxType type, String text) {
    if (!type.isFloat() && type.bits() != 32 && type.bits() != 64) throw invalid(text);
    Type real =
        type.isFloat() ? type.type().scalar() : type.bits() == 32 ? Type.FLOAT : Type.DOUBLE;
    long bits = ((Constant.Fp) Constant.fp(real, value)).bits();
    return type.type().isVector() ? bits << real.bits() | bits : bits;
  }

  /** Nearly every constant is such a number, and a table may have millions. */
  private static boolean isShortDecimal(String text) {
    int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (int i = first; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') return false;
    }
    int digits = text.length() - first;
    return digits == 1 || (digits > 1 && digits <= MAX_PLAIN_DIGITS && text.charAt(first) != '0');
  }

  static long evaluate(String text) {
    if (isShortDecimal(text)) return Long.parseLong(text);
    PtxConstants parser = new PtxConstants(text);
    if (parser.tokens.size() > MAX_TOKENS) throw invalid(text);
    long value = parser.conditional().bits();
    if (parser.next < parser.tokens.size()) throw invalid(text);
    return value;
  }

  static AssemblyException invalid(String text) {
    return new AssemblyException("invalid number '" + AssemblyException.excerpt(text) + "'");
  }

  private String take() {
    if (next == tokens.size()) throw invalid(text);
    return tokens.get(next++);
  }

  private void expect(String token) {
    if (!take().equals(token)) throw invalid(text);
  }

  private boolean isAt(String choices) {
    return next < tokens.size() && choices.contains(" " + tokens.get(next) + " ");
  }

  private Integral conditional() {
    Integral condition = binary(0);
    if (!isAt(" ? ")) return condition;
    next++;
    Integral yes = conditional();
    expect(":");
    Integral no = conditional();
    return new Integral(
        (condition.bits() != 0 ? yes : no).bits(), yes.isUnsigned() || no.isUnsigned());
  }

  private Integral binary(int level) {
    if (level == LEVELS.size()) return unary();
    Integral left = binary(level + 1);
    while (isAt(LEVELS.get(level))) left = apply(take(), left, binary(level + 1));
    return left;
  }

  private Integral apply(String operator, Integral left, Integral right) {
    long a = left.bits();
    long b = right.bits();
    boolean isUnsigned = left.isUnsigned() || right.isUnsigned();
    int order = isUnsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) throw invalid(text);
    return switch (operator) {
      case "||" -> Integral.of(a != 0 || b != 0);
      case "&&" -> Integral.of(a != 0 && b != 0);
      case "|" -> new Integral(a | b, true);
      case "^" -> new Integral(a ^ b, true);
      case "&" -> new Integral(a & b, true);
      case "==" -> Integral.of(order == 0);
      case "!=" -> Integral.of(order != 0);
      case "<" -> Integral.of(order < 0);
      case ">" -> Integral.of(order > 0);
      case "<=" -> Integral.of(order <= 0);
      case ">=" -> Integral.of(order >= 0);
      case "<<" -> new Integral(a << b, left.isUnsigned());
      case ">>" -> new Integral(left.isUnsigned() ? a >>> b : a >> b, left.isUnsigned());
      case "+" -> new Integral(a + b, isUnsigned);
      case "-" -> new Integral(a - b, isUnsigned);
      case "*" -> new Integral(a * b, isUnsigned);
      case "/" -> new Integral(isUnsigned ? Long.divideUnsigned(a, b) : a / b, isUnsigned);
      default -> new Integral(Long.remainderUnsigned(a, b), false);
    };
  }

  private Integral unary() {
    String token = take();
    return switch (token) {
      case "+" -> unary();
      case "-" -> apply("-", Integral.of(false), unary());
      case "!" -> Integral.of(unary().bits() == 0);
      case "~" -> new Integral(~unary().bits(), true);
      case "(.s64)", "(.u64)" -> new Integral(unary().bits(), token.equals("(.u64)"));
      case "(" -> {
        Integral inner = conditional();
        expect(")");
        yield inner;
      }
      case "WARP_SZ" -> new Integral(PtxThreads.WARP_SIZE, false);
      default -> literal(token.toLowerCase(Locale.ROOT));
    };
  }

  private Integral literal(String token) {
    boolean isUnsigned = token.endsWith("u");
    String digits = isUnsigned ? token.substring(0, token.length() - 1) : token;
    int radix =
        digits.startsWith("0x")
            ? 16
            : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
    try {
      long bits =
          Long.parseUnsignedLong(radix == 16 || radix == 2 ? digits.substring(2) : digits, radix);
      return new Integral(bits, isUnsigned || bits < 0);
    } catch (NumberFormatException _) {
      throw invalid(text);
    }
  }
}
