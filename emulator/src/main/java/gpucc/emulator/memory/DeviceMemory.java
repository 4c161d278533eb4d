package gpucc.emulator.memory;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The allocations that kernels may touch. A device address is a plain address of this process, so
 * the host reads and writes device memory directly. Safe for use by several threads.
 */
public final class DeviceMemory {
  private static final int ALIGNMENT = 256;

  /** Unregistered bytes after each allocation, so that a small overrun hits no neighbour. */
  private static final int GAP = 256;

  private final TreeMap<Long, Allocation> byAddress = new TreeMap<>();
  private final Map<Long, Arena> arenas = new HashMap<>();

  /**
   * Allocates zeroed memory, aligned to 256 bytes.
   *
   * @throws OutOfMemoryError if the machine has no room
   */
  public synchronized Allocation allocate(long size, Allocation.Kind kind) {
    if (size < 0 || size > Long.MAX_VALUE / 2) throw new OutOfMemoryError("allocation too large");
    Arena arena = Arena.ofShared();
    long address = arena.allocate(size + GAP, ALIGNMENT).address();
    arenas.put(address, arena);
    return register(address, size, kind);
  }

  /** Lets kernels touch memory that the caller owns. */
  public synchronized Allocation register(long address, long size, Allocation.Kind kind) {
    Allocation allocation = new Allocation(address, size, kind);
    byAddress.put(address, allocation);
    return allocation;
  }

  /**
   * Frees or unregisters the allocation that starts at {@code address}, and says whether there was
   * one. No running kernel may be using it.
   */
  public synchronized boolean free(long address) {
    Arena arena = arenas.remove(address);
    if (arena != null) arena.close();
    return byAddress.remove(address) != null;
  }

  /** The allocation that holds the byte at {@code address}. */
  public synchronized @Nullable Allocation find(long address) {
    Map.Entry<Long, Allocation> below = byAddress.floorEntry(address);
    return below != null && below.getValue().contains(address, 1) ? below.getValue() : null;
  }

  /** The allocation closest to {@code address}, to explain a stray access. */
  public synchronized @Nullable Allocation nearest(long address) {
    Map.Entry<Long, Allocation> below = byAddress.floorEntry(address);
    Map.Entry<Long, Allocation> above = byAddress.higherEntry(address);
    if (below == null) return above == null ? null : above.getValue();
    if (above == null || address - below.getValue().end() <= above.getKey() - address) {
      return below.getValue();
    }
    return above.getValue();
  }
}
