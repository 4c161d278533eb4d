package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;

/** How a variable, a member, a capture or a new object is initialised. */
public sealed interface Initializer {
  Span span();

  /** {@code = value}, where the value may be an {@link Expr.InitList}. */
  record Copy(Span span, Expr value) implements Initializer {}

  /** {@code (arguments)}. */
  record Direct(Span span, List<Expr> arguments) implements Initializer {}

  /** <code>{elements}</code> with no equals sign. */
  record Braced(Span span, Expr.InitList list) implements Initializer {}
}
