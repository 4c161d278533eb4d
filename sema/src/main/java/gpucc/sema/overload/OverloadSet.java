package gpucc.sema.overload;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One overload resolution: candidates are added, and then the best one is asked for. */
public final class OverloadSet {
  /** How a comparison is put in terms of {@code ==} or {@code <=>}, from the best to the worst. */
  public enum Rewriting {
    NONE,
    REWRITTEN,
    REVERSED
  }

  /** A viable function, or without one a built-in operator. */
  public static final class Candidate {
    public final @Nullable SourceFunction callee;

    /** One for each argument, after one for the object if there is one; null where none applies. */
    final List<@Nullable Conversion> conversions;

    final int firstArgument;

    /** For a conversion function, the conversion of its result. */
    @Nullable Conversion result;

    private Rewriting rewriting = Rewriting.NONE;

    Candidate(
        @Nullable SourceFunction callee,
        List<@Nullable Conversion> conversions,
        int firstArgument) {
      this.callee = callee;
      this.conversions = conversions;
      this.firstArgument = firstArgument;
    }

    public SourceFunction function() {
      return Objects.requireNonNull(callee);
    }

    public Rewriting rewriting() {
      return rewriting;
    }

    /** The conversion of an operand, counted as the operands are written. */
    private @Nullable Conversion conversionOf(int operand) {
      return conversions.get(rewriting == Rewriting.REVERSED ? 1 - operand : operand);
    }

    public List<Typed> arguments() {
      List<Typed> arguments = new ArrayList<>(conversions.size());
      for (Conversion conversion : conversions.subList(firstArgument, conversions.size())) {
        arguments.add(Objects.requireNonNull(conversion).apply());
      }
      return arguments;
    }
  }

  private final OverloadContext sema;
  private final Span span;
  private final List<Candidate> viable = new ArrayList<>(2);
  private final Rejections rejected = new Rejections();

  /** In code that never runs, a host function is as good as any other. */
  public boolean isUnevaluated;

  public OverloadSet(OverloadContext sema, Span span) {
    this.sema = sema;
    this.span = span;
  }

  public boolean hasViable() {
    return !viable.isEmpty();
  }

  public void addAll(
      List<Meaning> functions,
      @Nullable List<WrittenArgument> explicit,
      @Nullable Typed object,
      List<? extends Operand> arguments) {
    for (Meaning meaning : functions) {
      SourceFunction function =
          fitsObject(meaning, object)
              ? specialize(meaning, explicit, arguments, Conversions.Allow.IMPLICIT)
              : null;
      if (function != null) add(function, object, arguments, Conversions.Allow.IMPLICIT);
    }
  }

  /**
   * Adds a class's constructors. {@code first} limits the conversion of a sole argument; only a
   * constructor that copies or moves takes an explicit one.
   */
  void addConstructors(
      SourceClass type,
      List<? extends Operand> arguments,
      boolean withExplicit,
      Conversions.Allow first) {
    addConstructors(type, type, arguments, withExplicit, first);
  }

  private void addConstructors(
      SourceClass target,
      SourceClass from,
      List<? extends Operand> arguments,
      boolean withExplicit,
      Conversions.Allow first) {
    Conversions.Allow ordinary =
        first == Conversions.Allow.EXPLICIT ? Conversions.Allow.IMPLICIT : first;
    for (Meaning meaning : sema.specialMembers.constructors(from)) {
      boolean isExplicit =
          meaning instanceof SourceTemplate template
              ? template.function().specifiers().has(Specifier.EXPLICIT)
                  && !template.function().specifiers().hasAttribute(Specifiers.EXPLICIT_IF)
              : ((SourceFunction) meaning).isExplicit;
      SourceFunction constructor =
          isExplicit && !withExplicit ? null : specialize(meaning, null, arguments, ordinary);
      if (constructor == null
          || (constructor.isExplicit && !withExplicit)
          || (from != target && arguments.isEmpty() && !target.hasDeclaredConstructor)) {
        continue;
      }
      List<Type> parameters = constructor.type.parameters();
      boolean copies =
          arguments.size() == 1
              && !parameters.isEmpty()
              && parameters.getFirst().nonReference().unqualified() == from;
      if (copies && (from != target || !parameters.getFirst().isReference())) continue;
      // In T{{a}}, the inner list must not become a T that is then copied.
      boolean isNested =
          copies
              && arguments.getFirst() instanceof Untyped.Braced
              && sema.lists.isUnwrapping(target);
      if (from != target && has(constructor)) continue;
      Conversions.Allow allow = copies ? first : ordinary;
      add(constructor, null, arguments, isNested ? Conversions.Allow.NONE : allow);
    }
    for (SourceClass base : from.inheritsConstructorsFrom) {
      addConstructors(target, base, arguments, withExplicit, first);
    }
  }

  /** A constructor may be inherited along several ways. */
  private boolean has(SourceFunction function) {
    for (Candidate candidate : viable) {
      if (candidate.callee == function) return true;
    }
    return false;
  }

  /** Takes over the candidates of the comparison that this one can be rewritten as. */
  public void adopt(OverloadSet other, Rewriting rewriting) {
    for (Candidate candidate : other.viable) {
      candidate.rewriting = rewriting;
      viable.add(candidate);
    }
  }

  void addListConstructors(SourceClass type, Untyped.Braced list) {
    List<Meaning> constructors = new ArrayList<>(type.constructors);
    constructors.removeIf(constructor -> !ListInitialization.takesList(constructor));
    addAll(constructors, null, null, List.of(list));
    for (SourceClass base : type.inheritsConstructorsFrom) addListConstructors(base, list);
  }

  void addConversionFunction(SourceFunction function, Typed object, Conversion result) {
    Candidate candidate = add(function, object, List.of(), Conversions.Allow.NONE);
    if (candidate != null) candidate.result = result;
  }

  public void addBuiltin(List<Type> parameters, List<? extends Operand> arguments) {
    List<@Nullable Conversion> conversions = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      conversions.add(
          sema.conversions.find(
              arguments.get(i),
              parameters.get(i),
              parameters.get(i) == Primitive.BOOL
                  ? Conversions.Allow.EXPLICIT
                  : Conversions.Allow.IMPLICIT));
    }
    if (!conversions.contains(null)) viable.add(new Candidate(null, conversions, 0));
  }

  /** Keeps only such candidates, if there are any. */
  public void prefer(Predicate<Candidate> keep) {
    for (Candidate candidate : viable) {
      if (keep.test(candidate)) {
        retain(keep);
        return;
      }
    }
  }

  public void retain(Predicate<Candidate> keep) {
    viable.removeIf(keep.negate());
  }

  /** Turns down a member template for the constness of the object, before it is substituted. */
  private boolean fitsObject(Meaning meaning, @Nullable Typed object) {
    if (object == null
        || !object.type().isConst()
        || !(meaning instanceof SourceTemplate template)) {
      return true;
    }
    Decl.Function syntax = template.function();
    if (syntax.type().qualifiers().isConst() || syntax.specifiers().has(Specifier.STATIC)) {
      return true;
    }
    rejected.forError(template, Problem.NOTE_OBJECT_MISMATCH.at(template.span, object.type()));
    return false;
  }

  private @Nullable SourceFunction specialize(
      Meaning meaning,
      @Nullable List<WrittenArgument> explicit,
      List<? extends Operand> arguments,
      Conversions.Allow allow) {
    if (!(meaning instanceof SourceTemplate template)) {
      return explicit == null ? (SourceFunction) meaning : null;
    }
    if (!mayTake(template, arguments.size())) {
      rejected.forCount(template, arguments.size());
      return null;
    }
    try {
      return sema.deducer.forCall(template, explicit, arguments, allow, span);
    } catch (SemanticError error) {
      // A host template may well mention types that only the host compiler knows.
      if (template.target != Function.Target.HOST && error.isHard()) {
        throw error.withNote(span, Problem.NOTE_WHILE_TRYING, template);
      }
      rejected.forError(template, error);
      return null;
    }
  }

  private static boolean mayTake(SourceTemplate template, int count) {
    TypeExpr.Function type = template.function().type();
    int required = 0;
    boolean isOpen = type.variadic();
    for (Parameter parameter : type.parameters()) {
      isOpen |= parameter.isPack();
      if (!parameter.isPack() && parameter.defaultValue() == null) required++;
    }
    return (count >= required || template.headers.size() > 1)
        && (isOpen || count <= type.parameters().size());
  }

  private @Nullable Candidate add(
      SourceFunction function,
      @Nullable Typed object,
      List<? extends Operand> arguments,
      Conversions.Allow allow) {
    List<Type> parameters = function.type.parameters();
    int count = arguments.size();
    if (count > parameters.size()
        ? !function.type.variadic()
        : count < parameters.size() && function.defaultArgument(count) == null) {
      rejected.forCount(function, count);
      return null;
    }
    try {
      sema.constraints.require(function);
    } catch (SemanticError unsatisfied) {
      unsatisfied.rethrowIfHard();
      rejected.forError(function, unsatisfied);
      return null;
    }
    boolean isMove =
        function.special == SourceFunction.Special.MOVE_CONSTRUCTOR
            || function.special == SourceFunction.Special.MOVE_ASSIGNMENT;
    List<@Nullable Conversion> conversions = new ArrayList<>(count + 1);
    if (object != null) {
      Conversion conversion = function.hasThis() ? Conversions.object(object, function.type) : null;
      if (function.hasThis() && conversion == null) {
        rejected.forError(function, Problem.NOTE_OBJECT_MISMATCH.at(function.span, object.type()));
        return null;
      }
      conversions.add(conversion);
    }
    for (int i = 0; i < count; i++) {
      Operand argument = arguments.get(i);
      Conversion conversion =
          i < parameters.size()
              ? sema.conversions.find(argument, parameters.get(i), allow)
              : new Conversion(
                  Conversion.Rank.ELLIPSIS,
                  Primitive.VOID,
                  () -> sema.invocations.promoteVariadic(argument));
      if (conversion == null) {
        rejected.forArgument(function, i, argument, parameters.get(i));
        return null;
      }
      conversions.add(conversion);
    }
    if (isMove && function.isDefaulted && function.isUnusable()) return null;
    Candidate candidate = new Candidate(function, conversions, object == null ? 0 : 1);
    viable.add(candidate);
    return candidate;
  }

  /** The best candidate; null if there is none or it is ambiguous. */
  public @Nullable Candidate best() {
    if (viable.size() <= 1) return viable.isEmpty() ? null : viable.getFirst();
    boolean anyOnDevice = false;
    for (Candidate candidate : viable) {
      anyOnDevice |=
          candidate.callee != null && !candidate.callee.isDefaulted && !isHost(candidate);
    }
    if (anyOnDevice && !isUnevaluated) viable.removeIf(OverloadSet::isHost);
    Candidate best = viable.getFirst();
    for (Candidate rival : viable) {
      if (rival != best && isBetter(rival, best)) best = rival;
    }
    for (Candidate rival : viable) {
      if (rival != best && !isBetter(best, rival)) return null;
    }
    return best;
  }

  private static boolean isHost(Candidate candidate) {
    return candidate.callee != null && candidate.callee.target == Function.Target.HOST;
  }

  /**
   * The order of [over.match.best]: no conversion is worse and one is better; else the conversion
   * of the result decides, then how an operator was rewritten, and then the functions themselves.
   */
  private boolean isBetter(Candidate one, Candidate other) {
    boolean better = false;
    for (int i = 0; i < Math.min(one.conversions.size(), other.conversions.size()); i++) {
      Conversion mine = one.conversionOf(i);
      Conversion theirs = other.conversionOf(i);
      int order = mine == null || theirs == null ? 0 : mine.compareTo(theirs);
      if (order > 0) return false;
      better |= order < 0;
    }
    if (better) return true;
    int order = one.result != null && other.result != null ? one.result.compareTo(other.result) : 0;
    if (order != 0) return order < 0;
    SourceFunction first = one.callee;
    SourceFunction second = other.callee;
    if (first == null || second == null) {
      return first != null ? first.template == null : second != null && second.template != null;
    }
    if (one.rewriting != other.rewriting && (first.template == null) == (second.template == null)) {
      if (first.template instanceof SourceTemplate mine
          && second.template instanceof SourceTemplate theirs) {
        boolean isReversed =
            one.rewriting == Rewriting.REVERSED || other.rewriting == Rewriting.REVERSED;
        if (Deducer.isMoreSpecialized(mine, theirs, 2, isReversed)) return true;
        if (Deducer.isMoreSpecialized(theirs, mine, 2, isReversed)) return false;
      }
      return one.rewriting.compareTo(other.rewriting) < 0;
    }
    return winsTie(
        first,
        second,
        Math.max(
            one.conversions.size() - one.firstArgument,
            other.conversions.size() - other.firstArgument));
  }

  /** Decides between functions whose arguments convert equally well. */
  boolean winsTie(SourceFunction first, SourceFunction second, int argumentCount) {
    if ((first.template == null) != (second.template == null)) return first.template == null;
    if (first.template instanceof SourceTemplate one
        && second.template instanceof SourceTemplate other) {
      if (Deducer.isMoreSpecialized(one, other, argumentCount)) return true;
      if (Deducer.isMoreSpecialized(other, one, argumentCount)) return false;
    }
    if (sema.constraints.isMoreConstrained(first, second)) return true;
    if (sema.constraints.isMoreConstrained(second, first)) return false;
    // A declaration and its definition stay apart if one is a friend or spells a dependent type
    // anew.
    if (first.parent == second.parent
        && first.target == second.target
        && first.type.equals(second.type)
        && !first.isDeleted
        && !second.isDeleted
        && first.isDefined() != second.isDefined()) {
      return first.isDefined();
    }
    if (first.parent != second.parent
        && first.parent instanceof ClassType mine
        && second.parent instanceof ClassType theirs
        && used(first, argumentCount).equals(used(second, argumentCount))) {
      return sema.classes.distance(mine, theirs) > 0;
    }
    if ((first.target == Function.Target.HOST) != (second.target == Function.Target.HOST)) {
      return second.target == Function.Target.HOST;
    }
    if (first.span.isBundled() != second.span.isBundled()) return second.span.isBundled();
    if (first.isExternC && second.isExternC && first.type.equals(second.type)) {
      return Scope.position(first.span) < Scope.position(second.span);
    }
    return first.target == Function.Target.DEVICE
        && second.target == Function.Target.HOST_DEVICE
        && !second.isDefaulted;
  }

  private static List<Type> used(Function function, int argumentCount) {
    List<Type> parameters = function.type.parameters();
    return parameters.subList(0, Math.min(parameters.size(), argumentCount));
  }

  /** The best candidate; {@code what} names the call in the error if there is none. */
  public Candidate require(Problem noMatch, Problem ambiguous, Object what) {
    Candidate best = best();
    if (best == null) throw withCandidates((hasViable() ? ambiguous : noMatch).at(span, what));
    return best;
  }

  /** Adds notes on the first few candidates. */
  public SemanticError withCandidates(SemanticError error) {
    List<SourceFunction> functions = new ArrayList<>();
    for (Candidate candidate : viable) {
      if (candidate.callee != null) functions.add(candidate.callee);
    }
    return hasViable() ? Rejections.withCandidates(error, functions) : rejected.explain(error);
  }
}
