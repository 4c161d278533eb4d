package gpucc.ir.opt;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Use;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loops;
import org.jspecify.annotations.Nullable;

/** Moves a computation into the conditional code that alone uses it, though never into a loop. */
public final class Sinking {
  private Sinking() {}

  public static void run(Function function) {
    if (function.blocks().size() == 1) return;
    Dominators dominators = Dominators.of(function);
    Dominators post = Dominators.post(function);
    Loops loops = Loops.of(function, dominators);
    if (loops.isIrreducible()) return;
    for (Block block : dominators.order().reversed()) {
      for (Instruction i = block.terminator(), previous; i != null; i = previous) {
        previous = i.previous();
        Block target = i.isPure() ? commonUser(i, dominators) : null;
        while (target != null && target != block && loops.loopOf(target) != loops.loopOf(block)) {
          target = dominators.immediate(target);
        }
        if (target != null && target != block && !post.dominates(target, block)) {
          i.moveBefore(target.firstNonPhi());
        }
      }
    }
  }

  private static @Nullable Block commonUser(Instruction value, Dominators dominators) {
    Block common = null;
    for (Use use = value.firstUse(); use != null && common != value.block(); use = use.next()) {
      common = common == null ? use.block() : dominators.common(common, use.block());
    }
    return common;
  }
}
