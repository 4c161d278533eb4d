package gpucc.emulator.vector;

import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.wave.Wave;
import gpucc.isa.OperandType;

/** The low and high rows of three sources and a result, in the order that the wide loop takes. */
final class WideOperands {
  final Destination result;
  private final Row[] sources = new Row[6];
  private final boolean firstIsFloat;

  WideOperands(Operands operands) {
    for (int i = 0; i < 3; i++) {
      sources[2 * i] = operands.low(i);
      sources[2 * i + 1] = operands.high(i);
    }
    result = operands.destination();
    firstIsFloat = operands.type(0) == OperandType.F32 && result.type == OperandType.F64;
  }

  int[][] gather(Wave wave) {
    int[][] rows = wave.workspace.wideOperands;
    rows[0] = FloatMode.read(sources[0], firstIsFloat, wave);
    for (int i = 1; i < sources.length; i++) rows[i] = sources[i].read(wave);
    rows[6] = result.low(wave);
    rows[7] = result.high(wave);
    return rows;
  }

  /** The three sources, each with 64 bits. */
  Value[] describe(LaneCode code) {
    Value[] values = new Value[3];
    for (int i = 0; i < values.length; i++) {
      Value low = FloatMode.describeRead(sources[2 * i], i == 0 && firstIsFloat, code);
      values[i] = code.join(low, sources[2 * i + 1].describe(code));
    }
    return values;
  }

  static long source(int[][] rows, int index, int lane) {
    return Wave.join(rows[2 * index][lane], rows[2 * index + 1][lane]);
  }

  static void setResult(int[][] rows, int lane, long value) {
    rows[6][lane] = (int) value;
    rows[7][lane] = (int) (value >>> 32);
  }
}
