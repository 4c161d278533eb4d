package gpucc.sema.overload;

import gpucc.sema.model.ArrayType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.template.Constants;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;

/** What the place of an expression makes of it: a value, a condition, an integer or nothing. */
public final class Values {
  private final OverloadContext sema;

  Values(OverloadContext sema) {
    this.sema = sema;
  }

  /** The value of an expression: arrays and functions decay, and other glvalues are read. */
  public Typed rvalue(Typed value) {
    Type type = value.type();
    if (type instanceof ArrayType) {
      return Trees.cast(CastKind.ARRAY_TO_POINTER, Trees.decayed(type), Trees.materialize(value));
    }
    if (type instanceof FunctionType) {
      return Trees.cast(CastKind.FUNCTION_TO_POINTER, Trees.decayed(type), value);
    }
    if (!value.isGlvalue()) return value;
    if (type.isClass()) return sema.initialization.copy(type, value);
    if (type.isVoid()) throw Problem.INCOMPLETE_TYPE.at(value.span(), type);
    if (value instanceof Typed.Conditional it) {
      return new Typed.Conditional(
          it.span(),
          type.unqualified(),
          Category.PRVALUE,
          it.condition(),
          rvalue(it.whenTrue()),
          rvalue(it.whenFalse()));
    }
    if (value instanceof Typed.Comma comma && !Trees.isAddressable(comma)) {
      Typed right = rvalue(comma.right());
      return new Typed.Comma(comma.span(), right.type(), Category.PRVALUE, comma.left(), right);
    }
    Typed constant =
        value instanceof Typed.VariableRef reference
            ? Constants.fold(reference.variable(), value.span())
            : null;
    return constant != null ? constant : Trees.load(value);
  }

  /** Converts to bool where a condition is expected. */
  public Typed condition(Typed value) {
    return sema.initialization.direct(Primitive.BOOL, List.of(value), value.span());
  }

  /** The value of what must be an integer or an enumeration. */
  public Typed integral(Typed expression, String what) {
    Typed value = rvalue(expression.type().isClass() ? toIntegral(expression) : expression);
    if (!value.type().isIntegerOrEnum()) {
      throw Problem.NOT_AN_INTEGER.at(value.span(), what, value.type());
    }
    return value;
  }

  /** An expression whose result is dropped. */
  public Typed discard(Operand operand) {
    Typed value = sema.addresses.resolve(operand);
    if (value instanceof Typed.Conditional && !Trees.isAddressable(value)) return rvalue(value);
    if (value.isGlvalue()) {
      boolean isRead =
          value.type().isVolatile()
              && value.type().isScalar()
              && (value instanceof Typed.VariableRef
                  || value instanceof Typed.Dereference
                  || value instanceof Typed.Member);
      return isRead ? Trees.load(value) : value;
    }
    return value.type().isClassOrArray() ? Trees.materialize(value) : value;
  }

  public Typed toVoid(Operand operand) {
    Typed value = discard(operand);
    return value.type().isVoid() ? value : Trees.cast(CastKind.TO_VOID, Primitive.VOID, value);
  }

  /** {@code result}, after the object through which a static member was named. */
  public Typed afterEvaluating(Typed object, Typed result) {
    Typed source = object instanceof Typed.Dereference dereference ? dereference.pointer() : object;
    if (source instanceof Typed.Cast cast && Trees.isLoad(cast)) source = cast.operand();
    while (source instanceof Typed.Member member) {
      source =
          member.object() instanceof Typed.Dereference inner ? inner.pointer() : member.object();
    }
    if (source instanceof Typed.VariableRef || source instanceof Typed.This) return result;
    return new Typed.Comma(result.span(), result.type(), result.category(), toVoid(object), result);
  }

  /** Converts a class to the one integer or enumeration type that it converts to. */
  public Typed toIntegral(Typed value) {
    List<Type> types = operandTypes(value, false);
    if (types.removeIf(type -> !type.isIntegerOrEnum()) && types.isEmpty()) {
      throw Problem.NOT_AN_INTEGER.at(value.span(), "this operand", value.type());
    }
    return sema.initialization.copy(
        types.isEmpty() || types.size() > 2 ? Primitive.LONG : types.getFirst(), value);
  }

  /** The types that an operand could have in a built-in operator. */
  public List<Type> operandTypes(Typed operand, boolean isModified) {
    List<Type> sources = new ArrayList<>();
    if (operand.type().unqualified() instanceof SourceClass type) {
      for (Meaning meaning : sema.conversions.conversionFunctions(type)) {
        if (meaning instanceof SourceFunction function && !function.isExplicit) {
          sources.add(sema.definitions.resultOf(function, operand.span()));
        }
      }
    } else {
      sources.add(new ReferenceType(operand.type(), false));
    }
    List<Type> types = new ArrayList<>();
    for (Type source : sources) {
      Type value = Trees.decayed(source.nonReference());
      if (value.isClass() || (isModified && !source.isReference())) continue;
      Type type =
          isModified ? source : Promotions.isNumber(value) ? Promotions.promote(value) : value;
      if (!types.contains(type)) types.add(type);
      if (value instanceof EnumType && !isModified && !types.contains(value)) types.add(value);
    }
    return types;
  }
}
