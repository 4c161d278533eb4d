package gpucc.frontend.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.List;

/** Tokens as text. A token's text has one char per byte; file names and messages are Unicode. */
final class TokenText {
  private TokenText() {}

  /** The tokens, with one space where the source has any. */
  static String join(List<Token> tokens) {
    StringBuilder out = new StringBuilder();
    for (Token token : tokens) {
      if (token.has(Token.SPACE_BEFORE) && !out.isEmpty()) out.append(' ');
      out.append(token.text());
    }
    return out.toString();
  }

  /** What the {@code #} operator makes of tokens. */
  static String stringize(List<Token> tokens) {
    StringBuilder out = new StringBuilder("\"");
    for (Token token : tokens) {
      if (token.has(Token.SPACE_BEFORE) && out.length() > 1) out.append(' ');
      boolean stray = token.is(TokenKind.UNKNOWN) && token.text().equals("\\");
      out.append(stray ? token.text() : escape(token.text()));
    }
    int backslashes = 0;
    while (out.charAt(out.length() - 1 - backslashes) == '\\') backslashes++;
    out.setLength(out.length() - backslashes % 2); // It would escape the closing quote.
    return out.append('"').toString();
  }

  /** A string literal for a file's name. */
  static String quote(String unicode) {
    return '"' + escape(toBytes(unicode)) + '"';
  }

  static String toBytes(String unicode) {
    return new String(unicode.getBytes(UTF_8), ISO_8859_1);
  }

  static String toUnicode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
  }
}
