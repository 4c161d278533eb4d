package gpucc.runtime;

import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.Allocation.Kind;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.abi.MemoryCalls;
import gpucc.runtime.pointer.LongPointer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** The memory that the native library allocates, registers and frees. */
final class Allocations implements MemoryCalls {
  /** The size of each emulated device's memory. */
  static final long CAPACITY = 16L << 30;

  private final DeviceMemory memory;
  private final Ordinals ordinals;
  private final Map<Long, Owned> owned = new HashMap<>();
  private final long[] used = new long[Ordinals.MOST];

  private record Owned(Allocation allocation, int device) {}

  Allocations(DeviceMemory memory, Ordinals ordinals) {
    this.memory = memory;
    this.ordinals = ordinals;
  }

  private synchronized long allocate(long size, Kind kind) {
    Refusal.unless(size > 0 && size <= available(), HipError.OUT_OF_MEMORY);
    try {
      Allocation allocation = memory.allocate(size, kind);
      owned.put(allocation.address(), new Owned(allocation, Ordinals.current()));
      used[Ordinals.current()] += deviceBytes(allocation);
      return allocation.address();
    } catch (OutOfMemoryError e) {
      throw new Refusal(HipError.OUT_OF_MEMORY);
    }
  }

  /** {@code users} is the mask of the devices whose kernels may use the memory. */
  long allocateOnDevice(long size, LongSupplier users) {
    long address = allocate(size, Kind.DEVICE);
    if (ordinals.count() > 1) memory.restrict(address, new DeviceMemory.Rights(users, users));
    return address;
  }

  synchronized long available() {
    return CAPACITY - used[Ordinals.current()];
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
    int owner = Ordinals.current();
    pointer.set(allocateOnDevice(size, () -> ordinals.usersOf(owner)));
  }

  @Override
  public void hipMallocManaged(LongPointer pointer, long size, int flags) {
    pointer.set(allocate(size, Kind.MANAGED));
  }

  @Override
  public void hipHostMalloc(LongPointer pointer, long size, int flags) {
    pointer.set(allocate(size, Kind.HOST));
  }

  @Override
  public synchronized void hipFree(long pointer) {
    Owned freed = owned.remove(pointer);
    if (freed == null) throw new Refusal(HipError.INVALID_VALUE);
    used[freed.device()] -= deviceBytes(freed.allocation());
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

  @Override
  public void gpuccRequireOwnPages(long start) {
    if (memory.hasOwnPages(start)) return;
    Console.report("the emulator cannot share a small allocation that was made among so many");
    throw new Refusal(HipError.NOT_SUPPORTED);
  }

  /** All memory is in one place here, so hints about where to keep it have nothing to do. */
  @Override
  public void hipMemPrefetchAsync(long pointer, long size, int device, long stream) {}

  @Override
  public void hipMemAdvise(long pointer, long size, int advice, int device) {}
}
