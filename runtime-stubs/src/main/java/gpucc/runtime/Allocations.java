package gpucc.runtime;

import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.Allocation.Kind;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.memory.NativeMemory;
import java.util.HashMap;
import java.util.Map;

/** The memory that the program allocates, registers and frees. */
final class Allocations {
  /** The size of the emulated device's memory. */
  static final long CAPACITY = 16L << 30;

  private static final int PITCH_ALIGNMENT = 256;

  private enum Origin {
    ALLOCATED,
    POOL,
    REGISTERED
  }

  private record Owned(Origin origin, long deviceBytes, int hostFlags) {}

  private final DeviceMemory memory;
  private final Streams streams;
  private final MemoryPool pool = new MemoryPool();
  private final Map<Long, Owned> owned = new HashMap<>();
  private long used;

  Allocations(DeviceMemory memory, Streams streams) {
    this.streams = streams;
    this.memory = memory;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipMalloc", "hipExtMallocWithFlags" -> allocate(a.pointer(0), a.word(1), Kind.DEVICE);
      case "hipMallocManaged" -> allocate(a.pointer(0), a.word(1), Kind.MANAGED);
      case "hipMallocHost" -> allocate(a.pointer(0), a.word(1), Kind.HOST);
      case "hipHostAlloc", "hipHostMalloc" ->
          allocate(a.pointer(0), a.word(1), Kind.HOST, Origin.ALLOCATED, a.integer(2));
      case "hipMallocAsync" -> allocate(a.pointer(0), a.word(1), Kind.DEVICE, Origin.POOL, 0);
      case "hipMallocFromPoolAsync" -> {
        MemoryPool.require(a.word(2));
        allocate(a.pointer(0), a.word(1), Kind.DEVICE, Origin.POOL, 0);
      }
      case "hipFreeAsync" -> {
        // A graph uses the same memory at each launch, so that stays until the device is reset.
        if (!streams.isCapturing(a.word(1))) release(a.word(0), false);
      }
      case "hipHostGetFlags" -> {
        Owned entry = owned.get(holder(a.word(1)).address());
        if (entry == null || entry.deviceBytes() != 0) throw HipError.INVALID_VALUE.failure();
        a.setInteger(0, entry.hostFlags());
      }
      case "hipMemGetAddressRange" -> {
        Allocation allocation = holder(a.word(2));
        if (a.word(0) != 0) a.setWord(0, allocation.address());
        if (a.word(1) != 0) a.setWord(1, allocation.size());
      }
      case "hipMallocPitch" -> allocateRows(a.pointer(0), a.pointer(1), a.word(2), a.word(3));
      case "hipMalloc3D" -> allocateBox(a.pointer(0), Box.Extent.at(a.address(1)));
      case "hipFree", "hipFreeHost", "hipHostFree" -> release(a.word(0), false);
      case "hipHostRegister" -> register(a.pointer(0), a.word(1), a.integer(2));
      case "hipHostUnregister" -> release(a.pointer(0), true);
      case "hipHostGetDevicePointer" -> {
        HipError.INVALID_VALUE.unless(holder(a.word(1)).kind().sharedWithHost());
        a.setWord(0, a.word(1));
      }
      case "hipMemGetInfo" -> {
        if (a.word(0) != 0) a.setWord(0, CAPACITY - used);
        if (a.word(1) != 0) a.setWord(1, CAPACITY);
      }
      case "hipMemPrefetchAsync", "hipMemAdvise" -> holder(a.word(0));
      case "hipStreamAttachMemAsync" -> holder(a.word(1));
      case "hipPointerGetAttributes" -> describe(a.pointer(0), a.word(1));
      default -> {
        return pool.handle(function, a);
      }
    }
    return true;
  }

  void freeAll() {
    for (Map.Entry<Long, Owned> entry : owned.entrySet()) free(entry.getKey(), entry.getValue());
    owned.clear();
  }

  private Allocation holder(long address) {
    Allocation allocation = memory.find(address);
    if (allocation == null) throw HipError.INVALID_VALUE.failure();
    return allocation;
  }

  private void allocate(long result, long size, Kind kind) {
    allocate(result, size, kind, Origin.ALLOCATED, 0);
  }

  private void allocate(long result, long size, Kind kind, Origin origin, int hostFlags) {
    NativeMemory.putLong(result, 0);
    if (size == 0) return;
    HipError.OUT_OF_MEMORY.unless(size > 0 && size <= CAPACITY - used);
    long address;
    try {
      address = memory.allocate(size, kind).address();
    } catch (OutOfMemoryError e) {
      throw HipError.OUT_OF_MEMORY.failure();
    }
    Owned entry = new Owned(origin, kind == Kind.HOST ? 0 : size, hostFlags);
    if (origin == Origin.POOL) pool.add(size);
    owned.put(address, entry);
    used += entry.deviceBytes();
    NativeMemory.putLong(result, address);
  }

  private void allocateRows(long result, long pitchResult, long width, long rows) {
    HipError.OUT_OF_MEMORY.unless(width >= 0 && rows >= 0 && (double) width * rows <= CAPACITY);
    long pitch = Math.ceilDiv(width, PITCH_ALIGNMENT) * PITCH_ALIGNMENT;
    allocate(result, pitch * rows, Kind.DEVICE);
    NativeMemory.putLong(pitchResult, pitch);
  }

  private void allocateBox(long pitchedPointer, Box.Extent extent) {
    allocateRows(
        pitchedPointer, pitchedPointer + 8, extent.width(), extent.height() * extent.depth());
    NativeMemory.putLong(pitchedPointer + 16, extent.width());
    NativeMemory.putLong(pitchedPointer + 24, extent.height());
  }

  private void register(long address, long size, int flags) {
    HipError.INVALID_VALUE.unless(size > 0);
    HipError.ALREADY_REGISTERED.unless(
        memory.find(address) == null && memory.find(address + size - 1) == null);
    memory.register(address, size, Kind.HOST);
    owned.put(address, new Owned(Origin.REGISTERED, 0, flags));
  }

  private void release(long address, boolean registered) {
    if (address == 0) return;
    Owned entry = owned.get(address);
    if (entry == null || (entry.origin() == Origin.REGISTERED) != registered) {
      throw (registered ? HipError.NOT_REGISTERED : HipError.INVALID_VALUE).failure();
    }
    owned.remove(address);
    free(address, entry);
  }

  private void free(long address, Owned entry) {
    if (entry.origin() == Origin.POOL) pool.add(-entry.deviceBytes());
    used -= entry.deviceBytes();
    memory.free(address);
  }

  /** Fills a {@code hipPointerAttribute_t}. */
  private void describe(long result, long address) {
    Allocation allocation = memory.find(address);
    Kind kind = allocation == null ? null : allocation.kind();
    int type = kind == null ? 0 : kind == Kind.HOST ? 1 : kind == Kind.MANAGED ? 3 : 2;
    NativeMemory.putInt(result, type);
    NativeMemory.putInt(result + 4, kind == null ? -2 : 0);
    NativeMemory.putLong(result + 8, kind == null ? 0 : address);
    NativeMemory.putLong(result + 16, kind == null || kind.sharedWithHost() ? address : 0);
    NativeMemory.putLong(result + 24, kind == Kind.MANAGED ? 1 : 0);
  }
}
