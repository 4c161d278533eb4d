package gpucc.frontend.ast;

import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import java.util.List;

/** A parsed file: its declarations, and the tokens that they came from. */
public record SyntaxTree(
    List<Decl> declarations, List<Token> tokens, Dialect dialect, SourceMap map) {
  /** The tokens of a node of this tree, given its span; none if it has no source. */
  public List<Token> tokensOf(Span span) {
    if (!(span.first() instanceof Token first)
        || !(span.last() instanceof Token last)
        || first.index() < 0
        || last.index() < first.index()) {
      return List.of();
    }
    return tokens.subList(first.index(), last.index() + 1);
  }
}
