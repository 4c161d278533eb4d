package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One parameter of a template. */
public sealed interface TemplateParameter {
  Span span();

  @Nullable String name();

  boolean isPack();

  @Nullable TemplateArgument defaultValue();

  /**
   * What must hold once all parameters have arguments: its own constraint and, for the last one
   * that a head lists, the head's requires-clause.
   */
  @Nullable Expr constraint();

  default TemplateParameter with(Expr constraint) {
    return switch (this) {
      case Type it -> new Type(it.span, it.name, it.isPack, it.defaultValue, constraint);
      case Value it -> new Value(it.span, it.name, it.isPack, it.type, it.defaultValue, constraint);
      case Template it ->
          new Template(it.span, it.name, it.isPack, it.parameters, it.defaultValue, constraint);
    };
  }

  record Type(
      Span span,
      @Nullable String name,
      boolean isPack,
      @Nullable TypeExpr defaultValue,
      @Nullable Expr constraint)
      implements TemplateParameter {}

  record Value(
      Span span,
      @Nullable String name,
      boolean isPack,
      TypeExpr type,
      @Nullable Expr defaultValue,
      @Nullable Expr constraint)
      implements TemplateParameter {}

  record Template(
      Span span,
      @Nullable String name,
      boolean isPack,
      List<TemplateParameter> parameters,
      @Nullable TypeExpr defaultValue,
      @Nullable Expr constraint)
      implements TemplateParameter {}
}
