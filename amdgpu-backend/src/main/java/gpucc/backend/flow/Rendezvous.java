package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Lets the two sides of a divergent branch meet at the barriers that both run. The hardware counts
 * waves, so the sides join for one copy of each barrier, and part again after it.
 */
public final class Rendezvous {
  /** The barriers that both sides of a branch run, in order. */
  private record Fork(List<Block> blocks, List<Instruction> left, List<Instruction> right) {}

  private final Function function;
  private final Effects effects;
  private final BlockOrder order;
  private final Dominators dominators;
  private final Dominators after;

  private Rendezvous(Function function, Effects effects) {
    this.function = function;
    this.effects = effects;
    order = new BlockOrder(function);
    dominators = Dominators.of(function);
    after = Dominators.post(function);
  }

  /**
   * Each round joins the innermost branches, so a chain of {@code else if} ends up with one copy.
   */
  public static void run(Function function, Effects effects, int waveSize) {
    while (hasRivalBarriers(function, effects)) {
      Normalizer.run(function);
      List<Fork> forks = new Rendezvous(function, effects).innermostForks(waveSize);
      if (forks.isEmpty()) return;
      List<Block> changed = new ArrayList<>();
      for (Fork fork : forks) {
        changed.addAll(fork.blocks());
        for (int n = 0; n < fork.left().size(); n++) {
          join(fork.left().get(n), fork.right().get(n), changed);
        }
      }
      Regions.mendValues(changed);
    }
  }

  /** Whether there are two barriers of which neither always comes before the other. */
  private static boolean hasRivalBarriers(Function function, Effects effects) {
    if ((effects.of(function) & Effects.WAVE) == 0) return false;
    Dominators dominators = Dominators.of(function);
    Block previous = function.entry();
    for (Block block : dominators.order()) {
      if (effects.barriers(block).isEmpty()) continue;
      if (!dominators.dominates(previous, block)) return true;
      previous = block;
    }
    return false;
  }

  private List<Fork> innermostForks(int waveSize) {
    Divergence divergence = new Divergence(function, order, waveSize);
    List<Fork> forks = new ArrayList<>();
    Block last = null;
    for (Block block : order.blocks().reversed()) {
      Instruction branch = block.terminator();
      if (!branch.is(Op.CONDBR) || !divergence.isDivergent(branch)) continue;
      if (branch.successor(0).predecessors().size() > 1
          || branch.successor(1).predecessors().size() > 1) {
        continue;
      }
      if (last != null
          && (dominators.dominates(branch.successor(0), last)
              || dominators.dominates(branch.successor(1), last))) {
        continue;
      }
      List<Instruction> left = certainBarriers(block, branch.successor(0));
      List<Instruction> right = left.isEmpty() ? left : certainBarriers(block, branch.successor(1));
      int count = 0;
      while (count < Math.min(left.size(), right.size())
          && effects.canJoin(left.get(count), right.get(count))) {
        count++;
      }
      if (count == 0) continue;
      forks.add(new Fork(blocksOfSides(block), left.subList(0, count), right.subList(0, count)));
      last = block;
    }
    return forks;
  }

  /** The barriers that every lane on one side of a branch runs once before the sides join. */
  private List<Instruction> certainBarriers(Block fork, Block side) {
    List<Instruction> found = new ArrayList<>();
    Block block = side;
    for (; block != null && dominators.dominates(side, block); block = after.immediate(block)) {
      if (order.loopOf(block.id()) == order.loopOf(fork.id())) {
        found.addAll(effects.barriers(block));
      }
    }
    return found;
  }

  private List<Block> blocksOfSides(Block fork) {
    List<Block> blocks = new ArrayList<>(fork.successors());
    Set<Block> seen = new HashSet<>(blocks);
    for (int n = 0; n < blocks.size(); n++) {
      for (Block next : blocks.get(n).successors()) {
        boolean onOneSide =
            dominators.dominates(fork.successors().get(0), next)
                || dominators.dominates(fork.successors().get(1), next);
        if (onOneSide && seen.add(next)) blocks.add(next);
      }
    }
    return blocks;
  }

  private static void join(Instruction one, Instruction other, List<Block> changed) {
    List<Block> sides = List.of(one.block(), other.block());
    List<Block> rests = new ArrayList<>();
    for (Instruction it : List.of(one, other)) {
      Block side = it.block();
      rests.add(side.splitAt(Objects.requireNonNull(it.next()), "parted"));
      Builder.atEnd(side).branch(rests.getLast());
    }
    changed.addAll(rests);
    Block hub = Hub.insert(rests, sides::contains);
    for (int i = 0; i < one.operandCount(); i++) {
      Value operand = one.operand(i);
      if (operand.equals(other.operand(i))) continue;
      Instruction phi = Builder.phi(hub, operand.type());
      phi.addIncoming(operand, sides.get(0));
      phi.addIncoming(other.operand(i), sides.get(1));
      one.setOperand(i, phi);
    }
    one.moveBefore(hub.terminator());
    other.replaceWith(one);
  }
}
