package gpucc.sema.statement;

import gpucc.frontend.ast.Body;
import gpucc.frontend.source.Span;
import gpucc.sema.expression.Warnings;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.MemberInitializers;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Analyses function bodies. Their errors are kept with the function until device code needs it. */
public final class Bodies {
  private final StatementContext sema;

  Bodies(StatementContext sema) {
    this.sema = sema;
  }

  public @Nullable FunctionBody analyse(SourceFunction function) {
    // Only the host compiler reads a host function, unless its result type is in the body.
    if (function.target == Function.Target.HOST
        && function.synthesizer == null
        && !Patterns.hasPlaceholder(function.type.result())) {
      return null;
    }
    sema.unit.enter(function.span);
    try {
      return function.synthesizer != null
          ? function.synthesizer.get()
          : analyse(function, Objects.requireNonNull(function.definition));
    } catch (SemanticError error) {
      function.errors = List.of(error);
      return null;
    } finally {

      sema.unit.leave();
    }
  }

  private @Nullable FunctionBody analyse(
      SourceFunction function, SourceFunction.Declaration definition) {
    Body.Parsed parsed = Objects.requireNonNull(definition.syntax().body()).parse();

    FunctionContext context = new FunctionContext(function);
    Scope scope = new Scope(Scope.Kind.PARAMETERS, definition.scope(), function);
    scope.function = context;
    scope.isUnevaluated = false;
    scope.isSubstitution = false;
    // The host compiler instantiates function templates at the end of the file.
    Span span = definition.syntax().span();
    return sema.unit.at(
        scope.isTemplated || span.isBundled() ? Scope.EVERYWHERE : Scope.position(span),
        () -> sema.viewedFrom(scope).bodies.analyse(definition, parsed, context, scope));
  }

  private @Nullable FunctionBody analyse(
      SourceFunction.Declaration definition,
      Body.Parsed parsed,
      FunctionContext context,
      Scope scope) {
    SourceFunction function = context.function;
    if (context.closure == null) {
      scope.thisType =
          function.hasThis() ? function.owner().qualified(function.type.thisQualifiers()) : null;
    }
    List<Variable> parameters =
        sema.types.declareParameters(definition.syntax().type().parameters(), scope);
    for (Variable parameter : parameters) {
      if (!parameter.type.isReference()) {
        sema.classes.requireComplete(parameter.type, parameter.span);
      }
    }
    if (function.type.result().isClass()) {
      sema.classes.requireComplete(function.type.result(), function.span);
    }
    if (sema.language.isOpenCl() && function.target == Function.Target.KERNEL) {
      sema.openCl.checkKernel(definition, parameters);
    }
    MemberInitializers initializers = null;
    if (function.parent instanceof SourceClass owner
        && function.hasThis()
        && context.closure == null) {
      sema.classes.requireComplete(owner, function.span);
    }
    if (function.kind == Function.Kind.CONSTRUCTOR) {
      initializers = new MemberInitializers(sema, (SourceClass) function.owner(), function.span);
      for (Body.MemberInitializer written : parsed.initializers()) initializers.add(written, scope);
    }
    Statement.Block block = sema.statements.block(parsed.block(), scope);
    if (!parsed.hasErrors()) checkJumps(context);
    function.errors = context.errors;
    if (parsed.hasErrors() || !context.errors.isEmpty()) {
      function.faultyBlock = block;
      return null;
    }
    Warnings.checkReturns(sema, context, block);
    returnInPlace(context, block);
    if (Patterns.hasPlaceholder(function.type.result())) {
      function.type = function.type.withResult(Primitive.VOID);
    }
    return initializers != null
        ? initializers.body(parameters, block)
        : new FunctionBody(parameters, List.of(), List.of(), block);
  }

  /** Like g++, builds a local in the result if it is in the outermost block and always returned. */
  private static void returnInPlace(FunctionContext context, Statement.Block block) {
    Variable local = context.exits.isEmpty() ? null : context.exits.getFirst().local();
    if (local == null || local.isConstexpr || local.alignment != 0 || !context.labels.isEmpty()) {
      return;
    }
    if (!(local.type.unqualified() instanceof ClassType type)
        || local.type.isVolatile()
        || type.isTrivialForCalls
        || type != context.function.type.result().unqualified()) {
      return;
    }
    for (FunctionContext.Exit exit : context.exits) {
      if (exit.local() != local) return;
    }
    for (Statement statement : block.statements()) {
      local.isReturnedInPlace |=
          statement instanceof Statement.Declare declaration && declaration.variable() == local;
    }
    if (!local.isReturnedInPlace) return;
    for (FunctionContext.Exit exit : context.exits) {
      exit.block()
          .set(exit.index(), new Statement.Return(exit.block().get(exit.index()).span(), null));
    }
  }

  private static void checkJumps(FunctionContext context) {
    for (FunctionContext.Place jump : context.gotos) {
      FunctionContext.Place target = context.labelPlaces.get(jump.label());
      if (target == null) {
        context.errors.add(Problem.UNDECLARED_LABEL.at(jump.span(), jump.label()));
      } else if (!jump.live().containsAll(target.live())) {
        context.errors.add(
            Problem.JUMP_PAST_INITIALIZATION.at(jump.span(), target.live().getLast().name));
      }
    }
  }

  /** A function's result type, deduced from its body if need be. */
  public Type resultOf(SourceFunction function, Span use) {
    if (function.resultError != null) {
      throw function.resultError.withNote(use, Problem.NOTE_NEEDED_HERE, function);
    }
    if (!Patterns.hasPlaceholder(function.type.result())) return function.type.result();
    function.body();
    if (!function.errors.isEmpty()) {
      throw function
          .errors
          .getFirst()
          .hardened()
          .withNote(
              use,
              function.isTemplated() ? Problem.NOTE_INSTANTIATION : Problem.NOTE_NEEDED_HERE,
              function);
    }
    if (Patterns.hasPlaceholder(function.type.result())) {
      throw Problem.USED_BEFORE_DEDUCED.at(use, function.name);
    }
    return function.type.result();
  }
}
