package gpucc.frontend.parse;

import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.NearestName;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.Span;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.RecognitionException;

/** Words syntax errors as clang does, and keeps ANTLR from reporting or repairing any. */
final class SyntaxErrors extends DefaultErrorStrategy {
  private static final int SHORTEST_KEYWORD = 2;

  private final Cursor cursor;

  SyntaxErrors(Cursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public void sync(org.antlr.v4.runtime.Parser parser) {}

  @Override
  public void reportMatch(org.antlr.v4.runtime.Parser parser) {}

  @Override
  public void reportError(org.antlr.v4.runtime.Parser parser, RecognitionException e) {
    throw expected(cursor, describe(parser.getContext().getRuleIndex()));
  }

  @Override
  public org.antlr.v4.runtime.Token recoverInline(org.antlr.v4.runtime.Parser parser) {
    throw expected(cursor, describe(parser.getContext().getRuleIndex()));
  }

  /** What a rule wants when none of its alternatives fits. */
  private static String describe(int rule) {
    return switch (rule) {
      case Grammar.RULE_functionEnd -> "'0', 'default' or 'delete'";
      case Grammar.RULE_directInitializer, Grammar.RULE_initializer -> "'(' or '{'";
      case Grammar.RULE_templateParameter -> "'class' or 'typename'";
      case Grammar.RULE_foldOperator, Grammar.RULE_binaryOperator -> "a binary operator";
      case Grammar.RULE_capture -> "a variable name or 'this' in lambda capture list";
      case Grammar.RULE_name, Grammar.RULE_namePart -> "identifier";
      case Grammar.RULE_primary, Grammar.RULE_unary, Grammar.RULE_parenthesised -> "expression";
      default -> "a different token";
    };
  }

  static SyntaxError expected(Cursor cursor, String what) {
    Token token = cursor.tokens.token(cursor.position);
    if (token.is(TokenKind.UNKNOWN)) return unknown(token);
    if (token.is(TokenKind.ELSE) && what.equals("expression")) {
      return new SyntaxError(token.span(), FrontendMessage.ELSE_WITHOUT_IF);
    }
    boolean atEnd = token.is(TokenKind.END_OF_FILE) && cursor.position > 0;
    return new SyntaxError(
        atEnd ? afterPrevious(cursor) : token.span(), FrontendMessage.EXPECTED, what);
  }

  static SyntaxError expected(Cursor cursor, TokenKind kind, int rule) {
    TokenArray tokens = cursor.tokens;
    if (tokens.is(cursor.position, TokenKind.UNKNOWN)) {
      return unknown(tokens.token(cursor.position));
    }
    String what =
        switch (kind) {
          case IDENTIFIER -> "identifier";
          case STRING -> "string literal";
          case NUMBER -> "'0', 'default' or 'delete'";
          case PRAGMA_END -> "end of pragma";
          default -> "'" + kind.spelling() + "'";
        };
    if (kind == TokenKind.SEMICOLON) {
      return new SyntaxError(
          afterPrevious(cursor), FrontendMessage.EXPECTED, what + semicolonPlace(rule));
    }
    SyntaxError error = expected(cursor, what);
    if (kind != TokenKind.R_PAREN && kind != TokenKind.R_BRACKET && kind != TokenKind.R_BRACE) {
      return error;
    }
    int open = cursor.position - 1;
    while (open >= 0 && !isStillOpen(tokens, open, cursor.position)) open--;
    return open < 0 ? error : withOpener(error, tokens.token(open));
  }

  /** A better error, if a statement or declaration starts with what is nearly a keyword. */
  static SyntaxError orMisspeltKeyword(
      SyntaxError error, Cursor cursor, NameScanner names, int start) {
    int first = cursor.tokens.afterAttributes(start);
    Token token = cursor.tokens.token(first);
    if (!token.is(TokenKind.IDENTIFIER)
        || names.lookUp(first, false) != null
        || token.text().length() <= SHORTEST_KEYWORD) {
      return error;
    }
    String keyword = NearestName.of(token.text(), TokenKind.keywordSpellings());
    return keyword == null
        ? error
        : new SyntaxError(token.span(), FrontendMessage.MISSPELT_KEYWORD, token.text(), keyword);
  }

  private static boolean isStillOpen(TokenArray tokens, int index, int position) {
    return switch (tokens.kind(index)) {
      case L_PAREN, L_BRACKET, L_BRACE ->
          tokens.after(index) == index + 1 || tokens.after(index) > position;
      default -> false;
    };
  }

  private static SyntaxError withOpener(SyntaxError error, Token open) {
    return new SyntaxError(
        error.diagnostic().withNote(open.span(), FrontendMessage.TO_MATCH, open.text()));
  }

  private static String semicolonPlace(int rule) {
    return switch (rule) {
      case Grammar.RULE_simpleStatement -> " after expression";
      case Grammar.RULE_statement -> " after statement";
      case Grammar.RULE_forStatement -> " in 'for' statement specifier";
      default -> " at end of declaration";
    };
  }

  /** For a function whose body has no end, or does not start. */
  static SyntaxError unclosedBody(Cursor cursor) {
    if (!cursor.tokens.is(cursor.position, TokenKind.L_BRACE)) {
      return expected(cursor, "function body");
    }
    Token open = cursor.tokens.token(cursor.position);
    cursor.position = cursor.tokens.size() - 1;
    return withOpener(expected(cursor, "'}'"), open);
  }

  static boolean startsLine(Cursor cursor) {
    Position here = cursor.tokens.token(cursor.position).position();
    return cursor.tokens.is(cursor.position, TokenKind.R_BRACE)
        || here.line() != cursor.tokens.token(cursor.position - 1).position().line();
  }

  private static Span afterPrevious(Cursor cursor) {
    Token previous = cursor.tokens.token(Math.max(0, cursor.position - 1));
    return Span.of(previous.end());
  }

  private static SyntaxError unknown(Token token) {
    String text = token.text();
    if (text.length() == 1 && text.charAt(0) != '"' && text.charAt(0) != '\'') {
      boolean printable = text.charAt(0) > ' ' && text.charAt(0) <= '~';
      String shown = printable ? text : "\\" + Integer.toOctalString(text.charAt(0));
      return new SyntaxError(token.span(), FrontendMessage.STRAY_CHARACTER, shown);
    }
    int single = text.indexOf('\'');
    int quote = text.indexOf('"');
    boolean isString = quote >= 0 && (single < 0 || quote < single);
    return new SyntaxError(
        token.span(), FrontendMessage.UNTERMINATED_LITERAL, isString ? "\"" : "'");
  }
}
