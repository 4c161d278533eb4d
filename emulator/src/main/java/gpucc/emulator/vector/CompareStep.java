package gpucc.emulator.vector;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.lanes.Comparison;
import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.LoopSelector;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;

/** {@code v_cmp} and {@code v_cmpx}. Inactive lanes get 0. */
abstract class CompareStep implements Fusable {
  private final int result;
  private final long inversion;
  private final boolean writesExec;

  private CompareStep(Operands operands, Comparison comparison) {
    result = ScalarSource.slotOfResult(operands.instruction.result(0));
    inversion = comparison.inverted() ? -1 : 0;
    writesExec = operands.name.startsWith("CMPX");
  }

  static Step of(Operands operands) {
    Comparison comparison =
        Comparison.named(operands.name.substring(operands.name.indexOf('_') + 1));
    int first = comparison.swapped() ? 1 : 0;
    Row a = operands.low(first);
    Row b = operands.low(1 - first);
    if (comparison.isWide()) {
      Lane64 test = comparison.wide();
      LoopSelector selector = LoopSelector.of(test);
      Row aHigh = operands.high(first);
      Row bHigh = operands.high(1 - first);
      return new CompareStep(operands, comparison) {
        @Override
        long test(Wave wave) {
          int[][] rows = wave.workspace.wideOperands;
          rows[0] = a.read(wave);
          rows[1] = aHigh.read(wave);
          rows[2] = b.read(wave);
          rows[3] = bHigh.read(wave);
          rows[4] = rows[0]; // No comparison looks at a third source.
          rows[5] = rows[0];
          return selector.loops().test(test, rows);
        }

        @Override
        Value describeTest(LaneCode code) {
          Value x = code.join(a.describe(code), aHigh.describe(code));
          Value y = code.join(b.describe(code), bHigh.describe(code));
          return code.wide(test, x, y, Value.ZERO);
        }
      };
    }
    Lane32 test = comparison.narrow();
    LoopSelector selector = LoopSelector.of(test);
    boolean floats = operands.name.endsWith("F32") && !operands.name.contains("CLASS");
    return new CompareStep(operands, comparison) {
      @Override
      long test(Wave wave) {
        return selector
            .loops()
            .test(
                test,
                wave.exec(),
                FloatMode.read(a, floats, wave),
                FloatMode.read(b, floats, wave));
      }

      @Override
      Value describeTest(LaneCode code) {
        Value x = FloatMode.describeRead(a, floats, code);
        return code.narrow(test, x, FloatMode.describeRead(b, floats, code), Value.ZERO);
      }
    };
  }

  abstract long test(Wave wave);

  abstract Value describeTest(LaneCode code);

  @Override
  public void describe(LaneCode code) {
    if (writesExec) code.refuse();
    Value bit = describeTest(code);
    code.setBit(result, inversion == 0 ? bit : code.narrow((a, _, _) -> a ^ 1, bit));
  }

  @Override
  public void run(Wave wave) {
    long mask = (test(wave) ^ inversion) & wave.exec();
    wave.setMask(result, mask);
    if (writesExec) wave.setMask(Wave.EXEC, mask);
  }
}
