package gpucc.ir.loop;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Costs;
import gpucc.ir.analysis.Uniformity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which loads of a loop may start a trip early, whether that pays, and where they go. */
final class PipelinePlan {
  /** Loads that run in the trips that enter all of {@code arms}, each from its one predecessor. */
  record Group(List<Block> arms, List<Instruction> loads) {}

  private static final int MOST_WORDS_IN_FLIGHT = 16;
  private static final int MOST_WORDS_HELD = 64;
  private static final int LEAST_WORK = 40;
  private static final int DEEPEST_GUARD = 3;

  private final SimpleLoop simple;
  private final SimpleLoop.Nest nest;
  private final Uniformity uniformity;
  private final EarlyValues values;
  private final Map<List<Block>, Group> groups = new LinkedHashMap<>();

  /** The early loads, and what is computed from them within a trip. */
  private final Set<Value> loaded = new HashSet<>();

  /** The varying values that are live all round the loop. */
  private final Set<Value> held = new HashSet<>();

  private Instruction place;
  private boolean followsBarrier;
  private boolean gathers;
  private int work;
  private long wordsInFlight;

  private PipelinePlan(SimpleLoop simple, SimpleLoop.Nest nest, Uniformity uniformity) {
    this.simple = simple;
    this.nest = nest;
    this.uniformity = uniformity;
    values = new EarlyValues(simple);
    place = simple.header().firstNonPhi();
  }

  static @Nullable PipelinePlan of(SimpleLoop simple, SimpleLoop.Nest nest, Uniformity uniformity) {
    Instruction back = simple.latch().terminator();
    if (!back.is(Op.CONDBR) || !simple.loop().exitingBlocks().equals(List.of(simple.latch()))) {
      return null;
    }
    PipelinePlan plan = new PipelinePlan(simple, nest, uniformity);
    return plan.values.contains(back.operand(0)) && plan.scan() && plan.pays() ? plan : null;
  }

  EarlyValues values() {
    return values;
  }

  Iterable<Group> groups() {
    return groups.values();
  }

  /** The instruction before which the next trip's loads go. Every trip runs it once. */
  Instruction place() {
    return place;
  }

  /** False if the next trip is not certain to come, or would wait for memory all the same. */
  private boolean scan() {
    for (Block block : simple.loop().blocks()) {
      boolean own = nest.forest().loopOf(block) == simple.loop();
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (mayEndThread(i) || mayPoll(i)) return false;
        boolean dependent = noteOperands(i);
        work += own ? Costs.of(i) : LEAST_WORK;
        if (waitsForMemory(i)) {
          if (own && add(i)) continue;
          if (!dependent) return false;
          gathers = true;
        } else if (i.is(Intrinsic.AMDGCN_S_BARRIER) && own && alwaysRuns(block)) {
          moveBehind(i);
        } else if (i.is(Intrinsic.GPUCC_MATRIX_PRODUCT) && dependent) {
          // The backend loads such factors again, in the layout of the matrix unit.
          return false;
        }
      }
    }
    return true;
  }

  private static boolean mayEndThread(Instruction i) {
    return i.is(Op.CALL)
        || i.isAssembly()
        || (i.is(Op.INTRINSIC) && i.hasSideEffects() && !i.isConvergent());
  }

  /** Programs wait for a flag and then read data, even through a pointer to const. */
  private static boolean mayPoll(Instruction i) {
    return i.op().isMemoryAccess() && !i.isSimpleAccess() && i.firstUse() != null;
  }

  private boolean waitsForMemory(Instruction i) {
    return i.is(Op.LOAD)
        && AddressSpace.overlap(i.pointer().type().addressSpace(), AddressSpace.GLOBAL)
        && uniformity.varies(i.pointer());
  }

  /** Returns whether the instruction depends on an early load. */
  private boolean noteOperands(Instruction i) {
    boolean carried = i.is(Op.PHI) && i.block() == simple.header();
    if (carried && uniformity.varies(i)) held.add(i);
    for (int n = 0; n < i.operandCount() && !carried; n++) {
      Value operand = i.operand(n);
      if (loaded.contains(operand)) loaded.add(i);
      if (simple.loop().isInvariant(operand) && uniformity.varies(operand)) hold(operand);
    }
    return loaded.contains(i);
  }

  /** A constant offset takes no register, but becomes part of an access. */
  private void hold(Value value) {
    if (value instanceof Instruction i && i.is(Op.PTRADD) && i.operand(1) instanceof Constant) {
      hold(i.operand(0));
    } else {
      held.add(value);
    }
  }

  private boolean add(Instruction load) {
    // Taking smaller lanes apart for their phis would wait for the load.
    int leastBits = load.type().isVector() ? 32 : 8;
    boolean fitsPhis = !load.type().isAggregate() && load.type().scalar().bits() >= leastBits;
    if (!fitsPhis || !load.has(Flags.NO_CLOBBER) || !values.contains(load.pointer())) return false;
    List<Block> arms = armsAround(load.block());
    if (arms == null) return false;
    groups.computeIfAbsent(arms, _ -> new Group(arms, new ArrayList<>())).loads().add(load);
    loaded.add(load);
    wordsInFlight += words(load);
    followsBarrier = false;
    return true;
  }

  /** The sides of branches that lead to a block, or null if they are not known a trip ahead. */
  private @Nullable List<Block> armsAround(Block block) {
    List<Block> arms = new ArrayList<>();
    for (Block arm = block; !alwaysRuns(arm); arm = arm.predecessors().getFirst()) {
      Instruction branch = arm.predecessors().getFirst().terminator();
      if (arms.size() == DEEPEST_GUARD
          || arm.predecessors().size() != 1
          || nest.forest().loopOf(branch.block()) != simple.loop()
          || !branch.is(Op.CONDBR)
          || branch.successor(0) == branch.successor(1)
          || !values.contains(branch.operand(0))) {
        return null;
      }
      arms.add(arm);
    }
    return arms;
  }

  private boolean alwaysRuns(Block block) {
    return nest.dominators().dominates(block, simple.latch());
  }

  /** A barrier's fences may wait for all loads, so those of the next trip start after the first. */
  private void moveBehind(Instruction barrier) {
    if (followsBarrier || groups.isEmpty()) return;
    followsBarrier = true;
    work = 0;
    place = barrier;
    do {
      place = Objects.requireNonNull(place.next());
    } while (place.is(Op.FENCE));
  }

  private boolean pays() {
    long wordsHeld = wordsInFlight;
    for (Value value : held) wordsHeld += words(value);
    // Without a barrier other waves hide the wait, and copies of the body overlap their loads.
    boolean savesWait =
        followsBarrier
            ? work >= LEAST_WORK
            : gathers && simple.hint() == null && groups.keySet().equals(Set.of(List.of()));
    return savesWait && wordsInFlight <= MOST_WORDS_IN_FLIGHT && wordsHeld <= MOST_WORDS_HELD;
  }

  private static long words(Value value) {
    return Math.ceilDiv(value.type().storeSize(), 4);
  }
}
