package gpucc.sema.expression;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.OverloadSet;
import gpucc.sema.overload.SpecialMembers;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses and calls the functions that {@code new} and {@code delete} get memory from and give it
 * back to.
 */
public final class HeapFunctions {
  static final Type RAW_POINTER = new PointerType(Primitive.VOID);

  /** What plain {@code operator new} aligns to. */
  private static final int DEFAULT_ALIGNMENT = 16;

  /**
   * An {@code operator delete} that a delete-expression may call, and what it takes after the
   * pointer.
   */
  record Deallocation(
      SourceFunction function, boolean destroys, boolean isSized, boolean isAligned) {}

  private final ExpressionContext sema;

  HeapFunctions(ExpressionContext sema) {
    this.sema = sema;
  }

  /** Whether {@code new (placement)} is the standard's form, which only gives back the pointer. */
  boolean isInPlace(String name, Type type, boolean isGlobal, List<Operand> placement, Span span) {
    if (placement.size() != 1
        || !(placement.getFirst() instanceof Typed place)
        || !Trees.decayed(place.type()).isPointer()
        || !members(name, type, isGlobal, span).isEmpty()) {
      return false;
    }
    OverloadSet.Candidate best =
        candidates(globals(name), List.of(size(0, span), place), span).best();
    return best == null
        || best.function().span.isBundled()
        || best.function().type.parameters().get(1).equals(RAW_POINTER);
  }

  /** {@code arguments} are the size and the placement. */
  Typed allocate(
      String name, Type type, boolean isGlobal, List<Operand> arguments, Scope scope, Span span) {
    List<Meaning> members = members(name, type, isGlobal, span);
    OverloadSet set =
        allocators(members.isEmpty() ? globals(name) : members, type, arguments, span);
    boolean isPlain = arguments.size() == 1 && (members.isEmpty() || set.hasViable());
    set.retain(candidate -> candidate.function().target != Function.Target.HOST);
    if (isPlain && !set.hasViable()) {
      if (!members.isEmpty()) return allocate(name, type, true, arguments, scope, span);
      if (scope.isUnevaluated) return new Typed.Zero(span, RAW_POINTER);
    }
    OverloadSet.Candidate best =
        set.require(Problem.NO_MATCHING_FUNCTION, Problem.AMBIGUOUS_CALL, name);
    return isPlain && forwards(best.function())
        ? allocate("operator new", type, true, arguments, scope, span)
        : sema.invocations.build(best, null, false, span);
  }

  /** The library's array forms call the others, which the program may have replaced. */
  private static boolean forwards(Function function) {
    return function.span.isBundled() && function.name.endsWith("[]");
  }

  private OverloadSet allocators(
      List<Meaning> functions, Type type, List<Operand> arguments, Span span) {
    if (isOverAligned(type) && sema.lookup.standard("align_val_t") instanceof EnumType alignment) {
      List<Operand> aligned = new ArrayList<>(arguments);
      aligned.add(1, new Typed.IntegerConstant(span, alignment, Layouts.alignOf(type)));
      OverloadSet set = candidates(functions, aligned, span);
      if (set.hasViable()) return set;
    }
    return candidates(functions, arguments, span);
  }

  private OverloadSet candidates(List<Meaning> functions, List<Operand> arguments, Span span) {
    OverloadSet set = new OverloadSet(sema, span);
    set.addAll(functions, null, null, arguments);
    return set;
  }

  private static boolean isOverAligned(Type type) {
    return !type.isVoid() && Layouts.alignOf(type) > DEFAULT_ALIGNMENT;
  }

  private List<Meaning> globals(String name) {
    return Lookup.functionsOf(sema.global.find(name, Scope.EVERYWHERE));
  }

  private List<Meaning> members(String name, Type type, boolean isGlobal, Span span) {
    return !isGlobal && type.innermostElement().unqualified() instanceof SourceClass owner
        ? Lookup.functionsOf(sema.lookup.member(owner, name, span))
        : List.of();
  }

  /**
   * Whether an array of these keeps its length before its first element, as the Itanium ABI says.
   */
  boolean hasCookie(Type element, Span span) {
    if (element.destructor() != null) return true;
    Deallocation own = best(members("operator delete[]", element, false, span), element, false);
    return own != null && own.isSized();
  }

  /** Null if no header declares one. */
  @Nullable Deallocation deallocation(
      String name, Type type, boolean isGlobal, boolean knowsSize, Span span) {
    Deallocation own = best(members(name, type, isGlobal, span), type, false);
    if (own != null) return own;
    Deallocation global = best(globals(name), type, knowsSize);
    return global != null && forwards(global.function())
        ? best(globals("operator delete"), type, false)
        : global;
  }

  private @Nullable Deallocation best(List<Meaning> functions, Type type, boolean prefersSize) {
    Deallocation best = null;
    int highest = -1;
    for (Meaning meaning : functions) {
      Deallocation it = meaning instanceof SourceFunction function ? asUsual(function) : null;
      if (it == null || it.function().target == Function.Target.HOST) continue;
      // The library's sized form would call the one that the program has replaced.
      int rank =
          (it.destroys() ? 8 : 0)
              + (it.isAligned() == isOverAligned(type) ? 4 : 0)
              + (it.function().span.isBundled() ? 0 : 2)
              + (it.isSized() == prefersSize ? 1 : 0);
      if (rank > highest) {
        best = it;
        highest = rank;
      }
    }
    return best;
  }

  /** Null for a placement form. */
  private @Nullable Deallocation asUsual(SourceFunction function) {
    List<Type> rest = new ArrayList<>(function.type.parameters());
    if (rest.isEmpty()) return null;
    rest.removeFirst();
    boolean destroys =
        sema.lookup.standard("destroying_delete_t") instanceof Type tag && rest.remove(tag);
    boolean isSized = rest.remove(Primitive.SIZE);
    boolean isAligned =
        sema.lookup.standard("align_val_t") instanceof Type alignment && rest.remove(alignment);
    return rest.isEmpty() ? new Deallocation(function, destroys, isSized, isAligned) : null;
  }

  Typed release(Deallocation chosen, Typed pointer, Typed bytes, Type type) {
    Span span = pointer.span();
    sema.invocations.checkUsable(chosen.function(), span);
    List<Type> parameters = chosen.function().type.parameters();
    List<Typed> arguments =
        new ArrayList<>(
            List.of(sema.casts.cast(Expr.CastKind.C_STYLE, parameters.getFirst(), pointer, span)));
    if (chosen.destroys()) arguments.add(new Typed.Zero(span, parameters.get(1)));
    if (chosen.isSized()) arguments.add(bytes);
    if (chosen.isAligned()) {
      arguments.add(new Typed.IntegerConstant(span, parameters.getLast(), Layouts.alignOf(type)));
    }
    return sema.invocations.build(chosen.function(), null, arguments, false, span);
  }

  /** See {@link ClassType#deallocator}. */
  public @Nullable SourceFunction deallocator(SourceClass type) {
    if (type.deallocator != null) return type.deallocator;
    Deallocation own = isFreedOtherwise(type) ? programsOwn(type) : null;
    if (own == null) return null;
    SourceFunction function =
        sema.specialMembers.generated(
            type,
            Function.Kind.FREE,
            "__deallocate",
            new FunctionType(Primitive.VOID, List.of(RAW_POINTER)));
    function.synthesizer = () -> defineDeallocator(function, own);
    type.deallocator = function;
    return function;
  }

  private boolean isFreedOtherwise(SourceClass type) {
    for (ClassType.Base base : type.bases) {
      Function destructor = base.type().isPolymorphic ? base.type().destructor() : null;
      Deallocation own = destructor != null && destructor.isVirtual ? programsOwn(type) : null;
      if (own != null
          && (own.isSized()
              || own.isAligned()
              || base.type().deallocator() != null
              || !own.equals(programsOwn(base.type())))) {
        return true;
      }
    }
    return false;
  }

  /** Null for the library's functions, any of which frees any object. */
  private @Nullable Deallocation programsOwn(ClassType type) {
    Deallocation chosen = deallocation("operator delete", type, false, true, type.span);
    return chosen == null || chosen.function().span.isBundled() ? null : chosen;
  }

  private FunctionBody defineDeallocator(SourceFunction function, Deallocation chosen) {
    Span span = function.span;
    if (chosen.destroys()) throw destroyingAndVirtual(span);
    List<Variable> parameters = SpecialMembers.parametersOf(function);
    Typed call =
        release(
            chosen,
            Trees.load(parameters.getFirst()),
            size(Layouts.sizeOf(function.owner()), span),
            function.owner());
    return new FunctionBody(
        parameters,
        List.of(),
        List.of(),
        new Statement.Block(span, List.of(new Statement.Evaluate(span, call))));
  }

  static SemanticError destroyingAndVirtual(Span span) {
    return Problem.UNSUPPORTED.at(
        span, "a destroying 'operator delete' beside a virtual destructor");
  }

  static Typed size(long value, Span span) {
    return Trees.integer(span, Primitive.SIZE, value);
  }
}
