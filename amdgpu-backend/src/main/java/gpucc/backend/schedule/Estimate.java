package gpucc.backend.schedule;

/**
 * The time of some code for one wave, in instructions.
 *
 * @param busy what it takes of the SIMD
 * @param elapsed with its stalls
 */
record Estimate(double busy, double elapsed) {
  static final Estimate NONE = new Estimate(0, 0);

  /** What a small grid, or much dynamic shared memory, leaves on a SIMD. */
  private static final int FEW_WAVES = 2;

  Estimate plus(Estimate other, double weight) {
    return new Estimate(busy + weight * other.busy, elapsed + weight * other.elapsed);
  }

  /**
   * The time for each wave when the stalls of one are filled by the others. A launch may fill the
   * SIMD or not, so this is the geometric mean of both.
   */
  double cost(int waves) {
    return Math.sqrt(perWave(waves) * perWave(Math.min(waves, FEW_WAVES)));
  }

  private double perWave(int waves) {
    return Math.max(busy, elapsed / waves);
  }
}
