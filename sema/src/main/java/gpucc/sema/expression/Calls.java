package gpucc.sema.expression;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Type;
import gpucc.sema.overload.Conversions;
import gpucc.sema.overload.Initialization;
import gpucc.sema.overload.OverloadSet;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Call expressions: of overload sets, function pointers, objects and builtins. */
public final class Calls {
  private final ExpressionContext sema;

  Calls(ExpressionContext sema) {
    this.sema = sema;
  }

  Typed analyse(Expr.Call syntax, Scope scope) {
    Span span = syntax.span();
    if (syntax.callee() instanceof Expr.Id(_, Name name)
        && name.qualifiers().isEmpty()
        && BuiltinCalls.isBuiltin(name.text())
        && !definesOwn(name, scope)) {
      return sema.builtins.call(
          name.text(), sema.expressions.operands(syntax.arguments(), scope), scope, span);
    }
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
    // A type in parentheses starts a cast, which the parser did not see.
    if (syntax.callee() instanceof Expr.Paren && callee instanceof Untyped.TypeName) {
      Untyped.typed(callee);
    }
    return call(callee, sema.expressions.operands(syntax.arguments(), scope), scope, span);
  }

  /** A mere declaration of a builtin still names the builtin. */
  private boolean definesOwn(Name name, Scope scope) {
    for (Meaning meaning :
        sema.lookup.find(sema.lookup.qualifier(name, scope), name.last(), scope, Lookup.Want.ANY)) {
      if (meaning instanceof Function function
          ? function.isDefined() && function.target != Function.Target.HOST
          : !(meaning instanceof Meanings.Poison)) {
        return true;
      }
    }
    return false;
  }

  /** Calls a name with argument-dependent lookup. */
  Typed unqualified(
      Name name, List<Meaning> ordinary, List<Operand> arguments, Scope scope, Span span) {
    String text = name.text();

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
          sema.invocations.destroy(object, !isQualified, span);
      case Untyped.BoundMember(_, Typed object, Typed pointer) -> {
        FunctionType type = (FunctionType) ((MemberPointerType) pointer.type()).member();
        if (Conversions.object(object, type) == null) {
          throw Problem.NOTE_OBJECT_MISMATCH.at(span, object.type());
        }
        yield indirect(pointer, type, object, arguments, span);
      }
      default -> ofValue(Untyped.typed(callee), arguments, scope, span);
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
      return sema.invocations.build(
          (SourceFunction) reference.function(),
          null,
          sema.invocations.convertArguments(type, arguments, span),
          false,
          span);
    }
    return indirect(sema.values.rvalue(callee), type, null, arguments, span);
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
        sema.invocations.convertArguments(type, arguments, span));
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
      return sema.invocations.build(
          only, null, sema.invocations.convertArguments(only.type, arguments, span), false, span);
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
    Typed call = sema.invocations.build(best, object, overloads.qualifier() == null, span);
    if (!scope.isUnevaluated && call.type().isClass() && !call.isGlvalue()) {
      sema.classes.requireComplete(call.type(), span);
    }
    return function.hasThis() || object == null ? call : sema.values.afterEvaluating(object, call);
  }

  /** Calls the member function {@code name} of a class object. */
  public Typed member(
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
  public Typed associated(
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
