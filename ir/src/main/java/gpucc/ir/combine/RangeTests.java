package gpucc.ir.combine;

import gpucc.ir.Argument;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins two comparisons of one value, anywhere in a chain of ands or of ors, into one. */
final class RangeTests extends Rules {
  private static final int MOST_TERMS = 8;

  RangeTests(Builder builder, ValueFacts facts) {
    super(builder, facts);
  }

  @Nullable Value join(Instruction root) {
    List<Instruction> chain = new ArrayList<>(List.of(root));
    List<Instruction> tests = new ArrayList<>();
    for (int n = 0; n < chain.size(); n++) {
      for (int side = 0; side < 2; side++) {
        if (!(chain.get(n).operand(side) instanceof Instruction term)) continue;
        if (term.is(Op.ICMP) && ValueFacts.isTracked(term.operand(0))) tests.add(term);
        if (term.is(root.op())
            && term.hasOneUse()
            && term.block() == root.block()
            && chain.size() < MOST_TERMS) {
          chain.add(term);
        }
      }
    }
    for (Instruction lower : tests) {
      for (Instruction upper : tests) {
        if (lower == upper) continue;
        Value both = adjacent(root.is(Op.AND), lower, upper);
        if (both == null && lower.operand(0) == upper.operand(0)) {
          both = range(root.is(Op.OR), lower, upper);
        }
        if (both != null) return rebuilt(root, chain, lower, upper, both);
      }
    }
    return null;
  }

  /** Keeps the chain's shape, since parts of it may be invariant in a loop. */
  private Value rebuilt(
      Value term, List<Instruction> chain, Value dropped, Value replaced, Value both) {
    if (term == replaced) return both;
    if (term == dropped) return Constant.bool(chain.getFirst().is(Op.AND));
    if (!(term instanceof Instruction link) || !chain.contains(link)) return term;
    return builder.binary(
        link.op(),
        rebuilt(link.operand(0), chain, dropped, replaced, both),
        rebuilt(link.operand(1), chain, dropped, replaced, both));
  }

  /** A test of whether a value is one of {@code count} numbers from {@code first} on. */
  private record Run(Value value, long first, long count) {}

  private static @Nullable Run runOf(Instruction test, boolean negated) {
    if (!(test.operand(1) instanceof Constant.Int c) || !test.hasOneUse() || !c.type().isInt(32)) {
      return null;
    }
    Predicate predicate = negated ? test.predicate().inverse() : test.predicate();
    if (predicate == Predicate.EQ) return new Run(test.operand(0), c.value(), 1);
    if (predicate != Predicate.ULT && predicate != Predicate.ULE) return null;
    long count = c.unsigned() + (predicate == Predicate.ULE ? 1 : 0);
    WithConstant sum = match(test.operand(0), Op.ADD);
    return sum == null
        ? new Run(test.operand(0), 0, count)
        : new Run(sum.value(), -sum.constant(), count);
  }

  /** {@code x == 3 || x == 4 || x == 5}, or its negation, as one unsigned comparison. */
  private @Nullable Value adjacent(boolean negated, Instruction lower, Instruction upper) {
    Run a = runOf(lower, negated);
    Run b = runOf(upper, negated);
    if (a == null || b == null || a.value() != b.value() || a.first() + a.count() != b.first()) {
      return null;
    }
    long count = a.count() + b.count();
    if (count > Integer.MAX_VALUE) return null;
    Value index = builder.binary(Op.ADD, a.value(), -a.first());
    return builder.compare(negated ? Predicate.UGE : Predicate.ULT, index, count);
  }

  /** {@code low < x && x < high}, or its negation, as one unsigned comparison. */
  private @Nullable Value range(boolean negated, Instruction lower, Instruction upper) {
    Value x = lower.operand(0);
    if (!(lower.operand(1) instanceof Constant.Int bound)) return null;
    Predicate above = negated ? lower.predicate().inverse() : lower.predicate();
    Predicate below = negated ? upper.predicate().inverse() : upper.predicate();
    if ((above != Predicate.SGT && above != Predicate.SGE)
        || (below != Predicate.SLT && below != Predicate.SLE)) {
      return null;
    }
    if (bound.value() == KnownBits.highest(x.type().bits())) return null;
    long low = bound.value() + (above == Predicate.SGT ? 1 : 0);
    Value high = upper.operand(1);
    boolean cheap =
        low == 0 || (high instanceof Constant && lower.hasOneUse() && upper.hasOneUse());
    if (!cheap) return null;
    if (facts.of(high).min() < low) {
      // No index is below a negative size, and none below 0.
      boolean pays =
          lower.hasOneUse()
              && upper.hasOneUse()
              && high.type().isInt(32)
              && upper.function().isKernel()
              && isFromArguments(high, 0);
      if (low != 0 || below != Predicate.SLT || !pays) return null;
      high = builder.intrinsic(Intrinsic.SMAX, high, Constant.i32(0));
    }
    Predicate test = negated ? below.unsigned().inverse() : below.unsigned();
    return builder.compare(
        test, builder.binary(Op.ADD, x, -low), builder.binary(Op.ADD, high, -low));
  }

  /** Whether the scalar unit can work a value out from a kernel's arguments. */
  private static boolean isFromArguments(Value value, int depth) {
    if (value instanceof Instruction i) {
      return depth < 2
          && i.op().isBinary()
          && isFromArguments(i.operand(0), depth + 1)
          && isFromArguments(i.operand(1), depth + 1);
    }
    return value instanceof Constant || value instanceof Argument;
  }
}
