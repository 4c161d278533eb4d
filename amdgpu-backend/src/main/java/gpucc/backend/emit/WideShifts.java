package gpucc.backend.emit;

import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.Block;
import java.util.ArrayList;
import java.util.List;

/**
 * Works around {@link Feature#SHIFT_MISREADS_LAST_VGPR}. A shift by a register that may be the
 * wave's last runs with that register swapped into another, which costs no register and no wave.
 */
final class WideShifts {
  private WideShifts() {}

  static void run(List<Block> blocks, Target target) {
    if (!target.has(Feature.SHIFT_MISREADS_LAST_VGPR)) return;
    int used = RegisterUse.of(blocks, target).vgprs();
    if (used == 0 || used % target.vgprAllocationGranule() != 0) return;
    Register last = Register.vgpr(used - 1);
    for (Block block : blocks) {
      List<Instruction> original = List.copyOf(block.instructions());
      block.instructions().clear();
      for (Instruction it : original) {
        boolean misreads = it.opcode().isWideShift() && it.source(0).equals(last);
        block.instructions().addAll(misreads ? swapped(it, last) : List.of(it));
      }
    }
  }

  /** The amount may be the high half of the value or the result, so whole pairs change places. */
  private static List<Instruction> swapped(Instruction shift, Register amount) {
    Register from = Register.vgpr(amount.index() - 1, 2);
    Register to = Register.vgpr(0, 2);
    while (mentions(shift, to)) to = Register.vgpr(to.index() + 2, 2);
    List<Instruction> swaps = new ArrayList<>();
    for (int half = 0; half < 2; half++) {
      if (!mentions(shift, from.part(half))) continue;
      swaps.add(Instruction.of(Opcode.V_SWAP_B32, from.part(half), to.part(half)).at(shift.line()));
    }
    List<Instruction> code = new ArrayList<>(swaps);
    code.add(
        new Instruction(
            shift.opcode(),
            moved(shift.results(), from, to),
            moved(shift.sources(), from, to),
            shift.modifiers(),
            shift.line()));
    code.addAll(swaps);
    return code;
  }

  private static boolean mentions(Instruction it, Register register) {
    return Peepholes.mentions(it.results(), register) || Peepholes.mentions(it.sources(), register);
  }

  private static List<Operand> moved(List<Operand> operands, Register from, Register to) {
    List<Operand> moved = new ArrayList<>();
    for (Operand operand : operands) {
      moved.add(
          operand instanceof Register register && register.overlaps(from)
              ? Register.vgpr(register.index() - from.index() + to.index(), register.count())
              : operand);
    }
    return moved;
  }
}
