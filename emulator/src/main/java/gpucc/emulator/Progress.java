package gpucc.emulator;

/**
 * Decides when a device's kernels can never finish: everything that could change memory has been
 * stuck for a while. That is each thread of each launch, which is stuck when it has only waves that
 * spin or wait at barriers, and whatever else has joined, such as the host. The while lets each see
 * the last writes of the others.
 */
public final class Progress {
  private long patienceNanoseconds = 1_000_000_000L;
  private int workers;
  private int stuck;
  private long lastChange;

  public synchronized void waitAtLeast(long nanoseconds) {
    patienceNanoseconds = nanoseconds;
  }

  public synchronized void join() {
    change(1, 0);
  }

  /** A worker that is stuck must take that back first. */
  public synchronized void leave() {
    change(-1, 0);
  }

  public synchronized void setStuck(boolean now) {
    change(0, now ? 1 : -1);
  }

  public synchronized boolean isHopeless() {
    return stuck >= workers && System.nanoTime() - lastChange > patienceNanoseconds;
  }

  private void change(int moreWorkers, int moreStuck) {
    workers += moreWorkers;
    stuck += moreStuck;
    lastChange = System.nanoTime();
  }
}
