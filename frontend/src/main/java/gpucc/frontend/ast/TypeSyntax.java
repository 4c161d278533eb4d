package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Rewrites written types, for the declarations that others abbreviate or imply. */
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

  /** The innermost type of a declarator, which has no pointer, reference or array. */
  public static TypeExpr leafOf(TypeExpr type) {
    return switch (type) {
      case TypeExpr.Qualified it -> leafOf(it.type());
      case TypeExpr.Pointer it -> leafOf(it.pointee());
      case TypeExpr.Reference it -> leafOf(it.referent());
      case TypeExpr.Array it -> leafOf(it.element());
      default -> type;
    };
  }

  /** The function type with a new template parameter in the place of each {@code auto}. */
  public static TypeExpr.Function nameAutos(
      TypeExpr.Function type, Qualifiers qualifiers, List<TemplateParameter> invented) {
    return replaceParameters(
        type,
        qualifiers,
        (leaf, parameter) -> {
          if (!(leaf instanceof TypeExpr.Auto auto)) return leaf;
          String name = "auto:" + (invented.size() + 1);
          invented.add(
              typeParameter(leaf.span(), name, parameter.isPack(), null, auto.constraint()));
          return new TypeExpr.Named(leaf.span(), Name.of(leaf.span(), name));
        });
  }

  /** A type parameter, which {@code concept} may constrain. */
  public static TemplateParameter typeParameter(
      Span span, String name, boolean isPack, @Nullable TypeExpr fallback, @Nullable Name concept) {
    TypeExpr type = new TypeExpr.Named(span, Name.of(span, name));
    return new TemplateParameter.Type(
        span, name, isPack, fallback, concept == null ? null : constraint(concept, type, isPack));
  }

  /** What {@code concept type} asks for: the concept with the type as its first argument. */
  public static Expr constraint(Name concept, TypeExpr type, boolean isPack) {
    List<TemplateArgument> arguments = new ArrayList<>(List.of(type));
    if (concept.last().arguments() != null) arguments.addAll(concept.last().arguments());
    Span span = concept.span();
    Name.Part last = new Name.Identifier(concept.last().span(), concept.text(), arguments);
    Expr one = new Expr.Id(span, new Name(span, concept.global(), concept.qualifiers(), last));
    return isPack ? new Expr.Fold(span, BinaryOperator.LOGICAL_AND, one, null) : one;
  }

  public static TypeExpr.Function withoutResult(TypeExpr.Function type) {
    return withResult(type, BuiltinType.VOID);
  }

  public static TypeExpr.Function withResult(TypeExpr.Function type, BuiltinType result) {
    return new TypeExpr.Function(
        type.span(),
        new TypeExpr.Builtin(type.span(), result),
        false,
        type.parameters(),
        type.variadic(),
        type.qualifiers(),
        type.refQualifier(),
        null);
  }
}
