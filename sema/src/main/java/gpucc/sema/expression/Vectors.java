package gpucc.sema.expression;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.overload.Conversion;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compiler's own vector types, with the operations of OpenCL C and of clang's extension. */
public final class Vectors {

  private final ExpressionContext sema;

  Vectors(ExpressionContext sema) {
    this.sema = sema;
  }

  static boolean isVector(Typed value) {
    return value.type().unqualified() instanceof VectorType;
  }

  /** The type of a comparison of two such vectors. */
  static VectorType mask(VectorType type) {
    Primitive element =
        switch (type.element().bytes()) {
          case 1 -> Primitive.CHAR;
          case 2 -> Primitive.SHORT;
          case 4 -> Primitive.INT;
          default -> Primitive.LONG;
        };
    return new VectorType(element, type.length(), type.extended());
  }

  public @Nullable Conversion conversion(Typed value, VectorType to) {
    if (value.type().unqualified() instanceof VectorType from) {
      boolean differsInName =
          from.length() == to.length()
              && from.element().bytes() == to.element().bytes()
              && from.element().isInteger()
              && to.element().isInteger();
      // clang's "lax" conversion, which only two extended vectors lack.
      boolean keepsBits =
          !(from.extended() && to.extended())
              && from.length() * from.element().bytes() == to.length() * to.element().bytes();
      boolean isSame = from.length() == to.length() && from.element() == to.element();
      if (!isSame && (sema.language.isOpenCl() || !(differsInName || keepsBits))) return null;
      Conversion conversion =
          new Conversion(
              Conversion.Rank.CONVERSION,
              to,
              () -> Trees.cast(CastKind.BIT_CAST, to, sema.values.rvalue(value)));
      conversion.distance = isSame ? 1 : 2;
      return conversion;
    }
    if (!to.extended() || !Promotions.isNumber(value.type())) return null;
    Conversion splat =
        new Conversion(Conversion.Rank.SPLAT, to, () -> widen(sema.values.rvalue(value), to));
    splat.distance = value.type().is(to.element()) ? 1 : 2;
    return splat;
  }

  /** The vector type in which an operator with at least one vector operand computes, or null. */
  @Nullable VectorType common(Typed left, Typed right, boolean isShift) {
    Type first = left.type().unqualified();
    Type second = right.type().unqualified();
    VectorType vector = (VectorType) (first instanceof VectorType ? first : second);
    Type other = first instanceof VectorType ? second : first;
    if (!(other instanceof VectorType that)) {
      return Promotions.isNumber(other) && !(other.isFloating() && vector.element().isInteger())
          ? vector
          : null;
    }
    boolean areIntegers = vector.element().isInteger() && that.element().isInteger();
    boolean agree =
        vector.element() == that.element()
            || (areIntegers
                && (isShift
                    || (vector.element().bytes() == that.element().bytes()
                        && !sema.language.isOpenCl())));
    return agree && vector.length() == that.length() ? vector : null;
  }

  /** A scalar or vector prvalue as a vector of this type. */
  Typed widen(Typed value, VectorType type) {
    if (isVector(value)) return convertElements(value, type);
    return Trees.cast(CastKind.SPLAT, type, sema.conversions.convertScalar(value, type.element()));
  }

  Typed convertElements(Typed value, Type to) {
    if (!(value.type().unqualified() instanceof VectorType from)
        || !(to instanceof VectorType type)
        || from.length() != type.length()) {
      throw Problem.INVALID_CAST.at(value.span(), value.type(), to);
    }
    return from.equals(type)
        ? value
        : Trees.cast(
            from.element() == type.element() ? CastKind.BIT_CAST : CastKind.ARITHMETIC,
            type,
            value);
  }

  @Nullable Typed cast(Typed value, Type to) {
    Type from = value.type().unqualified();
    if (to instanceof VectorType vector && vector.extended() && Promotions.isNumber(from)) {
      return widen(value, vector);
    }
    boolean isPlain =
        (from instanceof VectorType || from.isInteger())
            && (to instanceof VectorType || to.isInteger());
    if (!isPlain || sema.openCl.isC(value.span())) return null;
    return Layouts.sizeOf(from) == Layouts.sizeOf(to)
        ? Trees.cast(CastKind.BIT_CAST, to, value)
        : null;
  }

  Typed logical(boolean isAnd, Typed left, Typed right, Span span) {
    VectorType type = common(left, right, false);
    if (type == null) {
      throw Problem.INVALID_OPERANDS.at(
          span, isAnd ? "&&" : "||", "'" + left.type() + "' and '" + right.type() + "'");
    }
    return new Typed.Binary(
        span,
        mask(type),
        isAnd ? BinaryOp.AND : BinaryOp.OR,
        isNonZero(left, type),
        isNonZero(right, type));
  }

  private Typed isNonZero(Typed value, VectorType type) {
    return new Typed.Compare(
        value.span(),
        mask(type),
        CompareOp.NOT_EQUAL,
        widen(sema.values.rvalue(value), type),
        new Typed.Zero(value.span(), type));
  }

  Typed select(Typed condition, Typed left, Typed right, Span span) {
    VectorType tested = (VectorType) condition.type().unqualified();
    VectorType type =
        isVector(left) || isVector(right)
            ? common(left, right, false)
            : Promotions.isNumber(left.type()) && Promotions.isNumber(right.type())
                ? new VectorType(
                    left.type().unqualified().equals(right.type().unqualified())
                        ? Primitive.underlying(left.type())
                        : Promotions.common(Promotions.promote(left), Promotions.promote(right)),
                    tested.length(),
                    tested.extended())
                : null;
    if (type == null || type.length() != tested.length() || !tested.element().isInteger()) {
      throw Problem.INCOMPATIBLE_BRANCHES.at(span, left.type(), right.type());
    }
    Typed mask = tested.extended() ? sema.values.rvalue(condition) : isNonZero(condition, tested);
    return new Typed.Conditional(
        span,
        type,
        Category.PRVALUE,
        mask,
        widen(sema.values.rvalue(left), type),
        widen(sema.values.rvalue(right), type));
  }

  /** OpenCL's {@code (float4)(a, b, c)}; null if the parentheses hold a single expression. */
  @Nullable Typed literal(VectorType type, Expr inner, Scope scope, Span span) {
    List<Expr> parts = new ArrayList<>();
    Expr rest = inner;
    while (rest instanceof Expr.Binary comma && comma.operator() == BinaryOperator.COMMA) {
      parts.add(comma.right());
      rest = comma.left();
    }
    parts.add(rest);
    return parts.size() == 1
        ? null
        : fromParts(type, sema.expressions.operands(parts.reversed(), scope), span, false);
  }

  public Typed fromParts(VectorType type, List<Operand> operands, Span span, boolean mayOmit) {
    List<Typed> parts = new ArrayList<>();
    int count = 0;
    for (Operand operand : operands) {
      Type part =
          operand instanceof Typed value && value.type().unqualified() instanceof VectorType vector
              ? new VectorType(type.element(), vector.length(), vector.extended())
              : type.element();
      parts.add(sema.initialization.copy(part, operand));
      count += part instanceof VectorType vector ? vector.length() : 1;
    }
    if (count > type.length() || (count < type.length() && !mayOmit)) {
      throw Problem.VECTOR_ELEMENT_COUNT.at(span, type.length(), count);
    }
    if (parts.size() == 1 && parts.getFirst().type().equals(type)) return parts.getFirst();
    for (; count < type.length(); count++) parts.add(new Typed.Zero(span, type.element()));
    return new Typed.VectorInit(span, type, parts);
  }

  Typed element(Typed vector, Typed index, Span span) {
    Typed whole =
        vector instanceof Typed.Swizzle && vector.isGlvalue() ? Trees.load(vector) : vector;
    Type type =
        ((VectorType) whole.type().unqualified()).element().qualified(whole.type().qualifiers());
    return new Typed.VectorElement(
        span, type, whole.category(), whole, sema.conversions.convertScalar(index, Primitive.INT));
  }

  Typed swizzle(Typed vector, String name, Span span) {
    VectorType type = (VectorType) vector.type().unqualified();
    // Any vector has components, since clang's symbols do not tell the two kinds apart.
    List<Integer> indices = indices(name, type.length());
    if (indices.isEmpty()) throw Problem.NO_COMPONENT.at(span, name, type);
    return pick(vector, indices, span);
  }

  private static Typed pick(Typed vector, List<Integer> indices, Span span) {
    if (vector instanceof Typed.Swizzle inner) {
      List<Integer> composed = new ArrayList<>();
      for (int index : indices) composed.add(inner.indices().get(index));
      return pick(inner.vector(), composed, span);
    }
    VectorType type = (VectorType) vector.type().unqualified();
    Type result =
        indices.size() == 1
            ? type.element()
            : new VectorType(type.element(), indices.size(), type.extended());
    return new Typed.Swizzle(
        span, result.qualified(vector.type().qualifiers()), vector.category(), vector, indices);
  }

  /** The elements that a component name selects; empty if it is no such name. */
  private static List<Integer> indices(String name, int length) {
    List<Integer> indices = new ArrayList<>();
    int half = (length + 1) / 2;
    int start =
        switch (name) {
          case "lo", "even" -> 0;
          case "hi" -> half;
          case "odd" -> 1;
          default -> -1;
        };
    if (start >= 0) {
      // The fourth element of three is undefined, so any will do.
      for (int i = 0; i < half; i++) {
        indices.add(Math.min(length - 1, start + i * (name.length() == 2 ? 1 : 2)));
      }
      return indices;
    }
    boolean isNumeric = name.charAt(0) == 's' || name.charAt(0) == 'S';
    String letters = "xyzw".indexOf(name.charAt(0)) >= 0 ? "xyzw" : "rgba";
    for (int i = isNumeric ? 1 : 0; i < name.length(); i++) {
      int index = isNumeric ? Character.digit(name.charAt(i), 16) : letters.indexOf(name.charAt(i));
      if (index < 0 || index >= length) return List.of();
      indices.add(index);
    }
    return indices;
  }

  /** {@code __builtin_shufflevector(a, b, indices...)}. */
  Typed shuffle(List<Typed> arguments, Span span) {
    if (arguments.size() < 4
        || !(arguments.get(0).type().unqualified() instanceof VectorType type)
        || !type.equals(arguments.get(1).type().unqualified())) {
      throw Problem.BUILTIN_ARGUMENTS.at(span, "__builtin_shufflevector");
    }
    List<Integer> indices = new ArrayList<>();
    for (Typed argument : arguments.subList(2, arguments.size())) {
      long index = sema.constants.integer(argument, "the index of a shuffle");
      if (index < -1 || index >= 2L * type.length()) {
        throw Problem.BUILTIN_ARGUMENTS.at(argument.span(), "__builtin_shufflevector");
      }
      indices.add((int) Math.max(index, 0));
    }
    VectorType both = new VectorType(type.element(), 2 * type.length(), type.extended());
    return pick(
        new Typed.VectorInit(
            span,
            both,
            List.of(sema.values.rvalue(arguments.get(0)), sema.values.rvalue(arguments.get(1)))),
        indices,
        span);
  }
}
