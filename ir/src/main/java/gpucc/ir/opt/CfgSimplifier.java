package gpucc.ir.opt;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Edges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds constant branches, joins blocks and bypasses empty ones. It copies no code, and never makes
 * two loops share a header, since either would change which lanes run together.
 */
public final class CfgSimplifier {
  private static final int MOST_ROUNDS = 16;

  private final int[] positions;

  private CfgSimplifier(Function function, List<Block> order) {
    positions = new int[function.blockCount()];
    for (int n = 0; n < order.size(); n++) positions[order.get(n).id()] = n;
  }

  public static void run(Function function) {
    if (function.blocks().size() == 1) return;
    boolean changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
      List<Block> order = Edges.removeUnreachable(function);
      CfgSimplifier simplifier = new CfgSimplifier(function, order);
      changed = false;
      for (Block block : order) {
        if (!block.isErased()) changed |= simplifier.simplify(block);
      }
    }
    function.orderBlocks(Edges.removeUnreachable(function));
  }

  private boolean simplify(Block block) {
    if (block.predecessors().isEmpty() && block != block.function().entry()) {
      block.erase();
      return true;
    }
    boolean changed = foldBranch(block);
    while (absorbSuccessor(block)) {
      foldBranch(block);
      changed = true;
    }
    return bypass(block) || thread(block) || changed;
  }

  private static boolean foldBranch(Block block) {
    Instruction branch = block.terminator();
    if (!branch.is(Op.CONDBR)) return false;
    Block kept;
    if (branch.operand(0) instanceof Constant condition) {
      kept = branch.successor(condition.isConstant(1) ? 0 : 1);
    } else if (branch.successor(0) == branch.successor(1)
        || branch.successor(1).first().is(Op.UNREACHABLE)) {
      kept = branch.successor(0);
    } else if (branch.successor(0).first().is(Op.UNREACHABLE)) {
      kept = branch.successor(1);
    } else {
      return false;
    }
    Edges.keepOnly(block, kept);
    block.terminator().setDetail(null);
    if (kept.predecessors().size() > 1) block.terminator().setDetail(branch.detail());
    return true;
  }

  /** Appends the only successor, if this is its only predecessor. */
  static boolean absorbSuccessor(Block block) {
    Instruction jump = block.terminator();
    if (!jump.is(Op.BR)) return false;
    Block next = jump.successor(0);
    if (next == block || next.predecessors().size() != 1) return false;
    jump.erase();
    List<Block> successors = next.successors();
    for (Instruction i : next) {
      if (!i.is(Op.PHI)) block.append(i);
      else i.replaceWith(i.operand(0) == i ? Constant.undef(i.type()) : i.operand(0));
    }
    for (Block successor : successors) {
      if (successor.hasPhis() && successor.first().incomingIndex(next) >= 0) {
        successor.replacePhiPredecessor(next, block);
      }
    }
    next.erase();
    return true;
  }

  private boolean isLoopHeader(Block block) {
    for (Block predecessor : block.predecessors()) {
      if (positions[predecessor.id()] >= positions[block.id()]) return true;
    }
    return false;
  }

  /** Sends the predecessors of a block that only jumps straight to its target. */
  private boolean bypass(Block block) {
    Instruction jump = block.firstNonPhi();
    if (!jump.is(Op.BR) || jump.detail() != null || block.predecessors().isEmpty()) return false;
    Block target = jump.successor(0);
    boolean joins = block.predecessors().size() > 1;
    // A join that feeds phis is kept: it is what lets a nested conditional become a select.
    if (target == block
        || isLoopHeader(block)
        || (joins && (target.hasPhis() || isLoopHeader(target)))) {
      return false;
    }
    if (block.hasPhis()) return false;
    for (Block predecessor : block.predecessors()) {
      if (!canRedirect(predecessor, block, target)) return false;
    }
    for (Block predecessor : List.copyOf(block.predecessors())) {
      redirect(predecessor, block, target);
    }
    block.erase();
    return true;
  }

  private static Value seenFrom(Block predecessor, Block block, Value value) {
    return value instanceof Instruction phi && phi.is(Op.PHI) && phi.block() == block
        ? phi.incomingValue(predecessor)
        : value;
  }

  private static boolean canRedirect(Block predecessor, Block block, Block target) {
    if (!target.hasPhis() || !predecessor.successors().contains(target)) return true;
    for (Instruction phi : target.phis()) {
      if (!phi.incomingValue(predecessor)
          .equals(seenFrom(predecessor, block, phi.incomingValue(block)))) {
        return false;
      }
    }
    return true;
  }

  private static void redirect(Block predecessor, Block block, Block target) {
    if (!predecessor.successors().contains(target)) {
      for (Instruction phi : target.phis()) {
        phi.addIncoming(seenFrom(predecessor, block, phi.incomingValue(block)), predecessor);
      }
    }
    block.removePhiPredecessor(predecessor);
    predecessor.terminator().replaceSuccessor(block, target);
  }

  /** Skips a block that only tests a phi, from the predecessors that settle the test. */
  private boolean thread(Block block) {
    Instruction branch = block.terminator();
    if (!block.hasPhis()
        || !branch.is(Op.CONDBR)
        || branch.detail() != null
        || isLoopHeader(block)) {
      return false;
    }
    // Threading a latch would move code out of its loop, such as the body of a spin lock.
    for (Block successor : branch.successors()) {
      if (positions[successor.id()] <= positions[block.id()]) return false;
    }
    Instruction test = block.firstNonPhi();
    if (test != branch
        && (test != branch.operand(0)
            || test.next() != branch
            || !test.hasOneUse()
            || !test.op().isPure())) {
      return false;
    }
    for (Instruction phi : block.phis()) {
      for (Use use = phi.firstUse(); use != null; use = use.next()) {
        if (use.block() != block) return false;
      }
    }
    boolean changed = false;
    for (Block predecessor : List.copyOf(block.predecessors())) {
      if (!(condition(predecessor, block, test) instanceof Constant.Int outcome)) continue;
      Block target = branch.successor(outcome.isZero() ? 1 : 0);
      if (isLoopHeader(target) || !canRedirect(predecessor, block, target)) continue;
      redirect(predecessor, block, target);
      changed = true;
    }
    return changed;
  }

  private static @Nullable Value condition(Block predecessor, Block block, Instruction test) {
    Value[] operands = test.operandArray();
    for (int n = 0; n < operands.length; n++) {
      operands[n] = seenFrom(predecessor, block, operands[n]);
    }
    return test.is(Op.CONDBR)
        ? operands[0]
        : Folder.fold(test.op(), test.type(), test.flags(), test.detail(), operands);
  }
}
