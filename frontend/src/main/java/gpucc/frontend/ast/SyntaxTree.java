package gpucc.frontend.ast;

import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import java.util.List;

/** A parsed file: its declarations, and the tokens that they came from. */
public record SyntaxTree(List<Decl> declarations, List<Token> tokens) {
  /** The tokens of a node of this tree, given its span. */
  public List<Token> tokensOf(Span span) {
    return tokens.subList(((Token) span.first()).index(), ((Token) span.last()).index() + 1);
  }
}
