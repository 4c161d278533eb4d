package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts empty phis for a variable on the iterated dominance frontier of its stores, where it is
 * live.
 */
final class PhiPlacement {
  private final Dominators dominators;
  private final List<List<Block>> frontiers = new ArrayList<>();
  private final int[] positions;

  // Each of these holds, for a block, the number of the last variable that it was true of.
  private final int[] stored;
  private final int[] live;
  private final int[] reached;
  private final int[] firstStore;
  private int variable;

  PhiPlacement(Function function, Dominators dominators) {
    this.dominators = dominators;
    int count = function.blockCount();
    stored = new int[count];
    live = new int[count];
    reached = new int[count];
    firstStore = new int[count];
    positions = new int[function.valueCount()];
    for (int n = 0; n < count; n++) frontiers.add(new ArrayList<>(0));
    for (Block block : dominators.order()) {
      int position = 0;
      for (Instruction i = block.first(); i != null; i = i.next()) positions[i.id()] = position++;
      if (block.predecessors().size() < 2) continue;
      Block stop = dominators.immediate(block);
      for (Block predecessor : block.predecessors()) {
        for (Block runner = predecessor;
            runner != null && runner != stop;
            runner = dominators.immediate(runner)) {
          List<Block> frontier = frontiers.get(runner.id());
          if (!frontier.isEmpty() && frontier.getLast() == block) break;
          frontier.add(block);
        }
      }
    }
  }

  List<Instruction> place(Instruction slot) {
    variable++;
    List<Block> work = new ArrayList<>();
    for (Use use = slot.firstUse(); use != null; use = use.next()) {
      Instruction store = use.user();
      if (!store.is(Op.STORE)) continue;
      int block = store.block().id();
      if (stored[block] != variable) {
        stored[block] = variable;
        firstStore[block] = Integer.MAX_VALUE;
        work.add(store.block());
      }
      firstStore[block] = Math.min(firstStore[block], positions[store.id()]);
    }
    List<Instruction> phis = new ArrayList<>(0);
    if (work.isEmpty() || (work.size() == 1 && dominatesLoads(work.getFirst(), slot))) return phis;
    markLive(slot);
    while (!work.isEmpty()) {
      for (Block join : frontiers.get(work.removeLast().id())) {
        if (reached[join.id()] == variable || live[join.id()] != variable) continue;
        reached[join.id()] = variable;
        Instruction phi = Builder.phi(join, slot.allocation().type());
        phi.setName(slot.name());
        phis.add(phi);
        work.add(join);
      }
    }
    return phis;
  }

  private boolean dominatesLoads(Block block, Instruction slot) {
    for (Use use = slot.firstUse(); use != null; use = use.next()) {
      Instruction user = use.user();
      if (user.block() == block
          ? isExposedLoad(user)
          : !dominators.dominates(block, user.block())) {
        return false;
      }
    }
    return true;
  }

  /** A load that sees the value with which its block was entered. */
  private boolean isExposedLoad(Instruction user) {
    int block = user.block().id();
    return user.is(Op.LOAD)
        && (stored[block] != variable || positions[user.id()] < firstStore[block]);
  }

  private void markLive(Instruction slot) {
    List<Block> work = new ArrayList<>();
    for (Use use = slot.firstUse(); use != null; use = use.next()) {
      if (isExposedLoad(use.user())) work.add(use.user().block());
    }
    while (!work.isEmpty()) {
      Block block = work.removeLast();
      if (live[block.id()] == variable) continue;
      live[block.id()] = variable;
      for (Block predecessor : block.predecessors()) {
        if (stored[predecessor.id()] != variable) work.add(predecessor);
      }
    }
  }
}
