package gpucc.backend.matrix;

import gpucc.backend.wave.LaneValues;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Edges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Sends both warps of a wave into conditional code that multiplies, if either has to go. The other
 * runs it as an {@link Understudies understudy}, and then takes the values that it had before.
 */
final class SharedBranches {
  private static final int WAVE = 64;

  /** The code that a branch may skip. {@code inputs} are what an understudy has to copy for it. */
  private record Region(Block branch, List<Block> blocks, Block join, Set<Instruction> inputs) {}

  private final Attendance attendance;
  private final LaneValues byLane = new LaneValues(WAVE);

  private SharedBranches(Attendance attendance) {
    this.attendance = attendance;
  }

  /** Treats the outermost branches that part the warps, and gives their new conditions. */
  static List<Value> run(Attendance attendance) {
    SharedBranches pass = new SharedBranches(attendance);
    List<Region> regions = new ArrayList<>();
    for (Block block : attendance.order.blocks()) {
      if (attendance.isShared(block) && attendance.partsWarps(block)) pass.find(block, regions);
    }
    return regions.reversed().stream().map(SharedBranches::share).toList();
  }

  private void find(Block branch, List<Region> regions) {
    List<Block> ways = Skips.ways(branch);
    Block join = ways.getLast();
    Skips.Part side = Skips.side(attendance.order, branch, ways.getFirst());
    if (side == null
        || side.next() != join
        || !join.phis().stream().allMatch(phi -> Likeness.isScalar(phi.type()))
        || !Skips.isWorthSharing(side.blocks())) {
      return;
    }
    List<Block> blocks = side.blocks();
    Set<Instruction> inputs = inputs(blocks);
    if (inputs.stream().allMatch(it -> Likeness.isScalar(it.type()))) {
      regions.add(new Region(branch, blocks, join, inputs));
    }
  }

  /**
   * What differs between the warps, and reaches an effect, an address, a branch or another lane:
   * that one may be an understudy from further out, whose results count.
   */
  private Set<Instruction> inputs(List<Block> blocks) {
    Set<Block> inside = new HashSet<>(blocks);
    Set<Instruction> inputs = new LinkedHashSet<>();
    Set<Instruction> seen = new HashSet<>();
    ArrayDeque<Value> work = new ArrayDeque<>();
    for (Instruction it : Understudies.instructionsOf(blocks)) {
      if (it.is(Intrinsic.GPUCC_MATRIX_PRODUCT)) {
        work.addAll(Product.factors(it));
      } else if (it.hasSideEffects() || it.mayReadMemory() || it.isConvergent()) {
        work.addAll(it.operands());
      }
    }
    while (!work.isEmpty()) {
      if (!(work.pop() instanceof Instruction it) || !seen.add(it)) continue;
      if (inside.contains(it.block()) && !Understudies.isThreadId(it)) {
        work.addAll(it.operands());
      } else if (!attendance.divergence.isUniformAt(it, blocks.getFirst().id())
          && byLane.of(it) == null) {
        inputs.add(it);
      }
    }
    return inputs;
  }

  private static Value share(Region region) {
    Instruction branch = region.branch.terminator();
    boolean skipsIfTrue = branch.successor(0) == region.join;
    Block first = branch.successor(skipsIfTrue ? 1 : 0);
    Builder builder = Builder.before(branch);
    Value isReal = skipsIfTrue ? builder.not(branch.operand(0)) : branch.operand(0);
    Value enters = enters(builder, isReal);
    Block start = Edges.funnel(List.of(region.branch), first, "understudy");
    List<Block> last = new ArrayList<>(region.join.predecessors());
    Set<Block> inside = new HashSet<>(region.blocks);
    last.retainAll(inside);
    Block end = Edges.funnel(last, region.join, "resume");
    Block join = Edges.funnel(List.of(region.branch, end), region.join, "join");
    branch.setOperand(0, enters);
    branch.setSuccessors(List.of(start, join));
    builder.positionBefore(end.terminator());
    for (Instruction phi : join.phis()) {
      Value before = phi.incomingValue(region.branch);
      phi.setOperand(
          phi.incomingIndex(end), builder.select(isReal, phi.incomingValue(end), before));
    }
    builder.positionBefore(start.terminator());
    Understudies understudies = new Understudies(builder, isReal);
    for (Instruction input : region.inputs) {
      List<Use> uses = input.uses();
      if (Understudies.isThreadId(input) && inside.contains(input.block())) {
        input.moveBefore(branch);
      }
      Value copy = understudies.copy(builder, input);
      for (Use use : uses) {
        if (inside.contains(use.user().block())) use.set(copy);
      }
    }
    understudies.guard(Understudies.instructionsOf(region.blocks));
    return enters;
  }

  /** Makes a new condition that of a branch whose warps are each all real or all understudies. */
  static void keepWarpsUnmixed(Value condition) {
    ((Instruction) condition).setOperand(1, Constant.bool(false));
  }

  /**
   * A warp with no lane of its own to send follows the other, lane for lane. So do the idle lanes
   * of a warp beside a whole one, which may need them further in.
   */
  private static Value enters(Builder builder, Value isReal) {
    Value votes = builder.intrinsic(Intrinsic.AMDGCN_BALLOT, Type.I64, Flags.NONE, isReal);
    Value lane = LaneValues.lane(builder, WAVE);
    Value low = builder.trunc(votes, Type.I32);
    Value high = builder.trunc(builder.lshr(votes, LaneTables.WARP), Type.I32);
    Value first = builder.select(builder.compare(Predicate.EQ, low, 0), high, low);
    Value second = builder.select(builder.compare(Predicate.EQ, high, 0), low, high);
    Value own =
        builder.select(builder.compare(Predicate.ULT, lane, LaneTables.WARP), first, second);
    Value bit = builder.binary(Op.LSHR, own, builder.binary(Op.AND, lane, LaneTables.WARP - 1));
    Value follows = builder.compare(Predicate.NE, builder.binary(Op.AND, bit, 1), 0);
    Value isBesideWhole =
        builder.or(builder.compare(Predicate.EQ, low, -1), builder.compare(Predicate.EQ, high, -1));
    return builder.or(follows, isBesideWhole);
  }
}
