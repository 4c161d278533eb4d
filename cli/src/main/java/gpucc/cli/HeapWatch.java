package gpucc.cli;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a long compile's memory near what it needs. The serial collector would rather grow the heap
 * to a quarter of the machine's memory than collect the functions that are finished.
 */
final class HeapWatch {
  private static final long HARMLESS_BYTES = 400L << 20;
  private static final Duration INTERVAL = Duration.ofMillis(250);
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private HeapWatch() {}

  static void start() {
    if (!STARTED.getAndSet(true)) Thread.ofPlatform().daemon().start(HeapWatch::watch);
  }

  private static void watch() {
    long allowed = HARMLESS_BYTES;
    while (true) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      if (usedBytes() <= allowed) continue;
      System.gc();
      allowed = Math.max(HARMLESS_BYTES, 2 * usedBytes());
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
