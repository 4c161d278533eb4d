package gpucc.frontend.lex;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;

/**
 * A number token taken apart.
 *
 * @param digits without separators and suffix; for a floating literal in Java's syntax
 */
public record NumberLiteral(Token token, int radix, String digits, boolean isFloat, String suffix) {

  /** Takes a number apart, or throws SyntaxError. */
  public static NumberLiteral of(Token token) {
    String text = token.text().replace("'", "");
    int marker = text.length() > 2 && text.charAt(0) == '0' ? text.charAt(1) | 0x20 : 0;
    int radix = marker == 'x' ? 16 : marker == 'b' ? 2 : 10;
    int start = radix == 10 ? 0 : 2;
    int end = skipDigits(text, start, radix);
    boolean hasPoint = radix != 2 && end < text.length() && text.charAt(end) == '.';
    if (hasPoint) end = skipDigits(text, end + 1, radix);
    if (end - start == (hasPoint ? 1 : 0)) throw invalid(token);
    boolean hasExponent =
        radix != 2 && end < text.length() && (text.charAt(end) | 0x20) == (radix == 16 ? 'p' : 'e');
    if (hasExponent) {
      int exponent = end + 1;
      if (text.startsWith("+", exponent) || text.startsWith("-", exponent)) exponent++;
      end = skipDigits(text, exponent, 10);
      if (end == exponent) throw invalid(token);
    }
    if (radix == 16 && hasPoint && !hasExponent) throw invalid(token);
    boolean isFloat = hasPoint || hasExponent;
    if (!isFloat && radix == 10 && end > 1 && text.charAt(0) == '0') {
      radix = 8;
      if (skipDigits(text, 0, radix) != end) throw invalid(token);
    }
    String digits = text.substring(isFloat ? 0 : start, end);
    return new NumberLiteral(token, radix, digits, isFloat, text.substring(end));
  }

  private static int skipDigits(String text, int from, int radix) {
    int i = from;
    while (i < text.length() && Character.digit(text.charAt(i), radix) >= 0) i++;
    return i;
  }

  private static SyntaxError invalid(Token token) {
    return new SyntaxError(token.span(), FrontendMessage.INVALID_NUMBER, token.text());
  }

  /** The 64 bits of an integer, or SyntaxError if it has more. */
  public long integerValue() {
    try {
      return Long.parseUnsignedLong(digits, radix);
    } catch (NumberFormatException e) {
      throw new SyntaxError(token.span(), FrontendMessage.INTEGER_TOO_LARGE);
    }
  }

  public boolean hasUnsignedSuffix() {
    return suffix.indexOf('u') >= 0 || suffix.indexOf('U') >= 0;
  }

  /** How many times an integer's suffix says {@code long}; SyntaxError for a wrong suffix. */
  public int longCount() {
    String size = suffix;
    if (size.startsWith("u") || size.startsWith("U")) size = size.substring(1);
    else if (size.endsWith("u") || size.endsWith("U")) {
      size = size.substring(0, size.length() - 1);
    }
    return switch (size) {
      case "", "l", "L", "ll", "LL" -> size.length();
      default -> throw invalidSuffix();
    };
  }

  public SyntaxError invalidSuffix() {
    return new SyntaxError(token.span(), FrontendMessage.INVALID_SUFFIX, suffix);
  }
}
