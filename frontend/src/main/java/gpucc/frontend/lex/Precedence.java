package gpucc.frontend.lex;

/** How tightly the binary operators bind, from {@code ||} up; shared by {@code #if} and C++. */
public final class Precedence {
  public static final int NONE = 0;
  public static final int LOWEST = 1;

  private Precedence() {}

  public static int of(TokenKind kind) {
    return switch (kind) {
      case PIPE_PIPE -> LOWEST;
      case AMP_AMP -> 2;
      case PIPE -> 3;
      case CARET -> 4;
      case AMP -> 5;
      case EQUAL_EQUAL, BANG_EQUAL -> 6;
      case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> 7;
      case SPACESHIP -> 8;
      case LESS_LESS, GREATER_GREATER -> 9;
      case PLUS, MINUS -> 10;
      case STAR, SLASH, PERCENT -> 11;
      case DOT_STAR, ARROW_STAR -> 12;
      default -> NONE;
    };
  }
}
