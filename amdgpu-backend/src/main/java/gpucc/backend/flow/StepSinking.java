package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.List;

/** Steps a loop variable after the last use of its old value, so that one register holds both. */
public final class StepSinking {
  private StepSinking() {}

  public static void run(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction phi : block.phis()) {
        for (int i = 0; i < phi.operandCount(); i++) {
          if (phi.operand(i) instanceof Instruction step && isStep(step, phi)) {
            leaveBackEdge(step, block);
            sink(step, phi);
          }
        }
      }
    }
  }

  private static boolean isStep(Instruction step, Instruction phi) {
    return (step.is(Op.ADD) || step.is(Op.PTRADD)) && step.operand(0) == phi;
  }

  /** A step on the back edge of a one-block loop would cost each round a second branch. */
  private static void leaveBackEdge(Instruction step, Block header) {
    Block edge = step.block();
    boolean needsEdge = step.operand(1) instanceof Instruction stride && stride.block() == edge;
    if (!needsEdge && edge != header && edge.predecessors().equals(List.of(header))) {
      step.moveBefore(header.terminator());
    }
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
