package gpucc.ir.loop;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.LoopHint;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.ir.analysis.Addresses;
import gpucc.ir.analysis.Costs;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.Uniformity;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which loops to unroll, and how far. Sizes are those after the counter has been folded in.
 * A loop that indexes a local array may grow most, since the array then fits in registers.
 */
public final class Unroller {
  private static final int FULL_SIZE = 400;
  private static final int FULL_SIZE_WITH_LDS = 1000;
  private static final int FULL_SIZE_WITH_LOCAL_ARRAY = 3000;
  private static final int LARGEST_REGISTER_ARRAY = 1024;
  private static final int FULL_SIZE_WITH_PRAGMA = 20_000;
  private static final int REQUESTED_SIZE = 200_000;
  private static final int BOUNDED_SIZE = 160;
  private static final int MOST_BOUNDED_ITERATIONS = 8;
  private static final int PARTIAL_SIZE = 160;
  private static final int PARTIAL_SIZE_WITH_LDS = 400;
  private static final int LARGEST_FUNCTION = 30_000;

  private record Plan(SimpleLoop loop, Consumer<LoopCopies> action) {}

  /** What one iteration costs and holds. */
  private static final class Body {
    int size;
    int foldedSize;
    int fullLimit = FULL_SIZE;
    boolean convergent;
    boolean synchronizes;
  }

  private final Function function;
  private final SimpleLoop.Nest nest;
  private final ValueFacts facts;
  private final Addresses addresses;
  private long functionSize;

  private Unroller(Function function) {
    this.function = function;
    nest = SimpleLoop.normalize(function);
    facts = new ValueFacts(function);
    for (SimpleLoop loop : nest.loops()) {
      CountedExit exit = CountedExit.of(loop);
      if (exit != null) exit.inferNoWrap(loop, facts);
    }
    addresses = new Addresses(function, facts);
    functionSize = nest.loops().isEmpty() ? 0 : Costs.of(function.blocks());
  }

  /**
   * Replaces loops with straight code, one level of nesting at a time; true if any was replaced.
   */
  public static boolean unrollFully(Function function) {
    Unroller pass = new Unroller(function);
    List<Plan> plans = new ArrayList<>();
    Set<Loop> around = new HashSet<>();
    for (SimpleLoop loop : pass.nest.loops()) {
      Plan plan = around.contains(loop.loop()) ? null : pass.planFull(loop);
      if (plan == null) continue;
      plans.add(plan);
      for (Loop outer = loop.loop().parent(); outer != null; outer = outer.parent()) {
        around.add(outer);
      }
    }
    return pass.carryOut(plans);
  }

  /** Repeats the bodies of innermost loops; true if any was repeated. */
  public static boolean unrollPartly(Function function) {
    Unroller pass = new Unroller(function);
    if (pass.nest.loops().isEmpty()) return false;
    Uniformity uniformity = new Uniformity(function);
    List<Plan> plans = new ArrayList<>();
    for (SimpleLoop loop : pass.nest.loops()) {
      Plan plan = loop.loop().children().isEmpty() ? pass.planPartial(loop, uniformity) : null;
      if (plan != null) plans.add(plan);
    }
    return pass.carryOut(plans);
  }

  private boolean carryOut(List<Plan> plans) {
    if (plans.isEmpty()) return false;
    Variables variables = new Variables(function);
    List<LoopCopies> copies = new ArrayList<>();
    for (Plan plan : plans) copies.add(new LoopCopies(plan.loop(), variables));
    for (int n = 0; n < plans.size(); n++) plans.get(n).action().accept(copies.get(n));
    Edges.removeUnreachable(function);
    variables.promote();
    return true;
  }

  /** The count is exact, simulated, or only a bound; with a bound, each copy keeps its exit. */
  private @Nullable Plan planFull(SimpleLoop loop) {
    LoopHint hint = loop.hint();
    int asked = hint == null ? -1 : hint.unrollCount();
    Body body = measure(loop);
    int size = Math.max(1, body.foldedSize);
    int limit =
        (asked > 0 ? REQUESTED_SIZE : asked == 0 ? FULL_SIZE_WITH_PRAGMA : body.fullLimit) / size;
    if (asked > 0) limit = Math.min(limit, asked);
    if (functionSize > (asked < 0 ? LARGEST_FUNCTION : REQUESTED_SIZE)) limit = 0;
    limit = Math.max(1, limit);

    CountedExit exit = CountedExit.of(loop);
    long exact = exit == null ? 0 : exit.exactCount(addresses);
    long count =
        exact > 0 && exact <= limit
            ? exact
            : Simulation.largestCount(loop, nest.dominators(), exact > 0 ? 1 : limit);
    if (count == 0 && exit != null) {
      count = exit.largestCount(facts);
      boolean small = count <= MOST_BOUNDED_ITERATIONS && count * body.size <= BOUNDED_SIZE;
      boolean wanted = asked >= 0 || body.fullLimit == FULL_SIZE_WITH_LOCAL_ARRAY;
      if (count > limit
          || !(count == 1 || small || (wanted && count <= 4L * MOST_BOUNDED_ITERATIONS))) {
        return null;
      }
    }
    if (count == 0) return null;
    functionSize += (count - 1) * size;
    int copies = (int) count;
    return new Plan(loop, chain -> chain.unrollFully(copies, copies == exact));
  }

  private @Nullable Plan planPartial(SimpleLoop loop, Uniformity uniformity) {
    LoopHint hint = loop.hint();
    int asked = hint == null ? 0 : hint.unrollCount();
    Body body = measure(loop);
    int size = Math.max(1, body.size);
    if (asked == 1 || functionSize > LARGEST_FUNCTION || (asked == 0 && body.synchronizes)) {
      return null;
    }
    CountedExit exit = CountedExit.of(loop);
    long exact = exit == null ? 0 : exit.exactCount(addresses);
    // With several trips in one block, the reads of the next overlap the work of this one.
    boolean waitsForLds = exact > 0 && body.fullLimit == FULL_SIZE_WITH_LDS;
    int room = waitsForLds ? PARTIAL_SIZE_WITH_LDS : PARTIAL_SIZE;
    int count =
        asked > 0
            ? Math.min(asked, REQUESTED_SIZE / size)
            : Math.min(8, Integer.highestOneBit(room / size));
    int divisor = count;
    while (divisor > 1 && exact % divisor != 0) divisor--;
    if (exact > 0 && divisor > 1 && (divisor == count || (asked == 0 && 2 * divisor >= count))) {
      int copies = divisor;
      functionSize += (long) copies * size;
      return new Plan(loop, chain -> chain.unrollPartly(copies, true));
    }
    // Lanes would reach a cross-lane operation in different copies, some in the remainder.
    boolean divisible =
        exit != null
            && !body.convergent
            && exit.bound().type().isInt()
            && (exit.predicate() != Predicate.NE || Math.abs(exit.step()) == 1);
    if (asked == 0) {
      // Where lanes count differently, the wave pays for the longest remainder on top.
      if (exit == null
          || !divisible
          || uniformity.varies(exit.bound())
          || uniformity.varies(exit.counter().start())) {
        return null;
      }
      count = Math.min(4, count);
    }
    if (count < 2) return null;
    int copies = count;
    functionSize += (long) copies * size;
    if (exit == null || !divisible || (long) copies * Math.abs(exit.step()) > 1 << 30) {
      return new Plan(loop, chain -> chain.unrollPartly(copies, false));
    }
    // The bound may come out of another loop that is about to be copied, so it is held as a use.
    Instruction bound =
        new Instruction(
            Op.ADD, exit.bound().type(), 0, null, exit.bound(), Constant.zero(exit.bound().type()));
    bound.moveBefore(loop.preheader().terminator());
    CountedExit held = new CountedExit(exit.counter(), exit.step(), exit.predicate(), bound);
    return new Plan(loop, chain -> chain.unrollWithRemainder(copies, held));
  }

  /** Sums the costs twice: as they are, and without what becomes constant when each counter is. */
  private static Body measure(SimpleLoop loop) {
    Body body = new Body();
    BitSet folds = new BitSet();
    for (Instruction phi : loop.header().phis()) {
      Value next = phi.incomingValue(loop.latch());
      boolean steps =
          next instanceof Instruction step
              && step.op().isBinary()
              && step.operand(0) == phi
              && step.operand(1) instanceof Constant;
      if (steps && phi.incomingValue(loop.preheader()) instanceof Constant) folds.set(phi.id());
    }
    for (Block block : loop.loop().blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        body.size += Costs.of(i);
        body.convergent |= i.isConvergent();
        body.synchronizes |= i.synchronizes();
        if (i.is(Op.PHI)) continue;
        int folded = 0;
        for (int n = 0; n < i.operandCount(); n++) {
          if (i.operand(n) instanceof Constant
              || (i.operand(n) instanceof Instruction source && folds.get(source.id()))) {
            folded++;
          }
        }
        if (folded == i.operandCount() && (i.isPure() || i.is(Op.CONDBR))) {
          folds.set(i.id());
        } else if (!(i.is(Op.PTRADD) && folded > 0)) {
          body.foldedSize += Costs.of(i);
        }
        if (i.op().isMemoryAccess() && !loop.loop().isInvariant(i.pointer())) {
          body.fullLimit = Math.max(body.fullLimit, limitFor(i.pointer()));
        }
      }
    }
    return body;
  }

  private static int limitFor(Value pointer) {
    if (Pointers.object(pointer) instanceof Instruction object && object.is(Op.ALLOCA)) {
      return object.allocation().size() <= LARGEST_REGISTER_ARRAY
          ? FULL_SIZE_WITH_LOCAL_ARRAY
          : FULL_SIZE;
    }
    return pointer.type().addressSpace() == AddressSpace.LOCAL ? FULL_SIZE_WITH_LDS : FULL_SIZE;
  }
}
