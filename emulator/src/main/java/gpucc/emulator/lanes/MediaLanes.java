package gpucc.emulator.lanes;

import static gpucc.emulator.lanes.Numbers.bits;
import static gpucc.emulator.lanes.Numbers.f16;
import static gpucc.emulator.lanes.Numbers.f32;
import static gpucc.emulator.lanes.Numbers.half;

import org.jspecify.annotations.Nullable;

/** The operations for graphics and machine learning that only builtins and assembly reach. */
final class MediaLanes {
  private static final int FEEDBACK = 197;

  private MediaLanes() {}

  static @Nullable Lane32 narrow(String name) {
    return switch (name) {
      case "CUBEID_F32" -> (a, b, c) -> bits(cube(a, b, c)[0]);
      case "CUBESC_F32" -> (a, b, c) -> bits(cube(a, b, c)[1]);
      case "CUBETC_F32" -> (a, b, c) -> bits(cube(a, b, c)[2]);
      case "CUBEMA_F32" -> (a, b, c) -> bits(cube(a, b, c)[3] * 2);
      case "CVT_OFF_F32_I4" -> (a, _, _) -> bits((a << 28 >> 28) / 16f);
      case "CVT_PKNORM_I16_F32" ->
          (a, b, _) -> normalized(a, -1, 0x7fff) | normalized(b, -1, 0x7fff) << 16;
      case "CVT_PKNORM_U16_F32" ->
          (a, b, _) -> normalized(a, 0, 0xffff) | normalized(b, 0, 0xffff) << 16;
      case "ASHR_PK_I8_I32" -> (a, b, c) -> inByte(a >> c, -128) | inByte(b >> c, -128) << 8;
      case "ASHR_PK_U8_I32" -> (a, b, c) -> inByte(a >> c, 0) | inByte(b >> c, 0) << 8;
      case "PRNG_B32" -> (a, _, _) -> a << 1 ^ (a < 0 ? FEEDBACK : 0);
      case "TANH_F32" -> (a, _, _) -> bits((float) Math.tanh(f32(a)));
      case "TANH_F16" -> (a, _, _) -> half(Math.tanh(f16(a)));
      case "DOT2_F16_F16" ->
          (a, b, c) ->
              half((double) f16(a) * f16(b) + (double) f16(a >> 16) * f16(b >> 16) + f16(c));
      case "DOT2_BF16_BF16" ->
          (a, b, c) ->
              Numbers.bfloat(
                  f32(a << 16) * f32(b << 16) + f32(a & ~0xffff) * f32(b & ~0xffff) + f32(c << 16));
      default -> null;
    };
  }

  /** A dot product of eight nibbles. {@code signed} has a bit for each source, the addend too. */
  static Lane32 dotNibbles(int signed, boolean clamp) {
    return (a, b, c) -> {
      long sum = (signed & 4) != 0 ? c : Numbers.unsigned(c);
      for (int up = 0; up < 32; up += 4) {
        sum += (long) topNibble(a << up, (signed & 1) != 0) * topNibble(b << up, (signed & 2) != 0);
      }
      if (!clamp) return (int) sum;
      return (signed & 4) != 0
          ? Math.clamp(sum, Integer.MIN_VALUE, Integer.MAX_VALUE)
          : (int) Math.min(sum, 0xffffffffL);
    };
  }

  private static int topNibble(int word, boolean signed) {
    return signed ? word >> 28 : word >>> 28;
  }

  private static int inByte(int value, int least) {
    return Math.clamp(value, least, least + 255) & 0xff;
  }

  private static int normalized(int value, double least, int scale) {
    return (int) Math.rint(Math.clamp(f32(value), least, 1) * scale) & 0xffff;
  }

  /** The face of a cube that a direction points at, the place on it, and the major axis. */
  private static float[] cube(int a, int b, int c) {
    float x = f32(a);
    float y = f32(b);
    float z = f32(c);
    if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) {
      return z < 0 ? new float[] {5, -x, -y, z} : new float[] {4, x, -y, z};
    }
    if (Math.abs(y) >= Math.abs(x)) {
      return y < 0 ? new float[] {3, x, -z, y} : new float[] {2, x, z, y};
    }
    return x < 0 ? new float[] {1, z, -y, x} : new float[] {0, -z, -y, x};
  }
}
