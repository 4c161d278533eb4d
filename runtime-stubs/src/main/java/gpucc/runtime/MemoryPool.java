package gpucc.runtime;

import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_ATTR_RELEASE_THRESHOLD;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_ATTR_RESERVED_MEM_CURRENT;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_ATTR_RESERVED_MEM_HIGH;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_ATTR_USED_MEM_CURRENT;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_ATTR_USED_MEM_HIGH;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_REUSE_ALLOW_INTERNAL_DEPENDENCIES;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_REUSE_ALLOW_OPPORTUNISTIC;
import static gpucc.runtime.abi.Constants.HIP_MEM_POOL_REUSE_FOLLOW_EVENT_DEPENDENCIES;

import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.NativeMemory;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.abi.PoolCalls;
import gpucc.runtime.pointer.LongPointer;
import gpucc.runtime.queue.Work;
import java.util.HashMap;
import java.util.Map;

/** The device's one memory pool. It holds nothing back, so what it reserves is what is in use. */
final class MemoryPool implements PoolCalls {
  private final Allocations allocations;
  private final Streams streams;
  private final Handles<MemoryPool> pools = new Handles<>();
  private final long handle = pools.add(this);
  private final Map<Integer, Integer> policies = new HashMap<>();
  private final Map<Long, Long> sizes = new HashMap<>();
  private long threshold;
  private long used;
  private long mostUsed;
  private long mostReserved;

  MemoryPool(Allocations allocations, Streams streams) {
    this.allocations = allocations;
    this.streams = streams;
  }

  private void require(long pool) {
    Refusal.unless(pool == handle, HipError.INVALID_VALUE);
  }

  @Override
  public void hipDeviceGetDefaultMemPool(LongPointer pool, int device) {
    Refusal.unless(pool.address() != 0, HipError.INVALID_VALUE);
    EmulatedDevice.requireDevice(device);
    pool.set(handle);
  }

  @Override
  public void hipMallocFromPoolAsync(LongPointer pointer, long size, long pool, long stream) {
    require(pool);
    // A real pool would reuse what this stream has freed, so wait for that rather than run out.
    if (size > allocations.available()) streams.hipStreamSynchronize(stream);
    long address = allocations.allocate(size, Allocation.Kind.DEVICE).address();
    count(address, size);
    pointer.set(address);
  }

  private synchronized void count(long address, long size) {
    sizes.put(address, size);
    used += size;
    mostUsed = Math.max(mostUsed, used);
    mostReserved = Math.max(mostReserved, used);
  }

  @Override
  public void hipFreeAsync(long pointer, long stream) {
    synchronized (this) {
      Long size = sizes.remove(pointer);
      if (size == null) throw new Refusal(HipError.INVALID_VALUE);
      used -= size;
    }
    streams.submit(stream, Work.quick("a free", _ -> allocations.hipFree(pointer)));
  }

  @Override
  public void hipMemPoolTrimTo(long pool, long kept) {
    require(pool);
  }

  @Override
  public synchronized void hipMemPoolGetAttribute(long pool, int attribute, long value) {
    require(pool);
    Refusal.unless(value != 0, HipError.INVALID_VALUE);
    switch (attribute) {
      case HIP_MEM_POOL_ATTR_RELEASE_THRESHOLD -> NativeMemory.putLong(value, threshold);
      case HIP_MEM_POOL_ATTR_RESERVED_MEM_CURRENT, HIP_MEM_POOL_ATTR_USED_MEM_CURRENT ->
          NativeMemory.putLong(value, used);
      case HIP_MEM_POOL_ATTR_RESERVED_MEM_HIGH -> NativeMemory.putLong(value, mostReserved);
      case HIP_MEM_POOL_ATTR_USED_MEM_HIGH -> NativeMemory.putLong(value, mostUsed);
      default -> NativeMemory.putInt(value, policies.getOrDefault(policy(attribute), 1));
    }
  }

  @Override
  public synchronized void hipMemPoolSetAttribute(long pool, int attribute, long value) {
    require(pool);
    Refusal.unless(value != 0, HipError.INVALID_VALUE);
    switch (attribute) {
      case HIP_MEM_POOL_ATTR_RELEASE_THRESHOLD -> threshold = NativeMemory.getLong(value);
      case HIP_MEM_POOL_ATTR_RESERVED_MEM_HIGH -> mostReserved = restartedPeak(value);
      case HIP_MEM_POOL_ATTR_USED_MEM_HIGH -> mostUsed = restartedPeak(value);
      default -> policies.put(policy(attribute), NativeMemory.getInt(value));
    }
  }

  private long restartedPeak(long value) {
    Refusal.unless(NativeMemory.getLong(value) == 0, HipError.INVALID_VALUE);
    return used;
  }

  private static int policy(int attribute) {
    Refusal.unless(
        attribute == HIP_MEM_POOL_REUSE_FOLLOW_EVENT_DEPENDENCIES
            || attribute == HIP_MEM_POOL_REUSE_ALLOW_OPPORTUNISTIC
            || attribute == HIP_MEM_POOL_REUSE_ALLOW_INTERNAL_DEPENDENCIES,
        HipError.INVALID_VALUE);
    return attribute;
  }
}
