package gpucc.frontend.parse;

import gpucc.frontend.ast.Stmt;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Host code that does not parse, which the host compiler may yet accept. The launches, lambdas and
 * names in it still count, so the grammar is tried at each token for a block or an operand.
 */
final class Salvage {
  private final ParsedFile file;
  private final int start;
  private final int end;
  private final Scope scope;
  private final boolean hasMembers;
  private @Nullable List<Stmt> pieces;

  /** With {@code hasMembers}, braces hold the members of a class and not statements. */
  Salvage(ParsedFile file, int start, int end, Scope scope, boolean hasMembers) {
    this.file = file;
    this.start = start;
    this.end = end;
    this.scope = scope;
    this.hasMembers = hasMembers;
  }

  List<Stmt> pieces() {
    synchronized (file) {
      if (pieces == null) {
        pieces = new ArrayList<>();
        for (int at = start; at < end && file.salvageBudget > 0; ) at = read(at, pieces);
      }
      return pieces;
    }
  }

  private int read(int at, List<Stmt> out) {
    boolean isBlock = file.tokens.is(at, TokenKind.L_BRACE);
    Grammar parser =
        file.tolerantParserAt(
            at, isBlock && hasMembers ? new Scope(Scope.Kind.CLASS, scope) : scope);
    try {
      Stmt piece;
      if (!isBlock) {
        var operand = parser.unary().value;
        piece = new Stmt.Expression(operand.span(), operand);
      } else if (hasMembers) {
        var members = parser.members().list;
        piece = new Stmt.Declaration(file.tokens.span(at, parser.at()), members);
      } else {
        piece = parser.compound().value;
      }
      out.add(piece);
      return parser.at();
    } catch (SyntaxError unreadable) {
      file.salvageBudget -= 1 + parser.at() - at;
      return at + 1;
    }
  }
}
