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

  private record Owned(boolean registered, long deviceBytes) {}

  private final DeviceMemory memory;
  private final Map<Long, Owned> owned = new HashMap<>();
  private long used;

  Allocations(DeviceMemory memory) {
    this.memory = memory;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipMalloc", "hipMallocAsync", "hipExtMallocWithFlags" ->
          allocate(a.pointer(0), a.word(1), Kind.DEVICE);
      case "hipMallocManaged" -> allocate(a.pointer(0), a.word(1), Kind.MANAGED);
      case "hipMallocHost", "hipHostAlloc", "hipHostMalloc" ->
          allocate(a.pointer(0), a.word(1), Kind.HOST);
      case "hipMallocPitch" -> allocateRows(a.pointer(0), a.pointer(1), a.word(2), a.word(3));
      case "hipMalloc3D" -> allocateBox(a.pointer(0), Box.Extent.at(a.address(1)));
      case "hipFree", "hipFreeAsync", "hipFreeHost", "hipHostFree" -> release(a.word(0), false);
      case "hipHostRegister" -> register(a.pointer(0), a.word(1));
      case "hipHostUnregister" -> release(a.pointer(0), true);
      case "hipHostGetDevicePointer" -> {
        Allocation allocation = memory.find(a.word(1));
        HipError.INVALID_VALUE.unless(allocation != null && allocation.kind().sharedWithHost());
        a.setWord(0, a.word(1));
      }
      case "hipMemGetInfo" -> {
        if (a.word(0) != 0) a.setWord(0, CAPACITY - used);
        if (a.word(1) != 0) a.setWord(1, CAPACITY);
      }
      case "hipMemPrefetchAsync", "hipMemAdvise" ->
          HipError.INVALID_VALUE.unless(memory.find(a.word(0)) != null);
      case "hipStreamAttachMemAsync" ->
          HipError.INVALID_VALUE.unless(memory.find(a.word(1)) != null);
      case "hipPointerGetAttributes" -> describe(a.pointer(0), a.word(1));
      default -> {
        return false;
      }
    }
    return true;
  }

  void freeAll() {
    for (long address : owned.keySet()) memory.free(address);
    owned.clear();
    used = 0;
  }

  private void allocate(long result, long size, Kind kind) {
    NativeMemory.putLong(result, 0);
    if (size == 0) return;
    HipError.OUT_OF_MEMORY.unless(size > 0 && size <= CAPACITY - used);
    long address;
    try {
      address = memory.allocate(size, kind).address();
    } catch (OutOfMemoryError e) {
      throw HipError.OUT_OF_MEMORY.failure();
    }
    Owned entry = new Owned(false, kind == Kind.HOST ? 0 : size);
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

  private void register(long address, long size) {
    HipError.INVALID_VALUE.unless(size > 0);
    HipError.ALREADY_REGISTERED.unless(
        memory.find(address) == null && memory.find(address + size - 1) == null);
    memory.register(address, size, Kind.HOST);
    owned.put(address, new Owned(true, 0));
  }

  private void release(long address, boolean registered) {
    if (address == 0) return;
    Owned entry = owned.get(address);
    if (entry == null || entry.registered() != registered) {
      throw (registered ? HipError.NOT_REGISTERED : HipError.INVALID_VALUE).failure();
    }
    owned.remove(address);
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
