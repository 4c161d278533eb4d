package gpucc.ir.opt;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions that hold in the current block of a walk down the dominator tree. */
final class BranchFacts {
  private static final int NEAREST = 12;

  private record Fact(Value condition, boolean holds, int depth) {}

  private final List<Fact> facts = new ArrayList<>();

  void enter(Block block, int depth) {
    while (!facts.isEmpty() && facts.getLast().depth() >= depth) facts.removeLast();
    if (block.predecessors().size() != 1) return;
    Instruction branch = block.predecessors().getFirst().terminator();
    if (branch.is(Op.CONDBR) && branch.successor(0) != branch.successor(1)) {
      add(branch.operand(0), branch.successor(0) == block, depth, 0);
    }
  }

  private void add(Value condition, boolean holds, int depth, int nesting) {
    facts.add(new Fact(condition, holds, depth));
    if (nesting < 3 && condition instanceof Instruction both && both.is(holds ? Op.AND : Op.OR)) {
      add(both.operand(0), holds, depth, nesting + 1);
      add(both.operand(1), holds, depth, nesting + 1);
    }
  }

  /** The value of a boolean here, if a branch above settles it. */
  @Nullable Value outcome(Value condition) {
    for (int n = facts.size() - 1; n >= 0 && n >= facts.size() - NEAREST; n--) {
      Fact fact = facts.get(n);
      if (fact.condition() == condition) return Constant.bool(fact.holds());
      if (condition instanceof Instruction query
          && query.is(Op.ICMP)
          && fact.condition() instanceof Instruction known
          && known.is(Op.ICMP)) {
        Predicate given = fact.holds() ? known.predicate() : known.predicate().inverse();
        if (implies(given, known, query.predicate(), query)) return Constant.bool(true);
        if (implies(given, known, query.predicate().inverse(), query)) return Constant.bool(false);
      }
    }
    return null;
  }

  private static boolean implies(
      Predicate given, Instruction known, Predicate wanted, Instruction query) {
    boolean comparable =
        given.isEquality() || wanted.isEquality() || given.isSigned() == wanted.isSigned();
    Value x = known.operand(0);
    Value y = known.operand(1);
    if (x.equals(query.operand(1)) && y.equals(query.operand(0))) {
      return comparable && (given.swapped().outcomes() & ~wanted.outcomes()) == 0;
    }
    if (!x.equals(query.operand(0)) || !comparable) return false;
    if (y.equals(query.operand(1))) return (given.outcomes() & ~wanted.outcomes()) == 0;
    if (!(y instanceof Constant.Int bound && query.operand(1) instanceof Constant.Int other)
        || given == Predicate.NE) {
      return false;
    }
    if (given == Predicate.EQ) return wanted.test(bound.value(), other.value());
    // The known values lie on one side of the bound; the other constant must lie beyond it.
    int side = given.outcomes() & ~Predicate.EQUAL;
    boolean beyond =
        Predicate.find(side, false, given.isSigned()).test(bound.value(), other.value());
    return beyond && (wanted.outcomes() & side) != 0;
  }
}
