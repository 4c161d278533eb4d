package gpucc.emulator.vector;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;

/** The pieces from which instructions of several steps are made. */
final class CompoundSteps {
  private CompoundSteps() {}

  record Sequence(Step first, Step second) implements Fusable {
    @Override
    public void run(Wave wave) {
      first.run(wave);
      second.run(wave);
    }

    @Override
    public void describe(LaneCode code) {
      code.describe(first);
      code.describe(second);
    }
  }

  /** Copies the active lanes of {@code count} VGPRs. */
  record Copy(int from, int to, int count) implements Fusable {
    @Override
    public void run(Wave wave) {
      for (int i = 0; i < count; i++) {
        Wave.copyLanes(wave.vgprs[from + i], wave.vgprs[to + i], wave.exec());
      }
    }

    @Override
    public void describe(LaneCode code) {
      for (int i = 0; i < count; i++) code.setVgpr(to + i, code.vgpr(from + i));
    }
  }

  record ByIeeeMode(Step plain, Step ieee) implements Fusable {
    @Override
    public void run(Wave wave) {
      choose(wave.mode).run(wave);
    }

    @Override
    public void describe(LaneCode code) {
      code.describe(choose(code.mode));
    }

    private Step choose(int mode) {
      return FloatMode.isIeee(mode) ? ieee : plain;
    }
  }
}
