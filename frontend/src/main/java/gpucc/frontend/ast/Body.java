package gpucc.frontend.ast;

import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import java.util.List;

/** A function's body, which stays tokens until someone needs it. */
public interface Body {
  /** From the colon of the member initialisers, or the opening brace, to the closing brace. */
  List<Token> tokens();

  /** Parses on the first call, reporting syntax errors then; later calls give the same tree. */
  Parsed parse();

  /**
   * Parses as host code, and reports nothing. What the grammar cannot read becomes a {@link
   * Stmt.Invalid} that holds the pieces that it can.
   */
  default Parsed parseTolerantly() {
    return parse();
  }

  /** With {@code hasErrors}, some statements are {@link Stmt.Invalid}. */
  record Parsed(List<MemberInitializer> initializers, Stmt.Compound block, boolean hasErrors) {}

  /** A constructor's initialiser for a member or a base. */
  record MemberInitializer(Span span, Name target, Initializer initializer, boolean isPack) {}
}
