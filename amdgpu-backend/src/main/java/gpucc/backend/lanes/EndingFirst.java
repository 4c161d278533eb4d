package gpucc.backend.lanes;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import java.util.List;

/**
 * A barrier or {@code __syncwarp} also waits for the threads that end without one, and so sees what
 * they wrote. Where one side of a branch waits and the other only writes, that costs nothing: the
 * side that writes runs first.
 */
final class EndingFirst {
  private EndingFirst() {}

  static void run(Convergence convergence, Summaries summaries) {
    List<Block> blocks = convergence.order.blocks();
    // How many of each there are before a block.
    int[] waits = new int[blocks.size() + 1];
    int[] writes = new int[waits.length];
    for (int id = 0; id < blocks.size(); id++) {
      waits[id + 1] = waits[id];
      writes[id + 1] = writes[id];
      for (Instruction it = blocks.get(id).first(); it != null; it = it.next()) {
        Summary callee = it.is(Op.CALL) ? summaries.ofCall(it) : Summary.NONE;
        Wait wait = Wait.of(it);
        if (wait == Wait.BARRIER
            || wait == Wait.WARP_SYNC
            || callee.has(Summary.BARRIERS | Summary.MASKS)) {
          waits[id + 1]++;
        }
        if (Summaries.isSharedWrite(it) || (callee.offers() & Events.SIGNAL) != 0) writes[id + 1]++;
      }
    }
    for (Block block : blocks) {
      Instruction branch = block.terminator();
      if (!branch.is(Op.CONDBR) || convergence.joins.isLatch(block.id())) continue;
      int second = Math.max(branch.successor(0).id(), branch.successor(1).id());
      int join = convergence.joins.of(block.id());
      boolean isFirstToWait =
          second < join && waits[second] > waits[block.id() + 1] && waits[join] == waits[second];
      if (isFirstToWait && writes[join] > writes[second] && convergence.partsLanes(block.id())) {
        swap(branch);
      }
    }
  }

  private static void swap(Instruction branch) {
    branch.setOperand(0, Builder.before(branch).not(branch.operand(0)));
    branch.setSuccessors(List.of(branch.successor(1), branch.successor(0)));
  }
}
