package gpucc.frontend.parse;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The choices in one parser's expressions that only types can settle. The parser takes the likelier
 * reading, and wraps the expression so that Sema can ask for the other.
 */
final class Doubts {
  private final Cursor cursor;
  private final List<Expr.Doubt> open = new ArrayList<>();

  Doubts(Cursor cursor) {
    this.cursor = cursor;
  }

  int count() {
    return open.size();
  }

  /** Notes {@code (name)} at {@code parenthesis}, which was just read as a cast or as a value. */
  void afterParentheses(int parenthesis, TemplateArgument inside) {
    Name name =
        inside instanceof Expr.Id id
            ? id.name()
            : inside instanceof TypeExpr.Named named ? named.name() : null;
    if (name == null
        || name.qualifiers().isEmpty()
        || cursor.tokens.is(parenthesis + 1, TokenKind.TYPENAME)) {
      return;
    }
    switch (cursor.tokens.kind(cursor.position)) {
      case PLUS, MINUS, STAR, AMP, L_PAREN, PLUS_PLUS, MINUS_MINUS, COLON_COLON ->
          add(
              parenthesis,
              new Expr.Id(name.span(), name),
              inside instanceof TypeExpr ? Expr.Guess.TYPE : Expr.Guess.VALUE);
      default -> {}
    }
  }

  /** Notes a member's or a qualified name that was just read with template arguments. */
  void afterName(Expr use, Name name, NameScanner.Scan scan) {
    if (!scan.inClass()
        || name.last().arguments() == null
        || cursor.tokens.is(scan.last() - 1, TokenKind.TEMPLATE)) {
      return;
    }
    Name.Part part = new Name.Identifier(name.last().span(), name.text(), null);
    Name bare = new Name(name.span(), name.global(), name.qualifiers(), part);
    add(
        scan.last() + 1,
        use instanceof Expr.Member member
            ? new Expr.Member(use.span(), member.object(), member.isArrow(), bare)
            : new Expr.Id(use.span(), bare),
        Expr.Guess.TEMPLATE);
  }

  private void add(int token, Expr name, Expr.Guess guess) {
    if (cursor.keepsDoubts && !cursor.reversed.get(token)) {
      open.add(new Expr.Doubt(token, name, guess));
    }
  }

  /**
   * The expression that started at {@code start}, with the doubts since there were {@code from}.
   */
  Expr wrap(Expr reading, int from, int start, int angleLevel) {
    if (open.size() <= from) return reading;
    List<Expr.Doubt> own = List.copyOf(open.subList(from, open.size()));
    open.subList(from, open.size()).clear();
    int end = cursor.position;
    Scope scope = cursor.scopes.current();
    return new Expr.Doubtful(
        reading.span(), reading, own, doubt -> reread(doubt, start, end, scope, angleLevel));
  }

  private @Nullable Expr reread(Expr.Doubt wrong, int start, int end, Scope scope, int angleLevel) {
    synchronized (cursor.file) {
      Grammar parser = cursor.file.parserAt(start, scope);
      parser.reverse(cursor.reversed, wrong.token());
      parser.leaveAngles(angleLevel);
      try {
        Expr other = parser.assignment().value;
        return parser.at() == end ? other : null;
      } catch (SyntaxError neither) {
        return null;
      }
    }
  }
}
