package gpucc.backend.allocate;

import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import java.util.ArrayList;
import java.util.List;

/** Temporaries that coalescing has tied to fixed offsets within one run of registers. */
final class Web {
  /** A wish for a word of this web's to share a register with a word of another. */
  record Hint(Slice mine, Slice other) {}

  final Bank bank;
  final LiveRange[] words;
  final List<Temp> members = new ArrayList<>(2);
  final List<Hint> hints = new ArrayList<>(0);

  /** The first register has to equal {@link #phase} modulo this. */
  int alignment;

  int phase;

  /** What spilling would cost: the accesses, weighted by loop depth. */
  float accesses;

  /** The part of those by instructions that neither multiply matrices nor copy. */
  float otherAccesses;

  /** Whether a matrix instruction writes it, or adds to it. */
  boolean isSum;

  /** Whether it is copied from or to a pinned register, which it should get first. */
  boolean wantsPinned;

  private boolean spillable;
  private boolean prefersVcc;
  int start = Integer.MAX_VALUE;
  long length;

  Web(Temp temp, LiveRange[] words, int alignment) {
    this.bank = temp.bank();
    this.words = words;
    this.alignment = alignment;
    members.add(temp);
  }

  int size() {
    return words.length;
  }

  boolean isPinned() {
    return members.getFirst().isPinned();
  }

  boolean isSpillable() {
    return spillable;
  }

  boolean prefersVcc() {
    return prefersVcc;
  }

  /** Sums up the members and their ranges, once coalescing is over. */
  void measure() {
    for (Temp member : members) {
      spillable |= member.isSpillable();
      prefersVcc |= member.prefersVcc();
    }
    for (Hint hint : hints) wantsPinned |= hint.other().temp().isPinned();
    for (LiveRange word : words) {
      if (word.isEmpty()) continue;
      start = Math.min(start, word.start());
      length += word.length();
    }
  }

  float spillWeight() {
    return accesses / (float) length;
  }
}
