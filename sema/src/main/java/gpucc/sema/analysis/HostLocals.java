package gpucc.sema.analysis;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Declares what a host function declares, as far as types and constants need it. */
final class HostLocals {
  private final Analyzer sema;

  HostLocals(Analyzer sema) {
    this.sema = sema;
  }

  /** The scope of a host function's parameters. {@code name} stands for it in symbols. */
  Scope open(SourceFunction.Declaration definition, String name, Entity parent) {
    Decl.Function syntax = definition.syntax();
    FunctionType type = new FunctionType(Primitive.VOID, List.of());
    SourceFunction function =
        new SourceFunction(
            sema, Function.Kind.FREE, name, parent, sema.global, syntax.span(), type);
    function.isStatic = true;
    Scope scope = new Scope(Scope.Kind.PARAMETERS, definition.scope(), function);
    scope.function = new FunctionContext(function);
    scope.isUnevaluated = false;
    scope.isSubstitution = false;
    if (definition.scope().owner instanceof SourceClass owner) {
      scope.thisType =
          syntax.type().qualifiers().isConst() ? owner.qualified(Qualifier.CONST) : owner;
    }
    declareParameters(syntax.type().parameters(), scope);
    return scope;
  }

  void declareParameters(List<Parameter> parameters, Scope scope) {
    for (Parameter parameter : parameters) {
      try {
        sema.types.declareParameters(List.of(parameter), scope);
      } catch (SemanticError unknown) {
        if (parameter.name() != null) hide(parameter.name().text(), parameter.span(), scope);
      }
    }
  }

  static void hide(String name, Span span, Scope scope) {
    scope.add(name, new Meanings.Poison(hostOnly(span)), span);
  }

  static SemanticError hostOnly(Span span) {
    return Problem.UNSUPPORTED.at(span, "host code");
  }

  /** An initialiser matters only if it gives the type, or perhaps a constant. */
  void declareVariable(Decl.Variable syntax, Scope scope) {
    String name = syntax.name().text();
    try {
      Type type = sema.variables.declaredType(syntax, scope);
      boolean isDeduced = Patterns.hasPlaceholder(type);
      if (isDeduced || type.isConst()) {
        List<SemanticError> errors = Objects.requireNonNull(scope.function).errors;
        errors.clear();
        sema.locals.declare(syntax, scope, new ArrayList<>());
        if (isDeduced || errors.isEmpty()) return;
        scope.forget(name);
      }
      Span span = syntax.span();
      scope.add(
          name, new Variable(name, scope.owner, span, type, Variable.Storage.AUTOMATIC), span);
    } catch (SemanticError unknown) {
      hide(name, syntax.span(), scope);
    }
  }
}
