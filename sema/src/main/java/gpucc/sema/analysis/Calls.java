package gpucc.sema.analysis;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Call expressions: of overload sets, function pointers, objects and builtins. */
final class Calls {
  private final Analyzer sema;

  Calls(Analyzer sema) {
    this.sema = sema;
  }

  Typed analyse(Expr.Call syntax, Scope scope) {
    Span span = syntax.span();
    if (syntax.callee() instanceof Expr.Id(_, Name name)
        && !name.isQualified()
        && name.last() instanceof Name.Identifier part) {
      List<Meaning> found = sema.lookup.find(null, part, scope, Lookup.Want.ANY);
      boolean isPoison = !found.isEmpty() && found.getFirst() instanceof Meanings.Poison;
      if (found.isEmpty()
          || isPoison
          || (Lookup.isFunction(found.getFirst())
              && !(((Entity) found.getFirst()).parent instanceof ClassType))) {
        return unqualified(
            name, found, sema.expressions.operands(syntax.arguments(), scope), scope, span);
      }
    }
    Operand callee = sema.expressions.operand(syntax.callee(), scope);
    return call(callee, sema.expressions.operands(syntax.arguments(), scope), scope, span);
  }

  /** Calls a name with argument-dependent lookup. */
  Typed unqualified(
      Name name, List<Meaning> ordinary, List<Operand> arguments, Scope scope, Span span) {
    String text = name.text();
    if (ordinary.isEmpty() && text.startsWith("__")) {
      Typed builtin = sema.builtins.call(text, arguments, span);
      if (builtin != null) return builtin;
    }
    List<Meaning> functions =
        sema.lookup.withAssociated(ordinary, text, arguments, scope, name.span());
    if (functions.isEmpty()) {
      if (!ordinary.isEmpty()) sema.lookup.require(name, scope, Lookup.Want.ANY);
      throw sema.lookup.notFound(null, name.last(), scope, Lookup.Want.ANY);
    }
    List<TemplateArgument> written = name.last().arguments();
    List<WrittenArgument> explicit =
        written == null ? null : sema.templateArguments.analyse(written, scope);
    return overloaded(
        new Untyped.Overloads(name.span(), text, functions, explicit, null),
        arguments,
        scope,
        span);
  }

  Typed call(Operand callee, List<Operand> arguments, Scope scope, Span span) {
    return switch (callee) {
      case Untyped.Overloads overloads -> overloaded(overloads, arguments, scope, span);
      case Untyped.TypeName(_, Type type) ->
          sema.casts.functional(
              type,
              new Initialization.Source(span, arguments, Initialization.Source.Syntax.PARENTHESES));
      case Untyped.TemplateName(_, SourceTemplate template) -> {
        Initialization.Source source =
            new Initialization.Source(span, arguments, Initialization.Source.Syntax.PARENTHESES);
        yield sema.casts.functional(sema.guides.deduce(template, source), source);
      }
      case Untyped.Destructor(_, Typed object, boolean isQualified) ->
          destroy(object, !isQualified, span);
      case Untyped.BoundMember(_, Typed object, Typed pointer) -> {
        FunctionType type = (FunctionType) ((MemberPointerType) pointer.type()).member();
        if (Conversions.object(object, type) == null) {
          throw Problem.NOTE_OBJECT_MISMATCH.at(span, object.type());
        }
        yield indirect(pointer, type, object, arguments, span);
      }
      default -> ofValue(sema.expressions.typed(callee), arguments, scope, span);
    };
  }

  private Typed ofValue(Typed callee, List<Operand> arguments, Scope scope, Span span) {
    if (callee.type().unqualified() instanceof SourceClass type) {
      List<Meaning> operators = Lookup.functionsOf(sema.lookup.member(type, "operator()", span));
      if (!operators.isEmpty()) {
        return overloaded(
            new Untyped.Overloads(span, "operator()", operators, null, callee),
            arguments,
            scope,
            span);
      }
      for (Meaning conversion : sema.conversions.conversionFunctions(type)) {
        if (conversion instanceof Function function
            && Trees.decayed(function.type.result().nonReference()) instanceof PointerType pointer
            && pointer.pointee() instanceof FunctionType) {
          return ofValue(sema.initialization.copy(pointer, callee), arguments, scope, span);
        }
      }
    }
    if (!(Trees.decayed(callee.type()) instanceof PointerType(FunctionType type))) {
      throw Problem.NOT_CALLABLE.at(span, callee.type());
    }
    Typed target = callee instanceof Typed.AddressOf address ? address.operand() : callee;
    if (target instanceof Typed.FunctionRef reference) {
      return build(
          (SourceFunction) reference.function(),
          null,
          convertArguments(type, arguments, span),
          false,
          span);
    }
    return indirect(sema.expressions.rvalue(callee), type, null, arguments, span);
  }

  private Typed indirect(
      Typed pointer,
      FunctionType type,
      @Nullable Typed object,
      List<Operand> arguments,
      Span span) {
    Type result = type.result();
    sema.classes.define(result);
    return new Typed.IndirectCall(
        span,
        Trees.resultOf(result),
        Trees.categoryOf(result),
        pointer,
        type,
        object,
        convertArguments(type, arguments, span));
  }

  List<Typed> convertArguments(FunctionType type, List<? extends Operand> arguments, Span span) {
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
    Typed value = sema.expressions.typed(argument);
    if (value.type().isClass()) return sema.initialization.copy(value.type(), value);
    value = sema.expressions.rvalue(value);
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

  private Typed overloaded(
      Untyped.Overloads overloads, List<Operand> arguments, Scope scope, Span span) {
    Typed object = overloads.object();
    Type self = scope.thisType;
    boolean usesThis =
        object == null
            && self != null
            && ((Entity) overloads.functions().getFirst()).parent instanceof ClassType owner
            && sema.classes.distance(self, owner) >= 0;
    OverloadSet set = new OverloadSet(sema, overloads.span());
    set.isUnevaluated = scope.isUnevaluated;
    set.addAll(
        overloads.functions(),
        overloads.arguments(),
        usesThis && self != null ? Trees.self(self, span) : object,
        arguments);
    if (!set.hasViable()
        && sema.language.isOpenCl()
        && overloads.functions().size() == 1
        && overloads.functions().getFirst() instanceof SourceFunction only
        && !only.hasThis()) {
      return build(only, null, convertArguments(only.type, arguments, span), false, span);
    }
    OverloadSet.Candidate best =
        set.require(Problem.NO_MATCHING_FUNCTION, Problem.AMBIGUOUS_CALL, overloads.name());
    SourceFunction function = best.function();
    if (function.name.equals("printf") && function.span.isBundled()) {
      Warnings.checkFormat(sema, arguments);
    }
    if (function.hasThis() && object == null) {
      if (!usesThis) throw Problem.NEEDS_OBJECT.at(span, function.name);
      object = Trees.dereference(sema.names.thisPointer(scope, span));
    }
    sema.access.checkFunction(function, object, overloads.qualifier(), overloads.span());
    Typed call = build(best, object, overloads.qualifier() == null, span);
    if (!scope.isUnevaluated && call.type().isClass() && !call.isGlvalue()) {
      sema.classes.requireComplete(call.type(), span);
    }
    return function.hasThis() || object == null
        ? call
        : sema.expressions.afterEvaluating(object, call);
  }

  Typed build(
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

  Typed build(
      SourceFunction function,
      @Nullable Typed object,
      List<Typed> arguments,
      boolean mayBeVirtual,
      Span span) {
    if (function.target == Function.Target.KERNEL) {
      throw Problem.KERNEL_CALL.at(span, function.name);
    }
    Type result = sema.bodies.resultOf(function, span);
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

  void checkUsable(SourceFunction function, Span use) {
    if (function.isUnusable()) {
      SemanticError error = Problem.DELETED_FUNCTION.at(use, function);
      if (function.errors.isEmpty()) {
        throw error.withNote(function.span, Problem.NOTE_DECLARED_HERE, function.name);
      }
      function.errors.getFirst().rethrowIfHard();
      throw error.because(function.errors.getFirst());
    }
    if (!function.declarations.isEmpty()) {
      FunctionDeclarations.checkAvailable(
          function.declarations.getFirst().syntax().specifiers(), function.name, use);
    }
  }

  List<Typed> withDefaults(SourceFunction function, List<Typed> arguments, Span span) {
    List<Type> parameters = function.type.parameters();
    while (arguments.size() < parameters.size()) {
      FunctionDeclarations.DefaultArgument fallback =
          FunctionDeclarations.defaultArgument(function, arguments.size());
      if (fallback == null) {
        throw Problem.ARGUMENT_COUNT.at(
            span,
            arguments.size() < parameters.size() ? "few" : "many",
            parameters.size(),
            arguments.size());
      }
      sema.enter(span);
      try {
        Operand value = sema.expressions.operand(fallback.value(), fallback.scope());
        Type type = parameters.get(arguments.size());
        arguments.add(sema.viewedFrom(null, () -> sema.initialization.copy(type, value)));
      } finally {
        sema.leave();
      }
    }
    return arguments;
  }

  void checkDestructible(Type type, Span use) {
    if (type.innermostElement().unqualified() instanceof SourceClass owner && !owner.isPlain) {
      SourceFunction destructor = sema.specialMembers.destructor(owner);
      checkUsable(destructor, use);
      sema.access.checkFunction(destructor, null, null, use);
    }
  }

  /** Ends the life of a glvalue. */
  Typed destroy(Typed object, boolean mayBeVirtual, Span span) {
    if (object.type().isClass()) sema.classes.requireComplete(object.type(), span);
    checkDestructible(object.type(), span);
    if (!(object.type().destructor() instanceof SourceFunction destructor)) {
      return Trees.cast(CastKind.TO_VOID, Primitive.VOID, object);
    }

    return build(destructor, object, List.of(), mayBeVirtual, span);
  }

  /** Calls the member function {@code name} of a class object. */
  Typed member(
      Typed object,
      String name,
      @Nullable List<WrittenArgument> explicit,
      List<Operand> arguments,
      Scope scope) {
    Span span = object.span();
    List<Meaning> functions =
        Lookup.functionsOf(
            sema.lookup.member((SourceClass) object.type().unqualified(), name, span));
    if (functions.isEmpty()) throw Problem.NO_MEMBER.at(span, name, object.type(), "");
    return overloaded(
        new Untyped.Overloads(span, name, functions, explicit, object), arguments, scope, span);
  }

  /** Calls a function that only argument-dependent lookup finds. */
  Typed associated(
      String name, @Nullable List<WrittenArgument> explicit, Typed argument, Scope scope) {
    Span span = argument.span();
    List<Meaning> functions =
        sema.lookup.withAssociated(List.of(), name, List.of(argument), scope, span);
    if (functions.isEmpty()) throw Problem.NO_MEMBER.at(span, name, argument.type(), "");
    return overloaded(
        new Untyped.Overloads(span, name, functions, explicit, null),
        List.of(argument),
        scope,
        span);
  }
}
