package gpucc.backend.emit;

import gpucc.backend.emit.Moves.Place;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Orders the moves of a copy so that no place is written before it has been read. A move is free
 * once all readers of its target are done. When none is free, only cycles are left, and one is cut
 * by a swap or through a spare register. The time is nearly linear: spilled phis make long copies.
 */
final class ParallelCopy {
  private static final class Move {
    final Place to;
    Place from;
    int position;

    /** The unfinished moves that read {@link #to}. */
    int readers;

    /** The move that writes {@link #from}. */
    @Nullable Move overwriter;

    Move(Place to, Place from) {
      this.to = to;
      this.from = from;
    }
  }

  private final Moves moves;
  private final BitSet pending = new BitSet();
  private final BitSet free = new BitSet();

  /** By target, so that neighbours can move together. */
  private final List<Move> sorted = new ArrayList<>();

  ParallelCopy(Moves moves) {
    this.moves = moves;
  }

  void lower(Inst copy) {
    collect(copy);
    while (!pending.isEmpty()) {
      if (free.isEmpty()) cutCycle(sorted.get(pending.nextSetBit(0)));
      for (int i = free.nextSetBit(0); i >= 0; i = free.nextSetBit(i + 1)) emit(sorted.get(i));
    }
  }

  private void collect(Inst copy) {
    Map<Long, Move> byTarget = new TreeMap<>();
    for (int i = 0; i < copy.results().length; i++) {
      for (int word = 0; word < copy.results()[i].size(); word++) {
        Arg source = copy.sources()[i].word(word);
        Move move = new Move(Place.of(copy.results()[i].word(word)), Place.of(source));
        if (source instanceof Arg.Undef || move.to.isAt(move.from, 0)) continue;
        // Results that hold one value may share a place, which is then written once.
        byTarget.putIfAbsent(key(move.to), move);
      }
    }
    sorted.clear();
    for (Move move : byTarget.values()) {
      move.position = sorted.size();
      sorted.add(move);
      move.overwriter = move.from.bank() == null ? null : byTarget.get(key(move.from));
      if (move.overwriter != null) move.overwriter.readers++;
    }
    pending.set(0, sorted.size());
    for (Move move : sorted) free.set(move.position, move.readers == 0);
  }

  private static long key(Place place) {
    return (long) Objects.requireNonNull(place.bank()).ordinal() << Integer.SIZE | place.index();
  }

  private void emit(Move move) {
    Move next = free.get(move.position + 1) ? sorted.get(move.position + 1) : null;
    if (next != null && next.to.isAt(move.to, 1) && moves.movePair(move.to, move.from, next.from)) {
      finish(next);
    } else {
      moves.move(move.to, move.from);
    }
    finish(move);
  }

  private void finish(Move move) {
    pending.clear(move.position);
    free.clear(move.position);
    Move waiting = move.overwriter;
    if (waiting != null && --waiting.readers == 0) free.set(waiting.position);
  }

  private void cutCycle(Move move) {
    Move reader = move;
    while (reader.overwriter != move) reader = Objects.requireNonNull(reader.overwriter);
    if (move.to.bank() == Bank.VECTOR && move.from.bank() == Bank.VECTOR) {
      moves.swap(move.to, move.from);
      pending.clear(move.position);
      reader.from = move.from;
      reader.overwriter = move.overwriter;
      if (reader.overwriter == reader) pending.clear(reader.position);
    } else {
      reader.from = moves.spare(Objects.requireNonNull(move.to.bank()));
      reader.overwriter = null;
      moves.move(reader.from, move.to);
      free.set(move.position);
    }
  }
}
