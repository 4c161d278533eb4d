package gpucc.emulator.fusion;

import gpucc.emulator.wave.Wave;

/** The base of the generated classes. */
abstract class LaneLoop {
  /** Runs the lanes of a mask in order, and returns the first one that it could not, or 64. */
  abstract int run(Wave wave, long lanes);
}
