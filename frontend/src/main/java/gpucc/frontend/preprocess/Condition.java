package gpucc.frontend.preprocess;

import gpucc.frontend.Limits;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Keywords;
import gpucc.frontend.lex.NumberLiteral;
import gpucc.frontend.lex.Precedence;
import gpucc.frontend.lex.QuotedLiteral;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import java.util.List;

/** Evaluates the expression of an {@code #if} in 64 bits. Unevaluated operands cannot fail. */
final class Condition {
  private record Value(long bits, boolean isUnsigned) {
    static Value of(boolean truth) {
      return new Value(truth ? 1 : 0, false);
    }

    boolean isTrue() {
      return bits != 0;
    }
  }

  private final MacroExpander expander;
  private final Keywords keywords;
  private Token token;
  private int depth;

  private Condition(MacroExpander expander, Keywords keywords) {
    this.expander = expander;
    this.keywords = keywords;
    token = expander.next();
  }

  /** Whether the condition holds; a wrong one is reported and does not. */
  static boolean holds(Token directive, OpenFile file, MacroExpander in, Keywords keywords) {
    List<Token> line = file.restOfLine();
    in.pushIsolated(line, (line.isEmpty() ? directive : line.getLast()).end());
    Condition condition = new Condition(in, keywords);
    try {
      Value value = condition.commaList(true);
      if (!condition.token.is(TokenKind.END_OF_FILE)) throw condition.invalid();
      return value.isTrue();
    } catch (SyntaxError e) {
      if (!file.isInstalled()) in.diagnostics().report(e.diagnostic());
      while (!condition.token.is(TokenKind.END_OF_FILE)) condition.token = in.nextUnexpanded();
      return false;
    }
  }

  private Value commaList(boolean live) {
    Value value = conditional(live);
    while (take(TokenKind.COMMA)) value = conditional(live);
    return value;
  }

  private Value conditional(boolean live) {
    Value test = binary(Precedence.LOWEST, live);
    if (!take(TokenKind.QUESTION)) return test;
    descend();
    Value yes = commaList(live && test.isTrue());
    expect(TokenKind.COLON);
    Value no = conditional(live && !test.isTrue());
    depth--;
    return new Value(test.isTrue() ? yes.bits : no.bits, yes.isUnsigned || no.isUnsigned);
  }

  private Value binary(int lowest, boolean live) {
    Value left = unary(live);
    while (Precedence.of(keywords.classify(token)) >= lowest) {
      Token operator = token;
      TokenKind kind = keywords.classify(operator);
      token = expander.next();
      boolean decided = kind == (left.isTrue() ? TokenKind.PIPE_PIPE : TokenKind.AMP_AMP);
      Value right = binary(Precedence.of(kind) + 1, live && !decided);
      if (right.isTrue() || (kind != TokenKind.SLASH && kind != TokenKind.PERCENT)) {
        left = apply(kind, left, right);
      } else if (live) {
        throw new SyntaxError(operator.span(), FrontendMessage.CONDITION_DIVIDES_BY_ZERO);
      } else {
        left = new Value(0, left.isUnsigned || right.isUnsigned);
      }
    }
    return left;
  }

  private Value apply(TokenKind operator, Value left, Value right) {
    boolean unsigned = left.isUnsigned || right.isUnsigned;
    long a = left.bits;
    long b = right.bits;
    int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    return switch (operator) {
      case PIPE_PIPE -> Value.of(a != 0 || b != 0);
      case AMP_AMP -> Value.of(a != 0 && b != 0);
      case EQUAL_EQUAL -> Value.of(order == 0);
      case BANG_EQUAL -> Value.of(order != 0);
      case LESS -> Value.of(order < 0);
      case GREATER -> Value.of(order > 0);
      case LESS_EQUAL -> Value.of(order <= 0);
      case GREATER_EQUAL -> Value.of(order >= 0);
      case PIPE -> new Value(a | b, unsigned);
      case CARET -> new Value(a ^ b, unsigned);
      case AMP -> new Value(a & b, unsigned);
      case PLUS -> new Value(a + b, unsigned);
      case MINUS -> new Value(a - b, unsigned);
      case STAR -> new Value(a * b, unsigned);
      case SLASH -> new Value(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
      case PERCENT -> new Value(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
      case LESS_LESS -> shift(left, right, true);
      case GREATER_GREATER -> shift(left, right, false);
      default -> throw invalid();
    };
  }

  /** As in g++, a negative count shifts the other way. */
  private static Value shift(Value value, Value count, boolean toLeft) {
    boolean reversed = !count.isUnsigned && count.bits < 0;
    long distance = reversed ? -count.bits : count.bits;
    boolean all = Long.compareUnsigned(distance, Long.SIZE) >= 0;
    long bits = value.bits;
    if (toLeft != reversed) return new Value(all ? 0 : bits << distance, value.isUnsigned);
    if (value.isUnsigned) return new Value(all ? 0 : bits >>> distance, true);
    return new Value(bits >> (all ? Long.SIZE - 1 : distance), false);
  }

  private Value unary(boolean live) {
    descend();
    Value value;
    if (take(TokenKind.BANG)) {
      value = Value.of(!unary(live).isTrue());
    } else if (take(TokenKind.PLUS)) {
      value = unary(live);
    } else if (take(TokenKind.MINUS)) {
      value = apply(TokenKind.MINUS, Value.of(false), unary(live));
    } else if (take(TokenKind.TILDE)) {
      value = apply(TokenKind.CARET, new Value(-1, false), unary(live));
    } else if (take(TokenKind.L_PAREN)) {
      value = commaList(live);
      expect(TokenKind.R_PAREN);
    } else {
      boolean isName = token.is(TokenKind.IDENTIFIER);
      value = operand();
      token = expander.next();
      // In "defined(F) && F(1)", F may come from a host header that the device side does not read.
      if (isName && !live) skipArguments();
    }
    depth--;
    return value;
  }

  private void skipArguments() {
    int open = 0;
    while (open > 0 || token.is(TokenKind.L_PAREN)) {
      if (token.is(TokenKind.END_OF_FILE)) throw expected(TokenKind.R_PAREN);
      if (token.is(TokenKind.L_PAREN)) open++;
      if (token.is(TokenKind.R_PAREN)) open--;
      token = expander.next();
    }
  }

  private Value operand() {
    if (token.is(TokenKind.CHARACTER)) {
      return new Value(QuotedLiteral.of(token).characterValue(), false);
    }
    if (token.is(TokenKind.IDENTIFIER)) {
      return Value.of(token.text().equals("defined") ? defined() : token.text().equals("true"));
    }
    if (!token.is(TokenKind.NUMBER)) throw invalid();
    NumberLiteral number = NumberLiteral.of(token);
    if (number.isFloat() || number.longCount() < 0) throw invalid();
    long bits = number.integerValue();
    return new Value(bits, number.hasUnsignedSuffix() || bits < 0);
  }

  private boolean defined() {
    token = expander.nextUnexpanded();
    boolean parenthesised = token.is(TokenKind.L_PAREN);
    if (parenthesised) token = expander.nextUnexpanded();
    if (!token.is(TokenKind.IDENTIFIER)) {
      throw new SyntaxError(token.span(), FrontendMessage.EXPECTED_MACRO_NAME);
    }
    boolean defined = expander.isDefined(token);
    if (parenthesised) {
      token = expander.nextUnexpanded();
      if (!token.is(TokenKind.R_PAREN)) throw expected(TokenKind.R_PAREN);
    }
    return defined;
  }

  private void descend() {
    if (++depth > Limits.NESTING) {
      throw new SyntaxError(token.span(), FrontendMessage.NESTING_TOO_DEEP, Limits.NESTING);
    }
  }

  private boolean take(TokenKind kind) {
    if (keywords.classify(token) != kind) return false;
    token = expander.next();
    return true;
  }

  private void expect(TokenKind kind) {
    if (!take(kind)) throw expected(kind);
  }

  private SyntaxError expected(TokenKind kind) {
    return new SyntaxError(token.span(), FrontendMessage.EXPECTED, "'" + kind.spelling() + "'");
  }

  private SyntaxError invalid() {
    if (token.is(TokenKind.END_OF_FILE)) {
      return new SyntaxError(token.span(), FrontendMessage.EXPECTED, "value in expression");
    }
    return new SyntaxError(token.span(), FrontendMessage.INVALID_CONDITION);
  }
}
