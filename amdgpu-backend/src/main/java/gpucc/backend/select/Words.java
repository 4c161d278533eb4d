package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Slice;
import gpucc.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An IR value as 32-bit words, each of which may be a constant or lie in any temporary. Splitting
 * and joining values is therefore free until an instruction needs a tuple.
 *
 * <p>Integers under 32 bits have unspecified high bits, vectors are packed as in memory, an i1 is a
 * lane mask, and an aggregate lists its scalars in turn, with an i1 as 0 or 1.
 */
final class Words {
  private final Arg[] words;

  private Words(Arg[] words) {
    this.words = words;
  }

  static Words of(Arg... parts) {
    int size = 0;
    for (Arg part : parts) size += part.size();
    Arg[] words = new Arg[size];
    int next = 0;
    for (Arg part : parts) {
      for (int i = 0; i < part.size(); i++) words[next++] = part.word(i);
    }
    return new Words(words);
  }

  static Words constant(long bits) {
    return of(new Arg.Imm(bits, 2));
  }

  /** How many words a value of the type takes, an i1 counting as one. */
  static int count(Type type) {
    if (!type.isAggregate()) return type.isVoid() ? 0 : (type.bits() + 31) / 32;
    int total = 0;
    for (int i = 0; i < type.memberCount(); i++) total += count(type.member(i));
    return total;
  }

  int size() {
    return words.length;
  }

  Arg get(int index) {
    return words[index];
  }

  Arg low() {
    return words[0];
  }

  Arg high() {
    return words[1];
  }

  Arg[] toArray() {
    return words.clone();
  }

  Words range(int start, int count) {
    return new Words(Arrays.copyOfRange(words, start, start + count));
  }

  Words with(int start, Words replacement) {
    Arg[] changed = words.clone();
    System.arraycopy(replacement.words, 0, changed, start, replacement.size());
    return new Words(changed);
  }

  Words concat(Words more) {
    return new Words(Arrays.copyOf(words, size() + more.size())).with(size(), more);
  }

  /** Whether no word is in a VGPR. */
  boolean isScalar() {
    for (Arg word : words) {
      if (word.isVector()) return false;
    }
    return true;
  }

  /** The words as one operand, if they are one constant or consecutive in one temporary. */
  @Nullable Arg joined() {
    if (words.length == 1) return words[0];
    if (words.length == 2 && low() instanceof Arg.Imm low && high() instanceof Arg.Imm high) {
      return new Arg.Imm(high.bits() << 32 | (low.bits() & 0xffffffffL), 2);
    }
    if (words.length == 2 && low() instanceof Arg.Undef && high() instanceof Arg.Undef) {
      return new Arg.Undef(2);
    }
    if (!(words[0] instanceof Slice first)) return null;
    for (int i = 1; i < words.length; i++) {
      boolean follows =
          words[i] instanceof Slice next
              && next.temp() == first.temp()
              && next.offset() == first.offset() + i;
      if (!follows) return null;
    }
    return new Slice(first.temp(), first.offset(), words.length);
  }
}
