package gpucc.emulator.vector;

import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.Workspace;
import gpucc.isa.Generation;
import gpucc.isa.OperandType;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;

/**
 * Where a vector result goes. A plain result is computed in place; one with output modifiers, or
 * that fills part of a register, is computed in the workspace and then committed.
 */
final class Destination {
  /** The bits of the register that the result takes, and what becomes of the others. */
  record Placement(int offset, int width, Sdwa.Unused unused) {
    int merge(int old, int value) {
      int field = -1 >>> (32 - width) << offset;
      if (unused == Sdwa.Unused.SEXT) return value << (32 - width) >> (32 - width) << offset;
      return ((value << offset) & field) | (unused == Sdwa.Unused.PAD ? 0 : old & ~field);
    }
  }

  private static final double[] SCALES = {1, 2, 4, 0.5};

  final OperandType type;
  private final int register;
  private final Placement placement;
  private final int scale;
  private final boolean scalesInAnyMode;
  private final boolean clamp;
  private final boolean modified;
  private final boolean direct;
  private final boolean wide;

  Destination(
      int register,
      OperandType type,
      Placement placement,
      int scale,
      boolean clamp,
      Target target) {
    this.scalesInAnyMode = target.atLeast(Generation.GFX12);
    this.register = register;
    this.type = type;
    this.placement = placement;
    this.scale = scale;
    this.clamp = clamp;
    this.modified = scale != 0 || clamp;
    this.direct = placement.width == 32 && !modified;
    this.wide = type.bits() == 64;
  }

  int[] low(Wave wave) {
    return direct ? wave.vgprs[register] : wave.workspace.rows[Workspace.RESULT_ROW];
  }

  /** For a result of 32 bits, a row that is thrown away. */
  int[] high(Wave wave) {
    return direct && wide
        ? wave.vgprs[register + 1]
        : wave.workspace.rows[Workspace.RESULT_ROW + 1];
  }

  void commit(Wave wave, long lanes) {
    if (!direct) commitIndirect(wave, lanes);
  }

  private void commitIndirect(Wave wave, long lanes) {
    int[] low = low(wave);
    int[] high = high(wave);
    int[] target = wave.vgprs[register];
    int mode = wave.mode;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      if (wide) {
        long value = modifyPair(mode, Wave.join(low[i], high[i]));
        target[i] = (int) value;
        wave.vgprs[register + 1][i] = (int) (value >>> 32);
      } else {
        target[i] = placement.merge(target[i], modified ? modifyWord(mode, low[i]) : low[i]);
      }
    }
  }

  void describe(LaneCode code, Value result) {
    int mode = code.mode;
    Value value = result;
    if (wide) {
      if (modified) value = code.wide((a, _, _) -> modifyPair(mode, a), value, value, value);
      code.setVgpr(register + 1, code.high(value));
    } else {
      if (modified) value = code.narrow((a, _, _) -> modifyWord(mode, a), value);
      Placement place = placement;
      if (place.width < 32) {
        value = code.narrow((a, b, _) -> place.merge(a, b), code.vgpr(register), value, value);
      }
    }
    code.setVgpr(register, value);
  }

  private long modifyPair(int mode, long bits) {
    return Numbers.bits(modify(mode, Numbers.f64(bits)));
  }

  private int modifyWord(int mode, int bits) {
    if (type == OperandType.F32) return Numbers.bits((float) modify(mode, Numbers.f32(bits)));
    int low = Numbers.half(modify(mode, Numbers.f16(bits)));
    return low | (Numbers.half(modify(mode, Numbers.f16(bits >> 16))) << 16);
  }

  private double modify(int mode, double value) {
    double scaled = value * (scalesInAnyMode ? SCALES[scale] : 1);
    if (scale != 0 && !scalesInAnyMode && FloatMode.allowsOutputScale(mode, type)) {
      scaled = value * SCALES[scale] + 0.0; // The sum makes -0 positive.
    }
    if (!clamp || (Double.isNaN(scaled) && (mode & Wave.CLAMP_NAN_MODE) == 0)) return scaled;
    return scaled > 0 ? Math.min(scaled, 1) : 0;
  }
}
