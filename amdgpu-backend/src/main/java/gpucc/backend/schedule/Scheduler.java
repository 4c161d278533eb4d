package gpucc.backend.schedule;

import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.RegisterBudget;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * First reorders the blocks whose demand for registers costs occupancy, and then hides latency
 * within the registers that this occupancy leaves. If that holds loads back, it tries fewer waves
 * with more registers, and keeps what the {@link Estimate} finds clearly faster.
 */
public final class Scheduler {
  /** Left free for the alignment of tuples. */
  private static final int MARGIN = 4;

  /** What spill code reserves in the whole function. */
  private static final int FOR_SPILLING = 3;

  /** More SGPRs than this would cost a wave before gfx10. */
  private static final int SCALAR_LIMIT = 80;

  /** Beyond so many VGPRs, a callable function has to save some. */
  private static final int CALLER_SAVED = 40;

  /** The instructions of a block from {@code start} up to {@code end}. */
  private record Region(int start, int end) {}

  /** Fewer waves must be estimated to save this share of the time. */
  private static final double LEAST_GAIN = 0.2;

  /** The occupancies to try, in eighths of the highest. */
  private static final int[] FEWER_WAVES = {6, 4};

  private static final int TRIPS_PER_LOOP = 8;

  /** A block's new order. {@code isCramped} if more registers would have let a load move up. */
  private record Order(List<Inst> insts, Estimate time, boolean isCramped) {}

  private final MachineFunction function;
  private final Target target;
  private final Demand demand;
  private final Dependences dependences;
  private final List<int[][]> profiles = new ArrayList<>();
  private final boolean hasRareCode;
  private int peak;

  private Scheduler(MachineFunction function) {
    this.function = function;
    target = function.target();
    demand = new Demand(function);
    dependences = new Dependences(function);
    hasRareCode = function.blocks().stream().anyMatch(MachineBlock::isRare);
  }

  public static void run(MachineFunction function) {
    new Scheduler(function).run();
  }

  private void run() {
    int mostWaves = function.frame().mostWaves();
    for (MachineBlock block : function.blocks()) {
      profiles.add(economize(block, vgprsFor(mostWaves, Integer.MAX_VALUE) - MARGIN));
      if (!block.isRare()) peak = Math.max(peak, peakOf(profiles.getLast()));
    }
    int needed = peak + (hasRareCode ? MARGIN + FOR_SPILLING : 1);
    int highest = Math.min(mostWaves, RegisterBudget.wavesWithVgprs(target, needed));
    int calleeLimit =
        function.frame().isKernel() ? Integer.MAX_VALUE : Math.max(CALLER_SAVED, peak);
    int vgprs = vgprsFor(highest, calleeLimit);
    List<Order> best = new ArrayList<>();
    for (MachineBlock block : function.blocks()) best.add(order(block, vgprs));
    double bestCost = timeOf(best).cost(highest);
    for (int eighths : FEWER_WAVES) {
      int more = vgprsFor(Math.ceilDiv(highest * eighths, 8), calleeLimit);
      int waves = Math.min(mostWaves, RegisterBudget.wavesWithVgprs(target, more));
      if (more <= vgprs || hopeFor(best).cost(waves) > bestCost * (1 - LEAST_GAIN)) continue;
      List<Order> trial = new ArrayList<>(best);
      for (MachineBlock block : function.blocks()) {
        if (best.get(block.index()).isCramped) trial.set(block.index(), order(block, more));
      }
      double cost = timeOf(trial).cost(waves);
      if (cost > bestCost * (1 - LEAST_GAIN)) continue;
      best = trial;
      bestCost = cost;
      vgprs = more;
    }
    if (hasRareCode) function.frame().limitVgprs(vgprs);
    for (MachineBlock block : function.blocks()) block.setInsts(best.get(block.index()).insts);
  }

  private int vgprsFor(int waves, int limit) {
    int budget = Math.min(function.frame().budget().vgprs(), limit);
    return Math.min(RegisterBudget.vgprsFor(target, waves), budget);
  }

  private Order order(MachineBlock block, int vgprs) {
    int spare = (hasRareCode ? FOR_SPILLING : 0) + Math.max(MARGIN, vgprs / 12);
    int[] limits = {SCALAR_LIMIT, vgprs - spare};
    List<Inst> insts = new ArrayList<>(block.insts());
    Estimate time = Estimate.NONE;
    boolean isCramped = false;
    for (Region region : regions(block)) {
      ListScheduler scheduler =
          new ListScheduler(
              graph(block, region), profiles.get(block.index()), region.start(), limits);
      replace(insts, region, scheduler.run());
      time = time.plus(scheduler.estimate(), 1);
      isCramped |= scheduler.wasCramped();
    }
    return new Order(insts, time, isCramped && !block.isRare());
  }

  private Estimate timeOf(List<Order> orders) {
    Estimate sum = Estimate.NONE;
    for (MachineBlock block : function.blocks()) {
      sum = sum.plus(orders.get(block.index()).time, weightOf(block));
    }
    return sum;
  }

  /** The time if the cramped blocks had no stalls at all. */
  private Estimate hopeFor(List<Order> orders) {
    Estimate sum = Estimate.NONE;
    for (MachineBlock block : function.blocks()) {
      Order order = orders.get(block.index());
      double busy = order.time.busy();
      sum = sum.plus(order.isCramped ? new Estimate(busy, busy) : order.time, weightOf(block));
    }
    return sum;
  }

  private static double weightOf(MachineBlock block) {
    return block.isRare() ? 0 : Math.pow(TRIPS_PER_LOOP, block.loopDepth());
  }

  private static int peakOf(int[][] profile) {
    int peak = 0;
    for (int live : profile[1]) peak = Math.max(peak, live);
    return peak;
  }

  /** Keeps the better of a block's source order and a frugal one, and gives its demand. */
  private int[][] economize(MachineBlock block, int harmless) {
    int[][] before = demand.of(block);
    if (peakOf(before) <= harmless) return before;
    List<Inst> original = new ArrayList<>(block.insts());
    for (Region region : regions(block)) {
      BitSet liveAfter = demand.usedFrom(block, region.end());
      replace(
          block.insts(), region, new FrugalScheduler(graph(block, region), liveAfter::get).run());
    }
    int[][] after = demand.of(block);
    if (peakOf(after) < peakOf(before)) return after;
    block.setInsts(original);
    return before;
  }

  private List<Node> graph(MachineBlock block, Region region) {
    return dependences.of(List.copyOf(block.insts().subList(region.start(), region.end())));
  }

  private static void replace(List<Inst> insts, Region region, List<Inst> ordered) {
    for (int i = 0; i < ordered.size(); i++) insts.set(region.start() + i, ordered.get(i));
  }

  /** Calls, and the copies and compare at the edges of a block, stay where they are. */
  private static List<Region> regions(MachineBlock block) {
    List<Inst> insts = block.insts();
    int end = insts.size() - 1;
    if (block.terminator().readsScc()) {
      do {
        end--;
      } while (!insts.get(end).writesScc() || insts.get(end).readsScc());
    }
    if (end > 0 && insts.get(end - 1).isCopy()) end--;
    int start = insts.getFirst().kind() == Inst.Kind.START ? 1 : 0;
    if (insts.get(start).isCopy()) start++;
    List<Region> regions = new ArrayList<>(1);
    for (int i = start; i <= end; i++) {
      boolean call = insts.get(i).kind() == Inst.Kind.CALL;
      if (i < end && !call) continue;
      int stop = call && i > 0 && insts.get(i - 1).isCopy() ? i - 1 : i;
      if (stop - start > 1) regions.add(new Region(start, stop));
      start = call && insts.get(i + 1).isCopy() ? i + 2 : i + 1;
    }
    return regions;
  }
}
