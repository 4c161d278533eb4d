package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that only feed each other. Each cycle has a phi, so it searches forwards from
 * the phis, with Tarjan's algorithm, until it meets a side effect. A component that is finished
 * before that is dead. All that is still open then leads to the search's path, and is live.
 */
final class DeadCycles {
  private static final int LIVE = -1;
  private static final int DEAD = Integer.MAX_VALUE;

  /** An instruction on the search's path. */
  private static final class Visit {
    final int position;
    int lowest;
    @Nullable Use next;

    Visit(int position, @Nullable Use next) {
      this.position = position;
      this.lowest = position;
      this.next = next;
    }
  }

  /** By id: 0 before the visit, then the position in {@link #open} from 1, then the verdict. */
  private final int[] states;

  private final List<Instruction> open = new ArrayList<>();
  private final List<Visit> path = new ArrayList<>();
  private final List<Instruction> dead = new ArrayList<>();

  private DeadCycles(Function function) {
    states = new int[function.valueCount()];
  }

  static List<Instruction> of(Function function) {
    DeadCycles search = new DeadCycles(function);
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null && i.is(Op.PHI); i = i.next()) {
        if (search.states[i.id()] == 0) search.from(i);
      }
    }
    return search.dead;
  }

  private void from(Instruction phi) {
    enter(phi);
    while (!path.isEmpty()) {
      Visit visit = path.getLast();
      if (visit.next == null) {
        leave();
        continue;
      }
      Instruction user = visit.next.user();
      visit.next = visit.next.next();
      int state = states[user.id()];
      if (state == LIVE || user.hasSideEffects()) {
        for (Instruction live : open) states[live.id()] = LIVE;
        open.clear();
        path.clear();
      } else if (state == 0) {
        enter(user);
      } else {
        visit.lowest = Math.min(visit.lowest, state);
      }
    }
  }

  private void enter(Instruction instruction) {
    open.add(instruction);
    states[instruction.id()] = open.size();
    path.add(new Visit(open.size(), instruction.firstUse()));
  }

  private void leave() {
    Visit visit = path.removeLast();
    if (visit.lowest < visit.position) {
      path.getLast().lowest = Math.min(path.getLast().lowest, visit.lowest);
      return;
    }
    while (open.size() >= visit.position) {
      dead.add(open.removeLast());
      states[dead.getLast().id()] = DEAD;
    }
  }
}
