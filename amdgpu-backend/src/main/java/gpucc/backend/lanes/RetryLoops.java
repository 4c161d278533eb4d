package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import java.util.List;

/**
 * Knows the loops that retry a compare-and-swap with the value that they last saw, and end when it
 * succeeds. They wait for nobody: in each round, some thread gets through.
 */
final class RetryLoops {
  private static final int DEEPEST = 4;

  private RetryLoops() {}

  static boolean isLockFree(BlockOrder order, int loop) {
    for (int id = order.latch(loop); id >= loop; id = order.dominator(id)) {
      Instruction branch = order.blocks().get(id).terminator();
      if (!branch.is(Op.CONDBR)) continue;
      for (int side = 0; side < 2; side++) {
        boolean leaves = !order.contains(loop, branch.successor(side).id());
        Block header = order.blocks().get(loop);
        if (leaves && followsFromSuccess(branch.operand(0), side == 0, header, DEEPEST)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a condition has the given value whenever a retried swap has succeeded. */
  private static boolean followsFromSuccess(
      Value condition, boolean value, Block header, int depth) {
    if (!(condition instanceof Instruction it) || depth == 0) return false;
    Op decided = value ? Op.OR : Op.AND;
    if (it.is(Op.XOR) && it.operand(1).isConstant(1)) {
      return followsFromSuccess(it.operand(0), !value, header, depth - 1);
    }
    if (it.is(decided)) {
      return followsFromSuccess(it.operand(0), value, header, depth - 1)
          || followsFromSuccess(it.operand(1), value, header, depth - 1);
    }
    if (it.is(Op.PHI) && it.block() != header) {
      List<Value> open =
          it.operands().stream().filter(way -> !way.equals(Constant.bool(value))).toList();
      return open.size() == 1 && followsFromSuccess(open.getFirst(), value, header, depth - 1);
    }
    if (it.is(Op.EXTRACTVALUE)) return value && isRetried(it.operand(0), header);
    if (!(it.is(Op.ICMP) || it.is(Op.FCMP)) || !asksForEquality(it.predicate(), value)) {
      return false;
    }
    return comparesOutcome(it.operand(0), it.operand(1), header)
        || comparesOutcome(it.operand(1), it.operand(0), header);
  }

  private static boolean asksForEquality(Predicate predicate, boolean equal) {
    return equal
        ? predicate == Predicate.EQ || predicate == Predicate.FOEQ
        : predicate == Predicate.NE || predicate == Predicate.FUNE;
  }

  private static boolean comparesOutcome(Value seen, Value expected, Block header) {
    return source(seen) instanceof Instruction swap
        && isRetried(swap, header)
        && source(swap.operand(1)).equals(source(expected));
  }

  /** Whether this is a swap that expects its own last result, or what it has just loaded. */
  private static boolean isRetried(Value value, Block header) {
    if (!(value instanceof Instruction swap && swap.is(Op.CMPXCHG))) return false;
    if (!(source(swap.operand(1)) instanceof Instruction expected)) return false;
    if (swap.block().id() < header.id()) return false;
    if (!expected.is(Op.PHI)) return isFreshLoad(expected, swap, header);
    if (expected.block() != header) return false;
    for (int n = 0; n < expected.operandCount(); n++) {
      if (expected.incomingBlock(n).id() < header.id()) continue;
      Value next = source(expected.operand(n));
      // C11's form keeps the expected value on success.
      if (next instanceof Instruction it && it.is(Op.SELECT) && source(it.operand(0)) == swap) {
        next = source(it.operand(2));
      }
      return next == swap || isFreshLoad(next, swap, header);
    }
    return false;
  }

  private static boolean isFreshLoad(Value value, Instruction swap, Block header) {
    return value instanceof Instruction load
        && load.is(Op.LOAD)
        && load.block().id() >= header.id()
        && load.pointer().equals(swap.pointer());
  }

  /** A narrower value may lack the bit of a lock. */
  private static boolean keepsBits(Instruction it) {
    return it.op().isCast() && it.type().bits() == it.operand(0).type().bits();
  }

  /** Looks through casts, and from a swap's result to the swap. */
  private static Value source(Value value) {
    Value source = value;
    while (source instanceof Instruction it && (keepsBits(it) || it.is(Op.EXTRACTVALUE))) {
      source = it.operand(0);
    }
    return source;
  }
}
