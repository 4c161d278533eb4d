package gpucc.sema.constant;

import gpucc.sema.model.Function;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Folds calls of the math library. They are not constexpr, but g++ and nvcc evaluate them, and
 * programs define constants such as {@code 4 * atan(1.0)} for both sides.
 */
final class MathFunctions {
  private static final String NAMES =
      " sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh"
          + " fabs abs floor ceil trunc rint round pow atan2 hypot fmod fmin fmax ";

  private MathFunctions() {}

  static boolean isKnown(Function function) {
    if (!function.span.isBundled() || function.hasThis() || !function.type.result().isFloating()) {
      return false;
    }
    for (Type parameter : function.type.parameters()) {
      if (!parameter.isArithmetic()) return false;
    }
    return NAMES.contains(" " + stem(function) + " ");
  }

  private static String stem(Function function) {
    String name = function.name;
    return name.endsWith("f") ? name.substring(0, name.length() - 1) : name;
  }

  static Constant call(Function function, double x, double y) {
    double value =
        switch (stem(function)) {
          case "cbrt" -> StrictMath.cbrt(x);
          case "exp" -> StrictMath.exp(x);
          case "exp2" -> StrictMath.pow(2, x);
          case "expm1" -> StrictMath.expm1(x);
          case "log" -> StrictMath.log(x);
          case "log2" -> log2(x);
          case "log10" -> StrictMath.log10(x);
          case "log1p" -> StrictMath.log1p(x);
          case "sin" -> StrictMath.sin(x);
          case "cos" -> StrictMath.cos(x);
          case "tan" -> StrictMath.tan(x);
          case "asin" -> StrictMath.asin(x);
          case "acos" -> StrictMath.acos(x);
          case "atan" -> StrictMath.atan(x);
          case "sinh" -> StrictMath.sinh(x);
          case "cosh" -> StrictMath.cosh(x);
          case "tanh" -> StrictMath.tanh(x);
          case "pow" -> StrictMath.pow(x, y);
          case "atan2" -> StrictMath.atan2(x, y);
          case "hypot" -> StrictMath.hypot(x, y);
          case "fmod" -> x % y;
          default -> Objects.requireNonNull(exact(stem(function), x, y));
        };
    return new Constant.Real(
        FloatFormats.round(Primitive.underlying(function.type.result()), value));
  }

  /** The functions that are builtins too; null for any other name. */
  static @Nullable Double exact(String name, double x, double y) {
    return switch (name) {
      case "fabs", "abs" -> Math.abs(x);
      case "copysign" -> Math.copySign(x, y);
      case "fmin" -> Double.isNaN(x) || y < x ? y : x;
      case "fmax" -> Double.isNaN(x) || y > x ? y : x;
      case "floor" -> Math.floor(x);
      case "ceil" -> Math.ceil(x);
      case "trunc" -> x < 0 ? Math.ceil(x) : Math.floor(x);
      case "rint", "nearbyint", "roundeven" -> Math.rint(x);
      case "round" -> Math.abs(x % 1) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x);
      case "sqrt" -> Math.sqrt(x);
      default -> null;
    };
  }

  /** Exact for powers of two, from which programs compute sizes. */
  private static double log2(double x) {
    int exponent = x > 0 && Double.isFinite(x) ? Math.getExponent(x * Math.sqrt(2)) : 0;
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / StrictMath.log(2);
  }
}
