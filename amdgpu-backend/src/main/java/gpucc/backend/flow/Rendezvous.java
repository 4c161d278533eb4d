package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loops;
import gpucc.ir.analysis.Uniformity;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets the two sides of a divergent branch meet at a shuffle or barrier that both run, as they do
 * on NVIDIA's GPUs. The sides join for one copy of the operation, and part again after it.
 */
public final class Rendezvous {
  private final Effects effects;
  private final Dominators dominators;
  private final Dominators after;
  private final Loops loops;

  private Rendezvous(Function function, Effects effects) {
    this.effects = effects;
    dominators = Dominators.of(function);
    after = Dominators.post(function);
    loops = Loops.of(function, dominators);
  }

  public static void run(Function function, Effects effects) {
    int meetingBlocks = 0;
    for (Block block : function.blocks()) {
      int meeting = 0;
      for (Instruction it : block) meeting |= effects.meeting(it);
      if (meeting != 0) meetingBlocks++;
    }
    if (meetingBlocks < 2) return;
    Edges.removeUnreachable(function);
    for (boolean changed = true; changed; ) changed = new Rendezvous(function, effects).joinOne();
  }

  /** Inner branches come first, so that a chain of {@code else if} ends up with one copy. */
  private boolean joinOne() {
    Uniformity uniformity = null;
    for (Block block : dominators.order().reversed()) {
      Instruction branch = block.terminator();
      if (!branch.is(Op.CONDBR)) continue;
      List<Instruction> left = meetings(block, branch.successor(0));
      List<Instruction> right = meetings(block, branch.successor(1));
      Instruction one = firstBarrier(left);
      Instruction other = firstBarrier(right);
      if (one == null && other == null && !left.isEmpty() && !right.isEmpty()) {
        one = left.getFirst();
        other = right.getFirst();
      }
      if (one == null || other == null || !canJoin(one, other)) continue;
      if (uniformity == null) uniformity = Uniformity.conservative(block.function());
      if (!uniformity.varies(branch.operand(0))) continue;
      join(block, one, other);
      return true;
    }
    return false;
  }

  /** The meetings that every lane on one side of a branch runs once before the sides join. */
  private List<Instruction> meetings(Block fork, Block side) {
    List<Instruction> found = new ArrayList<>();
    if (side.predecessors().size() != 1) return found;
    Block block = side;
    for (; block != null && dominators.dominates(side, block); block = after.immediate(block)) {
      if (loops.loopOf(block) != loops.loopOf(fork)) continue;
      for (Instruction it : block) {
        if (effects.meeting(it) != 0) found.add(it);
      }
    }
    return found;
  }

  private @Nullable Instruction firstBarrier(List<Instruction> meetings) {
    for (Instruction it : meetings) {
      if ((effects.of(it) & Effects.WAVE) != 0) return it;
    }
    return null;
  }

  private boolean canJoin(Instruction one, Instruction other) {
    int both = effects.of(one) | effects.of(other);
    if ((both & Effects.SEES_LANES) != 0 || one.op() != other.op()) return false;
    if (one.is(Op.INTRINSIC)) return other.is(one.intrinsic());
    return one.callee() == other.callee() && one.operandCount() == other.operandCount();
  }

  private void join(Block fork, Instruction one, Instruction other) {
    List<Block> changed = new ArrayList<>();
    for (Block block : dominators.order()) {
      for (Block side : fork.successors()) {
        if (dominators.dominates(side, block)) changed.add(block);
      }
    }
    List<Block> sides = List.of(one.block(), other.block());
    List<Block> rests = new ArrayList<>();
    for (Instruction it : List.of(one, other)) {
      Block side = it.block();
      rests.add(side.splitAt(Objects.requireNonNull(it.next()), "parted"));
      Builder.atEnd(side).branch(rests.getLast());
    }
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
    Turns.mendValues(changed);
  }
}
