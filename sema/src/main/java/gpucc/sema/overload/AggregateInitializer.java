package gpucc.sema.overload;

import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks through one braced list, handing its elements to an aggregate's parts, with brace elision.
 */
final class AggregateInitializer {
  private static final int MAX_DESIGNATED_INDEX = 1 << 24;

  private final OverloadContext sema;
  private final List<Operand> elements;
  private final Span span;
  private boolean hasBraces = true;
  private int next;

  AggregateInitializer(OverloadContext sema, Untyped.Braced list) {
    this.sema = sema;
    this.elements = new ArrayList<>(list.elements());
    this.span = list.span();
  }

  /**
   * In parentheses no braces are elided, values may narrow, and no temporary's life is extended.
   */
  static Typed parenthesized(
      OverloadContext sema, Type type, List<? extends Operand> arguments, Span span) {
    AggregateInitializer initializer =
        new AggregateInitializer(sema, new Untyped.Braced(span, List.copyOf(arguments)));
    initializer.hasBraces = false;
    Typed value = initializer.all(type);
    return Trees.cast(CastKind.QUALIFICATION, value.type(), value);
  }

  /** Initialises {@code type} from the whole list. */
  Typed all(Type type) {
    Typed value = aggregate(type, true);
    if (next < elements.size()) {
      throw Problem.TOO_MANY_INITIALIZERS.at(elements.get(next).span(), type);
    }
    return value;
  }

  /** A designator belongs to the aggregate that has the braces. */
  private boolean hasMore(boolean ownsBraces) {
    return next < elements.size()
        && (ownsBraces || !(elements.get(next) instanceof Untyped.Designated));
  }

  private Typed aggregate(Type type, boolean ownsBraces) {
    return type instanceof ArrayType array
        ? array(array, ownsBraces)
        : record((SourceClass) type.unqualified(), ownsBraces);
  }

  private Typed part(Type type) {
    if (!hasBraces) return sema.initialization.copy(type, elements.get(next++));
    Operand element = elements.get(next);
    boolean isAggregate =
        type instanceof ArrayType
            || (type.unqualified() instanceof SourceClass record && record.isAggregate);
    boolean takesWhole =
        !isAggregate
            || element instanceof Untyped.Braced
            || (type instanceof ArrayType array
                ? Initialization.fromString(array, element) != null
                : sema.conversions.find(element, type, Conversions.Allow.IMPLICIT) != null);
    if (!takesWhole) {
      int before = next;
      Typed value = aggregate(type, false);
      if (next == before) throw Problem.TOO_MANY_INITIALIZERS.at(element.span(), type);
      return value;
    }
    next++;
    Narrowing.check(sema, element, type);
    return sema.initialization.copy(type, element);
  }

  /** Takes the designator off the next element; what remains of {@code .a.b = v} gets braces. */
  private void strip(Untyped.Designated designated) {
    Operand value = designated.value();
    if (value instanceof Untyped.Designated) {
      List<Operand> inner = new ArrayList<>(List.of(value));
      while (next + 1 < elements.size()
          && elements.get(next + 1) instanceof Untyped.Designated sibling
          && sibling.value() instanceof Untyped.Designated
          && Objects.equals(sibling.field(), designated.field())
          && sibling.index() == designated.index()) {
        inner.add(sibling.value());
        next++;
      }
      refuseContinuation();
      value = new Untyped.Braced(value.span(), inner);
    }
    elements.set(next, value);
  }

  /** After {@code .a.b = 1}, C would give the next value to what follows {@code b}. */
  private void refuseContinuation() {
    if (next + 1 < elements.size() && !(elements.get(next + 1) instanceof Untyped.Designated)) {
      throw Problem.UNSUPPORTED.at(
          elements.get(next + 1).span(), "a value without a designator after a nested one");
    }
  }

  private Typed omitted(Type type) {
    if (type.isReference()) throw Problem.UNBOUND_REFERENCE.at(span, type);
    Typed value =
        hasBraces
            ? sema.initialization.copy(type, new Untyped.Braced(span, List.of()))
            : sema.initialization.byValue(type, span);
    return isZero(value) ? new Typed.Zero(span, value.type()) : value;
  }

  private static boolean isZero(@Nullable Typed value) {
    if (value instanceof Typed.ArrayInit array) {
      return array.elements().isEmpty() && (array.filler() == null || isZero(array.filler()));
    }
    if (!(value instanceof Typed.ClassInit record)) return value instanceof Typed.Zero;
    boolean zero = true;
    for (Typed base : record.bases()) zero &= isZero(base);
    for (Typed.FieldInit field : record.fields()) zero &= isZero(field.value());
    return zero;
  }

  private Typed array(ArrayType type, boolean ownsBraces) {
    Type element = type.element();
    List<@Nullable Typed> values = new ArrayList<>();
    int index = 0;
    while (hasMore(ownsBraces)) {
      if (elements.get(next) instanceof Untyped.Designated designated) {
        long limit =
            type.length() < 0
                ? MAX_DESIGNATED_INDEX
                : Math.min(type.length(), MAX_DESIGNATED_INDEX);
        if (designated.field() != null || designated.index() < 0 || designated.index() >= limit) {
          throw Problem.BAD_DESIGNATOR.at(designated.span(), type);
        }
        index = (int) designated.index();
        strip(designated);
      }
      if (index == type.length()) break;
      while (values.size() <= index) values.add(null);
      if (values.set(index++, part(element)) != null) throw Problem.INITIALIZED_TWICE.at(span);
    }
    long length = type.length() < 0 ? values.size() : type.length();
    List<Typed> filled = new ArrayList<>(values.size());
    for (Typed value : values) filled.add(value != null ? value : omitted(element));
    return new Typed.ArrayInit(
        span,
        new ArrayType(element.withoutQualifiers(), length),
        filled,
        filled.size() < length ? omitted(element) : null);
  }

  /**
   * Elements go to the bases and then to the fields, in order or by designator. A field that gets
   * none takes its default initialiser, or else is initialised from empty braces.
   */
  private Typed record(SourceClass type, boolean ownsBraces) {
    List<Typed> bases = new ArrayList<>();
    for (ClassType.Base base : type.bases) {
      bases.add(hasMore(false) ? part(base.type()) : omitted(base.type()));
    }
    Map<Field, Typed> given = new HashMap<>();
    int index = 0;
    while (hasMore(ownsBraces)) {
      if (elements.get(next) instanceof Untyped.Designated designated) {
        index = seek(type, designated);
      } else if (type.isUnion && !given.isEmpty()) {
        break;
      }
      while (index < type.fields.size() && type.fields.get(index).isPadding()) index++;
      if (index == type.fields.size()) break;
      Field field = type.fields.get(index++);
      if (given.put(field, part(field.type)) != null || (type.isUnion && given.size() > 1)) {
        throw Problem.INITIALIZED_TWICE.at(span);
      }
    }
    List<Typed.FieldInit> fields = new ArrayList<>();
    for (Field field : type.fields) {
      Typed value = given.get(field);
      if (value == null && !field.isPadding() && !(type.isUnion && !given.isEmpty())) {
        value = sema.initialization.defaultMemberOfAggregate(field, span);
        if (value == null && !type.isUnion) value = omitted(field.type);
      }
      if (value != null) fields.add(new Typed.FieldInit(field, value));
    }
    return type.isUnion && fields.isEmpty()
        ? new Typed.Zero(span, type)
        : new Typed.ClassInit(span, type, bases, fields);
  }

  /** The index of the field that a designator names, or of the anonymous member that holds it. */
  private int seek(SourceClass type, Untyped.Designated designated) {

    List<Field> path = pathTo(type, designated);
    if (path == null) throw Problem.BAD_DESIGNATOR.at(designated.span(), type);
    if (path.size() == 1) {
      strip(designated);
    } else {
      List<Operand> inner = new ArrayList<>(List.of(designated));
      while (next + 1 < elements.size()
          && elements.get(next + 1) instanceof Untyped.Designated sibling
          && Objects.requireNonNullElse(pathTo(type, sibling), List.<Field>of())
              .contains(path.getFirst())) {
        inner.add(elements.get(++next));
      }
      refuseContinuation();
      elements.set(next, new Untyped.Braced(designated.span(), inner));
    }
    return path.getFirst().index;
  }

  private static @Nullable List<Field> pathTo(SourceClass type, Untyped.Designated designated) {
    String name = designated.field();
    for (Meaning meaning : name == null ? List.<Meaning>of() : type.scope().declared(name)) {
      List<Field> path = Meanings.fieldPath(meaning);
      if (path != null) return path;
    }
    return null;
  }
}
