package gpucc.driver.device;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Makes the program's double literals floats. Those of the built-in functions stay. */
final class SingleConstants {
  private static final Pattern DOUBLE =
      Pattern.compile("(?i)([0-9]*\\.[0-9]*|[0-9.]+e[-+]?[0-9]+|0x[0-9a-f.]+p[-+]?[0-9]+)");

  private SingleConstants() {}

  static List<Token> narrow(List<Token> tokens) {
    List<Token> narrowed = new ArrayList<>(tokens);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.is(TokenKind.NUMBER)
          && !token.span().isBundled()
          && DOUBLE.matcher(token.text()).matches()) {
        Token single = new Token(token.kind(), token.text() + "f", token.flags(), token);
        narrowed.set(i, single.placed(token.index(), token.kind()));
      }
    }
    return narrowed;
  }
}
