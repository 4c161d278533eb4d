package gpucc.runtime;

import gpucc.emulator.memory.NativeMemory;

/** The device's one memory pool. It holds nothing back, so what it reserves is what is in use. */
final class MemoryPool {
  private static final long HANDLE = Handles.Kind.POOL.first();

  // Values of hipMemPoolAttr. Those before the threshold are ints, and the others 64 bits.
  private static final int RELEASE_THRESHOLD = 4;
  private static final int RESERVED = 5;
  private static final int MOST_RESERVED = 6;
  private static final int USED = 7;
  private static final int MOST_USED = 8;

  private final long[] attributes = {0, 1, 1, 1, 0, 0, 0, 0, 0};

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipDeviceGetDefaultMemPool", "hipDeviceGetMemPool" -> {
        DeviceQueries.requireDevice(a.integer(1));
        a.setWord(0, HANDLE);
      }
      case "hipMemPoolTrimTo" -> require(a.word(0));
      case "hipMemPoolGetAttribute" -> {
        int attribute = attribute(a);
        if (attribute < RELEASE_THRESHOLD) a.setInteger(2, (int) attributes[attribute]);
        else a.setWord(2, attributes[attribute]);
      }
      case "hipMemPoolSetAttribute" -> {
        int attribute = attribute(a);
        HipError.INVALID_VALUE.unless(attribute != RESERVED && attribute != USED);
        long at = a.pointer(2);
        attributes[attribute] =
            attribute < RELEASE_THRESHOLD ? NativeMemory.getInt(at) : NativeMemory.getLong(at);
        add(0);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  static void require(long handle) {
    HipError.INVALID_VALUE.unless(handle == HANDLE);
  }

  /** Counts an allocation, or with a negative size its release. */
  void add(long bytes) {
    attributes[USED] += bytes;
    attributes[RESERVED] = attributes[USED];
    attributes[MOST_USED] = Math.max(attributes[MOST_USED], attributes[USED]);
    attributes[MOST_RESERVED] = Math.max(attributes[MOST_RESERVED], attributes[USED]);
  }

  private static int attribute(Arguments a) {
    require(a.word(0));
    HipError.INVALID_VALUE.unless(a.integer(1) > 0 && a.integer(1) <= MOST_USED);
    return a.integer(1);
  }
}
