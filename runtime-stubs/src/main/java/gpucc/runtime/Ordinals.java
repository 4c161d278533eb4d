package gpucc.runtime;

import java.util.concurrent.atomic.AtomicLongArray;

/** The emulated devices. They share one processor and one memory, but not the access to it. */
final class Ordinals {
  static final int MOST = 16;

  private static final ThreadLocal<Integer> CURRENT = ThreadLocal.withInitial(() -> 0);

  private final int count;
  private final AtomicLongArray peers = new AtomicLongArray(MOST);

  /** {@code wanted} is the text of a number. Any other gives no device. */
  Ordinals(String wanted) {
    int number = wanted.matches("\\d{1,2}") ? Integer.parseInt(wanted) : 0;
    count = number <= MOST ? number : 0;
  }

  int count() {
    return count;
  }

  /** The device of the call that this thread serves. */
  static int current() {
    return CURRENT.get();
  }

  static void setCurrent(int device) {
    CURRENT.set(device);
  }

  /** The mask of the devices that may use what {@code owner} has allocated. */
  long usersOf(int owner) {
    return peers.get(owner) | 1L << owner;
  }

  void setAccess(int owner, boolean allowed) {
    long bit = 1L << current();
    peers.updateAndGet(owner, mask -> allowed ? mask | bit : mask & ~bit);
  }
}
