package gpucc.frontend.parse;

import gpucc.frontend.lex.TokenKind;

/** The names of operator functions, which take up to three tokens after the keyword. */
final class OperatorNames {
  private OperatorNames() {}

  /** The index after the name that starts at {@code operator}; -1 if a type follows that. */
  static int end(TokenArray tokens, int keyword) {
    int symbol = keyword + 1;
    TokenKind kind = tokens.kind(symbol);
    return switch (kind) {
      case NEW, DELETE -> {
        boolean array =
            tokens.is(symbol + 1, TokenKind.L_BRACKET)
                && tokens.is(symbol + 2, TokenKind.R_BRACKET);
        yield array ? symbol + 3 : symbol + 1;
      }
      case L_PAREN, L_BRACKET -> tokens.after(symbol) == symbol + 2 ? symbol + 2 : -1;
      case GREATER -> tokens.isSecondHalf(symbol + 1) ? symbol + 2 : symbol + 1;
      case STRING ->
          tokens.is(symbol + 1, TokenKind.L_PAREN) || tokens.text(symbol).length() > 2
              ? symbol + 1
              : symbol + 2;
      case CO_AWAIT, TILDE, BANG, PLUS_PLUS, MINUS_MINUS, ARROW -> symbol + 1;
      default -> Expressions.operatorOrNull(kind) == null ? -1 : symbol + 1;
    };
  }

  /** The name as {@link Name.Identifier} spells it. */
  static String text(TokenArray tokens, int keyword, int end) {
    StringBuilder text = new StringBuilder("operator");
    if (tokens.kind(keyword + 1).isKeyword()) text.append(' ');
    for (int i = keyword + 1; i < end; i++) {
      String spelling = tokens.kind(i).spelling();
      text.append(spelling.isEmpty() ? tokens.text(i) : spelling);
    }
    return text.toString();
  }
}
