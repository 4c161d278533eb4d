package gpucc.ir.memory;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loops;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves a load with which both sides of a branch begin to above the branch, where the wave waits
 * for it once, and together with the loads that the condition needs.
 */
public final class LoadHoisting {
  private static final int LONGEST_SCAN = 24;

  private LoadHoisting() {}

  /** A side that has other predecessors keeps its load, for value numbering to judge. */
  public static void run(Function function) {
    Dominators dominators = Dominators.of(function);
    Loops loops = Loops.of(function, dominators);
    for (Block block : dominators.order().reversed()) {
      List<Block> sides = block.successors();
      if (sides.size() != 2 || sides.getFirst() == sides.getLast()) continue;
      if (sides.getFirst().predecessors().size() > 1) sides = sides.reversed();
      Block own = sides.getFirst();
      Block other = sides.getLast();
      if (own.predecessors().size() == 1
          && dominators.immediate(other) == block
          && loops.loopOf(own) == loops.loopOf(block)
          && loops.loopOf(other) == loops.loopOf(block)) {
        hoist(block, own, other);
      }
    }
  }

  private static void hoist(Block block, Block own, Block other) {
    List<Instruction> loads = leadingLoads(own);
    if (loads.isEmpty()) return;
    for (Instruction twin : leadingLoads(other)) {
      for (Instruction load : loads) {
        // A pointer that both sides use is computed above them.
        if (load.pointer().equals(twin.pointer())
            && load.type().equals(twin.type())
            && load.access().equals(twin.access())) {
          if (load.block() == own) load.moveBefore(block.terminator());
          load.setFlags(load.flags() & twin.flags());
          if (other.predecessors().size() == 1) twin.replaceWith(load);
          break;
        }
      }
    }
  }

  private static List<Instruction> leadingLoads(Block block) {
    List<Instruction> loads = new ArrayList<>(0);
    Instruction i = block.firstNonPhi();
    for (int n = 0; n < LONGEST_SCAN && i != null; n++, i = i.next()) {
      if (i.isPure()) continue;
      if (!i.is(Op.LOAD) || !i.isSimpleAccess()) break;
      loads.add(i);
    }
    return loads;
  }
}
