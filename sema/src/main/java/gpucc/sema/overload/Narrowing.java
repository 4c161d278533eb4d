package gpucc.sema.overload;

import gpucc.sema.constant.Constant;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.Function;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;

/**
 * The conversions that braces and template arguments forbid. nvcc only warns of them, so they are
 * errors only where they decide a substitution.
 */
public final class Narrowing {
  private Narrowing() {}

  public static void check(OverloadContext sema, Operand element, Type target) {
    Type to = target.nonReference().unqualified();
    if (!sema.isStrict() || !to.isArithmetic() || !(element instanceof Typed written)) return;
    Typed value = written;
    if (value.type().isClass()) {
      Conversion conversion = sema.conversions.find(value, to, Conversions.Allow.EXPLICIT);
      if (conversion == null || !(conversion.through instanceof Function function)) return;
      value =
          sema.initialization.direct(
              function.type.result().nonReference().unqualified(), List.of(value), value.span());
    }
    Type from = Trees.decayed(value.type());
    boolean narrows =
        Promotions.isNumber(from)
            ? narrows(sema.values.rvalue(value), (Primitive) to)
            : !from.is(Primitive.NULLPTR);
    if (narrows) throw Problem.NARROWING.at(value.span(), from, to);
  }

  private static boolean narrows(Typed value, Primitive to) {
    Primitive from = Primitive.underlying(value.type());
    if (from.isFloating() && !to.isFloating()) return true;
    boolean holdsAll =
        from.isFloating()
            ? to.rank() <= from.rank()
            : !to.isFloating() && bits(to) >= bits(from) && (to.isSigned() || !from.isSigned());
    if (holdsAll) return false;
    Constant before = ConstantEvaluator.tryEvaluate(value);
    Typed converted = Trees.cast(CastKind.ARITHMETIC, to, value);
    Constant after = ConstantEvaluator.tryEvaluate(converted);
    if (before == null || after == null) return true;
    if (before instanceof Constant.Real(double real, _)) {
      return Double.isFinite(real) && Double.isInfinite(((Constant.Real) after).value());
    }
    // The value must survive the way back, and keep its sign.
    return !before.equals(
            ConstantEvaluator.tryEvaluate(Trees.cast(CastKind.ARITHMETIC, from, converted)))
        || isNegative(from, before) != isNegative(to, after);
  }

  /** The bits of an integer type without its sign. */
  private static int bits(Primitive type) {
    return type == Primitive.BOOL ? 1 : 8 * type.bytes() - (type.isSigned() ? 1 : 0);
  }

  private static boolean isNegative(Primitive type, Constant value) {
    return switch (value) {
      case Constant.Real(double real, _) -> real < 0;
      case Constant.Int(long bits) -> type.isSigned() && bits < 0;
      default -> ((Constant.Wide) value).value().signum() < 0;
    };
  }
}
