package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a lambda expression. Captures and parameters are without their brackets.
 *
 * @param trailingReturn without its arrow
 */
public record LambdaSyntax(
    Range range,
    Range captures,
    Range parameters,
    Set<Trait> traits,
    boolean isMutable,
    Range trailingReturn,
    Range body) {

  /** Whether it is marked {@code __device__}, and so may be passed to a kernel. */
  public boolean isExtended() {
    return traits.contains(Trait.DEVICE);
  }

  /** This lambda as if it were marked {@code __device__}, and perhaps {@code __host__}. */
  public LambdaSyntax marked(boolean onHost) {
    Set<Trait> marks = onHost ? EnumSet.of(Trait.DEVICE, Trait.HOST) : EnumSet.of(Trait.DEVICE);
    return new LambdaSyntax(range, captures, parameters, marks, isMutable, trailingReturn, body);
  }

  /** The lambda that starts at {@code start}, if one does. */
  public static @Nullable LambdaSyntax at(Tokens tokens, int start) {
    if (!tokens.is(start, TokenKind.L_BRACKET) || endsOperand(tokens.kind(start - 1))) return null;
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    int at = Trait.readAttributes(tokens, tokens.after(start), traits);
    Range parameters = Range.EMPTY;
    if (tokens.is(at, TokenKind.L_PAREN)) {
      parameters = tokens.group(at).inside();
      at = tokens.after(at);
    }
    boolean isMutable = false;
    for (; ; at++) {
      at = Trait.readAttributes(tokens, at, traits);
      if (tokens.is(at, TokenKind.MUTABLE)) {
        isMutable = true;
      } else if (tokens.is(at, TokenKind.NOEXCEPT) && tokens.is(at + 1, TokenKind.L_PAREN)) {
        at = tokens.after(at + 1) - 1;
      } else if (!tokens.is(at, TokenKind.NOEXCEPT) && !tokens.is(at, TokenKind.CONSTEXPR)) {
        break;
      }
    }
    Range trailingReturn = Range.EMPTY;
    if (tokens.is(at, TokenKind.ARROW)) {
      Range rest = new Range(at + 1, tokens.size());
      at = tokens.find(rest, TokenKind.L_BRACE, TokenKind.SEMICOLON);
      trailingReturn = new Range(rest.start(), at);
    }
    if (!tokens.is(at, TokenKind.L_BRACE)) return null;
    Range body = tokens.group(at);
    Range captures = tokens.group(start).inside();
    return new LambdaSyntax(
        new Range(start, body.end()),
        captures,
        parameters,
        traits,
        isMutable,
        trailingReturn,
        body);
  }

  private static boolean endsOperand(TokenKind kind) {
    return switch (kind) {
      case IDENTIFIER, R_BRACKET, R_PAREN, STRING, GREATER, STAR, AMP -> true;
      case RETURN, ELSE, DO -> false;
      default -> kind.isKeyword();
    };
  }
}
