package gpucc.backend.emit;

import gpucc.backend.mir.MaskOps;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Drops a move that repeats an earlier one, as the phis of a loop and of its bypass often do. */
final class RedundantMoves {
  private static final int MOST_REMEMBERED = 40;

  private final List<Instruction> holding = new ArrayList<>();
  private final MaskOps masks;
  private final Register exec;

  private RedundantMoves(Target target) {
    masks = new MaskOps(target);
    exec = target.exec();
  }

  /** Follows the code from each block that is a branch target to the next such one. */
  static void run(List<Block> blocks, BitSet targets, Target target) {
    RedundantMoves pass = new RedundantMoves(target);
    for (Block block : blocks) {
      if (targets.get(block.label())) pass.holding.clear();
      List<Instruction> kept = new ArrayList<>(block.instructions().size());
      for (Instruction instruction : block.instructions()) {
        if (!pass.isRedundant(instruction)) kept.add(instruction);
      }
      block.instructions().clear();
      block.instructions().addAll(kept);
    }
  }

  private boolean isRedundant(Instruction it) {
    boolean move = isMove(it);
    for (int i = 0; move && i < holding.size(); i++) {
      Instruction earlier = holding.get(i);
      if (Peepholes.same(earlier.result(0), it.result(0))
          && Peepholes.same(earlier.source(0), it.source(0))) {
        return true;
      }
    }
    if (holding.isEmpty() && !move) return false;
    if (it.opcode() == Opcode.S_SWAPPC_B64 || addsLanes(it)) holding.clear();
    for (Operand result : it.results()) {
      if (!(result instanceof Register written)) continue;
      holding.removeIf(
          known ->
              Peepholes.mentions(known.results(), written)
                  || Peepholes.mentions(known.sources(), written));
    }
    if (move && holding.size() == MOST_REMEMBERED) holding.removeFirst();
    if (move) holding.add(it);
    return false;
  }

  private boolean isMove(Instruction it) {
    Opcode opcode = it.opcode();
    return (opcode == Opcode.V_MOV_B32
            || opcode == Opcode.V_MOV_B64
            || opcode == Opcode.S_MOV_B32
            || opcode == Opcode.S_MOV_B64)
        && it.modifiers() == Modifiers.NONE
        && !Peepholes.mentions(it.results(), exec)
        && !Peepholes.mentions(it.sources(), exec)
        && !Peepholes.mentions(it.sources(), (Register) it.result(0));
  }

  private boolean addsLanes(Instruction it) {
    Opcode opcode = it.opcode();
    if (opcode == masks.andSaveExec() || opcode == masks.andNotSaveExec()) return false;
    if ((opcode == masks.and() || opcode == masks.andNot()) && Peepholes.same(it.source(0), exec)) {
      return false;
    }
    return opcode.signature().writesExec() || Peepholes.mentions(it.results(), exec);
  }
}
