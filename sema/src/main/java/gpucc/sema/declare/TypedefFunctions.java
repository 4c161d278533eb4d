package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Alias;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import java.util.ArrayList;
import java.util.List;

/** Functions declared with a type's name, as in {@code Callback f;}, which parse as variables. */
public final class TypedefFunctions {
  private TypedefFunctions() {}

  /** The prototype that such a declaration stands for; any other declaration is left alone. */
  public static Decl spelledOut(DeclarationContext sema, Decl declaration, Scope scope) {
    if (!(declaration instanceof Decl.Variable syntax)
        || syntax.initializer() != null
        || !(syntax.type() instanceof TypeExpr.Named || syntax.type() instanceof TypeExpr.Decltype)
        || !isFunction(sema, syntax.type(), scope)) {
      return declaration;
    }
    FunctionType type = (FunctionType) sema.guides.resolve(syntax.type(), scope);
    Span span = syntax.span();
    List<Parameter> parameters = new ArrayList<>();
    for (Type parameter : type.parameters()) {
      parameters.add(
          new Parameter(
              span,
              Specifiers.NONE,
              named(parameter, parameters.size() + 1, span, scope),
              null,
              false,
              null));
    }
    int qualifiers = type.thisQualifiers();
    TypeExpr.Function prototype =
        new TypeExpr.Function(
            span,
            named(type.result(), 0, span, scope),
            false,
            parameters,
            type.variadic(),
            new Qualifiers(
                (qualifiers & Qualifier.CONST) != 0, (qualifiers & Qualifier.VOLATILE) != 0, false),
            TypeExpr.RefQualifier.valueOf(type.refQualifier().name()),
            type.isNoexcept() ? new Expr.BoolLiteral(span, true) : null);
    return new Decl.Function(
        span,
        syntax.specifiers(),
        Decl.FunctionKind.ORDINARY,
        prototype,
        syntax.name(),
        Decl.Definition.NONE,
        null);
  }

  /** An error in the type is left for the variable's declaration to meet. */
  private static boolean isFunction(DeclarationContext sema, TypeExpr type, Scope scope) {
    try {
      return sema.guides.resolve(type, scope) instanceof FunctionType;
    } catch (SemanticError _) {
      return false;
    }
  }

  private static TypeExpr named(Type type, int place, Span span, Scope scope) {
    String name = "(type " + place + " at " + Scope.position(span) + ")";
    scope.add(name, new Alias(name, scope.owner, span, type));
    return new TypeExpr.Named(span, Name.of(span, name));
  }
}
