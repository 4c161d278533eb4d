package gpucc.emulator.check;

import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.InlineConstants;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one instruction must keep by itself: register counts, alignment, and read ports. */
public final class OperandRules {
  private static final int BANKS = 4;

  private final Target target;
  private final KernelDescriptor descriptor;
  private final OperandErrata errata;

  /** With {@code recentErrata}, also checks the rules that released versions of clang break. */
  public OperandRules(Target target, KernelDescriptor descriptor, boolean recentErrata) {
    this.errata = new OperandErrata(target, descriptor, recentErrata);
    this.target = target;
    this.descriptor = descriptor;
  }

  /** Throws a {@link WaveFault} if the instruction breaks a rule. */
  public void check(Instruction instruction) {
    checkRegisters(instruction.results());
    checkRegisters(instruction.sources());
    Instruction second = instruction.modifiers().dual();
    if (second != null) {
      check(second);
      checkBanks(instruction, second);
    }
    if (instruction.opcode().format().isValu()) checkConstantBus(instruction);
    if (instruction.opcode().format().isMatrix()) checkMatrix(instruction);
    errata.check(instruction);
  }

  /**
   * A result of over four registers is written in parts, while the sources are still being read.
   */
  private void checkMatrix(Instruction instruction) {
    Register result = (Register) instruction.result(0);
    if (instruction.addend() instanceof Operand.Constant && !target.has(Feature.CONSTANT_ADDENDS)) {
      throw WaveFault.illegal(target.processor() + " misreads a constant as the C of an MFMA");
    }
    if (result.count() <= 4 || instruction.opcode().signature().accumulates()) return;
    // LLVM lets the factors of an MFMA overlap a sum that stays in place.
    for (int i = instruction.opcode().format() == Format.MFMA ? 2 : 0; i < 3; i++) {
      if (instruction.source(i) instanceof Register source
          && source.overlaps(result)
          && !(i == 2 && source.equals(result))) {
        throw WaveFault.illegal("the result of a matrix instruction overlaps a source");
      }
    }
  }

  private void checkRegisters(List<Operand> operands) {
    for (Operand operand : operands) {
      if (!(operand instanceof Register register) || register.isNull()) continue;
      switch (register.file()) {
        case SCALAR -> checkScalar(register);
        case VECTOR -> checkVector(register, "v", descriptor.vgprs());
        case ACCUMULATOR -> checkVector(register, "a", descriptor.agprs());
      }
    }
  }

  private void checkScalar(Register register) {
    if (register.index() >= target.addressableSgprs()) return;
    // From gfx10 every wave has all the SGPRs.
    if (!target.atLeast(Generation.GFX10)) checkCount(register, "s", descriptor.sgprs());
    checkAlignment(register, "s", register.count() > 2 ? 4 : register.count());
  }

  private void checkVector(Register register, String prefix, int declared) {
    checkCount(register, prefix, declared);
    if (target.has(Feature.ALIGNED_VGPR_TUPLES)) {
      checkAlignment(register, prefix, Math.min(register.count(), 2));
    }
  }

  private static void checkCount(Register register, String prefix, int declared) {
    int last = register.index() + register.count() - 1;
    if (last >= declared) {
      throw WaveFault.illegal(
          prefix + last + " is past the " + declared + " that the kernel's descriptor allocates");
    }
  }

  private static void checkAlignment(Register register, String prefix, int alignment) {
    if (register.index() % alignment != 0) {
      throw WaveFault.illegal(
          "the tuple at " + prefix + register.index() + " must be aligned to " + alignment);
    }
  }

  private void checkConstantBus(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.V_WRITELANE_B32) return; // Its lane select has a path of its own.
    Set<Integer> registers = new HashSet<>();
    boolean literal = false;
    for (int i = 0; i < instruction.sources().size(); i++) {
      OperandType type = opcode.sources().get(i);
      if (instruction.source(i) instanceof Operand.Constant constant) {
        literal |= type != OperandType.B16 && !InlineConstants.isInline(constant.bits(), type);
      } else if (instruction.source(i) instanceof Register register) {
        if (register.isScalar() && !register.isNull()) registers.add(register.index());
      }
    }
    int count = registers.size() + (literal ? 1 : 0);
    if (count > target.constantBusLimit(opcode)) {
      throw WaveFault.illegal(
          "a vector instruction reads "
              + count
              + " scalar values, more than the constant bus carries");
    }
  }

  /** gfx12 lets a pair share a register, and gives a second move the port of the third source. */
  private void checkBanks(Instruction x, Instruction y) {
    boolean lenient = target.atLeast(Generation.GFX12);
    if (lenient && x.opcode() == Opcode.V_MOV_B32 && y.opcode() == Opcode.V_MOV_B32) return;
    if (target.has(Feature.LITERALS_64)) return; // gfx1250 has other ports.
    for (int i = 0; i < 2; i++) {
      if (portSource(x, i) instanceof Register a
          && portSource(y, i) instanceof Register b
          && !a.isScalar()
          && !b.isScalar()
          && a.index() % BANKS == b.index() % BANKS
          && !(lenient && a.index() == b.index())) {
        throw WaveFault.illegal(
            "v" + a.index() + " and v" + b.index() + " of a dual-issue pair are in the same bank");
      }
    }
  }

  private static Operand portSource(Instruction instruction, int index) {
    return index < instruction.sources().size() ? instruction.source(index) : Operand.OFF;
  }
}
