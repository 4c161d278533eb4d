package gpucc.sema.template;

import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.Constant;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Problem;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Template arguments of class type, which are the same if their parts are. */
public final class StructuralValues {
  private final TemplateContext sema;

  StructuralValues(TemplateContext sema) {
    this.sema = sema;
  }

  /**
   * The types of an object's parts: an array's elements, or a class's bases and then its fields.
   */
  public static List<Type> partsOf(Type type) {
    if (type instanceof ArrayType array) {
      return Collections.nCopies((int) array.length(), array.element().withoutQualifiers());
    }
    List<Type> parts = new ArrayList<>();
    for (ClassType.Base base : ((ClassType) type).bases) parts.add(base.type());
    for (Field field : ((ClassType) type).fields) parts.add(field.type.withoutQualifiers());
    return parts;
  }

  TemplateArg of(Type type, Constant value, Span span) {
    return switch (value) {
      case Constant.Bytes(Allocation contents) -> read(type, contents, 0, span);
      case Constant.Int(long bits) -> new TemplateArg.Value(type, bits);
      case Constant.Real(double real, _) when !type.is(Primitive.LONG_DOUBLE) ->
          new TemplateArg.Value(type, Double.doubleToRawLongBits(real));
      case Constant.Address it when it.isNull() -> new TemplateArg.Value(type, 0);
      case Constant.Address it when it.entity() != null ->
          new TemplateArg.Address(type, Objects.requireNonNull(it.entity()));
      default -> throw Problem.TEMPLATE_PARAMETER_TYPE.at(span, type);
    };
  }

  private TemplateArg read(Type type, Allocation contents, long offset, Span span) {
    if (type instanceof VectorType || type.isReference()) {
      throw Problem.TEMPLATE_PARAMETER_TYPE.at(span, type);
    }
    if (!type.isClassOrArray()) return of(type, contents.read(offset, type), span);
    List<TemplateArg> parts = new ArrayList<>();
    for (Type part : partsOf(type)) {
      parts.add(read(part, contents, offset + offsetOf(type, parts.size(), span), span));
    }
    return compound(type, parts, span);
  }

  private static long offsetOf(Type type, int index, Span span) {
    if (type instanceof ArrayType array) return index * Layouts.sizeOf(array.element());
    ClassType owner = (ClassType) type;
    int bases = owner.bases.size();
    if (index < bases) return Layouts.of(owner).offsetOfBase(owner.bases.get(index).type());
    Field field = owner.fields.get(index - bases);
    if (owner.isUnion || field.isBitField()) throw Problem.TEMPLATE_PARAMETER_TYPE.at(span, type);
    return Layouts.of(owner).offsetOf(field);
  }

  /** The object with these first parts; the others are zero. */
  public TemplateArg compound(Type type, List<TemplateArg> first, Span span) {
    sema.classes.requireComplete(type, span);
    List<TemplateArg> parts = new ArrayList<>(first);
    List<Type> types = partsOf(type);
    for (Type rest : types.subList(Math.min(first.size(), types.size()), types.size())) {
      parts.add(
          rest.isClassOrArray() ? compound(rest, List.of(), span) : new TemplateArg.Value(rest, 0));
    }
    return new TemplateArg.Compound(type, parts);
  }

  /** The constant that a parameter of class type names. */
  Variable object(TemplateArg.Compound value, Span span) {
    Variable object = sema.unit.parameterObjects.get(value);
    if (object != null) return object;
    String name = "__gpucc_argument" + sema.unit.parameterObjects.size();
    Type type = value.type().qualified(Qualifier.CONST);
    object = new Variable(name, sema.global.owner, span, type, Variable.Storage.STATIC);
    object.isConstexpr = true;
    object.setInitializer(initializer(value, span));
    sema.unit.parameterObjects.put(value, object);
    return object;
  }

  private Typed initializer(TemplateArg value, Span span) {
    if (!(value instanceof TemplateArg.Compound(Type type, List<TemplateArg> parts))) {
      return sema.templateArguments.expression(value, span);
    }
    List<Typed> values = new ArrayList<>();
    for (TemplateArg part : parts) values.add(initializer(part, span));
    if (!(type instanceof ClassType owner)) return new Typed.ArrayInit(span, type, values, null);
    int bases = owner.bases.size();
    List<Typed.FieldInit> fields = new ArrayList<>();
    for (Field field : owner.fields) {
      fields.add(new Typed.FieldInit(field, values.get(bases + field.index)));
    }
    return new Typed.ClassInit(span, type, values.subList(0, bases), fields);
  }
}
