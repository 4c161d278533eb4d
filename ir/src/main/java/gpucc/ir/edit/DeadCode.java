package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import java.util.ArrayList;
import java.util.List;

/** Removes the instructions that no side effect depends on, cycles of phis included. */
public final class DeadCode {
  private DeadCode() {}

  /** Erases those of some pure instructions that are unused when their turn comes. */
  public static void eraseUnused(List<Instruction> instructions) {
    for (Instruction instruction : instructions) {
      if (instruction.isUnused()) instruction.erase();
    }
  }

  /** Large functions outgrow the caches, so this looks at as few objects as it can. */
  public static void run(Function function) {
    removeCycles(function);
    List<Instruction> unused = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (isDead(i)) unused.add(i);
      }
    }
    eraseWithSources(unused);
  }

  /** Removes the phis that no side effect depends on, and what only they used. */
  public static void removeCycles(Function function) {
    if (Cfg.mayHaveCycle(function)) eraseWithSources(DeadCycles.of(function));
  }

  private static boolean isDead(Instruction instruction) {
    return instruction.isUnused() && !instruction.hasSideEffects();
  }

  private static void eraseWithSources(List<Instruction> work) {
    while (!work.isEmpty()) {
      Instruction dead = work.removeLast();
      if (dead.isErased()) continue;
      Value[] operands = dead.operandArray();
      dead.erase();
      for (Value operand : operands) {
        if (operand instanceof Instruction source && isDead(source)) work.add(source);
      }
    }
  }
}
