package gpucc.sema.overload;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.Written;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the call of a function that has been chosen, with all its arguments. */
public final class Invocations {
  private final OverloadContext sema;

  Invocations(OverloadContext sema) {
    this.sema = sema;
  }

  public List<Typed> convertArguments(
      FunctionType type, List<? extends Operand> arguments, Span span) {
    List<Type> parameters = type.parameters();
    if (arguments.size() < parameters.size()
        || (arguments.size() > parameters.size() && !type.variadic())) {
      throw Problem.ARGUMENT_COUNT.at(
          span,
          arguments.size() < parameters.size() ? "few" : "many",
          parameters.size(),
          arguments.size());
    }
    List<Typed> converted = new ArrayList<>(arguments.size());
    for (Operand argument : arguments) {
      int index = converted.size();
      converted.add(
          index < parameters.size()
              ? sema.initialization.copy(parameters.get(index), argument)
              : promoteVariadic(argument));
    }
    return converted;
  }

  Typed promoteVariadic(Operand argument) {
    Typed value = Untyped.typed(argument);
    if (value.type().isClass()) return passClass(value);
    value = sema.values.rvalue(value);
    Type type = value.type();
    if (type.isVoid()) throw Problem.INCOMPLETE_TYPE.at(value.span(), type);
    if (type.is(Primitive.NULLPTR)) {
      return sema.conversions.convertScalar(value, new PointerType(Primitive.VOID));
    }
    if (type.isFloating()) return sema.conversions.convertScalar(value, Primitive.DOUBLE);
    return type.isIntegerOrEnum()
        ? sema.conversions.convertScalar(value, Promotions.promote(value))
        : value;
  }

  public Typed build(
      OverloadSet.Candidate chosen, @Nullable Typed object, boolean mayBeVirtual, Span span) {
    SourceFunction function = chosen.function();
    checkUsable(function, span);
    return build(
        function,
        function.hasThis() ? object : null,
        withDefaults(function, chosen.arguments(), span),
        mayBeVirtual,
        span);
  }

  public Typed build(
      SourceFunction function,
      @Nullable Typed object,
      List<Typed> arguments,
      boolean mayBeVirtual,
      Span span) {
    if (function.target == Function.Target.KERNEL && !sema.language.isOpenCl()) {
      throw Problem.KERNEL_CALL.at(span, function.name);
    }
    Type result = sema.definitions.resultOf(function, span);
    Typed self = null;
    if (object != null) {
      self = sema.classes.toBase(Trees.materialize(object), function.owner());
      self =
          Trees.retype(
              self,
              self.type().unqualified().qualified(self.type().qualifiers() & Qualifier.CV),
              self.category());
      if (function.kind == Function.Kind.METHOD && function.isTrivial()) {
        return new Typed.Assign(span, self.type(), self, Trees.load(arguments.getFirst()));
      }
    }
    boolean isVirtual =
        mayBeVirtual && function.isVirtual && !function.isFinal && !function.owner().isFinal;
    return new Typed.Call(
        span,
        Trees.resultOf(result),
        Trees.categoryOf(result),
        function,
        self,
        arguments,
        isVirtual);
  }

  public void checkUsable(SourceFunction function, Span use) {
    if (function.isUnusable()) {
      SemanticError error = Problem.DELETED_FUNCTION.at(use, function);
      if (function.errors.isEmpty()) {
        throw error.withNote(function.span, Problem.NOTE_DECLARED_HERE, function.name);
      }
      function.errors.getFirst().rethrowIfHard();
      throw error.because(function.errors.getFirst());
    }
    if (!function.declarations.isEmpty()) {
      Written.checkAvailable(
          function.declarations.getFirst().syntax().specifiers(), function.name, use);
    }
  }

  public List<Typed> withDefaults(SourceFunction function, List<Typed> arguments, Span span) {
    List<Type> parameters = function.type.parameters();
    while (arguments.size() < parameters.size()) {
      SourceFunction.DefaultArgument fallback = function.defaultArgument(arguments.size());
      if (fallback == null) {
        throw Problem.ARGUMENT_COUNT.at(
            span,
            arguments.size() < parameters.size() ? "few" : "many",
            parameters.size(),
            arguments.size());
      }
      sema.unit.enter(span);
      try {
        Operand value =
            sema.reader().operand(fallback.value(), fallback.scope().usedAt(span, sema.viewer));
        Type type = parameters.get(arguments.size());
        arguments.add(sema.viewedFrom(null).initialization.copy(type, value));
      } finally {
        sema.unit.leave();
      }
    }
    return arguments;
  }

  public void checkDestructible(Type type, Span use) {
    if (type.innermostElement().unqualified() instanceof SourceClass owner && !owner.isPlain) {
      SourceFunction destructor = sema.specialMembers.destructor(owner);
      checkUsable(destructor, use);
      sema.access.checkFunction(destructor, null, null, use);
    }
  }

  /** Ends the life of a glvalue. */
  public Typed destroy(Typed object, boolean mayBeVirtual, Span span) {
    if (object.type().isClass()) sema.classes.requireComplete(object.type(), span);
    checkDestructible(object.type(), span);
    if (!(object.type().destructor() instanceof SourceFunction destructor)) {
      return Trees.cast(CastKind.TO_VOID, Primitive.VOID, object);
    }

    return build(destructor, object, List.of(), mayBeVirtual, span);
  }

  /** Traits pass any class to {@code ...} in an unevaluated operand, where it needs no copy. */
  private Typed passClass(Typed value) {
    try {
      return sema.initialization.copy(value.type(), value);
    } catch (SemanticError uncopyable) {
      uncopyable.rethrowIfHard();
      if (!value.isGlvalue()) throw uncopyable;
      return Trees.address(value);
    }
  }
}
