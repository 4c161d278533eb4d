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
 * First reorders the blocks whose demand for registers costs occupancy, then fixes the occupancy,
 * and then hides latency within the registers that this occupancy leaves.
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

  private final Demand demand;
  private final Dependences dependences;

  private Scheduler(MachineFunction function) {
    demand = new Demand(function);
    dependences = new Dependences(function);
  }

  public static void run(MachineFunction function) {
    Scheduler scheduler = new Scheduler(function);
    Target target = function.target();
    int budget = function.frame().budget().vgprs();
    int harmless =
        Math.min(RegisterBudget.vgprsFor(target, target.maxWavesPerSimd()), budget) - MARGIN;
    List<int[][]> profiles = new ArrayList<>();
    int peak = 0;
    for (MachineBlock block : function.blocks()) {
      profiles.add(scheduler.economize(block, harmless));
      if (!block.isRare()) peak = Math.max(peak, peakOf(profiles.getLast()));
    }
    boolean hasRareCode = function.blocks().stream().anyMatch(MachineBlock::isRare);
    int spare = hasRareCode ? FOR_SPILLING : 0;
    int waves = RegisterBudget.wavesWithVgprs(target, peak + (hasRareCode ? MARGIN + spare : 1));
    int vgprs = Math.min(RegisterBudget.vgprsFor(target, waves), budget);
    if (!function.frame().isKernel()) vgprs = Math.min(vgprs, Math.max(CALLER_SAVED, peak));
    if (hasRareCode) function.frame().limitVgprs(vgprs);
    int[] limits = {SCALAR_LIMIT, vgprs - spare - Math.max(MARGIN, vgprs / 12)};
    for (MachineBlock block : function.blocks()) {
      for (Region region : regions(block)) {
        List<Node> nodes = scheduler.graph(block, region);
        replace(
            block,
            region,
            new ListScheduler(nodes, profiles.get(block.index()), region.start(), limits).run());
      }
    }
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
      replace(block, region, new FrugalScheduler(graph(block, region), liveAfter::get).run());
    }
    int[][] after = demand.of(block);
    if (peakOf(after) < peakOf(before)) return after;
    block.setInsts(original);
    return before;
  }

  private List<Node> graph(MachineBlock block, Region region) {
    return dependences.of(List.copyOf(block.insts().subList(region.start(), region.end())));
  }

  private static void replace(MachineBlock block, Region region, List<Inst> ordered) {
    for (int i = 0; i < ordered.size(); i++) block.insts().set(region.start() + i, ordered.get(i));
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
