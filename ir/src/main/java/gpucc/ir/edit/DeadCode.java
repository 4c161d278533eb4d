package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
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

  public static void run(Function function) {
    boolean[] live = new boolean[function.valueCount()];
    List<Instruction> work = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.hasSideEffects()) {
          live[i.id()] = true;
          work.add(i);
        }
      }
    }
    while (!work.isEmpty()) {
      Instruction user = work.removeLast();
      for (int n = 0; n < user.operandCount(); n++) {
        if (user.operand(n) instanceof Instruction source && !live[source.id()]) {
          live[source.id()] = true;
          work.add(source);
        }
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (!live[i.id()]) i.erase();
      }
    }
  }
}
