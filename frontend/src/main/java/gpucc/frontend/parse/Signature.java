package gpucc.frontend.parse;

import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's parameters and what follows them, gathered as they are read. */
final class Signature {
  final SpecifierSet qualifiers = new SpecifierSet();
  boolean isVariadic;
  TypeExpr.RefQualifier refQualifier = TypeExpr.RefQualifier.NONE;
  @Nullable Expr noexcept;
  @Nullable TypeExpr trailingResult;

  /** Where the trailing result starts, or would. */
  int trailer;

  private final List<Parameter> parameters = new ArrayList<>();

  void add(Parameter parameter) {
    parameters.add(parameter);
  }

  List<Parameter> parameters() {
    return parameters;
  }

  TypeExpr.Function type(Span span, TypeExpr leadingResult) {
    boolean none =
        parameters.size() == 1
            && parameters.get(0).name() == null
            && parameters.get(0).type() instanceof TypeExpr.Builtin builtin
            && builtin.type() == BuiltinType.VOID;
    return new TypeExpr.Function(
        span,
        trailingResult == null ? leadingResult : trailingResult,
        trailingResult != null,
        none ? List.of() : parameters,
        isVariadic,
        qualifiers.qualifiers(),
        refQualifier,
        noexcept);
  }
}
