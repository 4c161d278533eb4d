package gpucc.emulator.vector;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.DirectedRounding;
import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.LoopSelector;
import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.wave.Wave;
import gpucc.isa.OperandType;

/** An operation on up to three sources of up to 32 bits: most vector instructions. */
final class NarrowStep implements Fusable {
  private final String name;
  private final Lane32 operation;
  private final LoopSelector selector;
  private final Row a;
  private final Row b;
  private final Row c;
  private final Destination result;

  /** A bit for each source that is a float, and so subject to the denormal mode. */
  private final int floatSources;

  private final boolean dependsOnMode;

  NarrowStep(String name, Lane32 operation, Row[] sources, int floatSources, Destination result) {
    this.name = name;
    this.operation = operation;
    this.selector = LoopSelector.of(operation);
    this.a = sources[0];
    this.b = sources[1];
    this.c = sources[2];
    this.floatSources = floatSources;
    this.result = result;
    this.dependsOnMode = floatSources != 0 || result.type.isFloat();
  }

  @Override
  public void run(Wave wave) {
    long lanes = wave.exec();
    if (dependsOnMode && !FloatMode.isPlain(wave.mode)) {
      runInMode(wave, lanes);
    } else {
      selector
          .loops()
          .apply(operation, lanes, result.low(wave), a.read(wave), b.read(wave), c.read(wave));
    }
    result.commit(wave, lanes);
  }

  @Override
  public void describe(LaneCode code) {
    if (!FloatMode.roundsToNearest(code.mode)) code.refuse();
    Value x = FloatMode.describeRead(a, (floatSources & 1) != 0, code);
    Value y = FloatMode.describeRead(b, (floatSources & 2) != 0, code);
    Value z = FloatMode.describeRead(c, (floatSources & 4) != 0, code);
    Value value = code.narrow(operation, x, y, z);
    result.describe(code, FloatMode.describeResult(value, result.type, code));
  }

  private void runInMode(Wave wave, long lanes) {
    int[] x = FloatMode.read(a, (floatSources & 1) != 0, wave);
    int[] y = FloatMode.read(b, (floatSources & 2) != 0, wave);
    int[] z = FloatMode.read(c, (floatSources & 4) != 0, wave);
    int[] values = result.low(wave);
    if (FloatMode.roundsToNearest(wave.mode) || !DirectedRounding.affects(name)) {
      selector.loops().apply(operation, lanes, values, x, y, z);
    } else {
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        long nearest = Numbers.unsigned(operation.apply(x[i], y[i], z[i]));
        long first = Numbers.unsigned(x[i]);
        values[i] =
            (int)
                DirectedRounding.correct(name, result.type, wave.mode, nearest, first, y[i], z[i]);
      }
    }
    if (result.type == OperandType.F32) FloatMode.flushResult(values, lanes, wave);
  }
}
