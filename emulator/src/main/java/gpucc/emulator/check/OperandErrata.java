package gpucc.emulator.check;

import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor;

/** The operands that an encoding allows, and that some processors get wrong all the same. */
final class OperandErrata {
  private static final int VGPR_BLOCK = 8;

  private final Target target;
  private final KernelDescriptor descriptor;
  private final boolean recent;

  OperandErrata(Target target, KernelDescriptor descriptor, boolean recent) {
    this.target = target;
    this.descriptor = descriptor;
    this.recent = recent;
  }

  void check(Instruction it) {
    if (target.has(Feature.WIDE_MAD_CLOBBERS_SOURCES)) checkWideMad(it);
    if (target.has(Feature.FLAT_OFFSET_BUG)
        && it.opcode().format() == Format.FLAT
        && it.modifiers().offset() != 0) {
      throw WaveFault.illegal("erratum: a flat instruction's offset must be zero");
    }
    if (target.has(Feature.BRANCH_OFFSET_BUG) && it.opcode().isBranch() && it.immediate() == 0x3f) {
      throw WaveFault.illegal("erratum: a branch cannot skip exactly 63 words");
    }
    if (!recent) return;
    if (target.has(Feature.DUAL_SOURCES_NEED_PARITY)) checkParity(it);
    if (target.has(Feature.SHIFT_MISREADS_LAST_VGPR)) checkShift(it);
    if (target.has(Feature.PACKED_FLOATS_MISREAD_HIGH_WORDS)) checkPackedSelect(it);
  }

  private static void checkWideMad(Instruction it) {
    if (it.opcode() != Opcode.V_MAD_U64_U32 && it.opcode() != Opcode.V_MAD_I64_I32) return;
    for (Operand source : it.sources()) {
      // Code that wants only the low word leaves the addend's high one undefined.
      if (source instanceof Register register
          && register.part(0).overlaps((Register) it.result(0))) {
        throw WaveFault.illegal("erratum: the result of a 64-bit multiply-add overlaps a source");
      }
    }
  }

  private static void checkParity(Instruction x) {
    Instruction y = x.modifiers().dual();
    if (y == null) return;
    for (int slot = 0; slot < 2; slot++) {
      int first = vgpr(x, slot);
      int second = vgpr(y, slot);
      if (first >= 0 && second >= 0 && first % 2 == second % 2) {
        throw WaveFault.illegal(
            "erratum: v%d and v%d in one slot of a dual-issue pair must differ in parity"
                .formatted(first, second));
      }
    }
  }

  private void checkShift(Instruction it) {
    if (!it.opcode().isWideShift() || descriptor.agprs() > 0) return;
    int amount = vgpr(it, 0);
    if (amount == Math.ceilDiv(descriptor.vgprs(), VGPR_BLOCK) * VGPR_BLOCK - 1) {
      throw WaveFault.illegal(
          "erratum: a 64-bit shift misreads v" + amount + ", the wave's last VGPR");
    }
  }

  private static void checkPackedSelect(Instruction it) {
    int select = it.modifiers().opSel();
    boolean misreads =
        switch (it.opcode()) {
          case V_PK_ADD_F32, V_PK_MUL_F32 -> (select & 0b11) == 0b10;
          case V_PK_FMA_F32 -> (select & 0b110) != 0;
          default -> false;
        };
    if (misreads) throw WaveFault.illegal("erratum: this op_sel can lose the low lane's result");
  }

  /** The number of the VGPR that is a source, or -1. */
  private static int vgpr(Instruction it, int source) {
    return source < it.sources().size()
            && it.source(source) instanceof Register register
            && !register.isScalar()
        ? register.index()
        : -1;
  }
}
