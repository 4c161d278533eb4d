package gpucc.runtime;

import gpucc.runtime.abi.Access;
import gpucc.runtime.abi.PoolCalls;
import gpucc.runtime.pointer.LongPointer;
import gpucc.runtime.queue.Work;
import java.util.concurrent.atomic.AtomicLongArray;

/** Each device's one pool, whose handle is the device's number plus one. It holds nothing back. */
final class MemoryPool implements PoolCalls {
  private final Allocations allocations;
  private final Streams streams;
  private final AtomicLongArray peers = new AtomicLongArray(Ordinals.MOST);

  MemoryPool(Allocations allocations, Streams streams) {
    this.allocations = allocations;
    this.streams = streams;
  }

  @Override
  public void hipDeviceGetDefaultMemPool(LongPointer pool, int device) {
    pool.set(device + 1L);
  }

  @Override
  public void hipMallocFromPoolAsync(LongPointer pointer, long size, long pool, long stream) {
    int owner = (int) pool - 1;
    // A real pool would reuse what this stream has freed, so wait for that rather than run out.
    if (size > allocations.available()) streams.hipStreamSynchronize(stream);
    pointer.set(allocations.allocateOnDevice(size, () -> peers.get(owner) | 1L << owner));
  }

  @Override
  public void hipFreeAsync(long pointer, long stream) {
    streams.submit(stream, Work.quick("a free", _ -> allocations.hipFree(pointer)));
  }

  /** The native library only ever adds one device. */
  @Override
  public void hipMemPoolSetAccess(long pool, Access access, long count) {
    peers.accumulateAndGet((int) pool - 1, 1L << access.device(), (mask, bit) -> mask | bit);
  }

  @Override
  public void hipMemPoolTrimTo(long pool, long kept) {}

  @Override
  public void hipMemPoolSetAttribute(long pool, int attribute, long value) {}
}
