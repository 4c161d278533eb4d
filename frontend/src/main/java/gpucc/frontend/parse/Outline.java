package gpucc.frontend.parse;

import gpucc.frontend.ast.Name;
import gpucc.frontend.lex.TokenKind;
import java.util.Set;

/**
 * A declaration seen from afar, without parsing: where it ends and what it seems to declare. That
 * is enough to put a bundled declaration off until it is needed, or to skip one that does not
 * parse.
 *
 * @param name the first name that it declares, or empty
 * @param nameIndex where that name is
 * @param isSimple whether it surely declares nothing else, and does so in the current scope
 */
record Outline(int end, String name, int nameIndex, Symbol.Kind kind, boolean isSimple) {

  static Outline of(TokenArray tokens, int start) {
    return new Reader(tokens, start).read();
  }

  /** Where a function's body ends, from its {@code try}, its colon or its brace; -1 if nowhere. */
  static int bodyEnd(TokenArray tokens, int start) {
    int next = tokens.is(start, TokenKind.TRY) ? start + 1 : start;
    while (!tokens.is(next, TokenKind.L_BRACE) || initialisesMember(tokens, start, next)) {
      if (tokens.closes(next) || tokens.is(next, TokenKind.SEMICOLON)) return -1;
      next = tokens.after(next);
    }
    if (tokens.after(next) == next + 1) return -1;
    next = tokens.after(next);
    while (tokens.is(next, TokenKind.CATCH)) next = tokens.after(tokens.after(next + 1));
    return next;
  }

  private static boolean initialisesMember(TokenArray tokens, int start, int brace) {
    return brace > start
        && (tokens.is(brace - 1, TokenKind.IDENTIFIER) || tokens.is(brace - 1, TokenKind.GREATER));
  }

  /** Whether what follows a class's closing brace can only be another declaration. */
  static boolean lacksSemicolon(TokenArray tokens, int afterBrace) {
    int next = tokens.afterAttributes(afterBrace);
    while (SpecifierSet.isKeyword(tokens.kind(next))) next = tokens.afterAttributes(next + 1);
    return switch (tokens.kind(next)) {
      case STRUCT, CLASS, UNION, ENUM, TEMPLATE, NAMESPACE, USING, R_BRACE, END_OF_FILE -> true;
      case IDENTIFIER -> tokens.is(next + 1, TokenKind.IDENTIFIER);
      default -> SpecifierSet.isTypeKeyword(tokens.kind(next));
    };
  }

  /** Whether one of these attributes stands in a range, outside its braces. */
  static boolean hasAttribute(TokenArray tokens, int start, int end, Set<String> names) {
    for (int i = start; i < end; i = tokens.after(i)) {
      if (!tokens.is(i, TokenKind.ATTRIBUTE)) continue;
      for (int word = i + 3; !tokens.closes(word); word = tokens.after(word)) {
        if (names.contains(tokens.text(word))) return true;
      }
    }
    return false;
  }

  private static final class Reader {
    private final TokenArray tokens;
    private int next;
    private String name = "";
    private int nameIndex;
    private boolean isTemplate;
    private boolean isType;
    private boolean isFunction;
    private boolean isConcept;
    private boolean isSimple = true;

    /** Whether later identifiers can no longer be the declared name. */
    private boolean settled;

    Reader(TokenArray tokens, int start) {
      this.tokens = tokens;
      this.next = start;
      this.nameIndex = start;
    }

    Outline read() {
      boolean more = true;
      while (more) more = step();
      boolean qualified = nameIndex > 0 && tokens.is(nameIndex - 1, TokenKind.COLON_COLON);
      return new Outline(next, name, nameIndex, kind(), isSimple && !qualified && !name.isEmpty());
    }

    private Symbol.Kind kind() {
      if (isConcept) return Symbol.Kind.CONCEPT;
      if (isType) return isTemplate ? Symbol.Kind.TYPE_TEMPLATE : Symbol.Kind.TYPE;
      if (isFunction) return Symbol.Kind.FUNCTION;
      return isTemplate ? Symbol.Kind.VARIABLE_TEMPLATE : Symbol.Kind.VARIABLE;
    }

    /** Reads a token or a bracketed group; false at the end of the declaration. */
    private boolean step() {
      int at = next;
      next = tokens.after(at);
      switch (tokens.kind(at)) {
        case SEMICOLON -> {
          return false;
        }
        case R_BRACE, END_OF_FILE -> {
          next = at;
          isSimple = false;
          return false;
        }
        case IDENTIFIER -> identifier(at);
        case ATTRIBUTE, ALIGNAS, DECLTYPE, TYPEOF -> next = tokens.after(next);
        case TEMPLATE -> {
          isSimple &= tokens.is(next, TokenKind.LESS) || settled;
          isTemplate = true;
          skipAngles();
        }
        case EXPLICIT -> next = tokens.is(next, TokenKind.L_PAREN) ? tokens.after(next) : next;
        case TYPEDEF -> isType = true;
        case CONCEPT -> isConcept = true;
        case REQUIRES -> skipConstraint(at);
        case USING ->
            isType =
                !tokens.is(next + 1, TokenKind.COLON_COLON)
                    && tokens.is(next, TokenKind.IDENTIFIER);
        case STRUCT, CLASS, UNION -> classHead();
        case OPERATOR -> operator(at);
        case L_PAREN -> parenthesis(at);
        case EQUAL -> {
          isFunction &= !settled || tokens.kind(next).isKeyword();
          settled = true;
        }
        case COMMA ->
            isSimple &= settled && !isFunction && (isTemplate || isType) && !typedefList(at);
        case L_BRACE, COLON, TRY -> {
          return !isFunction ? braces(at) : !body(at);
        }
        case NAMESPACE -> {
          isSimple = false;
          isFunction = true; // Like a function, it ends with its braces.
          settled = true;
          while (tokens.is(next, TokenKind.IDENTIFIER)) next++;
        }
        case ENUM, STATIC_ASSERT, FRIEND, STRING -> isSimple = false;
        default -> {}
      }
      return true;
    }

    /** Whether a comma separates declarators, and not the bases of a class. */
    private boolean typedefList(int comma) {
      return tokens.is(comma - 1, TokenKind.R_PAREN) || tokens.is(comma - 1, TokenKind.R_BRACKET);
    }

    private void identifier(int at) {
      if (!settled) {
        name = tokens.text(at);
        nameIndex = at;
      }
      if (!settled || isFunction || isType) skipAngles();
    }

    /** Passes a requires-clause. In an initialiser the keyword starts an expression instead. */
    private void skipConstraint(int keyword) {
      if (settled && !isFunction) return;
      next = keyword;
      do {
        next++;
        if (tokens.is(next, TokenKind.REQUIRES)) {
          next =
              tokens.after(
                  tokens.is(next + 1, TokenKind.L_PAREN) ? tokens.after(next + 1) : next + 1);
        } else if (tokens.is(next, TokenKind.L_PAREN)) {
          next = tokens.after(next);
        } else {
          skipName();
        }
      } while (tokens.is(next, TokenKind.AMP_AMP) || tokens.is(next, TokenKind.PIPE_PIPE));
    }

    private void skipName() {
      boolean isTrait = Expressions.isTypeTrait(tokens.text(next));
      do {
        if (tokens.is(next, TokenKind.COLON_COLON)) next++;
        if (tokens.is(next, TokenKind.TEMPLATE)) next++;
        next++;
        skipAngles();
      } while (tokens.is(next, TokenKind.COLON_COLON));
      if (isTrait && tokens.is(next, TokenKind.L_PAREN)) next = tokens.after(next);
    }

    private void classHead() {
      if (settled) return;
      int head = tokens.afterAttributes(next);
      next = head;
      if (!tokens.is(head, TokenKind.IDENTIFIER)) {
        isSimple = false;
        return;
      }
      next++;
      identifier(head);
      int after = tokens.text(next).equals("final") ? next + 1 : next;
      TokenKind kind = tokens.kind(after);
      if (kind == TokenKind.L_BRACE || kind == TokenKind.COLON || kind == TokenKind.SEMICOLON) {
        isSimple &= !isType;
        settled = !isType;
        isType = true;
      } else {
        isSimple &= !isType; // "typedef struct S *P" declares S too.
      }
    }

    private void operator(int at) {
      if (settled) return;
      int end = OperatorNames.end(tokens, at);
      name = end < 0 ? Name.Conversion.TEXT : OperatorNames.text(tokens, at, end);
      nameIndex = at;
      next = Math.max(next, end);
      settled = true;
      isFunction = true;
    }

    private void parenthesis(int at) {
      if (settled) return;
      settled = true;
      TokenKind inner = tokens.kind(at + 1);
      if (inner == TokenKind.STAR || inner == TokenKind.AMP) {
        isSimple = false;
        name = tokens.is(at + 2, TokenKind.IDENTIFIER) ? tokens.text(at + 2) : "";
        isFunction = tokens.is(at + 3, TokenKind.L_PAREN);
      } else {
        // In "T (max)(int)" the parenthesis holds the name.
        isSimple &= !tokens.is(next, TokenKind.L_PAREN);
        isFunction = !isType;
      }
    }

    private boolean body(int at) {
      int end = bodyEnd(tokens, at);
      if (end < 0) isSimple = false;
      else next = end;
      return end >= 0;
    }

    private boolean braces(int at) {
      if (tokens.is(at, TokenKind.L_BRACE) && isType) {
        isSimple &= tokens.is(tokens.afterAttributes(next), TokenKind.SEMICOLON);
        return !lacksSemicolon(tokens, next);
      }
      return true;
    }

    /** Skips template arguments by counting; a comparison among them makes it give up. */
    private void skipAngles() {
      if (!tokens.is(next, TokenKind.LESS)) return;
      int depth = 0;
      int i = next;
      do {
        TokenKind kind = tokens.kind(i);
        if (tokens.closes(i) || kind == TokenKind.SEMICOLON || kind == TokenKind.L_BRACE) {
          isSimple = false;
          return;
        }
        if (kind == TokenKind.LESS) depth++;
        if (kind == TokenKind.GREATER) depth--;
        i = tokens.after(i);
      } while (depth > 0);
      next = i;
    }
  }
}
