package gpucc.ir;

/**
 * How a load, store, atomic or fence touches memory. Volatility is in {@link Flags}.
 *
 * @param ordering for a compare-and-swap, the stronger of the success and failure orders
 * @param operation meaningful only for {@link Op#ATOMICRMW}
 */
public record MemoryAccess(int alignment, Ordering ordering, SyncScope scope, AtomicOp operation)
    implements Detail {
  public static MemoryAccess plain(int alignment) {
    return atomic(alignment, Ordering.NOT_ATOMIC, SyncScope.SYSTEM);
  }

  public static MemoryAccess atomic(int alignment, Ordering ordering, SyncScope scope) {
    return new MemoryAccess(alignment, ordering, scope, AtomicOp.XCHG);
  }

  public boolean isAtomic() {
    return ordering != Ordering.NOT_ATOMIC;
  }

  public MemoryAccess withAlignment(int bytes) {
    return new MemoryAccess(bytes, ordering, scope, operation);
  }

  /** The same kind of access, {@code offset} bytes further on. */
  public MemoryAccess at(long offset) {
    return withAlignment(alignmentAt(alignment, offset));
  }

  /** The alignment of an address {@code offset} bytes from one with the given alignment. */
  public static int alignmentAt(int alignment, long offset) {
    return (int) Long.lowestOneBit(alignment | offset);
  }
}
