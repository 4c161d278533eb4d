package gpucc.sema.tree;

import gpucc.frontend.source.Span;

/** An analysed expression, which may still lack a type, as a braced list or an overload set do. */
public interface Operand {
  Span span();
}
