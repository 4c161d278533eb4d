package gpucc.emulator.vector;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.DirectedRounding;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.LoopSelector;
import gpucc.emulator.wave.Wave;
import gpucc.isa.OperandType;

/** An operation with a 64-bit source or result. */
final class WideStep implements Fusable {
  private final String name;
  private final Lane64 operation;
  private final LoopSelector selector;
  private final WideOperands operands;

  WideStep(Operands given, Lane64 operation) {
    this.name = given.name;
    this.operation = operation;
    this.selector = LoopSelector.of(operation);
    this.operands = new WideOperands(given);
  }

  @Override
  public void run(Wave wave) {
    long lanes = wave.exec();
    int[][] rows = operands.gather(wave);
    Destination result = operands.result;
    if (FloatMode.roundsToNearest(wave.mode) || !DirectedRounding.affects(name)) {
      selector.loops().apply(operation, lanes, rows);
    } else {
      for (long rest = lanes; rest != 0; rest &= rest - 1) {
        int i = Long.numberOfTrailingZeros(rest);
        long a = WideOperands.source(rows, 0, i);
        long b = WideOperands.source(rows, 1, i);
        long c = WideOperands.source(rows, 2, i);
        long nearest = operation.apply(a, b, c);
        WideOperands.setResult(
            rows, i, DirectedRounding.correct(name, result.type, wave.mode, nearest, a, b, c));
      }
    }
    if (result.type == OperandType.F32) FloatMode.flushResult(result.low(wave), lanes, wave);
    result.commit(wave, lanes);
  }

  @Override
  public void describe(LaneCode code) {
    if (!FloatMode.roundsToNearest(code.mode)) code.refuse();
    Value[] sources = operands.describe(code);
    Value value = code.wide(operation, sources[0], sources[1], sources[2]);
    operands.result.describe(code, FloatMode.describeResult(value, operands.result.type, code));
  }
}
