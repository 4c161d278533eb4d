package gpucc.emulator.run;

/**
 * Decides when a launch can never finish: every thread of it has been stuck for a while, with only
 * waves that spin or wait at barriers. The while lets each see the last writes of the others.
 */
final class Progress {
  private static final long PATIENCE_NANOSECONDS = 1_000_000_000L;

  private int workers;
  private int stuck;
  private long lastChange;

  synchronized void join() {
    change(1, 0);
  }

  synchronized void leave() {
    change(-1, 0);
  }

  synchronized void setStuck(boolean now) {
    change(0, now ? 1 : -1);
  }

  synchronized boolean isHopeless() {
    return stuck >= workers && System.nanoTime() - lastChange > PATIENCE_NANOSECONDS;
  }

  private void change(int moreWorkers, int moreStuck) {
    workers += moreWorkers;
    stuck += moreStuck;
    lastChange = System.nanoTime();
  }
}
