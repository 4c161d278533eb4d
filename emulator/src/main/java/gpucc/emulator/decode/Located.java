package gpucc.emulator.decode;

import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Signature;
import gpucc.isa.Target;
import gpucc.isa.encoding.Printer;

/** An instruction at an address, with the registers that it uses. Compared by identity. */
public final class Located {
  public final long address;
  public final int size;
  public final Instruction instruction;
  public final Opcode opcode;
  public final Category category;

  /** All that it reads but a vector instruction's {@code exec}, and a load's own destination. */
  public final RegisterSet reads = new RegisterSet();

  public final RegisterSet writes = new RegisterSet();
  private final Target target;

  public Located(long address, int size, Instruction instruction, Target target) {
    this.address = address;
    this.size = size;
    this.instruction = instruction;
    this.target = target;
    this.opcode = instruction.opcode();
    this.category = Category.of(opcode);
    collect(instruction);
    Instruction second = instruction.modifiers().dual();
    if (second != null) collect(second);
  }

  public long next() {
    return address + size;
  }

  public boolean is(Category wanted) {
    return category == wanted;
  }

  public boolean isMatrix() {
    return opcode.format().isMatrix();
  }

  public boolean isTranscendental() {
    return opcode.signature().transcendental();
  }

  private void collect(Instruction part) {
    Signature signature = part.opcode().signature();
    for (int i = 0; i < part.sources().size(); i++) {
      if (part.source(i) instanceof Register register) {
        reads.add(register, sourceHalves(part, i, register));
      }
    }
    for (int i = 0; i < part.results().size(); i++) {
      if (!(part.result(i) instanceof Register register)) continue;
      int halves = resultHalves(part, register);
      writes.add(register, halves);
      if (signature.accumulates() && !opcode.format().isMemory()) reads.add(register, halves);
    }
    for (Register register : signature.implicitSources()) addImplicit(reads, register);
    for (Register register : signature.implicitResults()) addImplicit(writes, register);
  }

  /** The table names the pairs; of an implicit lane mask, wave32 uses only the low register. */
  private void addImplicit(RegisterSet set, Register register) {
    set.add(target.waveSize() == 32 ? register.part(0) : register, RegisterSet.WHOLE);
  }

  private static int sourceHalves(Instruction part, int index, Operand operand) {
    String name = part.opcode().name();
    if (operand instanceof Register register && register.isScalar()) return RegisterSet.WHOLE;
    if (part.opcode().format().isMemory()) {
      if (index == 0) return RegisterSet.WHOLE;
      if (name.endsWith("D16_HI")) return RegisterSet.HIGH_HALF;
      boolean narrow =
          name.endsWith("STORE_BYTE")
              || name.endsWith("STORE_SHORT")
              || name.equals("DS_WRITE_B8")
              || name.equals("DS_WRITE_B16");
      return narrow ? RegisterSet.LOW_HALF : RegisterSet.WHOLE;
    }
    if (name.contains("_MIX") && ((part.modifiers().opSelHigh() >> index) & 1) != 0) {
      return halves(OperandType.F16, part.modifiers(), index);
    }
    return halves(part.opcode().sources().get(index), part.modifiers(), index);
  }

  private static int resultHalves(Instruction part, Register register) {
    String name = part.opcode().name();
    if (register.isScalar()) return RegisterSet.WHOLE;
    if (part.opcode().format().isMemory() || part.opcode().format() == Format.VOP3P) {
      if (name.endsWith("D16_HI") || name.contains("MIXHI")) return RegisterSet.HIGH_HALF;
      boolean low = name.endsWith("D16") || name.contains("MIXLO");
      return low ? RegisterSet.LOW_HALF : RegisterSet.WHOLE;
    }
    return halves(part.opcode().results().getFirst(), part.modifiers(), 3);
  }

  private static int halves(OperandType type, Modifiers modifiers, int opSelBit) {
    if (!type.isHalf() || modifiers.sdwa() != null) return RegisterSet.WHOLE;
    return ((modifiers.opSel() >> opSelBit) & 1) != 0
        ? RegisterSet.HIGH_HALF
        : RegisterSet.LOW_HALF;
  }

  @Override
  public String toString() {
    return Printer.print(instruction, target).strip();
  }
}
