package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.ir.analysis.Addresses;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.Polynomial;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.loop.SimpleLoop.Counter;
import org.jspecify.annotations.Nullable;

/**
 * A latch that goes round again while {@code next <predicate> bound}, for a counter of fixed step.
 */
record CountedExit(Counter counter, long step, Predicate predicate, Value bound) {
  private static final long LARGEST_STEP = 1 << 24;

  static @Nullable CountedExit of(SimpleLoop loop) {
    Instruction branch = loop.latch().terminator();
    if (!branch.is(Op.CONDBR)
        || !(branch.operand(0) instanceof Instruction test && test.is(Op.ICMP))) {
      return null;
    }
    int back = branch.successors().indexOf(loop.header());
    Block exit = branch.successor(1 - back);
    if (loop.loop().contains(exit)) return null;
    Predicate predicate = back == 0 ? test.predicate() : test.predicate().inverse();
    for (int side = 0; side < 2; side++) {
      Counter counter = loop.counter(test.operand(side));
      Value bound = test.operand(1 - side);
      if (counter == null || !loop.loop().isInvariant(bound)) continue;
      if (!(counter.step() instanceof Constant.Int step)
          || step.isZero()
          || Math.abs(step.value()) > LARGEST_STEP
          || step.type().bits() < 32) {
        continue;
      }
      Predicate holds = side == 0 ? predicate : predicate.swapped();
      int behind = step.value() > 0 ? Predicate.LESS : Predicate.GREATER;
      if (holds != Predicate.NE && (holds.outcomes() & ~Predicate.EQUAL) != behind) continue;
      if (test.operand(side) == counter.next()) {
        return new CountedExit(counter, step.value(), holds, bound);
      }
      // The combiner moves a constant step over to a constant bound.
      if (bound instanceof Constant.Int limit
          && (holds == Predicate.NE || (holds.isSigned() && counter.next().has(Flags.NSW)))) {
        int width = limit.type().bits();
        if (KnownBits.constant(width, limit.value())
            .addsExactly(KnownBits.constant(width, step.value()), false)) {
          return new CountedExit(
              counter,
              step.value(),
              holds,
              Constant.of(limit.type(), limit.value() + step.value()));
        }
      }
    }
    return null;
  }

  /** An unsigned counter cannot wrap if it starts low and stops a step or more below the top. */
  void inferNoWrap(SimpleLoop loop, ValueFacts facts) {
    Instruction next = counter.next();
    if (step < 0 || !next.is(Op.ADD) || predicate.isSigned() || predicate == Predicate.NE) return;
    boolean hasRoom = facts.of(bound).isNonNegative() || (step == 1 && predicate == Predicate.ULT);
    if (hasRoom && (facts.of(counter.start()).isNonNegative() || isGuarded(loop))) {
      next.setFlags(next.flags() | Flags.NUW);
    }
  }

  /** Whether the start has passed the same test as the later values. */
  private boolean isGuarded(SimpleLoop loop) {
    if (loop.preheader().predecessors().size() != 1) return false;
    Instruction branch = loop.preheader().predecessors().getFirst().terminator();
    if (!branch.is(Op.CONDBR)
        || branch.successor(0) == branch.successor(1)
        || !(branch.operand(0) instanceof Instruction test && test.is(Op.ICMP))) {
      return false;
    }
    Predicate holds =
        branch.successor(0) == loop.preheader() ? test.predicate() : test.predicate().inverse();
    return holds == predicate
        && test.operand(0).equals(counter.start())
        && test.operand(1).equals(bound);
  }

  /** The number of iterations if the bound lies a constant away from the start, and otherwise 0. */
  long exactCount(Addresses addresses) {
    Polynomial distance;
    if (bound.type().isPointer()) {
      Addresses.Address from = addresses.of(counter.start());
      Addresses.Address to = addresses.of(bound);
      if (!from.base().equals(to.base())) return 0;
      distance = to.offset().minus(from.offset());
    } else if (predicate == Predicate.NE) {
      distance = addresses.polynomial(bound).minus(addresses.polynomial(counter.start()));
    } else {
      boolean signed = predicate.isSigned();
      boolean fixed =
          bound instanceof Constant.Int limit
              && limit.value() >= LARGEST_STEP * (signed ? -1 : 1)
              && limit.value() < 1 << 30;
      if (!(counter.next().has(signed ? Flags.NSW : Flags.NUW)
          || (fixed && counter.start() instanceof Constant))) {
        return 0;
      }
      distance =
          addresses.extended(bound, signed).minus(addresses.extended(counter.start(), signed));
    }
    if (!distance.isConstant() || distance.constant() != (int) distance.constant()) return 0;
    if (predicate == Predicate.NE && distance.constant() % step != 0) return 0;
    return Long.signum(distance.constant()) == Long.signum(step) ? count(distance.constant()) : 0;
  }

  /** The most iterations that the ranges of the start and the bound allow, or 0 for no limit. */
  long largestCount(ValueFacts facts) {
    if (!ValueFacts.isTracked(bound) || predicate == Predicate.NE) return 0;
    KnownBits from = facts.of(counter.start());
    KnownBits to = facts.of(bound);
    if (!from.fitsSigned(31) && step < 0) return 0;
    long first = step > 0 ? from.min() : from.max();
    long last = step > 0 ? to.max() : to.min();
    boolean wraps =
        predicate.isSigned()
            ? !counter.next().has(Flags.NSW) && !from.fitsSigned(31)
            : step < 0 || !from.isNonNegative() || !to.isNonNegative();
    if (wraps || first != (int) first || last < -(1 << 30) || last > 1 << 30) return 0;
    return Long.signum(last - first) == Long.signum(step) ? count(last - first) : 1;
  }

  private long count(long distance) {
    boolean inclusive = (predicate.outcomes() & Predicate.EQUAL) != 0;
    return Math.ceilDiv(Math.abs(distance) + (inclusive ? 1 : 0), Math.abs(step));
  }
}
