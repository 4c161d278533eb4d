package gpucc.frontend.lex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;

/**
 * A string or character token taken apart.
 *
 * @param prefix the encoding: empty, {@code u8}, {@code u}, {@code U} or {@code L}
 * @param body what stands between the quotes, not yet decoded
 */
public record QuotedLiteral(Token token, String prefix, boolean isRaw, String body, String suffix) {
  private static final String ESCAPES = "abfnrtveE";
  private static final String ESCAPED = "\007\b\f\n\r\t\013\033\033";

  public static QuotedLiteral of(Token token) {
    String text = token.text();
    char quote = token.is(TokenKind.STRING) ? '"' : '\'';
    int open = text.indexOf(quote);
    int close = text.lastIndexOf(quote);
    boolean isRaw = open > 0 && text.charAt(open - 1) == 'R';
    int fence = isRaw ? text.indexOf('(') - open : 0;
    String prefix = text.substring(0, isRaw ? open - 1 : open);
    String body = text.substring(open + 1 + fence, close - fence);
    return new QuotedLiteral(token, prefix, isRaw, body, text.substring(close + 1));
  }

  /** Whether the elements are wider than a byte. */
  public boolean isWide() {
    return prefix.length() == 1;
  }

  /** The text with its escapes decoded: one byte to a char, or if wide in UTF-16. */
  public String decode(boolean wide) {
    String text = wide ? new String(body.getBytes(ISO_8859_1), UTF_8) : body;
    if (isRaw || text.indexOf('\\') < 0) return text;
    StringBuilder out = new StringBuilder();
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      if (c == '\\') i = decodeEscape(text, i, wide, out);
      else out.append(c);
    }
    return out.toString();
  }

  private int decodeEscape(String text, int at, boolean wide, StringBuilder out) {
    char c = text.charAt(at);
    boolean octal = c >= '0' && c <= '7';
    boolean universal = c == 'u' || c == 'U';
    if (!octal && !universal && c != 'x') {
      int simple = ESCAPES.indexOf(c);
      out.append(simple < 0 ? c : ESCAPED.charAt(simple));
      return at + 1;
    }
    int radix = octal ? 8 : 16;
    int start = octal ? at : at + 1;
    int most = octal ? 3 : c == 'u' ? 4 : c == 'U' ? 8 : Integer.MAX_VALUE;
    int limit = wide || universal ? Character.MAX_CODE_POINT : 0xff;
    int value = 0;
    int end = start;
    while (end < text.length() && end - start < most && value <= limit) {
      int digit = Character.digit(text.charAt(end), radix);
      if (digit < 0) break;
      value = value * radix + digit;
      end++;
    }
    if (end == start || value > limit || (universal && end - start != most)) {
      throw new SyntaxError(token.span(), FrontendMessage.INVALID_ESCAPE);
    }
    if (wide || !universal) out.appendCodePoint(value);
    else out.append(new String(Character.toString(value).getBytes(UTF_8), ISO_8859_1));
    return end;
  }

  /** The value of a character literal; plain char is signed, and several bytes make an int. */
  public long characterValue() {
    String units = decode(isWide());
    if (units.isEmpty()) throw new SyntaxError(token.span(), FrontendMessage.EMPTY_CHARACTER);
    int count = prefix.equals("u") ? units.length() : units.codePointCount(0, units.length());
    if (count > 1 && !prefix.isEmpty()) {
      throw new SyntaxError(token.span(), FrontendMessage.CHARACTER_TOO_LARGE);
    }
    if (isWide()) return units.codePointAt(0);
    if (count == 1) return (byte) units.charAt(0);
    int value = 0;
    for (int i = 0; i < count; i++) value = value << 8 | units.charAt(i);
    return value;
  }
}
