package gpucc.emulator.lanes;

import static gpucc.emulator.lanes.IntegerLanes.pack;
import static gpucc.emulator.lanes.Numbers.bfloat;
import static gpucc.emulator.lanes.Numbers.bits;
import static gpucc.emulator.lanes.Numbers.f16;
import static gpucc.emulator.lanes.Numbers.f32;
import static gpucc.emulator.lanes.Numbers.f64;
import static gpucc.emulator.lanes.Numbers.flush;
import static gpucc.emulator.lanes.Numbers.half;
import static gpucc.emulator.lanes.Numbers.max;
import static gpucc.emulator.lanes.Numbers.min;

import org.jspecify.annotations.Nullable;

/** Floating-point operations and conversions, by the instruction's name without its prefix. */
final class FloatLanes {
  private FloatLanes() {}

  static Lane32.@Nullable Floats floats(String name) {
    return switch (name) {
      case "ADD_F32" -> (a, b, _) -> a + b;
      case "SUB_F32" -> (a, b, _) -> a - b;
      case "SUBREV_F32" -> (a, b, _) -> b - a;
      case "MUL_F32" -> (a, b, _) -> a * b;
      case "MUL_LEGACY_F32" -> (a, b, _) -> a == 0 || b == 0 ? 0 : a * b;
      case "FMA_F32", "FMAC_F32", "FMAAK_F32", "FMAMK_F32" -> (a, b, c) -> Math.fma(a, b, c);
      case "MAD_F32", "MAC_F32", "MADAK_F32", "MADMK_F32" -> FloatLanes::multiplyAdd;
      case "MIN_F32" -> (a, b, _) -> (float) min(a, b);
      case "MAX_F32" -> (a, b, _) -> (float) max(a, b);
      case "MIN3_F32" -> (a, b, c) -> (float) min(min(a, b), c);
      case "MAX3_F32" -> (a, b, c) -> (float) max(max(a, b), c);
      case "MED3_F32" -> (a, b, c) -> (float) Numbers.median(a, b, c);
      case "MAXMIN_F32" -> (a, b, c) -> (float) min(max(a, b), c);
      case "MINMAX_F32" -> (a, b, c) -> (float) max(min(a, b), c);
      case "MINIMUM_F32" -> (a, b, _) -> Math.min(a, b);
      case "MAXIMUM_F32" -> (a, b, _) -> Math.max(a, b);
      case "MINIMUM3_F32" -> (a, b, c) -> Math.min(Math.min(a, b), c);
      case "MAXIMUM3_F32" -> (a, b, c) -> Math.max(Math.max(a, b), c);
      case "FLOOR_F32" -> (a, _, _) -> (float) Math.floor(a);
      case "CEIL_F32" -> (a, _, _) -> (float) Math.ceil(a);
      case "RNDNE_F32" -> (a, _, _) -> (float) Math.rint(a);
      case "TRUNC_F32" -> (a, _, _) -> (float) Numbers.truncate(a);
      case "FRACT_F32" -> (a, _, _) -> (float) Numbers.fraction(a, 0x1.fffffep-1);
      case "FREXP_MANT_F32" -> (a, _, _) -> (float) Numbers.frexpMantissa(a);
      case "RCP_F32", "RCP_IFLAG_F32" -> (a, _, _) -> Approximations.reciprocal(a);
      case "RSQ_F32" -> (a, _, _) -> Approximations.withinAnUlp(1 / Math.sqrt(flush(a)));
      case "SQRT_F32" -> (a, _, _) -> Approximations.withinAnUlp(Math.sqrt(flush(a)));
      case "EXP_F32" -> (a, _, _) -> Approximations.withinAnUlp(Approximations.exp2(flush(a)));
      case "LOG_F32" -> (a, _, _) -> Approximations.withinAnUlp(Approximations.log2(flush(a)));
      case "SIN_F32" -> (a, _, _) -> Approximations.withinAnUlp(Approximations.sinOfTurns(a));
      case "COS_F32" -> (a, _, _) -> Approximations.withinAnUlp(Approximations.cosOfTurns(a));
      case "DIV_FIXUP_F32" -> (a, b, c) -> (float) Division.FLOAT.fixUp(a, b, c);
      default -> null;
    };
  }

  /** Not fused, and without denormals in any mode. */
  static float multiplyAdd(float a, float b, float c) {
    return flush(flush(flush(a) * flush(b)) + flush(c));
  }

  static Lane32.@Nullable Halves halves(String name) {
    return switch (name) {
      case "ADD_F16" -> (a, b, _) -> a + b;
      case "SUB_F16" -> (a, b, _) -> a - b;
      case "SUBREV_F16" -> (a, b, _) -> b - a;
      case "MUL_F16" -> (a, b, _) -> a * b;
      case "FMA_F16", "FMA_LEGACY_F16", "FMAC_F16", "FMAAK_F16", "FMAMK_F16" ->
          (a, b, c) -> a * b + c;
      case "MAD_F16", "MAD_LEGACY_F16", "MAC_F16" -> (a, b, c) -> f16(half(a * b)) + c;
      case "MIN_F16" -> (a, b, _) -> min(a, b);
      case "MAX_F16" -> (a, b, _) -> max(a, b);
      case "MIN3_F16" -> (a, b, c) -> min(min(a, b), c);
      case "MAX3_F16" -> (a, b, c) -> max(max(a, b), c);
      case "MED3_F16" -> Numbers::median;
      case "MAXMIN_F16" -> (a, b, c) -> min(max(a, b), c);
      case "MINMAX_F16" -> (a, b, c) -> max(min(a, b), c);
      case "MINIMUM_F16" -> (a, b, _) -> Math.min(a, b);
      case "MAXIMUM_F16" -> (a, b, _) -> Math.max(a, b);
      case "MINIMUM3_F16" -> (a, b, c) -> Math.min(Math.min(a, b), c);
      case "MAXIMUM3_F16" -> (a, b, c) -> Math.max(Math.max(a, b), c);
      case "FLOOR_F16" -> (a, _, _) -> Math.floor(a);
      case "CEIL_F16" -> (a, _, _) -> Math.ceil(a);
      case "RNDNE_F16" -> (a, _, _) -> Math.rint(a);
      case "TRUNC_F16" -> (a, _, _) -> Numbers.truncate(a);
      case "FRACT_F16" -> (a, _, _) -> Numbers.fraction(a, 0x1.ffcp-1);
      case "FREXP_MANT_F16" -> (a, _, _) -> Numbers.frexpMantissa(a);
      case "RCP_F16" -> (a, _, _) -> 1 / a;
      case "RSQ_F16" -> (a, _, _) -> 1 / Math.sqrt(a);
      case "SQRT_F16" -> (a, _, _) -> Math.sqrt(a);
      case "EXP_F16" -> (a, _, _) -> Approximations.exp2(a);
      case "LOG_F16" -> (a, _, _) -> Approximations.log2(a);
      case "SIN_F16" -> (a, _, _) -> Approximations.sinOfTurns(a);
      case "COS_F16" -> (a, _, _) -> Approximations.cosOfTurns(a);
      case "DIV_FIXUP_F16", "DIV_FIXUP_LEGACY_F16" -> Division.FLOAT::fixUp;
      default -> null;
    };
  }

  static Lane64.@Nullable Doubles doubles(String name) {
    return switch (name) {
      case "ADD_F64" -> (a, b, _) -> a + b;
      case "MUL_F64" -> (a, b, _) -> a * b;
      case "FMA_F64", "FMAC_F64" -> (a, b, c) -> Math.fma(a, b, c);
      case "MIN_F64" -> (a, b, _) -> min(a, b);
      case "MAX_F64" -> (a, b, _) -> max(a, b);
      case "MINIMUM_F64" -> (a, b, _) -> Math.min(a, b);
      case "MAXIMUM_F64" -> (a, b, _) -> Math.max(a, b);
      case "FLOOR_F64" -> (a, _, _) -> Math.floor(a);
      case "CEIL_F64" -> (a, _, _) -> Math.ceil(a);
      case "RNDNE_F64" -> (a, _, _) -> Math.rint(a);
      case "TRUNC_F64" -> (a, _, _) -> Numbers.truncate(a);
      case "FRACT_F64" -> (a, _, _) -> Numbers.fraction(a, 0x1.fffffffffffffp-1);
      case "FREXP_MANT_F64" -> (a, _, _) -> Numbers.frexpMantissa(a);
      case "RCP_F64" -> (a, _, _) -> Approximations.reciprocal(a);
      case "RSQ_F64" -> (a, _, _) -> Approximations.roughly(1 / Math.sqrt(a));
      case "SQRT_F64" -> (a, _, _) -> Approximations.roughly(Math.sqrt(a));
      case "DIV_FIXUP_F64" -> Division.DOUBLE::fixUp;
      default -> null;
    };
  }

  /** Operations whose operands have different types. */
  static @Nullable Lane32 mixed(String name) {
    return switch (name) {
      case "CVT_F32_I32" -> (a, _, _) -> bits((float) a);
      case "CVT_F32_U32" -> (a, _, _) -> bits((float) Numbers.unsigned(a));
      case "CVT_F32_UBYTE0", "CVT_F32_UBYTE1", "CVT_F32_UBYTE2", "CVT_F32_UBYTE3" -> {
        int shift = 8 * (name.charAt(name.length() - 1) - '0');
        yield (a, _, _) -> bits((float) ((a >> shift) & 0xff));
      }
      case "CVT_I32_F32" -> (a, _, _) -> (int) f32(a);
      case "CVT_U32_F32" -> (a, _, _) -> Numbers.toUnsigned(f32(a));
      case "CVT_RPI_I32_F32" -> (a, _, _) -> (int) Math.floor(f32(a) + 0.5);
      case "CVT_FLR_I32_F32" -> (a, _, _) -> (int) Math.floor(f32(a));
      case "CVT_F16_F32" -> (a, _, _) -> Float.floatToFloat16(f32(a)) & 0xffff;
      case "CVT_F32_F16" -> (a, _, _) -> bits(f16(a));
      case "CVT_HI_F32_F16" -> (a, _, _) -> bits(f16(a >> 16));
      case "CVT_F32_BF16" -> (a, _, _) -> a << 16;
      case "CVT_F16_U16" -> (a, _, _) -> half(a & 0xffff);
      case "CVT_F16_I16" -> (a, _, _) -> half((short) a);
      case "CVT_U16_F16" -> (a, _, _) -> Numbers.toUnsigned16(f16(a));
      case "CVT_I16_F16" -> (a, _, _) -> Numbers.toSigned16(f16(a));
      case "CVT_PKRTZ_F16_F32" ->
          (a, b, _) -> pack(Numbers.halfTowardZero(f32(a)), Numbers.halfTowardZero(f32(b)));
      case "CVT_PK_F16_F32" -> (a, b, _) -> pack(half(f32(a)), half(f32(b)));
      case "CVT_PK_BF16_F32" -> (a, b, _) -> pack(bfloat(f32(a)), bfloat(f32(b)));
      case "CVT_PK_I16_F32" ->
          (a, b, _) -> pack(Numbers.toSigned16(f32(a)), Numbers.toSigned16(f32(b)));
      case "CVT_PK_U16_F32" ->
          (a, b, _) -> pack(Numbers.toUnsigned16(f32(a)), Numbers.toUnsigned16(f32(b)));
      case "CVT_PK_U8_F32" ->
          (a, b, c) ->
              (c & ~(0xff << (8 * b))) | (Math.clamp((long) Math.rint(f32(a)), 0, 255) << (8 * b));
      case "FREXP_EXP_I32_F32" -> (a, _, _) -> Numbers.frexpExponent(f32(a));
      case "FREXP_EXP_I16_F16" -> (a, _, _) -> Numbers.frexpExponent(f16(a));
      case "LDEXP_F32" -> (a, b, _) -> bits((float) (f32(a) * Numbers.powerOfTwo(b)));
      case "LDEXP_F16" -> (a, b, _) -> half(f16(a) * Numbers.powerOfTwo((short) b));
      case "DOT2_F32_F16", "DOT2C_F32_F16" ->
          (a, b, c) -> dot(f16(a), f16(b), f16(a >> 16), f16(b >> 16), c);
      case "DOT2_F32_BF16", "DOT2C_F32_BF16" ->
          (a, b, c) -> dot(f32(a << 16), f32(b << 16), f32(a & ~0xffff), f32(b & ~0xffff), c);
      default -> null;
    };
  }

  static @Nullable Lane64 mixedWide(String name) {
    return switch (name) {
      case "CVT_F64_I32" -> (a, _, _) -> bits((double) (int) a);
      case "CVT_F64_U32" -> (a, _, _) -> bits((double) a);
      case "CVT_F64_F32" -> (a, _, _) -> bits((double) f32((int) a));
      case "CVT_F32_F64" -> (a, _, _) -> bits((float) f64(a));
      case "CVT_I32_F64" -> (a, _, _) -> (int) f64(a);
      case "CVT_U32_F64" -> (a, _, _) -> Numbers.toUnsigned(f64(a));
      case "FREXP_EXP_I32_F64" -> (a, _, _) -> Numbers.frexpExponent(f64(a));
      case "LDEXP_F64" -> (a, b, _) -> bits(Numbers.ldexp(f64(a), (int) b));
      case "TRIG_PREOP_F64" -> (a, b, _) -> bits(TwoOverPi.segment(f64(a), (int) b & 31));
      default -> null;
    };
  }

  /** {@code v_fma_mix} and {@code v_mad_mix}; {@code halves} has a bit for each half source. */
  static Lane32 mixedPrecision(int halves, boolean fused, boolean halfResult) {
    return (a, b, c) -> {
      float x = (halves & 1) != 0 ? f16(a) : f32(a);
      float y = (halves & 2) != 0 ? f16(b) : f32(b);
      float z = (halves & 4) != 0 ? f16(c) : f32(c);
      float result = fused ? Math.fma(x, y, z) : multiplyAdd(x, y, z);
      return halfResult ? half(result) : bits(result);
    };
  }

  private static int dot(double a, double b, double c, double d, int addend) {
    return bits((float) (a * b + c * d + f32(addend)));
  }
}
