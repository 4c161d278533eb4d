package gpucc.emulator.memory;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The allocations that kernels may touch. A device address is a plain address of this process, so
 * the host reads and writes device memory directly. Safe for use by several threads.
 */
public final class DeviceMemory {
  /** What each word of new device memory holds when reads of uninitialised memory are checked. */
  public static final int UNINITIALISED = 0xfff5a5d3;

  private static final int ALIGNMENT = 256;
  private static final int NEAR = 1 << 16;

  /** Unregistered bytes after each allocation, so that a small overrun hits no neighbour. */
  private static final int GAP = 256;

  /** From this size, linking the calls of {@link Pages} costs less than writing zeros. */
  private static final int LARGE = 16 << 20;

  /** So many of the living small allocations can be shared with another process. */
  private static final int MOST_WITH_OWN_PAGES = 16_384;

  /** Which devices may read and write an allocation, as masks that may change while it lives. */
  public record Rights(LongSupplier readers, LongSupplier writers) {}

  private final Map<Long, Rights> rights = new HashMap<>();
  private final Set<Long> withOwnPages = new HashSet<>();
  private final TreeMap<Long, Allocation> byAddress = new TreeMap<>();
  private final Map<Long, Runnable> releases = new HashMap<>();
  private final List<Allocation> pins = new ArrayList<>();
  private final boolean marksUninitialised;
  private final boolean fillsPages;

  public DeviceMemory(boolean marksUninitialised, boolean fillsPages) {
    this.fillsPages = fillsPages;
    this.marksUninitialised = marksUninitialised;
  }

  /**
   * Allocates memory, aligned to 256 bytes, and zeroed unless it is marked as uninitialised.
   *
   * @throws OutOfMemoryError if the machine has no room
   */
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed by free.
  public synchronized Allocation allocate(long wanted, Allocation.Kind kind) {
    if (wanted < 0 || wanted > Long.MAX_VALUE / 2) {
      throw new OutOfMemoryError("allocation too large");
    }
    long size =
        fillsPages && kind == Allocation.Kind.DEVICE
            ? (wanted + Pages.SIZE - 1) & -Pages.SIZE
            : wanted;
    long address;
    // The race check protects the pages of what the host can touch, so those must be its own.
    if (size >= LARGE || (marksUninitialised && kind.sharedWithHost())) {
      address = Pages.map(size + GAP);
      releases.put(address, () -> Pages.unmap(address, size + GAP));
      withOwnPages.add(address);
    } else {
      Arena arena = Arena.ofShared();
      boolean ownsPages =
          kind == Allocation.Kind.DEVICE && withOwnPages.size() < MOST_WITH_OWN_PAGES;
      int alignment = ownsPages ? Pages.SIZE : ALIGNMENT;
      address = arena.allocate((size + GAP + alignment - 1) & -alignment, alignment).address();
      if (ownsPages) withOwnPages.add(address);
      releases.put(address, arena::close);
    }
    if (marksUninitialised && kind == Allocation.Kind.DEVICE) {
      NativeMemory.fill(address, (size + 3) & -4, 4, UNINITIALISED);
    }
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
    Runnable release = releases.remove(address);
    if (release != null) release.run();
    rights.remove(address);
    withOwnPages.remove(address);
    return byAddress.remove(address) != null;
  }

  public synchronized boolean hasOwnPages(long address) {
    return withOwnPages.contains(address);
  }

  /** Without this, every device may use an allocation. */
  public synchronized void restrict(long address, Rights allowed) {
    rights.put(address, allowed);
  }

  /** What a device's kernels find at an address. */
  public synchronized @Nullable Allocation findFor(int device, long address) {
    Allocation found = find(address);
    Rights allowed = found == null || rights.isEmpty() ? null : rights.get(found.address());
    if (found == null || allowed == null || (allowed.writers().getAsLong() >>> device & 1) != 0) {
      return found;
    }
    return (allowed.readers().getAsLong() >>> device & 1) == 0
        ? null
        : new Allocation(found.address(), found.size(), Allocation.Kind.READ_ONLY);
  }

  /** Lets kernels touch a range of the host's memory, which may overlap any other. */
  public synchronized void pin(long address, long size) {
    pins.add(new Allocation(address, size, Allocation.Kind.HOST));
  }

  /** Of several pins at one address, the shortest goes, so that no other user loses its range. */
  public synchronized void unpin(long address) {
    pins.stream()
        .filter(pin -> pin.address() == address)
        .min(Comparator.comparingLong(Allocation::size))
        .ifPresent(pins::remove);
  }

  /** The allocation that holds the byte at {@code address}, or the pin that reaches furthest. */
  public synchronized @Nullable Allocation find(long address) {
    Map.Entry<Long, Allocation> below = byAddress.floorEntry(address);
    if (below != null && below.getValue().contains(address, 1)) return below.getValue();
    Allocation found = null;
    for (Allocation pin : pins) {
      if (pin.contains(address, 1) && (found == null || pin.end() > found.end())) found = pin;
    }
    return found;
  }

  /** Says what is wrong with an access that was refused, from the nearest allocation. */
  public synchronized String explain(int device, long address, int bytes) {
    if (address >= 0 && address < Pages.SIZE) return "through a null pointer";
    Allocation near = nearest(address);
    if (near == null) return "which is in no allocation";
    String what = near.size() + " bytes of " + near.kind().description();
    if (near.contains(address, 1) && findFor(device, address) == null) {
      return "which is in " + what + " that device " + device + " has no access to";
    }
    if (near.contains(address, bytes)) return "which is in the read-only " + what;
    if (near.contains(address, 1)) return "which runs over the end of " + what;
    long before = near.address() - address;
    long after = address - near.end();
    if (before > 0 && before < NEAR) return before + " bytes before the start of " + what;
    if (after >= 0 && after < NEAR) return after + " bytes past the end of " + what;
    return "which is in no allocation: it was freed, or is an ordinary host pointer, or is no pointer";
  }

  private @Nullable Allocation nearest(long address) {
    Map.Entry<Long, Allocation> below = byAddress.floorEntry(address);
    Map.Entry<Long, Allocation> above = byAddress.higherEntry(address);
    if (below == null) return above == null ? null : above.getValue();
    if (above == null || address - below.getValue().end() <= above.getKey() - address) {
      return below.getValue();
    }
    return above.getValue();
  }
}
