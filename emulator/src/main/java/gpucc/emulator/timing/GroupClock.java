package gpucc.emulator.timing;

import gpucc.emulator.wave.AccessMeter;
import gpucc.isa.Target;

/** The clocks of a block's waves, which barriers bring together. */
public final class GroupClock {
  /** Longer than any latency, so that nothing of one block is still under way in the next. */
  private static final int GAP = 1 << 12;

  final Demand demand;
  final Traffic traffic;
  private final WaveClock[] waves;

  /** No wave gets more than one barrier ahead of another, so two entries are enough. */
  private final long[] arrivals = new long[2];

  private long start;

  public GroupClock(int waveCount, Demand demand, Target target) {
    traffic = new Traffic(target);
    this.demand = demand;
    waves = new WaveClock[waveCount];
    for (int i = 0; i < waveCount; i++) waves[i] = new WaveClock(this);
  }

  public AccessMeter meter() {
    return traffic;
  }

  public WaveClock wave(int index) {
    return waves[index];
  }

  /** Adds the block that has just ended to the demand, and gets ready for the next. */
  public void finish() {
    long end = start;
    for (WaveClock wave : waves) end = Math.max(end, wave.now());
    demand.addBlock(end - start);
    start = end + GAP;
    traffic.nextBlock();
    for (WaveClock wave : waves) wave.restart(start);
  }

  void arrive(int barrier, long time) {
    arrivals[barrier & 1] = Math.max(arrivals[barrier & 1], time);
  }

  long lastArrival(int barrier) {
    return arrivals[barrier & 1];
  }
}
