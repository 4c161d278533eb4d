package gpucc.emulator.wave;

import gpucc.emulator.DeviceFault;
import java.util.Arrays;

/**
 * Finds LDS accesses of different waves that conflict with no barrier between them, and reads of
 * LDS that nothing has written. For each byte it keeps the set of waves that have read, written and
 * atomically updated it since the last barrier. Lanes of one wave run in lockstep and cannot race.
 */
public final class RaceDetector {
  private static final AccessKind[] KINDS = AccessKind.values();
  private static final String[] VERBS = {"read", "wrote", "atomically updated"};

  /** By kind of access, then by byte: a bit for each wave. */
  private final int[][] accessors;

  /** For each byte, the interval between barriers that its accessors belong to. */
  private final int[] intervals;

  private final boolean[] written;
  private int interval;

  RaceDetector(int size) {
    accessors = new int[KINDS.length][size];
    intervals = new int[size];
    written = new boolean[size];
  }

  void reset() {
    Arrays.fill(written, false);
    interval++;
  }

  void barrierCompleted() {
    interval++;
  }

  void access(int wave, int lane, int address, int bytes, AccessKind kind) {
    // Compilers load padding along with its neighbours, so one written byte is enough.
    boolean initialised = kind == AccessKind.WRITE;
    for (int at = address; at < address + bytes; at++) {
      if (intervals[at] != interval) {
        intervals[at] = interval;
        for (int[] waves : accessors) waves[at] = 0;
      }
      for (AccessKind earlier : KINDS) {
        int others = accessors[earlier.ordinal()][at] & ~(1 << wave);
        if (others != 0 && (earlier != kind || kind == AccessKind.WRITE)) {
          throw new WaveFault(
              DeviceFault.Kind.RACE,
              lane,
              "race on shared memory: "
                  + kind.describe(bytes)
                  + " at offset "
                  + address
                  + ", which wave "
                  + Integer.numberOfTrailingZeros(others)
                  + " of the block "
                  + VERBS[earlier.ordinal()]
                  + " with no barrier in between");
        }
      }
      accessors[kind.ordinal()][at] |= 1 << wave;
      initialised |= written[at];
      written[at] |= kind != AccessKind.READ;
    }
    if (!initialised) {
      throw new WaveFault(
          DeviceFault.Kind.RACE,
          lane,
          kind.describe(bytes) + " of uninitialised shared memory at offset " + address);
    }
  }
}
