package gpucc.emulator.timing;

import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.AccessMeter;
import gpucc.isa.Family;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What the addresses of the current instruction cost: the cache lines that they touch and miss, or
 * the conflicts between LDS banks. Each block has the first cache to itself, and finds it empty, so
 * that the result does not depend on the host's threads.
 */
final class Traffic implements AccessMeter {
  private static final int BANKS = 32;

  private final int lineBytes;
  private final int capacity;
  private final boolean pairsQuads;

  /** The least recently used line comes first. */
  private final LinkedHashSet<Long> cached = new LinkedHashSet<>();

  private final Set<Long> touched = new HashSet<>();

  /** How long the addresses take the unit. */
  int cycles;

  /** Whether the cache had all of a load. */
  boolean hit;

  Traffic(Target target) {
    Family family = target.family();
    boolean isLarge =
        family.within(Family.GFX942, Family.GFX950) || target.atLeast(Generation.GFX11);
    lineBytes = family.compareTo(Family.GFX942) >= 0 ? 128 : 64;
    capacity = (isLarge ? 32 << 10 : 16 << 10) / lineBytes;
    pairsQuads = !target.atLeast(Generation.GFX10);
  }

  void nextInstruction() {
    cycles = 0;
    hit = false;
  }

  void nextBlock() {
    cached.clear();
  }

  @Override
  public void global(long[] addresses, long lanes, int bytes, boolean mayHit) {
    touched.clear();
    int misses = 0;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      long address = addresses[Long.numberOfTrailingZeros(rest)];
      for (long line = address / lineBytes; line <= (address + bytes - 1) / lineBytes; line++) {
        if (touched.add(line) && !(mayHit && use(line))) misses++;
      }
    }
    cycles += Math.max(touched.size(), misses * lineBytes / Cost.MEMORY_BYTES_PER_CYCLE);
    hit = misses == 0;
  }

  private boolean use(long line) {
    boolean wasThere = cached.contains(line);
    cached.addLast(line);
    if (cached.size() > capacity) cached.removeFirst();
    return wasThere;
  }

  /** The lanes go in phases of 128 bytes, and a phase lasts as long as its busiest bank. */
  @Override
  public void lds(long[] addresses, long lanes, int bytes, AccessKind kind) {
    int width = BANKS / (bytes > 8 ? 4 : Math.ceilDiv(bytes, 4));
    boolean isPaired = pairsQuads && bytes == 16 && kind == AccessKind.READ;
    for (int first = 0; first < addresses.length; first += width) {
      long phase = isPaired ? pairedQuads(first / width) : ((1L << width) - 1) << first;
      cycles += busiestBank(addresses, lanes & phase, bytes, kind);
    }
  }

  /** Lanes 0 to 3 go with 20 to 23, 4 to 7 with 16 to 19, and so on. */
  private static long pairedQuads(int phase) {
    int quad = phase / 4 * 8 + phase % 4;
    return 15L << (4 * quad) | 15L << (4 * (quad ^ 5));
  }

  /** Lanes that name one word share its turn, unless each has to update it. */
  private int busiestBank(long[] addresses, long lanes, int bytes, AccessKind kind) {
    int[] turns = new int[BANKS];
    int most = 0;
    touched.clear();
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      long start = (addresses[Long.numberOfTrailingZeros(rest)] & 0xffffffffL) / 4;
      for (long word = start; word < start + Math.ceilDiv(bytes, 4); word++) {
        if (touched.add(word) || kind == AccessKind.ATOMIC) {
          most = Math.max(most, ++turns[(int) (word % BANKS)]);
        }
      }
    }
    return most;
  }
}
