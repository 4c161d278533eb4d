package gpucc.backend.optimize;

import static gpucc.backend.mir.Arg.Fixed.OFF;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import org.jspecify.annotations.Nullable;

/** Which aligned register pair each word is bound to end up in, so that using the pair is free. */
final class PairPlan {
  /** A word's half of a pair, whose other half may be undefined. */
  record Seat(Arg low, Arg high, boolean isHigh) {
    boolean sharesPairWith(Seat other) {
      return low.equals(other.low) && high.equals(other.high);
    }
  }

  /** The seat of a word that is in a tuple, but in no whole pair of it. */
  static final Seat STRANDED = new Seat(OFF, OFF, false);

  private final @Nullable Slice[] origins;
  private final @Nullable Seat[] seats;

  PairPlan(MachineFunction function) {
    origins = new Slice[function.wordCount()];
    seats = new Seat[origins.length];
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        if (inst.isCopy()) note(inst);
      }
    }
  }

  void note(Inst copy) {
    Arg[] results = copy.results();
    if (!(results[0] instanceof Slice first) || first.temp().isPinned()) return;
    if (results.length == 1) {
      if (!(copy.sources()[0] instanceof Slice source) || source.bank() != first.bank()) return;
      if (source.temp().isPinned()) return;
      for (int i = 0; i < first.size(); i++) {
        origins[first.firstWord() + i] = origin(source.part(i, 1));
      }
    } else if (first.temp().size() == results.length) {
      for (int i = 0; i + 1 < results.length; i += 2) {
        seat(copy.sources()[i], copy.sources()[i + 1]);
      }
    }
  }

  /** The word that another one is a copy of. */
  Slice origin(Slice word) {
    Slice origin = word.firstWord() < origins.length ? origins[word.firstWord()] : null;
    return origin == null ? word : origin;
  }

  /** The seat of a word, or null if it can still be put anywhere. */
  @Nullable Seat seatOf(Slice given) {
    Slice word = origin(given);
    if (word.temp().size() == 1) return seats[word.firstWord()];
    int even = word.offset() & -2;
    if (even + 1 == word.temp().size()) return STRANDED;
    Slice pair = new Slice(word.temp(), even, 2);
    return new Seat(pair.word(0), pair.word(1), word.offset() != even);
  }

  /** Binds those of two words that are still free to a pair. */
  void seat(Arg low, Arg high) {
    Arg first = low instanceof Slice slice ? origin(slice) : low;
    Arg second = high instanceof Slice slice ? origin(slice) : high;
    boolean whole =
        isFree(first) && (isFree(second) || second instanceof Arg.Undef) && !first.equals(second);
    if (isFree(first)) {
      seats[((Slice) first).firstWord()] = whole ? new Seat(first, second, false) : STRANDED;
    }
    if (isFree(second)) {
      seats[((Slice) second).firstWord()] = whole ? new Seat(first, second, true) : STRANDED;
    }
  }

  private boolean isFree(Arg word) {
    return word instanceof Slice slice && slice.size() == 1 && seatOf(slice) == null;
  }
}
