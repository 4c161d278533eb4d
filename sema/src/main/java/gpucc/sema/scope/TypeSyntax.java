package gpucc.sema.scope;

import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Rewrites written types, for the declarations that the analyser makes up. */
public final class TypeSyntax {
  /** Gives what to write for the innermost type of a declarator. */
  public interface Replacement {
    TypeExpr of(TypeExpr leaf);
  }

  private TypeSyntax() {}

  /** The type with its innermost part, which has no pointer, reference or array, replaced. */
  public static TypeExpr replaceLeaf(TypeExpr type, Replacement replacement) {
    Span span = type.span();
    return switch (type) {
      case TypeExpr.Qualified it ->
          new TypeExpr.Qualified(span, replaceLeaf(it.type(), replacement), it.qualifiers());
      case TypeExpr.Pointer it ->
          new TypeExpr.Pointer(span, replaceLeaf(it.pointee(), replacement));
      case TypeExpr.Reference it ->
          new TypeExpr.Reference(span, replaceLeaf(it.referent(), replacement), it.isRvalue());
      case TypeExpr.Array it ->
          new TypeExpr.Array(span, replaceLeaf(it.element(), replacement), it.size());
      default -> replacement.of(type);
    };
  }

  /** The function type with these qualifiers, and the innermost type of each parameter replaced. */
  public static TypeExpr.Function replaceParameters(
      TypeExpr.Function type,
      Qualifiers qualifiers,
      BiFunction<TypeExpr, Parameter, TypeExpr> replacement) {
    List<Parameter> parameters = new ArrayList<>();
    for (Parameter it : type.parameters()) {
      parameters.add(
          new Parameter(
              it.span(),
              it.specifiers(),
              replaceLeaf(it.type(), leaf -> replacement.apply(leaf, it)),
              it.name(),
              it.isPack(),
              it.defaultValue()));
    }
    return new TypeExpr.Function(
        type.span(),
        type.result(),
        type.trailingResult(),
        parameters,
        type.variadic(),
        qualifiers,
        type.refQualifier(),
        type.noexcept());
  }
}
