package gpucc.emulator.lanes;

import static gpucc.emulator.lanes.Numbers.bits;
import static gpucc.emulator.lanes.Numbers.f32;

import gpucc.isa.Family;
import gpucc.isa.Modifiers;
import org.jspecify.annotations.Nullable;

/**
 * A floating-point format of 8 bits. gfx942's have one zero, whose negative is the NaN, and no
 * infinity. Later ones are the Open Compute Project's.
 *
 * @param largest the code of the largest finite number
 * @param overflow the code for a greater one
 */
public record SmallFloat(int fraction, int bias, int largest, int overflow) {
  private static final int SIGN = 0x80;
  private static final int NAN = 0x7f;

  /** The format that an instruction's name has at a position: {@code FP8} or {@code BF8}. */
  private static SmallFloat of(String name, int at, Family family) {
    return of(name.startsWith("FP8", at), family);
  }

  /** The format with three bits of fraction if {@code wide}, and else the one with two. */
  public static SmallFloat of(boolean wide, Family family) {
    if (family == Family.GFX942) return new SmallFloat(wide ? 3 : 2, wide ? 8 : 16, 0x7f, SIGN);
    return wide ? new SmallFloat(3, 7, 0x7e, NAN) : new SmallFloat(2, 15, 0x7b, 0x7c);
  }

  static @Nullable Lane32 operation(String name, Modifiers modifiers, Family family) {
    int selects = modifiers.opSel();
    return switch (name) {
      case "CVT_F32_FP8", "CVT_F32_BF8" -> {
        SmallFloat format = of(name, "CVT_F32_".length(), family);
        int shift = 8 * ((selects & 1) << 1 | (selects >> 1 & 1));
        yield (a, _, _) -> bits(format.decode(a >> shift));
      }
      case "CVT_PK_FP8_F32", "CVT_PK_BF8_F32" -> {
        SmallFloat format = of(name, "CVT_PK_".length(), family);
        yield (a, b, _) -> format.nearest(a) | format.nearest(b) << 8;
      }
      case "CVT_SR_FP8_F32", "CVT_SR_BF8_F32" -> {
        SmallFloat format = of(name, "CVT_SR_".length(), family);
        int shift = 8 * (selects >> 2);
        yield (a, b, old) ->
            (old & ~(0xff << shift)) | format.encode(f32(a), Numbers.unsigned(b) / 0x1p32) << shift;
      }
      case "DOT4_F32_FP8_FP8", "DOT4_F32_FP8_BF8", "DOT4_F32_BF8_FP8", "DOT4_F32_BF8_BF8" -> {
        SmallFloat left = of(name, "DOT4_F32_".length(), family);
        SmallFloat right = of(name, name.length() - 3, family);
        yield (a, b, c) -> {
          double sum = f32(c);
          for (int at = 0; at < 32; at += 8) {
            sum += (double) left.decode(a >> at) * right.decode(b >> at);
          }
          return bits((float) sum);
        };
      }
      default -> null;
    };
  }

  private boolean hasOneZero() {
    return overflow == SIGN;
  }

  public float decode(int code) {
    int magnitude = code & 0x7f;
    boolean negative = (code & SIGN) != 0;
    float value;
    if (magnitude > largest) {
      value = magnitude == overflow && overflow != NAN ? Float.POSITIVE_INFINITY : Float.NaN;
    } else if (hasOneZero() && negative && magnitude == 0) {
      value = Float.NaN;
    } else {
      int exponent = Math.max(1, magnitude >> fraction);
      value =
          Math.scalb(
              (float) (magnitude - ((exponent - 1) << fraction)), exponent - bias - fraction);
    }
    return negative && !Float.isNaN(value) ? -value : value;
  }

  private int nearest(int floatBits) {
    return encode(f32(floatBits), Double.NaN);
  }

  /** Adds noise, in units of the last place, and rounds down. For a NaN it rounds to nearest. */
  private int encode(float value, double noise) {
    int sign = bits(value) >>> 24 & SIGN;
    if (Float.isNaN(value)) return hasOneZero() ? SIGN : NAN | sign;
    int exponent = Math.max(Math.getExponent(value), 1 - bias);
    double units = Math.scalb((double) Math.abs(value), fraction - exponent);
    double code =
        (Double.isNaN(noise) ? Math.rint(units) : Math.floor(units + noise))
            + ((exponent + bias - 1) << fraction);
    if (code > largest) return overflow | sign;
    return code == 0 && hasOneZero() ? 0 : (int) code | sign;
  }
}
