package gpucc.frontend.ast;

import gpucc.frontend.source.Span;

/**
 * A type or an expression. A template's name arrives as a {@link TypeExpr.Named}, and a name that
 * the parser could not classify as an {@link Expr.Id}, which may turn out to be a type or template.
 */
public sealed interface TemplateArgument permits TypeExpr, Expr {
  Span span();
}
