package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.backend.flow.Hub;
import gpucc.backend.lanes.Convergence.Hazard;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Spares a branch the scheduler where its two sides run the same barriers or masked operations once
 * each: the sides join for one copy of each, and part again after it. No thread can tell, so this
 * is right whatever else the sides do.
 */
final class StaticJoins {
  /** More shuffles than this are cheaper to check once, in case the branch parts no warp. */
  private static final int MOST_MASKED = 2;

  /** The blocks of a branch's sides, and the operations that both run, in order. */
  private record Fork(List<Block> blocks, List<Instruction> left, List<Instruction> right) {}

  /** The two sides' copies of an operation, and the blocks that follow them. */
  private record Meeting(Instruction one, Instruction other, List<Block> rests) {}

  private StaticJoins() {}

  /** Joins the innermost such branches, and says whether there were any. */
  static boolean run(Convergence convergence) {
    List<Fork> forks = innermostForks(convergence);
    if (forks.isEmpty()) return false;
    Function function = convergence.order.blocks().getFirst().function();
    // It is worked out on first use, which must come before any block is split.
    Divergence divergence = convergence.inWave();
    List<Block> changed = new ArrayList<>();
    List<Meeting> meetings = new ArrayList<>();
    for (Fork fork : forks) {
      changed.addAll(fork.blocks());
      for (int n = 0; n < fork.left().size(); n++) {
        Instruction one = fork.left().get(n);
        Instruction other = fork.right().get(n);
        meetings.add(new Meeting(one, other, List.of(splitAfter(one), splitAfter(other))));
        changed.addAll(meetings.getLast().rests());
      }
    }
    List<Block> rests = meetings.stream().flatMap(it -> it.rests().stream()).toList();
    SharedValues shared = new SharedValues(function, rests, divergence::isDivergent);
    for (Meeting meeting : meetings) join(meeting, shared);
    shared.mend(changed);
    return true;
  }

  private static List<Fork> innermostForks(Convergence convergence) {
    List<Block> blocks = convergence.order.blocks();
    BitSet branches = new BitSet();
    for (Hazard hazard : convergence.hazards()) branches.set(hazard.block());
    List<Fork> forks = new ArrayList<>();
    int limit = blocks.size();
    for (int id = branches.length(); (id = branches.previousSetBit(id - 1)) >= 0; ) {
      Instruction branch = blocks.get(id).terminator();
      if (!branch.is(Op.CONDBR) || convergence.joins.isLatch(id)) continue;
      int end = convergence.joins.of(id);
      if (end > limit) continue;
      List<Instruction> left = certain(convergence, id, branch.successor(0));
      List<Instruction> right = certain(convergence, id, branch.successor(1));
      if (!areAlike(left, right)) {
        // One side may shuffle between barriers that it shares with the other.
        left.removeIf(it -> it.laneMask() != null);
        right.removeIf(it -> it.laneMask() != null);
      }
      if (left.isEmpty() || !areAlike(left, right)) continue;
      forks.add(new Fork(blocks.subList(id + 1, end), left, right));
      limit = id;
    }
    return forks;
  }

  /** The served operations that every lane on one side of a branch runs once. */
  private static List<Instruction> certain(Convergence convergence, int fork, Block side) {
    BlockOrder order = convergence.order;
    List<Instruction> found = new ArrayList<>();
    if (side.predecessors().size() > 1 || !order.contains(order.loopOf(fork), side.id())) {
      return found;
    }
    for (int id = side.id(); id < convergence.joins.of(fork); id = convergence.joins.of(id)) {
      // From here on, the block may be on the other side's way too.
      if (order.dominator(id) < side.id() && id != side.id()) break;
      if (order.loopOf(id) != order.loopOf(fork)) continue;
      for (Instruction it : order.blocks().get(id)) {
        if (it.is(Op.INTRINSIC) && convergence.needs(it) != 0) found.add(it);
      }
    }
    return found;
  }

  private static boolean areAlike(List<Instruction> left, List<Instruction> right) {
    if (left.size() != right.size()) return false;
    int masked = 0;
    for (int n = 0; n < left.size(); n++) {
      Value mask = left.get(n).laneMask();
      if (!right.get(n).is(left.get(n).intrinsic())) return false;
      if (!Objects.equals(mask, right.get(n).laneMask())) return false;
      if (mask != null) masked++;
    }
    return masked <= MOST_MASKED;
  }

  private static Block splitAfter(Instruction operation) {
    Block side = operation.block();
    Block rest = side.splitAt(Objects.requireNonNull(operation.next()), "parted");
    Builder.atEnd(side).branch(rest);
    return rest;
  }

  private static void join(Meeting meeting, SharedValues shared) {
    Instruction one = meeting.one();
    Instruction other = meeting.other();
    List<Block> sides = List.of(one.block(), other.block());
    Block hub = Hub.insert(meeting.rests(), sides::contains);
    shared.passThrough(hub, sides, meeting.rests());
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
