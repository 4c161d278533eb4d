package gpucc.emulator.fusion;

import gpucc.emulator.wave.Wave;

/** A function that reads or changes the wave, or its memory. */
@FunctionalInterface
public interface WaveFunction {
  long apply(Wave wave, long a, long b);
}
