package gpucc.ir.opt;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Costs;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces short conditional code with selects, and chains of tests with one. A divergent branch
 * costs several scalar instructions and runs both sides anyway, so the budget is generous.
 */
public final class IfConversion {
  private static final int BUDGET = 8;
  private static final int TEST_BUDGET = 8;
  private static final int SEARCH_LIMIT = 24;

  private IfConversion() {}

  public static void run(Function function) {
    if (function.blocks().size() == 1) return;
    // Inner conditionals come first. Blocks are joined only when short, which keeps this linear.
    for (Block block : Edges.removeUnreachable(function).reversed()) {
      while (!block.isErased()
          && block.terminator().is(Op.CONDBR)
          && (convert(block) || joinTests(block))) {
        if (block.terminator().is(Op.BR) && isShort(block.terminator().successor(0))) {
          CfgSimplifier.absorbSuccessor(block);
        }
      }
    }
    CfgSimplifier.run(function);
  }

  private static boolean isShort(Block block) {
    int count = 0;
    for (Instruction i = block.first(); i != null && count <= 4 * SEARCH_LIMIT; i = i.next()) {
      count++;
    }
    return count <= 4 * SEARCH_LIMIT;
  }

  private static boolean isArm(Block block) {
    return block.predecessors().size() == 1 && !block.hasPhis();
  }

  private static @Nullable Block exitOf(Block arm) {
    return isArm(arm) && arm.terminator().is(Op.BR) ? arm.terminator().successor(0) : null;
  }

  /** Flattens a triangle or a diamond: its arms move into the head, and phis become selects. */
  private static boolean convert(Block head) {
    Instruction branch = head.terminator();
    Block ifTrue = branch.successor(0);
    Block ifFalse = branch.successor(1);
    if (ifTrue == ifFalse) return false;
    if (isArm(ifTrue) && isArm(ifFalse)) hoistCommon(ifTrue, ifFalse, branch);
    Block join =
        exitOf(ifTrue) == ifFalse ? ifFalse : exitOf(ifFalse) == ifTrue ? ifTrue : exitOf(ifTrue);
    if (join == null || (join != ifFalse && join != exitOf(ifFalse))) return false;
    Block fromTrue = ifTrue == join ? head : ifTrue;
    Block fromFalse = ifFalse == join ? head : ifFalse;
    List<Block> arms = new ArrayList<>(List.of(fromTrue, fromFalse));
    arms.remove(head);
    int stores = arms.size() == 2 ? commonStores(ifTrue, ifFalse) : 0;
    int cost = selectCost(join, fromTrue, fromFalse);
    int work = 0;
    for (Block arm : arms) work += speculationCost(arm, stores);
    if (work > BUDGET || cost > BUDGET + BUDGET / 2 - work) return false;

    Builder builder = Builder.before(branch);
    for (Block arm : arms) hoist(arm, branch, stores);
    for (int n = 0; n < stores; n++) {
      Instruction store = ifTrue.first();
      Instruction twin = ifFalse.first();
      Value value = builder.select(branch.operand(0), store.operand(1), twin.operand(1));
      builder.store(
          store.pointer(), value, Math.min(store.access().alignment(), twin.access().alignment()));
      store.erase();
      twin.erase();
    }
    for (Instruction phi : join.phis()) {
      Value chosen =
          builder.select(
              branch.operand(0), phi.incomingValue(fromTrue), phi.incomingValue(fromFalse));
      if (arms.size() == 2) phi.addIncoming(chosen, head);
      else phi.setOperand(phi.incomingIndex(head), chosen);
    }
    Edges.replaceTerminator(head).branch(join).setDetail(arms.getFirst().terminator().detail());
    for (Block arm : arms) arm.erase();
    return true;
  }

  private static int selectCost(Block join, Block first, Block second) {
    int cost = 0;
    for (Instruction phi : join.phis()) {
      if (!phi.incomingValue(first).equals(phi.incomingValue(second))) {
        cost += (phi.type().bits() + 31) / 32;
      }
    }
    return cost;
  }

  /**
   * The cost of running a block regardless, apart from its last stores; large if that is unsafe.
   */
  private static int speculationCost(Block block, int stores) {
    int cost = 0;
    int count = 0;
    int skipped = 0;
    for (Instruction i = block.terminator().previous(); i != null; i = i.previous()) {
      if (i.is(Op.STORE) && skipped++ < stores) continue;
      cost += Costs.of(i);
      if (!Costs.isSpeculatable(i) || cost > BUDGET || ++count > SEARCH_LIMIT) return 2 * BUDGET;
    }
    return cost;
  }

  private static void hoist(Block block, Instruction position, int stores) {
    for (Instruction i : block) {
      if (!i.op().isTerminator() && (stores == 0 || !i.is(Op.STORE))) i.moveBefore(position);
    }
  }

  /** How many stores both arms end with, to the same addresses and with no load among them. */
  private static int commonStores(Block first, Block second) {
    int count = 0;
    Instruction a = previousAccess(first.terminator());
    Instruction b = previousAccess(second.terminator());
    while (a != null
        && b != null
        && a.is(Op.STORE)
        && b.is(Op.STORE)
        && a.isSimpleAccess()
        && b.isSimpleAccess()) {
      if (!a.pointer().equals(b.pointer()) || !a.accessType().equals(b.accessType())) break;
      count++;
      a = previousAccess(a);
      b = previousAccess(b);
    }
    return count;
  }

  private static @Nullable Instruction previousAccess(Instruction start) {
    Instruction i = start.previous();
    for (int n = 0; i != null && i.isPure() && n < SEARCH_LIMIT; n++) i = i.previous();
    return i;
  }

  /** Moves what both arms compute before any side effect to above the branch. */
  private static void hoistCommon(Block first, Block second, Instruction branch) {
    boolean loadsMayMove = true;
    int count = 0;
    for (Instruction a : first) {
      if (a.op().isTerminator() || ++count > SEARCH_LIMIT) return;
      loadsMayMove &= !a.hasSideEffects();
      if (!a.isPure() && !(a.is(Op.LOAD) && loadsMayMove)) continue;
      int searched = 0;
      for (Instruction b = second.first(); b != null && ++searched <= SEARCH_LIMIT; b = b.next()) {
        if (b.hasSideEffects() && !a.isPure()) break;
        if (ValueNumbering.isSameOperation(a, b)) {
          a.moveBefore(branch);
          a.setFlags(a.flags() & b.flags());
          if (a.is(Op.LOAD) && b.access().alignment() < a.access().alignment()) {
            a.setDetail(b.access());
          }
          b.replaceWith(a);
          break;
        }
      }
    }
  }

  /** {@code if (a) if (b) X; else Y; else Y} tests {@code a && b} once. */
  private static boolean joinTests(Block head) {
    Instruction outer = head.terminator();
    for (int side = 0; side < 2; side++) {
      Block next = outer.successor(side);
      Block common = outer.successor(1 - side);
      Instruction inner = next.terminator();
      if (next == common
          || !isArm(next)
          || !inner.is(Op.CONDBR)
          || inner.successor(0) == inner.successor(1)) {
        continue;
      }
      int innerSide = inner.successors().indexOf(common);
      if (innerSide < 0
          || speculationCost(next, 0) + selectCost(common, head, next) > TEST_BUDGET) {
        continue;
      }
      Block other = inner.successor(1 - innerSide);
      hoist(next, outer, 0);
      Builder builder = Builder.before(outer);
      Value first = outer.operand(0);
      for (Instruction phi : common.phis()) {
        Value direct = phi.incomingValue(head);
        Value indirect = phi.incomingValue(next);
        phi.setOperand(
            phi.incomingIndex(head),
            side == 0
                ? builder.select(first, indirect, direct)
                : builder.select(first, direct, indirect));
      }
      Value second = innerSide == side ? builder.not(inner.operand(0)) : inner.operand(0);
      outer.setOperand(0, builder.binary(side == 0 ? Op.AND : Op.OR, first, second));
      if (inner.detail() != null) outer.setDetail(inner.detail());
      Edges.copyPhiEntries(other, next, head);
      outer.setSuccessor(side, other);
      next.erase();
      return true;
    }
    return false;
  }
}
