package gpucc.runtime;

import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.Allocation.Kind;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.abi.MemoryCalls;
import gpucc.runtime.pointer.LongPointer;
import java.util.HashMap;
import java.util.Map;

/** The memory that the native library allocates, registers and frees. */
final class Allocations implements MemoryCalls {
  /** The size of the emulated device's memory. */
  static final long CAPACITY = 16L << 30;

  private final DeviceMemory memory;
  private final Map<Long, Allocation> owned = new HashMap<>();
  private long used;

  Allocations(DeviceMemory memory) {
    this.memory = memory;
  }

  synchronized Allocation allocate(long size, Kind kind) {
    Refusal.unless(size > 0 && size <= available(), HipError.OUT_OF_MEMORY);
    try {
      Allocation allocation = memory.allocate(size, kind);
      owned.put(allocation.address(), allocation);
      used += deviceBytes(allocation);
      return allocation;
    } catch (OutOfMemoryError e) {
      throw new Refusal(HipError.OUT_OF_MEMORY);
    }
  }

  synchronized long available() {
    return CAPACITY - used;
  }

  /** Whether the emulator made it. Registered memory may share its pages with anything. */
  synchronized boolean owns(Allocation allocation) {
    return owned.containsKey(allocation.address());
  }

  private static long deviceBytes(Allocation allocation) {
    return allocation.kind() == Kind.HOST ? 0 : allocation.size();
  }

  @Override
  public void hipExtMallocWithFlags(LongPointer pointer, long size, int flags) {
    pointer.set(allocate(size, Kind.DEVICE).address());
  }

  @Override
  public void hipMallocManaged(LongPointer pointer, long size, int flags) {
    pointer.set(allocate(size, Kind.MANAGED).address());
  }

  @Override
  public void hipHostMalloc(LongPointer pointer, long size, int flags) {
    pointer.set(allocate(size, Kind.HOST).address());
  }

  @Override
  public synchronized void hipFree(long pointer) {
    Allocation allocation = owned.remove(pointer);
    if (allocation == null) throw new Refusal(HipError.INVALID_VALUE);
    used -= deviceBytes(allocation);
    memory.free(pointer);
  }

  @Override
  public void hipHostFree(long pointer) {
    hipFree(pointer);
  }

  @Override
  public void hipHostRegister(long pointer, long size, int flags) {
    memory.register(pointer, size, Kind.HOST);
  }

  @Override
  public void hipHostUnregister(long pointer) {
    memory.free(pointer);
  }

  @Override
  public void hipHostGetDevicePointer(LongPointer device, long host, int flags) {
    device.set(host);
  }

  @Override
  public void hipMemGetInfo(LongPointer available, LongPointer total) {
    available.set(available());
    total.set(CAPACITY);
  }

  @Override
  public void hipMemGetAddressRange(LongPointer start, LongPointer size, long address) {
    Allocation allocation = memory.find(address);
    if (allocation == null) throw new Refusal(HipError.NOT_FOUND);
    start.set(allocation.address());
    size.set(allocation.size());
  }

  /** All memory is in one place here, so hints about where to keep it have nothing to do. */
  @Override
  public void hipMemPrefetchAsync(long pointer, long size, int device, long stream) {}

  @Override
  public void hipMemAdvise(long pointer, long size, int advice, int device) {}
}
