package gpucc.sema.expression;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.Conversion;
import gpucc.sema.overload.Conversions;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditional operator. */
final class Conditionals {
  private final ExpressionContext sema;
  private final BuiltinOperators builtin;

  Conditionals(ExpressionContext sema) {
    this.sema = sema;
    this.builtin = new BuiltinOperators(sema);
  }

  Typed analyse(Expr.Conditional syntax, Scope scope) {
    Span span = syntax.span();
    Typed condition = sema.expressions.analyse(syntax.condition(), scope);
    Expr whenTrue = syntax.whenTrue();
    if (whenTrue != null) {
      return build(condition, branch(whenTrue, scope), branch(syntax.whenFalse(), scope), span);
    }
    Variable saved = Trees.saved(sema.values.rvalue(condition));
    Typed result =
        build(
            Trees.reference(saved, span),
            Trees.reference(saved, span),
            branch(syntax.whenFalse(), scope),
            span);
    return Trees.after(saved, sema.values.rvalue(result));
  }

  private Typed branch(Expr syntax, Scope scope) {
    return sema.addresses.resolve(sema.expressions.operand(syntax, scope));
  }

  /**
   * Follows [expr.cond]: each side is tried as the other's type, two glvalues that then agree stay
   * one, and anything else becomes a value of the common type.
   */
  private Typed build(Typed test, Typed first, Typed second, Span span) {
    if (isThrow(first) && !second.type().isVoid()) {
      return build(test, neverGiving(first, second), second, span);
    }
    if (isThrow(second) && !first.type().isVoid()) {
      return build(test, first, neverGiving(second, first), span);
    }
    if (Vectors.isVector(test)) return sema.vectors.select(test, first, second, span);
    Typed condition = sema.values.condition(test);
    boolean promotes =
        sema.openCl.isC(span)
            && Promotions.isNumber(first.type())
            && Promotions.isNumber(second.type());
    Typed left = promotes ? convert(first, Promotions.promote(first)) : first;
    Typed right = promotes ? convert(second, Promotions.promote(second)) : second;
    if (!left.type().equals(right.type()) || left.category() != right.category()) {
      Conversion toRight = toward(left, right);
      Conversion toLeft = toward(right, left);
      if (toRight != null
          && toLeft != null
          && !left.type().unqualified().equals(right.type().unqualified())) {
        throw Problem.INCOMPATIBLE_BRANCHES.at(span, left.type(), right.type());
      }
      if (toRight != null) {
        left = toRight.apply();
      } else if (toLeft != null) {
        right = toLeft.apply();
      }
    }
    if (left.isGlvalue()
        && left.category() == right.category()
        && left.type().equals(right.type())) {
      return new Typed.Conditional(span, left.type(), left.category(), condition, left, right);
    }
    Type type = commonType(left, right);
    if (type == null) throw Problem.INCOMPATIBLE_BRANCHES.at(span, first.type(), second.type());
    if (type.isVoid()) {
      return new Typed.Conditional(span, type, Category.PRVALUE, condition, left, right);
    }
    Type result =
        type.isClass()
            ? type.qualified(keptQualifiers(first, type) | keptQualifiers(second, type))
            : type;
    return new Typed.Conditional(
        span, result, Category.PRVALUE, condition, convert(left, type), convert(right, type));
  }

  private static int keptQualifiers(Typed branch, Type result) {
    return branch.type().unqualified().equals(result) ? branch.type().qualifiers() : 0;
  }

  private Typed convert(Typed value, Type type) {
    return type.isPointer() && !value.type().isClass()
        ? sema.conversions.convertScalar(sema.values.rvalue(value), type)
        : sema.initialization.copy(type, value);
  }

  /** How one branch can be made to match the other, or null. */
  private @Nullable Conversion toward(Typed from, Typed other) {
    boolean isRelated = sema.conversions.relation(from.type(), other.type()) >= 0;
    if (other.isGlvalue()
        && from.category() == other.category()
        && isRelated
        && Trees.isAddressable(from)) {
      return sema.conversions.find(
          from,
          new ReferenceType(other.type(), other.category() == Category.XVALUE),
          Conversions.Allow.NONE);
    }
    if (!from.type().isClass() && !other.type().isClass()) return null;
    if (!isRelated && sema.classes.distance(other.type(), from.type()) >= 0) return null;
    return sema.conversions.find(from, Trees.decayed(other.type()), Conversions.Allow.IMPLICIT);
  }

  private @Nullable Type commonType(Typed left, Typed right) {
    Type one = Trees.decayed(left.type());
    Type other = Trees.decayed(right.type());
    if (one.equals(other)) return one;
    if (one.isClass() || other.isClass()) {
      List<Type> firsts = sema.values.operandTypes(left, false);
      List<Type> seconds = sema.values.operandTypes(right, false);
      firsts.removeIf(Promotions::isUnscopedEnum);
      seconds.removeIf(Promotions::isUnscopedEnum);
      if (firsts.size() != 1 || seconds.size() != 1) return null;
      return commonType(
          Trees.imagined(firsts.getFirst(), left.span()),
          Trees.imagined(seconds.getFirst(), right.span()));
    }
    if (Promotions.isNumber(one) && Promotions.isNumber(other)) {
      return Promotions.common(Promotions.promote(left), Promotions.promote(right));
    }
    if (Vectors.isVector(left) || Vectors.isVector(right)) {
      return sema.vectors.common(left, right, false);
    }
    return one.isVoid() || other.isVoid()
        ? null
        : builtin.commonPointer(sema.values.rvalue(left), sema.values.rvalue(right));
  }

  private static boolean isThrow(Typed branch) {
    return branch instanceof Typed.BuiltinCall call && call.name().equals(Builtins.THROW);
  }

  /** A {@code throw} with the type and category of the other branch. */
  private static Typed neverGiving(Typed exception, Typed other) {
    Type declared =
        other.isGlvalue()
            ? new ReferenceType(other.type(), other.category() == Category.XVALUE)
            : other.type();
    return Trees.comma(exception, Trees.imagined(declared, exception.span()));
  }
}
