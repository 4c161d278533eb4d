package gpucc.backend.schedule;

import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.RegisterBudget;
import java.util.ArrayList;
import java.util.List;

/**
 * Fixes the occupancy that the function's source order allows, then schedules each block within the
 * registers that this occupancy leaves.
 */
public final class Scheduler {
  /** Left free for the alignment of tuples. */
  private static final int MARGIN = 4;

  /** More SGPRs than this would cost a wave before gfx10. */
  private static final int SCALAR_LIMIT = 80;

  private Scheduler() {}

  public static void run(MachineFunction function) {
    Demand demand = new Demand(function);
    List<int[][]> profiles = new ArrayList<>();
    int peak = 0;
    for (MachineBlock block : function.blocks()) {
      int[][] profile = demand.of(block);
      profiles.add(profile);
      for (int live : profile[1]) peak = Math.max(peak, live);
    }
    int waves = RegisterBudget.wavesWithVgprs(function.target(), peak + 1);
    int vgprs =
        Math.min(
            RegisterBudget.vgprsFor(function.target(), waves), function.frame().budget().vgprs());
    // Beyond v39 a callable function would start to save registers.
    if (!function.frame().isKernel()) vgprs = Math.min(vgprs, Math.max(40, peak));
    int[] limits = {SCALAR_LIMIT, vgprs - MARGIN};
    Dependences dependences = new Dependences(function);
    for (MachineBlock block : function.blocks()) {
      schedule(block, profiles.get(block.index()), limits, dependences);
    }
  }

  /** Calls, and the copies and compare at the edges of a block, stay where they are. */
  private static void schedule(
      MachineBlock block, int[][] profile, int[] limits, Dependences dependences) {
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
    for (int i = start; i <= end; i++) {
      boolean call = insts.get(i).kind() == Inst.Kind.CALL;
      if (i < end && !call) continue;
      int stop = call && insts.get(i - 1).isCopy() ? i - 1 : i;
      if (stop - start > 1) {
        List<Inst> region = insts.subList(start, stop);
        List<Node> nodes = dependences.of(List.copyOf(region));
        List<Inst> ordered = new ListScheduler(nodes, profile, start, limits).run();
        for (int k = 0; k < ordered.size(); k++) region.set(k, ordered.get(k));
      }
      start = call && insts.get(i + 1).isCopy() ? i + 2 : i + 1;
    }
  }
}
