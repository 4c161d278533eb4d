package gpucc.sema.expression;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Typed;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The results of {@code <=>}. As in libstdc++, each holds one byte: -1, 0, 1, or 2 if unordered.
 */
final class Orderings {
  /** Each converts to those after it. */
  enum Strength {
    STRONG,
    WEAK,
    PARTIAL;

    String className() {
      return name().toLowerCase(Locale.ROOT) + "_ordering";
    }
  }

  static final Primitive VALUE = Primitive.SIGNED_CHAR;
  private static final int UNORDERED = 2;
  private final ExpressionContext sema;

  Orderings(ExpressionContext sema) {
    this.sema = sema;
  }

  /** The operator that a comparison can be rewritten in terms of. */
  static BinaryOperator primaryOf(BinaryOperator comparison) {
    return comparison == BinaryOperator.EQUAL || comparison == BinaryOperator.NOT_EQUAL
        ? BinaryOperator.EQUAL
        : BinaryOperator.THREE_WAY;
  }

  /** The built-in {@code <=>} of the operands of {@code less}. */
  Typed of(Typed.Compare less) {
    Variable left = Trees.saved(less.left());
    Variable right = Trees.saved(less.right());
    Strength strength = left.type.isFloating() ? Strength.PARTIAL : Strength.STRONG;
    Typed value =
        valueOf(
            strength,
            compare(CompareOp.EQUAL, left, right),
            compare(CompareOp.LESS, left, right),
            compare(CompareOp.LESS, right, left));
    return holding(strength, Trees.after(left, Trees.after(right, value)));
  }

  private static Typed compare(CompareOp op, Variable left, Variable right) {
    return new Typed.Compare(left.span, Primitive.BOOL, op, Trees.load(left), Trees.load(right));
  }

  /** The byte for the outcomes of {@code ==} and {@code <}; only a partial order needs the last. */
  static Typed valueOf(Strength strength, Typed isEqual, Typed isLess, Typed isGreater) {
    Span span = isEqual.span();
    Typed rest = Trees.integer(span, VALUE, 1);
    if (strength == Strength.PARTIAL) {
      rest = Trees.choice(isGreater, rest, Trees.integer(span, VALUE, UNORDERED));
    }
    return Trees.choice(
        isEqual,
        Trees.integer(span, VALUE, 0),
        Trees.choice(isLess, Trees.integer(span, VALUE, -1), rest));
  }

  static Typed valueOf(Typed ordering) {
    ClassType type = (ClassType) ordering.type().unqualified();
    return Trees.load(
        Trees.member(Trees.materialize(ordering), type.fields.getFirst(), ordering.span()));
  }

  Typed holding(Strength strength, Typed value) {
    SourceClass type = classOf(strength, value.span());
    return new Typed.ClassInit(
        value.span(), type, List.of(), List.of(new Typed.FieldInit(type.fields.getFirst(), value)));
  }

  /** Null if the type is none of the three. */
  @Nullable Strength strengthOf(Type type) {
    for (Strength strength : Strength.values()) {
      if (type.unqualified() instanceof SourceClass record
          && sema.lookup.standard(strength.className()) == record) {
        return strength;
      }
    }
    return null;
  }

  private SourceClass classOf(Strength strength, Span span) {
    if (sema.lookup.standard(strength.className()) instanceof SourceClass type
        && type.tryComplete()
        && type.fields.size() == 1) {
      return type;
    }
    throw Problem.NEEDS_HEADER.at(span, "<compare>");
  }
}
