package gpucc.emulator.vector;

import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.wave.Wave;
import gpucc.isa.OperandType;

/** The floating-point fields of a wave's MODE register. Halves and doubles never flush here. */
final class FloatMode {
  private static final int ROUNDING = 0x0f;
  private static final int KEEP_INPUT_DENORMALS = 0x10;
  private static final int KEEP_OUTPUT_DENORMALS = 0x20;
  private static final int KEEP_DENORMALS = KEEP_INPUT_DENORMALS | KEEP_OUTPUT_DENORMALS;

  private FloatMode() {}

  /** Whether Java's arithmetic is right as it is. */
  static boolean isPlain(int mode) {
    return (mode & (ROUNDING | KEEP_DENORMALS)) == KEEP_DENORMALS;
  }

  static boolean roundsToNearest(int mode) {
    return (mode & ROUNDING) == 0;
  }

  static boolean isIeee(int mode) {
    return (mode & Wave.IEEE_MODE) != 0;
  }

  /** Before gfx12, an output scale counts only outside IEEE mode, with denormal results flushed. */
  static boolean allowsOutputScale(int mode, OperandType type) {
    int keep = type == OperandType.F32 ? KEEP_OUTPUT_DENORMALS : KEEP_OUTPUT_DENORMALS << 2;
    return (mode & (Wave.IEEE_MODE | keep)) == 0;
  }

  static int[] read(Row row, boolean isFloat, Wave wave) {
    boolean flushes = isFloat && (wave.mode & KEEP_INPUT_DENORMALS) == 0;
    return flushes ? row.readFlushed(wave) : row.read(wave);
  }

  static Value describeRead(Row row, boolean isFloat, LaneCode code) {
    return flushUnless(
        !isFloat || (code.mode & KEEP_INPUT_DENORMALS) != 0, row.describe(code), code);
  }

  static Value describeResult(Value result, OperandType type, LaneCode code) {
    boolean kept = type != OperandType.F32 || (code.mode & KEEP_OUTPUT_DENORMALS) != 0;
    return flushUnless(kept, result, code);
  }

  private static Value flushUnless(boolean kept, Value value, LaneCode code) {
    return kept ? value : code.narrow((bits, _, _) -> Numbers.flush(bits), value);
  }

  static void flushResult(int[] values, long lanes, Wave wave) {
    if ((wave.mode & KEEP_OUTPUT_DENORMALS) != 0) return;
    for (int i = 0; i < values.length; i++) {
      if ((values[i] & 0x7f800000) == 0 && ((lanes >>> i) & 1) != 0) {
        values[i] = Numbers.flush(values[i]);
      }
    }
  }
}
