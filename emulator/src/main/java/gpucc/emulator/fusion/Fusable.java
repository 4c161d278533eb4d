package gpucc.emulator.fusion;

import gpucc.emulator.wave.Step;

/** A step in which no lane depends on another, so that it can share a loop with its neighbours. */
public interface Fusable extends Step {
  /** Says what {@link #run} does in one lane, or calls {@link LaneCode#refuse}. */
  void describe(LaneCode code);
}
