package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;

/** Steps a loop variable after the last use of its old value, so that one register holds both. */
public final class Increments {
  private Increments() {}

  public static void sink(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction phi : block.phis()) {
        for (int i = 0; i < phi.operandCount(); i++) {
          if (phi.operand(i) instanceof Instruction step && isStep(step, phi)) sink(step, phi);
        }
      }
    }
  }

  private static boolean isStep(Instruction step, Instruction phi) {
    return (step.is(Op.ADD) || step.is(Op.PTRADD)) && step.operand(0) == phi;
  }

  private static void sink(Instruction step, Instruction phi) {
    Instruction lastReader = step;
    for (Instruction it = step.next(); it != null && !it.op().isTerminator(); it = it.next()) {
      if (reads(it, step)) break;
      if (reads(it, phi)
          || (it.op().isMemoryAccess()
              && it.pointer() instanceof Instruction address
              && reads(address, phi))) {
        lastReader = it;
      }
    }
    if (lastReader != step) step.moveAfter(lastReader);
  }

  private static boolean reads(Instruction user, Value value) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) == value) return true;
    }
    return false;
  }
}
