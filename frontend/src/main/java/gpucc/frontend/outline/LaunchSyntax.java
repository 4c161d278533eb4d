package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;

/** Finds the parts of {@code k<<<configuration>>>(arguments)}. */
public final class LaunchSyntax {
  private LaunchSyntax() {}

  public static boolean opensAt(Tokens tokens, int index) {
    return tokens.is(index, TokenKind.LESS_LESS)
        && tokens.is(index + 1, TokenKind.LESS)
        && !tokens.is(index - 1, TokenKind.OPERATOR);
  }

  /**
   * The {@code (} of the arguments of the launch that opens at {@code open}, or -1. It is the last
   * one after {@code >>>} in this expression: earlier ones belong to templates.
   */
  public static int argumentList(Tokens tokens, int open) {
    int found = -1;
    int closers = 0;
    for (int i = open + 2; !opensAt(tokens, i); i = tokens.after(i)) {
      switch (tokens.kind(i)) {
        case SEMICOLON, R_PAREN, R_BRACE, R_BRACKET, END_OF_FILE -> {
          return found;
        }
        case GREATER, GREATER_GREATER -> closers += tokens.text(i).length();
        default -> {
          if (closers >= 3 && tokens.is(i, TokenKind.L_PAREN) && tokens.partner(i) > 0) found = i;
          closers = 0;
        }
      }
    }
    return found;
  }
}
