package gpucc.sema.analysis;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceVariable;
import gpucc.sema.scope.TreeWalker;
import gpucc.sema.scope.Unit;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows device code to all that it uses. This is what instantiates function templates, and what
 * reports the errors of their bodies and any use of a host function or variable.
 */
final class Reachability extends TreeWalker {
  /** A function or variable to check, the use that led to it, and the step that this use is in. */
  private record Step(Entity entity, @Nullable Span use, @Nullable Step from, int instantiations) {}

  private static final Set<String> HOST_CALL_PRAGMAS =
      Set.of("nv_exec_check_disable", "hd_warning_disable");
  private static final Set<TokenKind> BEFORE_DECLARATION =
      Set.of(TokenKind.SEMICOLON, TokenKind.L_BRACE, TokenKind.R_BRACE);

  private static final Set<String> CONTAINERS =
      Set.of(
          "basic_string",
          "vector",
          "deque",
          "list",
          "forward_list",
          "map",
          "multimap",
          "set",
          "multiset",
          "unordered_map",
          "unordered_multimap",
          "unordered_set",
          "unordered_multiset",
          "basic_ostream",
          "basic_istream",
          "function",
          "any",
          "valarray",
          "unique_ptr",
          "shared_ptr",
          "__shared_ptr",
          "__shared_ptr_access");

  private final Analyzer sema;
  private final List<Token> tokens;
  private final ArrayDeque<Step> waiting = new ArrayDeque<>();
  private final Set<Variable> checkedVariables = new HashSet<>();
  private final Set<Diagnostic.Place> blamed = new HashSet<>();
  private @Nullable Step current;

  Reachability(Analyzer sema, List<Token> tokens) {
    this.tokens = tokens;
    this.sema = sema;
  }

  void check(SourceFunction function, @Nullable Span use) {
    enqueue(function, use);
    drain();
  }

  void check(Variable variable) {
    if (checkedVariables.add(variable)) waiting.add(new Step(variable, null, null, 0));
    drain();
  }

  private void enqueue(SourceFunction function, @Nullable Span use) {
    if (function.isReached) return;
    function.isReached = true;
    int depth = (current == null ? 0 : current.instantiations()) + (function.isTemplated() ? 1 : 0);
    Step step = new Step(function, use, current, depth);
    if (depth > Unit.MAX_DEPTH) {
      Step root = step;
      while (root.from() != null && root.from().use() != null) root = root.from();
      throw sema.unit.runaway(
          Objects.requireNonNullElse(use, function.span),
          Objects.requireNonNullElse(root.use(), function.span));
    }
    // Depth first, so that a recursion that also branches is found before it has spread.
    waiting.addFirst(step);
  }

  private void drain() {
    while (!waiting.isEmpty()) {
      current = waiting.removeFirst();
      try {
        if (current.entity() instanceof SourceFunction function) visit(function);
        else visit((Variable) current.entity());
      } catch (SemanticError error) {
        report(error);
      }
    }
    current = null;
  }

  private void visit(SourceFunction function) {
    FunctionBody body = function.body();
    for (SemanticError error : function.errors) report(error);
    walk(function.faultyBlock);
    if (body == null) return;
    walk(body);
    if (function.target == Function.Target.KERNEL) function.attribute("launch_bounds");
    if (function.kind == Function.Kind.DESTRUCTOR) destroyParts(function.owner(), function.span);
  }

  private void visit(Variable variable) {
    sema.classes.define(variable.type);
    Typed initializer = variable.initializer();
    if (variable instanceof SourceVariable global && global.error != null) throw global.error;
    if (initializer == null) return;
    sema.constants.requireConstant(variable, Problem.DYNAMIC_INITIALIZATION);
    // A constant's initialiser is only evaluated, so of what it uses just the addresses remain.
    new TreeWalker() {
      @Override
      public void use(Function function, Span span) {
        if (!function.hasThis() && !function.isConstexpr) Reachability.this.use(function, span);
      }

      @Override
      public void useAddress(Function function, Span span) {
        if (!function.hasThis()) Reachability.this.use(function, span);
      }
    }.walk(initializer);
  }

  @Override
  public void destroy(Type type, Span span) {
    if (type.innermostElement().isClass()) sema.classes.requireComplete(type, span);
    super.destroy(type, span);
  }

  @Override
  public void use(Typed.BuiltinCall call) {
    if (call.name().equals(Builtins.THROW) && !call.span().isBundled()) {
      report(Problem.EXCEPTIONS.at(call.span(), "throw"));
    }
  }

  @Override
  public void evaluate(Typed call, Function function) {
    try {
      sema.constants.evaluate(call, "the call of consteval function '" + function.name + "'");
    } catch (SemanticError error) {
      report(error);
    }
  }

  @Override
  public void use(Function function, Span span) {
    SourceFunction callee = (SourceFunction) function;
    boolean isDefined = callee.isDefined();
    if (callee.isDeleted) {
      report(Problem.DELETED_FUNCTION.at(span, callee));
    } else if (ownsHostMemory(callee.parent)) {
      report(Problem.HOST_OBJECT.at(span, String.valueOf(callee.parent)));
    } else if (callee.target == Function.Target.HOST && mayCallHost()) {
      callee.trapsOnDevice = true;
    } else if (callee.target == Function.Target.HOST || (!isDefined && isRuntimeApi(callee))) {
      report(
          Problem.HOST_FUNCTION
              .at(span, callee)
              .withNote(callee.span, Problem.NOTE_DECLARED_HERE, callee.name));
    } else {
      enqueue(callee, span);
    }
  }

  /** Whether one of nvcc's pragmas that allow it stands before the current function. */
  private boolean mayCallHost() {
    if (current == null || !(current.entity() instanceof SourceFunction caller)) return false;
    for (SourceFunction.Declaration declaration : caller.declarations) {
      int at = declaration.syntax().span().first() instanceof Token first ? first.index() : 0;
      while (--at >= 0 && !BEFORE_DECLARATION.contains(tokens.get(at).kind())) {
        if (tokens.get(at).is(TokenKind.PRAGMA)
            && HOST_CALL_PRAGMAS.contains(tokens.get(at).text())) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * What the bundled headers only declare, and do not mark for the device, is in a host library.
   */
  private static boolean isRuntimeApi(SourceFunction function) {
    return function.span.isBundled()
        && !function.hasThis()
        && !function.type.variadic()
        && function.attribute("device") == null;
  }

  /** A copy of such an object from the host would point to memory that the device cannot read. */
  private static boolean ownsHostMemory(@Nullable Entity entity) {
    return entity instanceof ClassType
        && entity.span.isBundled()
        && CONTAINERS.contains(entity.name)
        && entity.toString().startsWith("std::");
  }

  @Override
  public void use(Variable variable, Span span) {
    if (variable.memory != Variable.Memory.HOST) {
      if (checkedVariables.add(variable)) waiting.add(new Step(variable, span, current, 0));
    } else if (!variable.isUsableInConstants()
        || ConstantEvaluator.readableValueOf(variable) == null) {
      SemanticError cause =
          variable.type.isConst() && variable instanceof SourceVariable global
              ? global.error
              : null;
      report(
          cause != null
              ? cause.withNote(span, Problem.NOTE_NEEDED_HERE, variable)
              : Problem.HOST_VARIABLE
                  .at(span, variable)
                  .withNote(variable.span, Problem.NOTE_DECLARED_HERE, variable.name));
    }
  }

  /** Reports an error with the instantiations and calls that made it matter. */
  private void report(SemanticError error) {
    SemanticError noted = error;
    for (Step step = current; step != null && step.use() != null; step = step.from()) {
      Entity entity = step.entity();
      if (!entity.isTemplated()
          && !(entity instanceof Function function
              && function.target == Function.Target.HOST_DEVICE)) {
        break;
      }
      noted =
          noted.withNote(
              step.use(),
              entity.isTemplated() ? Problem.NOTE_INSTANTIATION : Problem.NOTE_NEEDED_HERE,
              entity);
    }
    // One use of the library may go wrong in many places inside it.
    Diagnostic inner = noted.diagnostic();
    Diagnostic moved = inner.movedToProgram();
    if (moved == inner || blamed.add(moved.place())) sema.unit.report(noted);
  }
}
