package gpucc.sema.scope;

import gpucc.frontend.source.Span;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.tree.Operand;

/** A template argument before it has met its parameter. */
public sealed interface WrittenArgument {
  Span span();

  /** A type, a template, or something that is already in its final form. */
  record Known(Span span, TemplateArg argument) implements WrittenArgument {}

  /** An expression that has yet to be converted and evaluated. */
  record Expression(Span span, Operand value) implements WrittenArgument {}
}
