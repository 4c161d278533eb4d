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

  record Type(Span span, @Nullable String name, boolean isPack, @Nullable TypeExpr defaultValue)
      implements TemplateParameter {}

  record Value(
      Span span, @Nullable String name, boolean isPack, TypeExpr type, @Nullable Expr defaultValue)
      implements TemplateParameter {}

  record Template(
      Span span,
      @Nullable String name,
      boolean isPack,
      List<TemplateParameter> parameters,
      @Nullable TypeExpr defaultValue)
      implements TemplateParameter {}
}
