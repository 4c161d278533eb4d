package gpucc.emulator.lanes;

import gpucc.isa.OperandType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The rounding modes other than to nearest, which programs rarely select. The nearest result is
 * compared with the exact one, and moved by one step if it lies on the wrong side.
 */
public final class DirectedRounding {
  private static final int UP = 1;
  private static final int DOWN = 2;

  /** The exact result as {@code x * y + z}. */
  private record Terms(double x, double y, double z) {}

  private DirectedRounding() {}

  /** Whether the rounding mode can change this operation's result. */
  public static boolean affects(String name) {
    return terms(name, 0, 0, 0) != null;
  }

  /**
   * Corrects one lane's result.
   *
   * @param mode the MODE register
   */
  public static long correct(
      String name, OperandType type, int mode, long nearest, long a, long b, long c) {
    int direction = (type == OperandType.F32 ? mode : mode >> 2) & 3;
    Terms terms = terms(name, a, b, c);
    if (direction == 0 || terms == null) return nearest;
    if (!Double.isFinite(terms.x) || !Double.isFinite(terms.y) || !Double.isFinite(terms.z)) {
      return nearest;
    }
    long sign = 1L << (type.bits() - 1);
    BigDecimal product = new BigDecimal(terms.x).multiply(new BigDecimal(terms.y));
    BigDecimal exact = product.add(new BigDecimal(terms.z));
    if (exact.signum() == 0) {
      boolean bothPositive =
          Math.copySign(1, terms.x * terms.y) > 0 && Math.copySign(1, terms.z) > 0;
      boolean sum = !name.startsWith("MUL") && !name.startsWith("CVT") && !name.startsWith("LDEXP");
      return direction == DOWN && sum && !bothPositive ? sign : nearest;
    }
    double value = Math.abs(value(type, nearest));
    int excess = Double.isInfinite(value) ? 1 : new BigDecimal(value).compareTo(exact.abs());
    boolean awayFromZero = direction == (exact.signum() > 0 ? UP : DOWN);
    if (awayFromZero) return excess < 0 ? nearest + 1 : nearest;
    return excess > 0 ? nearest - 1 : nearest;
  }

  private static @Nullable Terms terms(String name, long a, long b, long c) {
    OperandType type = OperandType.F32;
    if (name.endsWith("F64")) type = OperandType.F64;
    if (name.endsWith("F16")) type = OperandType.F16;
    double x = value(type, a);
    double y = value(type, b);
    return switch (name.substring(0, Math.max(0, name.lastIndexOf('_')))) {
      case "ADD" -> isFloat(name) ? new Terms(x, 1, y) : null;
      case "SUB" -> isFloat(name) ? new Terms(x, 1, -y) : null;
      case "SUBREV" -> isFloat(name) ? new Terms(-x, 1, y) : null;
      case "MUL" -> isFloat(name) ? new Terms(x, y, 0) : null;
      case "FMA", "FMAC", "FMAAK", "FMAMK" -> new Terms(x, y, value(type, c));
      case "LDEXP" -> new Terms(x, Math.scalb(1.0, Math.max(-1074, Math.min((int) b, 1023))), 0);
      case "CVT_F32", "CVT_F16" -> {
        if (name.endsWith("_I32")) yield new Terms((int) a, 1, 0);
        if (name.endsWith("_U32")) yield new Terms((double) a, 1, 0);
        yield isFloat(name) ? new Terms(x, 1, 0) : null;
      }
      default -> null;
    };
  }

  private static boolean isFloat(String name) {
    return name.charAt(name.lastIndexOf('_') + 1) == 'F';
  }

  private static double value(OperandType type, long bits) {
    if (type == OperandType.F64) return Numbers.f64(bits);
    return type == OperandType.F16 ? Numbers.f16((int) bits) : Numbers.f32((int) bits);
  }
}
