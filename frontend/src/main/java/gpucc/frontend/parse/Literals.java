package gpucc.frontend.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Extended;
import gpucc.frontend.lex.NumberLiteral;
import gpucc.frontend.lex.QuotedLiteral;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Gives literals their values, and their types on x86-64 Linux. */
final class Literals {
  private Literals() {}

  static Expr number(Token token) {
    NumberLiteral number = NumberLiteral.of(token);
    Span span = token.span();
    boolean custom = number.suffix().startsWith("_") || isLibrarySuffix(number);
    if (number.isFloat()) {
      BuiltinType type = custom ? BuiltinType.LONG_DOUBLE : floatType(number);
      double value =
          type == BuiltinType.FLOAT
              ? Float.parseFloat(number.digits())
              : Double.parseDouble(number.digits());
      Expr literal =
          type == BuiltinType.LONG_DOUBLE
              ? longDouble(span, number)
              : new Expr.FloatLiteral(span, value, type);
      return custom ? userDefined(span, number.suffix(), List.of(literal)) : literal;
    }
    long value = number.integerValue();
    if (!custom) return new Expr.IntegerLiteral(span, value, integerType(number, value));
    Expr literal = new Expr.IntegerLiteral(span, value, BuiltinType.UNSIGNED_LONG_LONG);
    return userDefined(span, number.suffix(), List.of(literal));
  }

  /**
   * What a double cannot hold of the value is added to it, which constant evaluation does exactly.
   */
  private static Expr longDouble(Span span, NumberLiteral number) {
    Extended value = Extended.parse(number.digits());
    Expr nearest = new Expr.FloatLiteral(span, value.value(), BuiltinType.LONG_DOUBLE);
    if (value.excess() == 0 || Math.abs(value.excess()) < Double.MIN_NORMAL) return nearest;
    Expr excess = new Expr.FloatLiteral(span, value.excess(), BuiltinType.LONG_DOUBLE);
    return new Expr.Binary(span, BinaryOperator.ADD, nearest, excess);
  }

  private static boolean isLibrarySuffix(NumberLiteral number) {
    return switch (number.suffix()) {
      case "i", "if", "il", "min", "s", "ms", "us", "ns" -> true;
      default -> false;
    };
  }

  private static BuiltinType floatType(NumberLiteral number) {
    return switch (number.suffix()) {
      case "" -> BuiltinType.DOUBLE;
      case "f", "F" -> BuiltinType.FLOAT;
      case "l", "L" -> BuiltinType.LONG_DOUBLE;
      case "h", "H", "f16", "F16" -> BuiltinType.HALF;
      default -> throw number.invalidSuffix();
    };
  }

  private static BuiltinType integerType(NumberLiteral number, long value) {
    boolean unsigned = number.hasUnsignedSuffix();
    int longs = number.longCount();
    if (longs == 0 && value >>> Integer.SIZE == 0) {
      if (value <= Integer.MAX_VALUE) return integerType(0, unsigned);
      if (unsigned || number.radix() != 10) return BuiltinType.UNSIGNED_INT;
    }
    return integerType(Math.max(1, longs), unsigned || value < 0);
  }

  static BuiltinType integerType(int longCount, boolean unsigned) {
    return switch (longCount) {
      case 0 -> unsigned ? BuiltinType.UNSIGNED_INT : BuiltinType.INT;
      case 1 -> unsigned ? BuiltinType.UNSIGNED_LONG : BuiltinType.LONG;
      default -> unsigned ? BuiltinType.UNSIGNED_LONG_LONG : BuiltinType.LONG_LONG;
    };
  }

  static Expr character(Token token, Dialect dialect) {
    QuotedLiteral quoted = QuotedLiteral.of(token);
    long value = quoted.characterValue();
    boolean several = !quoted.isWide() && quoted.decode(false).length() > 1;
    BuiltinType type = several ? BuiltinType.INT : elementType(quoted.prefix(), dialect);
    Expr literal = new Expr.IntegerLiteral(token.span(), value, type);
    if (quoted.suffix().isEmpty()) return literal;
    return userDefined(token.span(), quoted.suffix(), List.of(literal));
  }

  static Expr.StringLiteral string(Span span, List<Token> pieces, Dialect dialect) {
    List<QuotedLiteral> parts = new ArrayList<>();
    String prefix = "";
    for (Token piece : pieces) {
      if (!piece.is(TokenKind.STRING)) continue; // A pragma in between.
      QuotedLiteral part = QuotedLiteral.of(piece);
      parts.add(part);
      if (prefix.isEmpty()) prefix = part.prefix();
      if (!part.prefix().isEmpty() && !part.prefix().equals(prefix)) {
        throw new SyntaxError(piece.span(), FrontendMessage.MIXED_STRINGS);
      }
    }
    BuiltinType type = elementType(prefix, dialect);
    StringBuilder units = new StringBuilder();
    for (QuotedLiteral part : parts) {
      units.append(part.decode(type != BuiltinType.CHAR && type != BuiltinType.CHAR8));
    }
    return new Expr.StringLiteral(span, units.toString(), type);
  }

  static Expr withUserSuffix(Expr.StringLiteral literal, Token last) {
    String suffix = QuotedLiteral.of(last).suffix();
    if (suffix.isEmpty()) return literal;
    String units = literal.units();
    int length =
        literal.elementType() == BuiltinType.CHAR16
            ? units.length()
            : units.codePointCount(0, units.length());
    Expr size = new Expr.IntegerLiteral(literal.span(), length, BuiltinType.UNSIGNED_LONG);
    return userDefined(literal.span(), suffix, List.of(literal, size));
  }

  /** The text of a string for a message. */
  static String readable(Expr.StringLiteral literal) {
    if (literal.elementType() != BuiltinType.CHAR) return literal.units();
    return new String(literal.units().getBytes(ISO_8859_1), UTF_8);
  }

  private static BuiltinType elementType(String prefix, Dialect dialect) {
    return switch (prefix) {
      case "u8" -> dialect == Dialect.CXX20 ? BuiltinType.CHAR8 : BuiltinType.CHAR;
      case "L" -> BuiltinType.WCHAR;
      case "u" -> BuiltinType.CHAR16;
      case "U" -> BuiltinType.CHAR32;
      default -> BuiltinType.CHAR;
    };
  }

  private static Expr userDefined(Span span, String suffix, List<Expr> arguments) {
    return new Expr.Call(
        span, new Expr.Id(span, Name.of(span, "operator\"\"" + suffix)), arguments);
  }
}
