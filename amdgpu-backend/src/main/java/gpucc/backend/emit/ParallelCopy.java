package gpucc.backend.emit;

import gpucc.backend.emit.Moves.Place;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Orders the moves of a copy so that no place is written before it has been read. */
final class ParallelCopy {
  private final Moves moves;
  private final List<Place> targets = new ArrayList<>();
  private final List<Place> sources = new ArrayList<>();

  ParallelCopy(Moves moves) {
    this.moves = moves;
  }

  void lower(Inst copy) {
    for (int i = 0; i < copy.results().length; i++) {
      for (int word = 0; word < copy.results()[i].size(); word++) {
        Arg source = copy.sources()[i].word(word);
        Place to = Place.of(copy.results()[i].word(word));
        if (!(source instanceof Arg.Undef)) add(to, Place.of(source));
      }
    }
    while (!targets.isEmpty()) {
      int before = targets.size();
      for (int i = 0; i < targets.size(); ) {
        if (isFree(i)) emit(i);
        else i++;
      }
      if (targets.size() == before) breakCycle();
    }
  }

  /** Results that hold one value may share a place, which is then written at most once. */
  private void add(Place to, Place from) {
    if (to.isAt(from, 0)) return;
    int position = targets.size();
    for (int i = targets.size() - 1; i >= 0; i--) {
      if (targets.get(i).isAt(to, 0)) return;
      if (targets.get(i).bank() == to.bank() && targets.get(i).index() > to.index()) position = i;
    }
    targets.add(position, to); // In order, so that neighbours can move together.
    sources.add(position, from);
  }

  private boolean isFree(int move) {
    for (Place source : sources) {
      if (source.isAt(targets.get(move), 0)) return false;
    }
    return true;
  }

  private void emit(int move) {
    int next = move + 1;
    boolean paired =
        next < targets.size()
            && targets.get(next).isAt(targets.get(move), 1)
            && isFree(next)
            && moves.movePair(targets.get(move), sources.get(move), sources.get(next));
    if (paired) remove(next);
    else moves.move(targets.get(move), sources.get(move));
    remove(move);
  }

  private void remove(int move) {
    targets.remove(move);
    sources.remove(move);
  }

  private void breakCycle() {
    Place to = targets.getFirst();
    Place from = sources.getFirst();
    Place saved;
    if (to.bank() == Bank.VECTOR && from.bank() == Bank.VECTOR) {
      moves.swap(to, from);
      remove(0);
      saved = from;
    } else {
      saved = moves.spare(Objects.requireNonNull(to.bank()));
      moves.move(saved, to);
    }
    for (int i = sources.size() - 1; i >= 0; i--) {
      if (sources.get(i).isAt(to, 0)) sources.set(i, saved);
      if (sources.get(i).isAt(targets.get(i), 0)) remove(i);
    }
  }
}
