package gpucc.sema.overload;

import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Initialisation from braced lists, and their conversions in overload resolution. */
public final class ListInitialization {
  private final OverloadContext sema;

  /** The class whose constructors are being tried with the sole element of a list. */
  private @Nullable SourceClass unwrapping;

  ListInitialization(OverloadContext sema) {
    this.sema = sema;
  }

  static boolean isInitializerList(@Nullable Template template) {
    return template != null
        && template.name.equals("initializer_list")
        && template.parent instanceof Namespace namespace
        && namespace.name.equals("std");
  }

  /** The {@code T} of {@code std::initializer_list<T>}, or null. */
  static @Nullable Type elementOf(Type type) {
    return type.unqualified() instanceof ClassType record && isInitializerList(record.template)
        ? ((TemplateArg.OfType) record.templateArguments.getFirst()).type()
        : null;
  }

  Type initializerList(Type element, Span span) {
    SourceTemplate template = sema.lookup.standardTemplate("initializer_list");
    if (template == null) throw Problem.NEEDS_HEADER.at(span, "<initializer_list>");
    return sema.templates.classOf(template, List.of(new TemplateArg.OfType(element)));
  }

  boolean isUnwrapping(SourceClass type) {
    return unwrapping == type;
  }

  public Typed initialize(Type target, Untyped.Braced list, boolean isDirect) {
    List<Operand> elements = list.elements();
    Span span = list.span();
    Typed only = elements.size() == 1 && elements.getFirst() instanceof Typed typed ? typed : null;
    if (target instanceof ReferenceType reference) {
      if (only != null && sema.conversions.relation(only.type(), reference.referent()) >= 0) {
        return sema.initialization.copy(target, only);
      }
      return sema.initialization.copy(target, initialize(reference.referent(), list, isDirect));
    }
    Type type = target.withoutQualifiers();
    if (type instanceof ArrayType array) {
      Typed text = only == null ? null : Initialization.fromString(array, only);
      return text != null ? text : new AggregateInitializer(sema, list).all(type);
    }
    if (type instanceof VectorType vector) {
      return sema.extensions().fromParts(vector, elements, span);
    }
    if (type instanceof SourceClass record) return ofClass(record, list, only, isDirect);
    if (elements.isEmpty()) return sema.initialization.byValue(type, span);
    if (elements.size() > 1) throw Problem.TOO_MANY_INITIALIZERS.at(elements.get(1).span(), type);
    Narrowing.check(sema, elements.getFirst(), type);
    if (isDirect
        && type instanceof EnumType enumeration
        && enumeration.hasFixedType
        && only != null
        && only.type().isInteger()) {
      Narrowing.check(sema, only, enumeration.underlying);
      return sema.conversions.convertScalar(sema.values.rvalue(only), type);
    }
    return isDirect
        ? sema.initialization.direct(type, elements, span)
        : sema.initialization.copy(type, elements.getFirst());
  }

  private Typed ofClass(
      SourceClass type, Untyped.Braced list, @Nullable Typed only, boolean isDirect) {
    Span span = list.span();
    sema.classes.requireComplete(type, span);
    Type element = elementOf(type);
    if (only != null
        && (type.isAggregate || element != null)
        && sema.classes.distance(only.type(), type) >= 0) {
      return sema.initialization.construct(type, List.of(only), span, isDirect);
    }
    if (element != null) return backedList(type, element, list);
    if (type.isAggregate) return new AggregateInitializer(sema, list).all(type);
    Conversions.Allow allow = Initialization.allowed(type, only, isDirect);
    OverloadSet set = constructors(type, list, allow);
    Typed converted = sema.initialization.byConversionFunction(type, only, set, allow);
    if (converted != null) return converted;
    OverloadSet.Candidate best =
        set.require(Problem.NO_MATCHING_CONSTRUCTOR, Problem.AMBIGUOUS_CONSTRUCTOR, type);
    if (only != null
        && !only.isGlvalue()
        && only.type().unqualified() == type
        && best.function().special != SourceFunction.Special.NONE) {
      return only;
    }
    if (!isDirect
        && best.function().isExplicit
        && (!list.elements().isEmpty() || sema.isStrict())) {
      throw Problem.EXPLICIT_CONSTRUCTOR.at(span, type);
    }
    List<Type> parameters = best.function().type.parameters();
    for (int i = 0; i < Math.min(parameters.size(), list.elements().size()); i++) {
      Narrowing.check(sema, list.elements().get(i), parameters.get(i));
    }
    return sema.initialization.construct(type, best, span, list.elements().isEmpty());
  }

  private Typed backedList(SourceClass type, Type element, Untyped.Braced list) {
    Span span = list.span();
    if (list.elements().isEmpty()) return new Typed.Zero(span, type);
    List<Typed> values = new ArrayList<>();
    for (Operand operand : list.elements()) {
      Narrowing.check(sema, operand, element);
      values.add(sema.initialization.copy(element, operand));
    }
    Type array = new ArrayType(element.qualified(Qualifier.CONST), values.size());
    Typed backing =
        new Typed.Temporary(
            span, array, new Typed.ArrayInit(span, array.withoutQualifiers(), values, null), false);
    return new Typed.ClassInit(
        span,
        type,
        List.of(),
        List.of(
            new Typed.FieldInit(type.fields.get(0), sema.values.rvalue(backing)),
            new Typed.FieldInit(
                type.fields.get(1), Trees.integer(span, Primitive.SIZE, values.size()))));
  }

  /** The constructors that take the list as a whole if there are any, else all. */
  private OverloadSet constructors(SourceClass type, Untyped.Braced list, Conversions.Allow allow) {
    List<Operand> elements = list.elements();
    if (!elements.isEmpty() && mayTakeList(type)) {
      OverloadSet whole = new OverloadSet(sema, list.span());
      whole.addListConstructors(type, list);
      if (whole.hasViable()) return whole;
    }
    OverloadSet set = new OverloadSet(sema, list.span());
    SourceClass outer = unwrapping;
    unwrapping = type;
    try {
      set.addConstructors(type, elements, true, allow);
    } finally {
      unwrapping = outer;
    }
    if (elements.isEmpty() && !set.hasViable()) set.addListConstructors(type, list);
    return set;
  }

  private boolean mayTakeList(SourceClass type) {
    for (Meaning constructor : type.constructors) {
      if (takesList(constructor)) return true;
    }
    for (SourceClass base : type.inheritsConstructorsFrom) {
      if (mayTakeList(base)) return true;
    }
    return false;
  }

  static boolean takesList(Meaning constructor) {
    List<Type> parameters;
    try {
      parameters =
          (constructor instanceof SourceTemplate template
                  ? template.pattern()
                  : ((Function) constructor).type)
              .parameters();
    } catch (SemanticError hostOnly) {
      return false;
    }
    if (parameters.isEmpty()) return false;
    Type first = parameters.getFirst().nonReference().unqualified();
    return elementOf(first) != null
        || (first
                instanceof
                DependentType.Specialization(TemplateArg.OfTemplate(Template template), _)
            && isInitializerList(template));
  }

  @Nullable Conversion conversion(Untyped.Braced list, Type to, Conversions.Allow allow) {
    List<Operand> elements = list.elements();
    Supplier<Typed> builder = () -> initialize(to, list, false);
    Type type = to.nonReference().withoutQualifiers();
    Operand only = elements.size() == 1 ? elements.getFirst() : null;
    Type element = type instanceof ArrayType array ? array.element() : elementOf(type);
    if (only instanceof Typed typed && sema.conversions.relation(typed.type(), type) >= 0) {
      Conversion direct = sema.conversions.find(typed, to, allow);
      return direct == null ? null : direct.as(to, builder);
    }
    if (to instanceof ReferenceType reference
        && !reference.isRvalue()
        && !reference.referent().isConst()) {
      return null;
    }
    if (element != null) return elementwise(list, element, to, builder);
    if (type instanceof SourceClass record) {
      return allow == Conversions.Allow.NONE || !record.tryComplete()
          ? null
          : toClass(list, record, to, builder);
    }
    if (elements.isEmpty() || type instanceof VectorType) {
      return new Conversion(Conversion.Rank.EXACT, to, builder);
    }
    Conversion single =
        only == null || only instanceof Untyped.Braced || only instanceof Untyped.Designated
            ? null
            : sema.conversions.find(only, type, allow);
    return single == null ? null : single.as(to, builder);
  }

  private @Nullable Conversion elementwise(
      Untyped.Braced list, Type element, Type to, Supplier<Typed> builder) {
    boolean isArray = to.nonReference() instanceof ArrayType;
    if (to.nonReference() instanceof ArrayType array && array.length() < list.elements().size()) {
      return null;
    }
    Conversion.Rank worst = Conversion.Rank.EXACT;
    for (Operand operand : list.elements()) {
      Conversion conversion = sema.conversions.find(operand, element, Conversions.Allow.IMPLICIT);
      if (conversion == null) return null;
      if (conversion.rank.compareTo(worst) > 0) worst = conversion.rank;
    }
    Conversion conversion = new Conversion(worst, to, builder);
    conversion.isToInitializerList = !isArray;
    if (to.nonReference() instanceof ArrayType array) {
      conversion.distance = Math.clamp(array.length(), 1, Integer.MAX_VALUE);
    }
    return conversion;
  }

  private @Nullable Conversion toClass(
      Untyped.Braced list, SourceClass type, Type to, Supplier<Typed> builder) {
    try {
      if (type.isAggregate) {
        new AggregateInitializer(sema.viewedFrom(null), list).all(type);
      } else if (!constructors(type, list, Conversions.Allow.IMPLICIT).hasViable()) {
        return null;
      }
    } catch (SemanticError error) {
      error.rethrowIfHard();
      return null;
    }
    Conversion conversion = new Conversion(Conversion.Rank.USER, to, builder);
    conversion.through = type;
    conversion.second = new Conversion(Conversion.Rank.EXACT, to, builder);
    return conversion;
  }
}
