package gpucc.emulator.access;

import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * What a memory instruction moves for each lane, whatever the address and the kind of memory.
 *
 * @param register the first VGPR that a load fills, or that holds a store's or an atomic's data
 * @param signed a load of less than a word extends the sign
 * @param polls a load passes by the first caches, as a volatile or atomic one does
 * @param cacheSlot this instruction's place in {@link Workspace#recentAllocations}
 */
record Transfer(
    AccessKind kind,
    int bytes,
    int register,
    boolean signed,
    Part part,
    @Nullable Atomic atomic,
    boolean polls,
    int cacheSlot) {
  static final int NO_REGISTER = -1;

  /** The part of the register that an access of less than a word uses. */
  enum Part {
    WHOLE,
    LOW,
    HIGH,
    /** A load that clears the other half, as all of them do with ECC on. */
    ONLY_LOW,
    ONLY_HIGH
  }

  /**
   * The registers here may be {@link #NO_REGISTER}.
   *
   * @param needsDeviceMemory whether hardware drops it on memory that is shared with the host
   */
  record Atomic(Lane64 operation, int comparand, int result, boolean needsDeviceMemory) {}

  Transfer polling() {
    return new Transfer(kind, bytes, register, signed, part, atomic, true, cacheSlot);
  }

  int words() {
    return (bytes + 3) / 4;
  }

  /** Whether this is a plain load or store of whole words. */
  boolean movesWords() {
    return bytes >= 4 && atomic == null;
  }

  /** The register's value after a load has brought {@code loaded}, zero-extended. */
  int afterLoad(int old, int loaded) {
    int value = signed ? loaded << (32 - 8 * bytes) >> (32 - 8 * bytes) : loaded;
    return switch (part) {
      case WHOLE -> value;
      case LOW -> (old & 0xffff0000) | (value & 0xffff);
      case HIGH -> (old & 0xffff) | (value << 16);
      case ONLY_LOW -> value & 0xffff;
      case ONLY_HIGH -> value << 16;
    };
  }

  int toStore(int value) {
    return part == Part.HIGH ? value >>> 16 : value;
  }

  /** An operand of an atomic, sign-extended. */
  long operand(Wave wave, int first, int lane) {
    if (first == NO_REGISTER) return 0;
    int low = wave.vgprs[first][lane];
    return bytes == 4 ? low : Wave.join(low, wave.vgprs[first + 1][lane]);
  }
}
