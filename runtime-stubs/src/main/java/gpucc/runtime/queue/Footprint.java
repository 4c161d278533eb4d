package gpucc.runtime.queue;

import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.Allocation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes that one operation has used, for each kind of use. */
final class Footprint implements AccessListener {
  private static final int CHUNK_BYTES = 1 << 16;

  /** A byte that two operations have both used. */
  record Overlap(Allocation allocation, long offset) {}

  /** Memory that is freed and allocated again is other memory, so allocations count by identity. */
  private record Chunk(Use use, Allocation allocation, long index) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Chunk it
          && use == it.use
          && allocation == it.allocation
          && index == it.index;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(allocation.address() + index * CHUNK_BYTES) + use.ordinal();
    }
  }

  private final Map<Chunk, BitSet> chunks = new HashMap<>();
  private @Nullable Runnable onSignal;

  /** {@code onSignal} runs before the first write that the host could see. */
  Footprint(@Nullable Runnable onSignal) {
    this.onSignal = onSignal;
  }

  @Override
  public void accessed(Use use, Allocation allocation, long address, long bytes) {
    boolean signals = allocation.kind().sharedWithHost() && (use == Use.WRITE || use == Use.UPDATE);
    Runnable due = add(use, allocation, address - allocation.address(), bytes, signals);
    if (due != null) due.run();
  }

  private synchronized @Nullable Runnable add(
      Use use, Allocation allocation, long offset, long bytes, boolean signals) {
    long end = offset + bytes;
    for (long index = offset / CHUNK_BYTES; index * CHUNK_BYTES < end; index++) {
      long base = index * CHUNK_BYTES;
      chunks
          .computeIfAbsent(new Chunk(use, allocation, index), _ -> new BitSet())
          .set((int) Math.max(0, offset - base), (int) Math.min(CHUNK_BYTES, end - base));
    }
    Runnable due = signals ? onSignal : null;
    if (signals) onSignal = null;
    return due;
  }

  synchronized int size() {
    return chunks.size();
  }

  /** A byte that this operation has used in one way, and the other in another. */
  synchronized @Nullable Overlap overlap(Use mine, Footprint other, Use theirs) {
    for (Map.Entry<Chunk, BitSet> entry : chunks.entrySet()) {
      Chunk chunk = entry.getKey();
      if (chunk.use() != mine) continue;
      BitSet used = other.chunks.get(new Chunk(theirs, chunk.allocation(), chunk.index()));
      if (used == null || !used.intersects(entry.getValue())) continue;
      BitSet both = (BitSet) used.clone();
      both.and(entry.getValue());
      return new Overlap(chunk.allocation(), chunk.index() * CHUNK_BYTES + both.nextSetBit(0));
    }
    return null;
  }
}
