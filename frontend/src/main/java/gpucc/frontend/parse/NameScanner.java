package gpucc.frontend.parse;

import gpucc.frontend.Limits;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.lex.TokenKind;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads ahead over a name: finds what it refers to, and which {@code <} open template arguments.
 */
final class NameScanner {
  /** Where a name stands. Only in an expression can a {@code <} after it be a comparison. */
  enum Use {
    EXPRESSION,
    MEMBER,
    TYPE,
    TAG,
    DECLARATOR
  }

  /**
   * What was found.
   *
   * @param last the index of the last part
   * @param lastQualifier the index of the part before it, or -1
   * @param owner the scope that the qualifiers name, if known
   * @param inClass whether it is qualified by a type, whose members the parser may not all know
   */
  record Scan(
      int start,
      int end,
      int last,
      int lastQualifier,
      @Nullable Symbol symbol,
      @Nullable Scope owner,
      boolean inClass) {
    boolean isType() {
      return symbol != null && symbol.kind.isType();
    }

    boolean isQualified() {
      return last != start;
    }
  }

  private static final Symbol SOME_TYPE = new Symbol(Symbol.Kind.TYPE, 0);
  private static final Symbol SOME_FUNCTION = new Symbol(Symbol.Kind.FUNCTION, 0);

  private final ParsedFile file;
  private final TokenArray tokens;
  private final Scopes scopes;
  private final BitSet reversed;
  private int angleDepth;
  private int latestGuess = -1;

  // Predicates and the rule that follows them ask about the same name in turn.
  private @Nullable Scan latest;
  private Use latestUse = Use.TYPE;

  NameScanner(Cursor cursor) {
    file = cursor.file;
    reversed = cursor.reversed;
    tokens = cursor.tokens;
    scopes = cursor.scopes;
  }

  boolean startsName(int index) {
    return switch (tokens.kind(index)) {
      case IDENTIFIER, DECLTYPE, OPERATOR -> true;
      case COLON_COLON -> startsPart(index + 1);
      default -> false;
    };
  }

  boolean opensArguments(int index) {
    return file.argumentOpeners.get(index);
  }

  Scan scan(int start, Use use) {
    Scan scan = latest;
    if (scan == null || scan.start != start || latestUse != use) {
      scan = scanParts(start, use);
      latest = scan;
      latestUse = use;
    }
    return scan;
  }

  /**
   * Reads {@code [::] part {:: part}}, where a part is an identifier or an operator with any
   * template arguments, a {@code decltype} or a destructor. Each part is looked up in the one
   * before, since only that tells whether a {@code <} opens arguments.
   */
  private Scan scanParts(int start, Use use) {
    boolean qualified = tokens.is(start, TokenKind.COLON_COLON);
    int next = qualified ? start + 1 : start;
    Scope owner = qualified ? file.global : null;
    boolean inClass = use == Use.MEMBER;
    int lastQualifier = -1;
    while (true) {
      if (tokens.is(next, TokenKind.TEMPLATE)) next++;
      int part = next;
      Symbol symbol = SOME_FUNCTION;
      if (tokens.is(part, TokenKind.IDENTIFIER)) {
        boolean asScope = tokens.is(part + 1, TokenKind.COLON_COLON) || use == Use.TAG;
        String text = tokens.text(part);
        if (qualified) symbol = owner == null ? null : owner.member(text, part, asScope);
        else symbol = use == Use.MEMBER && !asScope ? null : lookUp(part, asScope);
        next = afterArguments(part + 1, symbol, use, inClass);
      } else if (tokens.is(part, TokenKind.DECLTYPE)) {
        symbol = SOME_TYPE;
        next = tokens.after(part + 1);
      } else if (tokens.is(part, TokenKind.TILDE)) {
        boolean named = tokens.is(part + 1, TokenKind.IDENTIFIER);
        next = named ? afterArguments(part + 2, null, Use.TYPE, false) : tokens.after(part + 2);
      } else {
        int end = operatorEnd(part);
        next = end < 0 ? part + 1 : afterArguments(end, symbol, use, false);
      }
      boolean canQualify = symbol == null || symbol.kind.hasMembers();
      if (!canQualify || !tokens.is(next, TokenKind.COLON_COLON) || !startsPart(next + 1)) {
        return new Scan(start, next, part, lastQualifier, symbol, owner, inClass);
      }
      owner = symbol == null ? null : symbol.members();
      inClass = symbol == null ? inClass || next > part + 1 : symbol.kind.isType();
      qualified = true;
      lastQualifier = part;
      next++;
    }
  }

  /** Whether the last part of a declarator's name names a constructor or a deduction guide. */
  boolean isConstructor(int last) {
    if (!tokens.is(last, TokenKind.IDENTIFIER)) return false;
    Symbol symbol = lookUp(last, true);
    boolean qualified = last > 0 && tokens.is(last - 1, TokenKind.COLON_COLON);
    return qualified || (symbol != null && symbol.kind.isType());
  }

  @Nullable Symbol lookUp(int index, boolean asScope) {
    return scopes.current().lookUp(tokens.text(index), index, asScope);
  }

  private boolean startsPart(int index) {
    return switch (tokens.kind(index)) {
      case IDENTIFIER, TEMPLATE, OPERATOR, TILDE -> true;
      default -> false;
    };
  }

  private int afterArguments(int index, @Nullable Symbol symbol, Use use, boolean inClass) {
    if (!tokens.is(index, TokenKind.LESS)) return index;
    boolean certain =
        (index > 1 && tokens.is(index - 2, TokenKind.TEMPLATE))
            || (use == Use.DECLARATOR && angleEnd(index) > 0)
            || use == Use.TAG
            || (symbol == null
                ? use == Use.TYPE
                : symbol.kind == Symbol.Kind.TYPE_TEMPLATE
                    || symbol.kind == Symbol.Kind.VARIABLE_TEMPLATE
                    || symbol.kind == Symbol.Kind.CONCEPT);
    boolean opens =
        !reversed.get(index)
            && !file.comparisons.get(index)
            && (certain || mayOpenArguments(index, symbol, use, inClass));
    file.argumentOpeners.set(index, opens);
    if (!opens) return index;
    if (!certain) latestGuess = index;
    return Math.max(index + 1, certain && symbol != null ? certainEnd(index) : angleEnd(index));
  }

  /** In {@code is<A::n < B::n>}, a wrong guess about the second {@code <} leaves the first open. */
  private int certainEnd(int open) {
    latestGuess = -1;
    int end = angleEnd(open);
    while (end < 0 && latestGuess > open) {
      file.comparisons.set(latestGuess);
      file.angleEnds.remove(open);
      latestGuess = -1;
      end = angleEnd(open);
    }
    return end;
  }

  private boolean mayOpenArguments(int index, @Nullable Symbol symbol, Use use, boolean inClass) {
    if (symbol != null) return symbol.kind == Symbol.Kind.FUNCTION && angleEnd(index) > 0;
    if (inClass && !endsBeforeCallOrScope(index, use)) return false;
    if (inClass && !file.isTemplateName(tokens.text(index - 1))) return false;
    int end = angleEnd(index);
    if (end < 0) return false;
    if (inClass) return use != Use.MEMBER || isCallOrScope(end);
    // An undeclared name: probably a host library's template, unless it is a misspelt variable.
    if (!mayStartOperand(end) || (index > 1 && tokens.is(index - 2, TokenKind.COLON_COLON))) {
      return true;
    }
    for (int i = index; i < end; i = tokens.after(i)) {
      boolean logical = tokens.is(i, TokenKind.AMP_AMP) || tokens.is(i, TokenKind.PIPE_PIPE);
      if (logical && !tokens.is(i + 1, TokenKind.GREATER)) return false;
    }
    return true;
  }

  /** If not, the {@code >} before it is no comparison. */
  private boolean mayStartOperand(int index) {
    return switch (tokens.kind(index)) {
      case GREATER,
          COMMA,
          R_PAREN,
          COLON_COLON,
          SEMICOLON,
          EQUAL,
          AMP_AMP,
          PIPE_PIPE,
          ELLIPSIS,
          QUESTION,
          L_BRACE ->
          tokens.isSecondHalf(index) && mayStartOperand(index + 1);
      default -> true;
    };
  }

  /** A quick test that spares most {@code a.x < b} the search for templates of that name. */
  private boolean endsBeforeCallOrScope(int index, Use use) {
    final int farEnough = 32;
    int i = index;
    for (int steps = 0; steps < farEnough; steps++) {
      if (tokens.closes(i) || tokens.is(i, TokenKind.SEMICOLON)) return false;
      if (tokens.is(i, TokenKind.GREATER) && (use != Use.MEMBER || isCallOrScope(i + 1))) break;
      i = tokens.after(i);
    }
    return true;
  }

  private boolean isCallOrScope(int index) {
    return tokens.is(index, TokenKind.L_PAREN) || tokens.is(index, TokenKind.COLON_COLON);
  }

  /** The index after the {@code >} that would close a {@code <}, or -1. */
  private int angleEnd(int open) {
    Integer known = file.angleEnds.get(open);
    if (known != null) return known;
    if (++angleDepth > Limits.NESTING) {
      file.diagnostics.report(
          tokens.token(open).span(), FrontendMessage.NESTING_TOO_DEEP, Limits.NESTING);
    }
    int i = open + 1;
    while (!tokens.is(i, TokenKind.GREATER)) {
      if (tokens.closes(i) || tokens.is(i, TokenKind.SEMICOLON)) {
        i = -2;
        break;
      }
      i = afterArgumentToken(i);
    }
    angleDepth--;
    file.angleEnds.put(open, i + 1);
    return i + 1;
  }

  private int afterArgumentToken(int index) {
    return switch (tokens.kind(index)) {
      case STATIC_CAST, DYNAMIC_CAST, CONST_CAST, REINTERPRET_CAST ->
          tokens.is(index + 1, TokenKind.LESS)
              ? Math.max(index + 1, angleEnd(index + 1))
              : index + 1;
      case TYPENAME -> startsName(index + 1) ? scanParts(index + 1, Use.TYPE).end : index + 1;
      case DOT, ARROW -> startsPart(index + 1) ? scanParts(index + 1, Use.MEMBER).end : index + 1;
      default -> startsName(index) ? scanParts(index, Use.EXPRESSION).end : tokens.after(index);
    };
  }

  /** The index after an operator function's name; -1 for a conversion function. */
  int operatorEnd(int keyword) {
    return OperatorNames.end(tokens, keyword);
  }
}
