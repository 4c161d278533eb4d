package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Folder;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.ValueFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out what a loop that only counts leaves behind, so that the loop can be deleted. */
final class FinalCounts {
  private FinalCounts() {}

  /**
   * Replaces all uses of the loop's values after it, or else none. Its only exit is one block's.
   */
  static boolean replace(SimpleLoop loop, Block exiting) {
    List<Use> uses = new ArrayList<>();
    for (Block block : loop.loop().blocks()) {
      for (Instruction i : block) {
        for (Use use = i.firstUse(); use != null; use = use.next()) {
          if (loop.loop().contains(use.user().block())) continue;
          if (!ValueFacts.isTracked(i) || loop.counter(i) == null) return false;
          uses.add(use);
        }
      }
    }
    if (uses.isEmpty()) return true;
    Builder builder = Builder.before(loop.preheader().terminator());
    Value rounds = exiting == loop.latch() ? rounds(loop, builder) : null;
    if (rounds == null) return false;
    for (Use use : uses) {
      SimpleLoop.Counter counter = Objects.requireNonNull(loop.counter(use.value()));
      Value steps = builder.resize(rounds, counter.phi().type(), false);
      if (use.value() == counter.phi()) steps = builder.binary(Op.ADD, steps, -1);
      use.set(builder.add(counter.start(), builder.mul(steps, counter.step())));
    }
    return true;
  }

  private static @Nullable Value rounds(SimpleLoop loop, Builder builder) {
    CountedExit exit = CountedExit.of(loop);
    if (exit == null) return roundsUntilZero(loop, builder);
    Predicate predicate = exit.predicate();
    boolean strict = predicate != Predicate.NE && (predicate.outcomes() & Predicate.EQUAL) == 0;
    if (!strict
        || Math.abs(exit.step()) != 1
        || !exit.bound().type().isInt()
        || !exit.counter().next().has(predicate.isSigned() ? Flags.NSW : Flags.NUW)) {
      return null;
    }
    Value start = exit.counter().start();
    Value distance =
        exit.step() > 0 ? builder.sub(exit.bound(), start) : builder.sub(start, exit.bound());
    return builder.select(
        builder.compare(predicate, start, exit.bound()), distance, Constant.of(start.type(), 1));
  }

  /** For a loop that clears the lowest set bit, or shifts one bit out, until none is left. */
  private static @Nullable Value roundsUntilZero(SimpleLoop loop, Builder builder) {
    Instruction branch = loop.latch().terminator();
    Predicate continues = branch.successor(0) == loop.header() ? Predicate.NE : Predicate.EQ;
    if (!(branch.operand(0) instanceof Instruction test && test.is(Op.ICMP))
        || test.predicate() != continues
        || !test.operand(1).isConstant(0)
        || !(test.operand(0) instanceof Instruction next)
        || !ValueFacts.isTracked(next)
        || next.type().bits() < 32) {
      return null;
    }
    for (Instruction phi : loop.header().phis()) {
      if (phi.incomingValue(loop.latch()) != next) continue;
      Value start = phi.incomingValue(loop.preheader());
      Value bits;
      if (next.is(Op.LSHR) && next.operand(0) == phi && next.operand(1).isConstant(1)) {
        bits =
            builder.sub(
                Constant.of(next.type(), next.type().bits()),
                builder.intrinsic(Intrinsic.CTLZ, start, Constant.bool(false)));
      } else if (Folder.otherOperand(next, Op.AND, phi) instanceof Instruction less
          && less.is(Op.ADD)
          && less.operand(0) == phi
          && less.operand(1).isConstant(-1)) {
        bits = builder.intrinsic(Intrinsic.CTPOP, start);
      } else {
        continue;
      }
      return builder.intrinsic(Intrinsic.UMAX, bits, Constant.of(next.type(), 1));
    }
    return null;
  }
}
