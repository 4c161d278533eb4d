package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Declaration.Tag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks host statements, keeps their scopes, and tells a subclass of each name that they use. */
public abstract class BodyWalker {
  protected final Tokens tokens;
  protected final LocalScopes scopes;
  private int unevaluatedUntil;
  private int maybeDiscarded;

  protected BodyWalker(Tokens tokens, LocalScopes scopes) {
    this.tokens = tokens;
    this.scopes = scopes;
  }

  /** An identifier or {@code this} that follows no dot, arrow or {@code ::}. */
  protected abstract void name(int index, @Nullable Local local);

  /** An identifier after a dot, an arrow or {@code ::}. */
  protected void memberName(int index) {}

  /**
   * A declaration, a {@code using} statement or a namespace alias, after its names are declared.
   */
  protected void declared(Range statement, @Nullable Declaration declaration) {}

  /** A member of a class that is defined inside the function. */
  protected void localMember(Declaration member) {}

  /** Walks a lambda's initialised captures, its parameters and its body. */
  protected void lambda(LambdaSyntax lambda) {
    List<Range> captures = tokens.split(lambda.captures(), TokenKind.COMMA);
    for (Range capture : captures) {
      int equals = tokens.find(capture, TokenKind.EQUAL, TokenKind.EQUAL);
      expression(equals < capture.end() ? new Range(equals, capture.end()) : capture);
    }
    lambdaBody(lambda);
  }

  protected final void lambdaBody(LambdaSyntax lambda) {
    scopes.open();
    for (Range capture : tokens.split(lambda.captures(), TokenKind.COMMA)) {
      int equals = tokens.find(capture, TokenKind.EQUAL, TokenKind.EQUAL);
      if (equals > capture.start() && equals < capture.end()) {
        scopes.declare(tokens.text(equals - 1), Local.Kind.VARIABLE, equals - 1);
      }
    }
    parameters(lambda.parameters());
    type(lambda.trailingReturn());
    statements(lambda.body().inside());
    scopes.close();
  }

  /** Whether the token is outside the operands of {@code sizeof}, {@code decltype} and the like. */
  protected final boolean isEvaluated(int index) {
    return index >= unevaluatedUntil;
  }

  /** Whether the walk is in a branch of {@code if constexpr}. */
  protected final boolean mayBeDiscarded() {
    return maybeDiscarded > 0;
  }

  public final void statements(Range range) {
    scopes.open();
    for (int at = range.start(); at < range.end(); ) at = statement(new Range(at, range.end()));
    scopes.close();
  }

  private void parameters(Range list) {
    for (Declaration parameter : DeclarationReader.parameters(tokens, list)) {
      type(parameter.specifiers());
      expression(parameter.declarators().getFirst().initializer());
    }
    scopes.declareParameters(list);
  }

  private int statement(Range rest) {
    int at = tokens.afterAttributes(rest.start());
    if (at >= rest.end()) return rest.end();
    Range statement = new Range(at, rest.end());
    return switch (tokens.kind(at)) {
      case L_BRACE -> {
        statements(tokens.group(at).inside());
        yield tokens.after(at);
      }
      case IF, WHILE, FOR, SWITCH, CATCH -> control(statement);
      case DO, TRY, ELSE -> statement(new Range(at + 1, rest.end()));
      case CASE, DEFAULT -> {
        int colon = tokens.find(statement, TokenKind.COLON, TokenKind.SEMICOLON);
        expression(new Range(at, colon));
        yield colon + 1;
      }
      case IDENTIFIER -> tokens.is(at + 1, TokenKind.COLON) ? at + 2 : simpleStatement(statement);
      default -> simpleStatement(statement);
    };
  }

  private int control(Range rest) {
    boolean isConstexpr = tokens.is(rest.start() + 1, TokenKind.CONSTEXPR);
    Range header = tokens.group(rest.start() + (isConstexpr ? 2 : 1));
    scopes.open();
    if (tokens.is(rest.start(), TokenKind.CATCH)) {
      parameters(header.inside());
    } else {
      for (Range clause : tokens.split(header.inside(), TokenKind.SEMICOLON)) clause(clause);
    }
    if (isConstexpr) maybeDiscarded++;
    int at = statement(new Range(header.end(), rest.end()));
    if (tokens.is(rest.start(), TokenKind.IF) && tokens.is(at, TokenKind.ELSE)) {
      at = statement(new Range(at, rest.end()));
    }
    if (isConstexpr) maybeDiscarded--;
    scopes.close();
    return at;
  }

  /** In a condition {@code a && b} and {@code a * b} are expressions: they initialise nothing. */
  private void clause(Range clause) {
    Declaration declaration = declarationAt(clause);
    boolean initializes = false;
    if (declaration != null) {
      for (Declarator declarator : declaration.declarators()) {
        Range initializer = declarator.initializer();
        initializes |= !initializer.isEmpty() && initializer.start() != declarator.name().end();
        initializes |= declarator.shape() == Declaration.Shape.PLAIN;
      }
    }
    if (declaration != null && initializes) {
      declaration(declaration);
    } else {
      expression(clause);
    }
  }

  private int simpleStatement(Range rest) {
    int start = rest.start();
    Declaration declaration = declarationAt(rest);
    if (declaration != null) {
      declaration(declaration);
      declared(declaration.range(), declaration);
      return declaration.range().end();
    }
    int end = start;
    while (end < rest.end() && !tokens.is(end, TokenKind.SEMICOLON)) end = tokens.after(end);
    if (tokens.is(start, TokenKind.USING)) {
      if (tokens.is(start + 2, TokenKind.EQUAL)) {
        type(new Range(start + 3, end));
        scopes.declare(tokens.text(start + 1), Local.Kind.TYPE, start);
      }
      declared(new Range(start, end + 1), null);
    } else if (tokens.is(start, TokenKind.NAMESPACE)) {
      declared(new Range(start, end + 1), null);
    } else if (!tokens.is(start, TokenKind.GOTO)) {
      expression(new Range(start, end));
    }
    return end + 1;
  }

  private @Nullable Declaration declarationAt(Range range) {
    Local first = scopes.find(tokens.text(range.start()));
    boolean isValue =
        first != null && first.kind() != Local.Kind.TYPE && first.kind() != Local.Kind.PACK;
    return isValue ? null : DeclarationReader.local(tokens, range);
  }

  private void declaration(Declaration declaration) {
    Tag tag = declaration.tag();
    if (tag == null) type(declaration.specifiers());
    scopes.declare(declaration, false);
    if (tag != null) {
      type(tag.bases());
      if (!tag.isEnum()) classBody(tag);
    }
    for (Declarator declarator : declaration.declarators()) {
      expression(new Range(declarator.name().end(), declarator.end()));
      expression(declarator.initializer());
    }
  }

  private void classBody(Tag tag) {
    Range body = tag.body().inside();
    scopes.open();
    List<Declaration> members = new ArrayList<>();
    for (int at = body.start(); at < body.end(); ) {
      Declaration member = DeclarationReader.member(tokens, new Range(at, body.end()), tag.name());
      at =
          member == null || tokens.is(at, TokenKind.COLON)
              ? tokens.after(at)
              : member.range().end();
      if (member == null || at != member.range().end()) continue;
      members.add(member);
      for (Declarator declarator : member.declarators()) {
        scopes.declare(declarator.identifier(tokens), Local.Kind.VARIABLE, member.range().start());
      }
    }
    for (Declaration member : members) {
      localMember(member);
      type(member.specifiers());
      if (Trait.isDeviceOnly(member.traits())) continue;
      for (Declarator declarator : member.declarators()) {
        scopes.open();
        parameters(declarator.parameters().inside());
        expression(declarator.initializer());
        statements(declarator.body().inside());
        scopes.close();
      }
    }
    scopes.close();
  }

  private void type(Range range) {
    unevaluatedUntil = Math.max(unevaluatedUntil, range.end());
    expression(range);
    if (unevaluatedUntil == range.end()) unevaluatedUntil = 0;
  }

  public final void expression(Range range) {
    for (int i = range.start(); i < range.end(); i++) {
      switch (tokens.kind(i)) {
        case SIZEOF, ALIGNOF, DECLTYPE, TYPEOF, NOEXCEPT, TYPEID, STATIC_ASSERT ->
            unevaluatedUntil = Math.max(unevaluatedUntil, afterUnaryOperand(i + 1));
        case ATTRIBUTE, PRAGMA -> i = tokens.afterAttribute(i) - 1;
        case L_BRACKET -> {
          LambdaSyntax lambda = LambdaSyntax.at(tokens, i);
          if (lambda != null) {
            lambda(lambda);
            i = lambda.range().end() - 1;
          }
        }
        case L_PAREN -> {
          if (tokens.is(i + 1, TokenKind.L_BRACE)
              && tokens.is(tokens.partner(i) - 2, TokenKind.SEMICOLON)) {
            statements(tokens.group(i + 1).inside());
            i = tokens.partner(i);
          }
        }
        case IDENTIFIER, THIS -> identifier(i);
        default -> {}
      }
    }
  }

  private void identifier(int index) {
    switch (tokens.kind(index - 1)) {
      case DOT, ARROW, COLON_COLON, TEMPLATE -> memberName(index);
      default -> name(index, scopes.find(tokens.text(index)));
    }
  }

  private int afterUnaryOperand(int start) {
    if (tokens.is(start, TokenKind.L_PAREN)) return tokens.after(start);
    int at = start;
    while (tokens.is(at, TokenKind.STAR)
        || tokens.is(at, TokenKind.AMP)
        || tokens.is(at, TokenKind.MINUS)) {
      at++;
    }
    at = Math.max(tokens.after(at), tokens.afterQualifiedName(at));
    while (true) {
      switch (tokens.kind(at)) {
        case L_BRACKET, L_PAREN -> at = tokens.after(at);
        case DOT, ARROW -> at += 2;
        default -> {
          return at;
        }
      }
    }
  }
}
