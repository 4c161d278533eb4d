package gpucc.sema.overload;

import gpucc.frontend.ast.Initializer;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Initialises objects and references, except from braced lists. */
public final class Initialization {
  /** An analysed initialiser: one operand after {@code =} or in braces, or any in parentheses. */
  public record Source(Span span, List<Operand> operands, Syntax syntax) {
    /** How the initialiser was written. */
    public enum Syntax {
      EQUALS,
      PARENTHESES,
      BRACES
    }

    public static Source copy(Operand value) {
      return new Source(value.span(), List.of(value), Syntax.EQUALS);
    }

    /** The one operand that {@code auto} is deduced from. */
    public Operand single() {
      List<Operand> all =
          syntax == Syntax.BRACES ? ((Untyped.Braced) operands.getFirst()).elements() : operands;
      if (all.size() != 1) throw Problem.INITIALIZER_COUNT.at(span, "auto");
      return all.getFirst();
    }
  }

  private final OverloadContext sema;

  Initialization(OverloadContext sema) {
    this.sema = sema;
  }

  public Source analyse(Initializer syntax, Scope scope) {
    return switch (syntax) {
      case Initializer.Copy copy -> Source.copy(sema.reader().operand(copy.value(), scope));
      case Initializer.Direct direct ->
          new Source(
              direct.span(),
              sema.reader().operands(direct.arguments(), scope),
              Source.Syntax.PARENTHESES);
      case Initializer.Braced braced ->
          new Source(
              braced.span(),
              List.of(sema.reader().operand(braced.list(), scope)),
              Source.Syntax.BRACES);
    };
  }

  public Typed from(Type type, Source source) {
    return switch (source.syntax()) {
      case EQUALS -> copy(type, source.operands().getFirst());
      case PARENTHESES -> direct(type, source.operands(), source.span());
      case BRACES ->
          sema.lists.initialize(type, (Untyped.Braced) source.operands().getFirst(), true);
    };
  }

  public Typed copy(Type type, Operand value) {
    return convert(type, value, Conversions.Allow.IMPLICIT);
  }

  private Typed convert(Type type, Operand value, Conversions.Allow allow) {
    if (value instanceof Untyped.Braced list) return sema.lists.initialize(type, list, false);
    Typed text = type instanceof ArrayType array ? fromString(array, value) : null;
    if (text != null) return text;
    Conversion conversion = sema.conversions.find(value, type, allow);
    if (conversion != null) return conversion.apply();
    if (type.isClass()) sema.classes.requireComplete(type, value.span());
    if (!(value instanceof Typed typed)) {
      throw Problem.NO_CONVERSION_OF.at(value.span(), Trees.describe(value), type);
    }
    if (typed.type().isClass()) sema.classes.requireComplete(typed.type(), value.span());
    Typed tolerated = sema.extensions().convertAsInC(typed, type);
    if (tolerated != null) return tolerated;
    throw (type.isReference() ? Problem.CANNOT_BIND : Problem.NO_CONVERSION)
        .at(value.span(), typed.type(), type);
  }

  /** A character array from a string literal; null if the operand is none that suits. */
  static @Nullable Typed fromString(ArrayType array, Operand value) {
    if (!(value instanceof Typed.StringConstant text) || !array.element().isInteger()) return null;
    ArrayType own = (ArrayType) text.type();
    if (Layouts.sizeOf(own.element()) != Layouts.sizeOf(array.element())) return null;
    if (array.length() >= 0 && array.length() < own.length() - 1) {
      throw Problem.TOO_MANY_INITIALIZERS.at(value.span(), array);
    }
    Type type = new ArrayType(array.element(), array.length() < 0 ? own.length() : array.length());
    return Trees.load(new Typed.StringConstant(text.span(), type, text.bytes()));
  }

  public Typed direct(Type type, List<? extends Operand> arguments, Span span) {
    if (arguments.isEmpty()) return byValue(type, span);
    if (type.unqualified() instanceof SourceClass record) {
      return construct(record, arguments, span, true);
    }
    if (type instanceof ArrayType array
        && sema.unit.isCxx20()
        && fromString(array, arguments.getFirst()) == null) {
      return AggregateInitializer.parenthesized(sema, type, arguments, span);
    }
    if (arguments.size() > 1) throw Problem.INITIALIZER_COUNT.at(span, type);

    return convert(type, arguments.getFirst(), Conversions.Allow.EXPLICIT);
  }

  /** Copies or moves a glvalue of the same type, which may be an array. */
  public Typed memberwise(Type type, Typed source) {
    if (!(type instanceof ArrayType array)) return direct(type, List.of(source), source.span());
    List<Typed> elements = new ArrayList<>();
    for (long i = 0; i < array.length(); i++) {
      elements.add(memberwise(array.element(), Trees.element(source, i)));
      if (Trees.isLoad(elements.getFirst())) break;
    }
    return elements.isEmpty() || Trees.isLoad(elements.getFirst())
        ? Trees.load(source)
        : new Typed.ArrayInit(source.span(), type.withoutQualifiers(), elements, null);
  }

  public Typed byDefault(Type type, Span span) {
    return withoutArguments(type, span, false);
  }

  public Typed byValue(Type type, Span span) {
    return withoutArguments(type, span, true);
  }

  private Typed withoutArguments(Type type, Span span, boolean zeroes) {
    if (type.isReference()) throw Problem.UNBOUND_REFERENCE.at(span, type);
    if (type instanceof FunctionType) throw Problem.INCOMPLETE_TYPE.at(span, type);
    sema.classes.requireComplete(type, span);
    Type bare = type.withoutQualifiers();
    if (bare instanceof SourceClass record) {
      if (record.trivialDefault) {
        return zeroes ? new Typed.Zero(span, bare) : new Typed.Uninitialized(span, bare);
      }
      OverloadSet set = new OverloadSet(sema, span);
      set.addConstructors(record, List.of(), true, Conversions.Allow.IMPLICIT);
      Typed value =
          construct(
              record,
              set.require(Problem.NO_MATCHING_CONSTRUCTOR, Problem.AMBIGUOUS_CONSTRUCTOR, record),
              span,
              zeroes);
      record.trivialDefault = !(value instanceof Typed.Construct) && !record.hasRestrictions;
      return value;
    }
    Typed filler =
        bare instanceof ArrayType array ? withoutArguments(array.element(), span, zeroes) : null;
    if (filler != null
        && !(filler instanceof Typed.Zero || filler instanceof Typed.Uninitialized)) {
      return new Typed.ArrayInit(span, bare, List.of(), filler);
    }
    return zeroes ? new Typed.Zero(span, bare) : new Typed.Uninitialized(span, bare);
  }

  /** Chooses and runs a constructor; a prvalue of the class itself needs none. */
  Typed construct(
      SourceClass type, List<? extends Operand> arguments, Span span, boolean isDirect) {
    sema.classes.requireComplete(type, span);
    Typed only =
        arguments.size() == 1 && arguments.getFirst() instanceof Typed typed ? typed : null;
    if (only != null && only.type().unqualified() == type) {
      if (!only.isGlvalue()) return only;
      if (type.isPlain) return Trees.load(only);
    }
    OverloadSet set = new OverloadSet(sema, span);
    Conversions.Allow allow = allowed(type, only, isDirect);
    set.addConstructors(type, arguments, isDirect, allow);
    Typed converted = byConversionFunction(type, only, set, allow);
    if (converted != null) return converted;
    if (isDirect && type.isAggregate && !set.hasViable() && sema.unit.isCxx20()) {
      return AggregateInitializer.parenthesized(sema, type, arguments, span);
    }
    return construct(
        type,
        set.require(Problem.NO_MATCHING_CONSTRUCTOR, Problem.AMBIGUOUS_CONSTRUCTOR, type),
        span,
        false);
  }

  /** The conversions that a constructor's sole argument may take. */
  static Conversions.Allow allowed(SourceClass type, @Nullable Typed only, boolean isDirect) {
    boolean isOtherClass =
        only != null && only.type().isClass() && only.type().unqualified() != type;
    return (isDirect && isOtherClass) ? Conversions.Allow.EXPLICIT : Conversions.Allow.IMPLICIT;
  }

  /** A conversion function that gives the class initialises it, unless a constructor is better. */
  @Nullable Typed byConversionFunction(
      SourceClass type, @Nullable Typed only, OverloadSet constructors, Conversions.Allow allow) {
    if (only == null || allow != Conversions.Allow.EXPLICIT) return null;
    OverloadSet.Candidate best = constructors.best();
    boolean copies = best != null && best.function().special != SourceFunction.Special.NONE;
    if (best != null && !copies) return null;
    Conversion conversion = sema.conversions.find(only, type, allow);
    if (conversion != null
        && conversion.through instanceof Function function
        && function.kind == Function.Kind.CONVERSION
        // One that gives a derived class does not settle a tie between constructors.
        && (copies
            || !constructors.hasViable()
            || function.type.result().nonReference().unqualified() == type)) {
      return conversion.apply();
    }
    return null;
  }

  Typed construct(SourceClass type, OverloadSet.Candidate chosen, Span span, boolean zeroes) {
    SourceFunction constructor = chosen.function();
    sema.invocations.checkUsable(constructor, span);
    sema.access.checkFunction(constructor, null, null, span);
    List<Typed> arguments = sema.invocations.withDefaults(constructor, chosen.arguments(), span);
    if (constructor.parent != type) {
      return new Typed.Construct(
          span, type, sema.specialMembers.inherited(type, constructor), arguments, false);
    }
    if (!constructor.isTrivial()) {
      return new Typed.Construct(
          span, type, constructor, arguments, zeroes && constructor.isDefaulted);
    }
    if (!arguments.isEmpty()) return Trees.load(arguments.getFirst());
    return zeroes ? new Typed.Zero(span, type) : new Typed.Uninitialized(span, type);
  }

  /** A field's default initialiser as a constructor runs it, or null. */
  @Nullable Typed defaultMember(Field field, Span use) {
    SourceClass owner = (SourceClass) field.owner;
    Initializer syntax = owner.defaultInitializers.get(field);
    if (syntax == null) return null;
    sema.unit.enter(syntax.span());
    try {
      Scope scope = owner.scope().withThis(owner).usedAt(use, sema.viewer);
      return sema.viewedFrom(scope).initialization.from(field.type, analyse(syntax, scope));
    } catch (SemanticError error) {
      throw error.hardened();
    } finally {
      sema.unit.leave();
    }
  }

  @Nullable Typed defaultMemberOfAggregate(Field field, Span use) {
    Typed value = defaultMember(field, use);
    return value == null
        ? null
        : new Typed.DefaultMemberInit(value.span(), value.type(), value.category(), value);
  }
}
