package gpucc.emulator.lanes;

import static gpucc.emulator.lanes.Numbers.f16;
import static gpucc.emulator.lanes.Numbers.f32;
import static gpucc.emulator.lanes.Numbers.f64;
import static gpucc.emulator.lanes.Numbers.unsigned;

/**
 * A comparison, reduced to one of a few basic tests by swapping its sources and inverting its
 * result.
 *
 * @param test the name of the basic test, such as {@code LT_F32}
 */
public record Comparison(String test, boolean swapped, boolean inverted) {
  /** Reads a condition and type, such as {@code NGE_F32}. */
  public static Comparison named(String name) {
    String condition = name.substring(0, name.indexOf('_'));
    String type = name.substring(name.indexOf('_'));
    if (type.charAt(1) != 'F') {
      return switch (condition) {
        case "EQ" -> new Comparison("EQ".concat(type), false, false);
        case "NE", "LG" -> new Comparison("EQ".concat(type), false, true);
        default ->
            new Comparison(
                "LT".concat(type),
                condition.equals("GT") || condition.equals("LE"),
                condition.endsWith("E"));
      };
    }
    if (condition.equals("U")) return new Comparison("O".concat(type), false, true);
    boolean inverted = condition.startsWith("N");
    String positive = inverted ? condition.substring(1) : condition;
    boolean swapped = positive.startsWith("G");
    String basic = swapped ? "L".concat(positive.substring(1)) : positive;
    return new Comparison(basic.concat(type), swapped, inverted);
  }

  public boolean isWide() {
    return test.endsWith("64");
  }

  /** The basic test of up to 32 bits, which gives 1 or 0. */
  public Lane32 narrow() {
    return switch (test) {
      case "EQ_I32", "EQ_U32" -> (a, b, _) -> (int) ((unsigned(a ^ b) - 1) >>> 63);
      case "LT_I32" -> (a, b, _) -> (int) (((long) a - b) >>> 63);
      case "LT_U32" -> (a, b, _) -> (int) ((unsigned(a) - unsigned(b)) >>> 63);
      case "EQ_I16", "EQ_U16" -> (a, b, _) -> (((a ^ b) & 0xffff) - 1) >>> 31;
      case "LT_I16" -> (a, b, _) -> ((short) a - (short) b) >>> 31;
      case "LT_U16" -> (a, b, _) -> ((a & 0xffff) - (b & 0xffff)) >>> 31;
      case "LT_F32" -> (a, b, _) -> f32(a) < f32(b) ? 1 : 0;
      case "LE_F32" -> (a, b, _) -> f32(a) <= f32(b) ? 1 : 0;
      case "EQ_F32" -> (a, b, _) -> f32(a) == f32(b) ? 1 : 0;
      case "LG_F32" -> (a, b, _) -> differ(f32(a), f32(b));
      case "O_F32" -> (a, b, _) -> ordered(f32(a), f32(b));
      case "CLASS_F32" -> (a, b, _) -> (b >> classOf(unsigned(a), 8, 23)) & 1;
      case "LT_F16" -> (a, b, _) -> f16(a) < f16(b) ? 1 : 0;
      case "LE_F16" -> (a, b, _) -> f16(a) <= f16(b) ? 1 : 0;
      case "EQ_F16" -> (a, b, _) -> f16(a) == f16(b) ? 1 : 0;
      case "LG_F16" -> (a, b, _) -> differ(f16(a), f16(b));
      case "O_F16" -> (a, b, _) -> ordered(f16(a), f16(b));
      case "CLASS_F16" -> (a, b, _) -> (b >> classOf(a & 0xffff, 5, 10)) & 1;
      default -> throw new IllegalArgumentException(test);
    };
  }

  /** The basic test of 64 bits, which gives 1 or 0. */
  public Lane64 wide() {
    return switch (test) {
      case "EQ_I64", "EQ_U64" -> (a, b, _) -> a == b ? 1 : 0;
      case "LT_I64" -> (a, b, _) -> a < b ? 1 : 0;
      case "LT_U64" -> (a, b, _) -> Long.compareUnsigned(a, b) < 0 ? 1 : 0;
      case "LT_F64" -> (a, b, _) -> f64(a) < f64(b) ? 1 : 0;
      case "LE_F64" -> (a, b, _) -> f64(a) <= f64(b) ? 1 : 0;
      case "EQ_F64" -> (a, b, _) -> f64(a) == f64(b) ? 1 : 0;
      case "LG_F64" -> (a, b, _) -> differ(f64(a), f64(b));
      case "O_F64" -> (a, b, _) -> ordered(f64(a), f64(b));
      case "CLASS_F64" -> (a, b, _) -> (b >> classOf(a, 11, 52)) & 1;
      default -> throw new IllegalArgumentException(test);
    };
  }

  private static int differ(double a, double b) {
    return a < b || a > b ? 1 : 0;
  }

  private static int ordered(double a, double b) {
    return Double.isNaN(a) || Double.isNaN(b) ? 0 : 1;
  }

  /** The number of a value's bit in the mask of {@code v_cmp_class}. */
  private static int classOf(long bits, int exponentBits, int fractionBits) {
    long fraction = bits & ((1L << fractionBits) - 1);
    long top = (1L << exponentBits) - 1;
    long exponent = (bits >>> fractionBits) & top;
    if (exponent == top && fraction != 0) return (int) (fraction >>> (fractionBits - 1));
    int magnitude = exponent == top ? 3 : 2;
    if (exponent == 0) magnitude = fraction == 0 ? 0 : 1;
    return bits >>> (exponentBits + fractionBits) != 0 ? 5 - magnitude : 6 + magnitude;
  }
}
