package gpucc.backend.emit;

import gpucc.isa.Instruction;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.Block;
import java.util.List;

/** One more than the highest register of each file that some code names. */
public record RegisterUse(int vgprs, int agprs, int sgprs) {
  public static RegisterUse of(List<Block> blocks, Target target) {
    int[] ends = new int[Register.File.values().length];
    for (Block block : blocks) {
      for (Instruction instruction : block.instructions()) {
        note(instruction, ends, target);
        Instruction second = instruction.modifiers().dual();
        if (second != null) note(second, ends, target);
      }
    }
    return new RegisterUse(
        ends[Register.File.VECTOR.ordinal()],
        ends[Register.File.ACCUMULATOR.ordinal()],
        ends[Register.File.SCALAR.ordinal()]);
  }

  private static void note(Instruction instruction, int[] ends, Target target) {
    for (List<Operand> operands : List.of(instruction.results(), instruction.sources())) {
      for (Operand operand : operands) {
        if (!(operand instanceof Register register)) continue;
        if (register.isScalar() && register.index() >= target.addressableSgprs()) continue;
        int file = register.file().ordinal();
        ends[file] = Math.max(ends[file], register.index() + register.count());
      }
    }
  }

  public RegisterUse max(RegisterUse other) {
    return new RegisterUse(
        Math.max(vgprs, other.vgprs), Math.max(agprs, other.agprs), Math.max(sgprs, other.sgprs));
  }
}
