package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachinePrinter;
import gpucc.backend.mir.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks an assignment without the allocator's live ranges, by running the function on symbols: a
 * place holds a set of words, and every read has to find its word there on all paths.
 */
public final class AssignmentVerifier {
  /** For each place, the words whose value it holds. The sets are never changed. */
  private static final class State {
    final Map<Integer, Set<Integer>> places = new HashMap<>();

    /** Words whose last definition was undefined, on some path: any place will do for them. */
    final Set<Integer> undefined = new HashSet<>();
  }

  private static final Bank[] BANKS = Bank.values();

  private final boolean linear;

  private AssignmentVerifier(boolean linear) {
    this.linear = linear;
  }

  public static void verify(MachineFunction function) {
    new AssignmentVerifier(true).run(function.blocks());
    new AssignmentVerifier(false).run(function.blocks());
  }

  private void run(List<MachineBlock> blocks) {
    @Nullable State[] atEnd = new State[blocks.size()];
    for (boolean changed = true; changed; ) {
      changed = false;
      for (MachineBlock block : blocks) {
        State state = meet(block, atEnd);
        for (Inst inst : block.insts()) execute(inst, state);
        State old = atEnd[block.index()];
        changed |= old == null || !old.places.equals(state.places);
        atEnd[block.index()] = state;
      }
    }
  }

  private State meet(MachineBlock block, @Nullable State[] atEnd) {
    State state = new State();
    boolean first = true;
    for (MachineBlock predecessor : block.predecessors(linear)) {
      State other = atEnd[predecessor.index()];
      if (other == null) continue;
      if (first) state.places.putAll(other.places);
      first = false;
      state.places.replaceAll(
          (place, words) -> common(words, other.places.getOrDefault(place, Set.of())));
      state.undefined.addAll(other.undefined);
    }
    return state;
  }

  private static Set<Integer> common(Set<Integer> first, Set<Integer> second) {
    if (second.containsAll(first)) return first;
    Set<Integer> both = new HashSet<>(first);
    both.retainAll(second);
    return both;
  }

  private static int place(Slice word) {
    return word.register() * BANKS.length + word.bank().ordinal();
  }

  private static boolean isLostInCalls(int place) {
    Bank bank = BANKS[place % BANKS.length];
    return !bank.isSlot() && !Convention.isCalleeSaved(bank, place / BANKS.length);
  }

  private List<Slice> words(Arg arg) {
    List<Slice> words = new ArrayList<>();
    if (arg instanceof Slice slice && slice.bank().isLinear() == linear) {
      for (int i = 0; i < slice.size(); i++) words.add(slice.part(i, 1));
    }
    return words;
  }

  private void execute(Inst inst, State state) {
    for (Arg source : inst.sources()) {
      for (Slice word : words(source)) {
        boolean there = state.places.getOrDefault(place(word), Set.of()).contains(word.firstWord());
        if (there || state.undefined.contains(word.firstWord())) continue;
        throw new IllegalStateException(
            word + " is not in its place at: " + MachinePrinter.print(inst));
      }
    }
    if (inst.kind() == Inst.Kind.CALL) {
      state.places.keySet().removeIf(AssignmentVerifier::isLostInCalls);
    }
    Map<Integer, Set<Integer>> written = new HashMap<>();
    for (int i = 0; i < inst.results().length; i++) {
      List<Slice> results = words(inst.results()[i]);
      for (int k = 0; k < results.size(); k++) {
        write(results.get(k), inst.isCopy() ? inst.sources()[i].word(k) : null, state, written);
      }
    }
    state.places.putAll(written);
  }

  private void write(
      Slice result, @Nullable Arg copied, State state, Map<Integer, Set<Integer>> written) {
    if (copied instanceof Arg.Undef) {
      state.undefined.add(result.firstWord());
      return;
    }
    Set<Integer> held = new HashSet<>();
    if (copied instanceof Slice source && source.bank().isLinear() == linear) {
      held.addAll(state.places.getOrDefault(place(source), Set.of()));
      if (state.undefined.contains(source.firstWord())) state.undefined.add(result.firstWord());
      // Copying a value over itself loses none of its other names.
      Set<Integer> there =
          written.getOrDefault(place(result), state.places.getOrDefault(place(result), Set.of()));
      if (!Collections.disjoint(there, held)) held.addAll(there);
    }
    held.add(result.firstWord());
    written.put(place(result), held);
  }
}
