package gpucc.sema.constant;

import gpucc.sema.abi.Layouts;
import gpucc.sema.builtin.Builtin;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.constant.Constant.Int;
import gpucc.sema.constant.Constant.Real;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Typed;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The builtins that constant expressions may call. */
final class BuiltinFolder {
  private static final String PREFIX = "__builtin_";

  private BuiltinFolder() {}

  static Constant fold(Typed.BuiltinCall call, Interpreter interpreter) {
    Builtin builtin = Builtins.find(call.name());
    String name =
        builtin != null && call.name().startsWith(PREFIX)
            ? builtin.family().substring(PREFIX.length())
            : "";
    Constant result =
        switch (name) {
          case "inf", "huge_val" -> new Real(Double.POSITIVE_INFINITY);
          case "nan", "nans" -> new Real(Double.NaN);
          case "is_constant_evaluated" ->
              interpreter.mode == Interpreter.Mode.OPTIONAL ? null : Arithmetic.TRUE;
          case "throw" -> throw new NotConstantException("an exception is thrown");
          case "gpucc_complete_object" ->
              DynamicTypes.completeObject(interpreter.address(call.arguments().getFirst()));
          case "gpucc_deallocator" -> Constant.Address.NULL;
          case "assume" -> Arithmetic.FALSE;
          case "constant_p" ->
              Arithmetic.truth(ConstantEvaluator.tryEvaluate(call.arguments().getFirst()) != null);
          case "expect", "launder" -> interpreter.evaluate(call.arguments().getFirst());
          default -> call.arguments().isEmpty() ? null : numeric(name, call, interpreter);
        };
    if (result == null) throw new NotConstantException("'" + call.name() + "' is not constant");
    return result;
  }

  private static @Nullable Constant numeric(
      String name, Typed.BuiltinCall call, Interpreter interpreter) {
    List<Typed> arguments = call.arguments();
    List<Constant> values = new ArrayList<>();
    for (Typed argument : arguments) values.add(interpreter.evaluate(argument));
    if (name.endsWith("_overflow") && values.get(2) instanceof Constant.Address out) {
      BigInteger a = Arithmetic.exact(arguments.get(0).type(), values.get(0));
      BigInteger b = Arithmetic.exact(arguments.get(1).type(), values.get(1));
      BigInteger exact =
          name.startsWith("add")
              ? a.add(b)
              : name.startsWith("sub") ? a.subtract(b) : a.multiply(b);
      Primitive type = Primitive.underlying(arguments.get(2).type().pointee());
      Constant wrapped = Arithmetic.wrap(type, exact);
      Memory.write(out, type, wrapped);
      return Arithmetic.truth(!Arithmetic.exact(type, wrapped).equals(exact));
    }
    Type type = arguments.getFirst().type();
    return switch (values.getFirst()) {
      case Real it when name.equals("fabs") ->
          it.value() < 0
              ? Arithmetic.negate(type, it)
              : new Real(Math.abs(it.value()), it.excess());
      case Real(double x, _) -> real(name, Primitive.underlying(type), x, values.getLast());
      case Int(long x) -> {
        Long result = integer(name, (int) (8 * Layouts.sizeOf(type)), x);
        yield result == null ? null : Arithmetic.of(call.type(), result);
      }
      default -> null;
    };
  }

  private static @Nullable Long integer(String name, int bits, long x) {
    return switch (name) {
      case "abs", "labs", "llabs" -> x < 0 ? -x : x;
      case "clz", "clzl", "clzll" -> (long) Long.numberOfLeadingZeros(x) - (64 - bits);
      case "ctz", "ctzl", "ctzll" -> (long) Math.min(bits, Long.numberOfTrailingZeros(x));
      case "ffs", "ffsl", "ffsll" -> x == 0 ? 0L : Long.numberOfTrailingZeros(x) + 1L;
      case "popcount", "popcountl", "popcountll" -> (long) Long.bitCount(x);
      case "parity", "parityl", "parityll" -> Long.bitCount(x) & 1L;
      case "bswap16", "bswap32", "bswap64" -> Long.reverseBytes(x) >>> (64 - bits);
      case "bitreverse8", "bitreverse16", "bitreverse32", "bitreverse64" ->
          Long.reverse(x) >>> (64 - bits);
      default -> null;
    };
  }

  private static @Nullable Constant real(String name, Primitive type, double x, Constant last) {
    double y = last instanceof Real(double value, _) ? value : 0;
    return switch (name) {
      case "isnan" -> Arithmetic.truth(Double.isNaN(x));
      case "isinf" -> Arithmetic.truth(Double.isInfinite(x));
      case "isfinite" -> Arithmetic.truth(Double.isFinite(x));
      case "signbit" -> Arithmetic.truth(Double.doubleToRawLongBits(x) < 0);
      default -> {
        Double value = MathFunctions.exact(name, x, y);
        yield value == null ? null : new Real(FloatFormats.round(type, value));
      }
    };
  }
}
