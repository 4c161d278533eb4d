package gpucc.frontend.parse;

import gpucc.frontend.Limits;
import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Precedence;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** What the grammar's predicates and actions build on, and how it recovers from errors. */
abstract class GrammarSupport extends org.antlr.v4.runtime.Parser {
  private static final int NO_ANGLES = -1;
  private static final Set<String> DEVICE_ATTRIBUTES =
      Set.of("global", "device", "shared", "constant", "managed");

  final Scopes scopes;
  final NameScanner names;
  final Lookahead look;
  final Declarations declare;
  final Doubts doubts;

  /** Whether errors are reported at once, as in a body, or may yet make a declaration opaque. */
  boolean reportsErrors;

  /** Whether this is host code, of which as much as possible is read and nothing is reported. */
  private boolean isTolerant;

  boolean hasErrors;

  private final Cursor cursor;
  private final TokenArray tokens;
  private int ruleDepth;

  /** The bracket depth at which a {@code >} closes template arguments. */
  private int angleLevel = NO_ANGLES;

  GrammarSupport(TokenStream input) {
    super(input);
    cursor = (Cursor) input;
    tokens = cursor.tokens;
    scopes = cursor.scopes;
    names = new NameScanner(cursor);
    look = new Lookahead(cursor, names);
    declare = new Declarations(cursor, names);
    doubts = new Doubts(cursor);
    reportsErrors = cursor.file.dialect == Dialect.OPENCL;
    _errHandler = new SyntaxErrors(cursor);
    _buildParseTrees = false;
  }

  @Override
  public final void enterRule(ParserRuleContext frame, int state, int rule) {
    ((RuleFrame) frame).firstToken = cursor.position;
    _ctx = frame;
    if (++ruleDepth > Limits.RULE_DEPTH) {
      cursor.file.diagnostics.report(current().span(), FrontendMessage.TOO_COMPLEX);
    }
  }

  @Override
  public final void exitRule() {
    ruleDepth--;
    _ctx = (ParserRuleContext) _ctx.parent;
  }

  @Override
  public final void enterOuterAlt(ParserRuleContext frame, int alternative) {}

  @Override
  public final org.antlr.v4.runtime.Token consume() {
    cursor.position++;
    return cursor.LT(1);
  }

  @Override
  public final org.antlr.v4.runtime.Token match(int type) {
    if (cursor.LA(1) == type) return consume();
    TokenKind kind = TokenKind.values()[type - Cursor.typeOf(TokenKind.END_OF_FILE)];
    SyntaxError error = SyntaxErrors.expected(cursor, kind, _ctx.getRuleIndex());
    if (kind != TokenKind.SEMICOLON || !reportsErrors || !SyntaxErrors.startsLine(cursor)) {
      throw error;
    }
    report(error); // Go on as if the semicolon were there.
    return cursor.LT(1);
  }

  @Override
  public final org.antlr.v4.runtime.Token matchWildcard() {
    return consume();
  }

  final void tolerate() {
    isTolerant = true;
    cursor.keepsDoubts = false;
  }

  final void reverse(BitSet earlier, int token) {
    cursor.reversed.or(earlier);
    cursor.reversed.set(token);
  }

  /** How many template heads the next declaration follows. */
  final int templateHeads() {
    int count = 0;
    for (Scope at = scopes.current();
        at != null && at.kind == Scope.Kind.TEMPLATE;
        at = at.parent) {
      count++;
    }
    return count;
  }

  final void requireWord() {
    if (!atWord()) failExpected("identifier");
  }

  final Dialect dialect() {
    return cursor.file.dialect;
  }

  /** Stops at a declaration of a module or an import, whose words are no keywords. */
  final void refuseModule() {
    if (dialect() != Dialect.CXX20 || !is(TokenKind.IDENTIFIER)) return;
    boolean goesOn =
        switch (peek(1)) {
          case IDENTIFIER, STRING, LESS, COLON, SEMICOLON -> true;
          default -> false;
        };
    String word = current().text();
    if ((word.equals("export") || (goesOn && (word.equals("module") || word.equals("import"))))
        && names.lookUp(at(), false) == null) {
      cursor.file.diagnostics.report(current().span(), FrontendMessage.MODULES);
    }
  }

  final int at() {
    return cursor.position;
  }

  final boolean is(TokenKind kind) {
    return tokens.kind(cursor.position) == kind;
  }

  final TokenKind peek(int ahead) {
    return tokens.kind(cursor.position + ahead);
  }

  final Token current() {
    return tokens.token(cursor.position);
  }

  final Token previous() {
    return tokens.token(cursor.position - 1);
  }

  /** From the start of the running rule to here. */
  final Span span() {
    return tokens.span(((RuleFrame) _ctx).firstToken, cursor.position);
  }

  /** From the start of an operand to here. */
  final Span from(Expr operand) {
    return new Span(operand.span().first(), previous(), operand.span().point());
  }

  final List<Token> tokensOfRule() {
    return tokens.slice(((RuleFrame) _ctx).firstToken, cursor.position);
  }

  final boolean atEnd() {
    return is(TokenKind.END_OF_FILE);
  }

  final boolean atBlockEnd() {
    return is(TokenKind.R_BRACE) || atEnd();
  }

  final boolean atWord() {
    return is(TokenKind.IDENTIFIER) || peek(0).isKeyword();
  }

  final boolean atSecondHalf() {
    return tokens.isSecondHalf(cursor.position);
  }

  /** In OpenCL, {@code (float2)(a, b).x} is a component of the literal, not a cast of one. */
  final boolean atVectorLiteral(@Nullable Symbol type) {
    return cursor.file.dialect == Dialect.OPENCL
        && is(TokenKind.L_PAREN)
        && type != null
        && tokens.is(cursor.position - 2, TokenKind.IDENTIFIER)
        && !look.opensCast(cursor.position)
        && type.resolve().isVector;
  }

  final int enterAngles() {
    int outer = angleLevel;
    angleLevel = tokens.depth(cursor.position);
    return outer;
  }

  final void leaveAngles(int outer) {
    angleLevel = outer;
  }

  /** The precedence of the next token, if it is a binary operator here. */
  final int precedence() {
    int index = cursor.position;
    if (look.isFoldOperator(index)) return Precedence.NONE;
    if (is(TokenKind.GREATER)) {
      boolean endsLaunch = peek(1) == TokenKind.GREATER && peek(2) == TokenKind.GREATER;
      if (endsLaunch || tokens.depth(index) == angleLevel) return Precedence.NONE;
    }
    return Precedence.of(current().kind());
  }

  /** After the keyword {@code operator}, reads the rest of the name. */
  final String takeOperatorSymbol() {
    int keyword = cursor.position - 1;
    cursor.position = OperatorNames.end(tokens, keyword);
    return OperatorNames.text(tokens, keyword, cursor.position);
  }

  final TagHead newTagHead() {
    return new TagHead(tokens, cursor.position - 1);
  }

  final void failExpected(String what) {
    throw SyntaxErrors.expected(cursor, what);
  }

  final void requireType(SpecifierSet specifiers) {
    if (!specifiers.hasType()) failExpected("a type");
  }

  final Body deferBody(Declarator function) {
    int start = cursor.position;
    int end = Outline.bodyEnd(tokens, start);
    if (end < 0) throw SyntaxErrors.unclosedBody(cursor);
    cursor.position = end - 1;
    return new DeferredBody(
        cursor.file, start, end, Objects.requireNonNull(function.parameterScope));
  }

  final boolean endsInBody(List<Decl> declared) {
    return !declared.isEmpty()
        && written(declared.getLast()) instanceof Decl.Function function
        && function.body() != null;
  }

  final boolean deferIfBundled(List<Decl> out) {
    if (!scopes.atNamespaceScope() || !current().isBundled()) return false;
    Decl lazy = DeferredDeclaration.defer(cursor, names, declare);
    return lazy != null && out.add(lazy);
  }

  /** Notes what the identifier that comes next means, for the source map. */
  final void noteMeaning() {
    if (reportsErrors || !is(TokenKind.IDENTIFIER) || current().isBundled()) return;
    cursor.file.landmarks.noteMeaning(
        current(),
        scopes
            .current()
            .meaningOf(current().text(), cursor.position, peek(1) == TokenKind.COLON_COLON));
  }

  final void note(Object node, SourceMap.Part part, @Nullable Span span) {
    cursor.file.landmarks.note(node, part, span);
  }

  /** Notes a part of the declarations that the running rule has added. */
  final void noteExtent(List<Decl> out, int countBefore, SourceMap.Part part, Span span) {
    if (reportsErrors) return;
    for (Decl declaration : out.subList(countBefore, out.size())) {
      note(declaration, part, span);
      note(written(declaration), part, span);
    }
  }

  private static Decl written(Decl declaration) {
    return Constraints.isAbbreviated(declaration)
        ? ((Decl.Template) declaration).declaration()
        : declaration;
  }

  final void noteArgument(TemplateArgument argument) {
    if (isTolerant) note(argument, SourceMap.Part.WHOLE, span());
  }

  /** From an earlier position to here. */
  final Span since(int start) {
    return tokens.span(start, cursor.position);
  }

  private void report(SyntaxError error) {
    hasErrors = true;
    if (!isTolerant) cursor.file.diagnostics.report(error.diagnostic());
  }

  /** Skips a declaration that does not parse. Unless it is device code, that is no error yet. */
  final void recoverDeclaration(SyntaxError error, Scope scope, List<Decl> out, int countBefore) {
    int start = ((RuleFrame) _ctx).firstToken;
    Outline outline = Outline.of(tokens, start);
    int end = Math.max(outline.end(), start + 1);
    cursor.position = end;
    scopes.restore(scope);
    angleLevel = NO_ANGLES;
    out.subList(countBefore, out.size()).clear();
    List<String> declared = List.of();
    if (!outline.name().isEmpty()
        && !tokens.is(Math.max(0, outline.nameIndex() - 1), TokenKind.COLON_COLON)) {
      declared = List.of(outline.name());
      if (!outline.name().equals(scope.className)) {
        scope.declare(outline.name(), outline.kind(), start);
      }
    }
    Decl.Opaque opaque =
        new Decl.Opaque(
            tokens.span(start, end), tokens.slice(start, end), declared, error.diagnostic());
    out.add(opaque);
    cursor.file.landmarks.noteUnread(
        opaque, new Salvage(cursor.file, start, end, scope, outline.kind().isType()));
    boolean isDeviceCode = Outline.hasAttribute(tokens, start, end, DEVICE_ATTRIBUTES);
    boolean unbalanced = tokens.closes(start) || tokens.depth(end - 1) > tokens.depth(start);
    if (reportsErrors || isDeviceCode || unbalanced || tokens.token(start).isBundled()) {
      report(SyntaxErrors.orMisspeltKeyword(error, cursor, names, start));
    }
  }

  /** Reports an error, and skips to the end of the statement that has it. */
  final Stmt recoverStatement(SyntaxError error, Scope scope) {
    if (!reportsErrors && !isTolerant) throw error;
    int start = ((RuleFrame) _ctx).firstToken;
    scopes.restore(scope);
    report(SyntaxErrors.orMisspeltKeyword(error, cursor, names, start));
    int next = start;
    while (!tokens.is(next, TokenKind.R_BRACE) && !tokens.is(next, TokenKind.END_OF_FILE)) {
      boolean canEnd = tokens.is(next, TokenKind.SEMICOLON) || tokens.is(next, TokenKind.L_BRACE);
      next = tokens.after(next);
      if (canEnd && next > cursor.position && !tokens.is(next, TokenKind.ELSE)) break;
    }
    cursor.position = Math.max(next, start + 1);
    angleLevel = NO_ANGLES;
    return invalid(start, scope);
  }

  /**
   * In host code an error spoils only its expression, so that the statement around it keeps its
   * scopes. The expression ends at a closing bracket, a semicolon or, if {@code endsAtComma}, a
   * comma.
   */
  final Expr recoverExpression(SyntaxError error, Scope scope, int angles, boolean endsAtComma) {
    if (!isTolerant || angles == tokens.depth(((RuleFrame) _ctx).firstToken)) throw error;
    int start = ((RuleFrame) _ctx).firstToken;
    int next = start;
    while (!tokens.closes(next)
        && !tokens.is(next, TokenKind.SEMICOLON)
        && !(endsAtComma && next >= cursor.position && tokens.is(next, TokenKind.COMMA))) {
      next = tokens.after(next);
    }
    if (next == start) throw error;
    hasErrors = true;
    scopes.restore(scope);
    cursor.position = next;
    angleLevel = angles;
    return new Expr.StatementExpr(
        span(), new Stmt.Compound(span(), List.of(invalid(start, scope))));
  }

  final int angleLevel() {
    return angleLevel;
  }

  private Stmt invalid(int start, Scope scope) {
    return new Stmt.Invalid(
        span(),
        isTolerant
            ? new Salvage(cursor.file, start, cursor.position, scope, false).pieces()
            : List.of());
  }
}
