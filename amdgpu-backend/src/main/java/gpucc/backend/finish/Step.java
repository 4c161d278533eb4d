package gpucc.backend.finish;

import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Signature;
import java.util.ArrayList;
import java.util.List;

/** An instruction with all the registers that it reads and writes, but for a vector one's exec. */
final class Step {
  final Instruction instruction;
  final Opcode opcode;
  final Format format;
  final Register[] reads;
  final Register[] writes;

  Step(Instruction instruction) {
    this.instruction = instruction;
    this.opcode = instruction.opcode();
    this.format = opcode.format();
    List<Register> read = new ArrayList<>(4);
    List<Register> written = new ArrayList<>(2);
    for (Instruction part = instruction; part != null; part = part.modifiers().dual()) {
      Signature signature = part.opcode().signature();
      addRegisters(part.sources(), read);
      addRegisters(signature.implicitSources(), read);
      addRegisters(part.results(), written);
      addRegisters(signature.implicitResults(), written);
      // Lanes that DPP leaves alone keep the old result.
      if (signature.accumulates() || part.modifiers().dpp() != null) {
        addRegisters(part.results(), read);
      }
    }
    this.reads = read.toArray(new Register[0]);
    this.writes = written.toArray(new Register[0]);
  }

  static Step of(Opcode opcode, int immediate) {
    return new Step(Instruction.of(opcode, immediate));
  }

  private static void addRegisters(List<? extends Operand> operands, List<Register> registers) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) instanceof Register register && !register.isNull()) {
        registers.add(register);
      }
    }
  }

  private static boolean overlaps(Register[] registers, Operand operand) {
    if (!(operand instanceof Register other)) return false;
    for (Register register : registers) {
      if (register.overlaps(other)) return true;
    }
    return false;
  }

  boolean reads(Operand operand) {
    return overlaps(reads, operand);
  }

  boolean writes(Operand operand) {
    return overlaps(writes, operand);
  }

  /** Whether the other step reads a scalar, or else a vector, register that this one writes. */
  boolean feeds(Step other, boolean scalar) {
    for (Register register : writes) {
      if (register.isScalar() == scalar && other.reads(register)) return true;
    }
    return false;
  }

  boolean feeds(Step other) {
    return feeds(other, false) || feeds(other, true);
  }

  boolean sharesResultWith(Step other) {
    for (Register register : writes) {
      if (other.writes(register)) return true;
    }
    return false;
  }

  boolean isTranscendental() {
    return opcode.signature().transcendental();
  }

  /** Whether this is an ALU instruction that only its registers tie to its place. */
  boolean isMovable() {
    if (!(format.isValu() || format.isSalu()) || writes.length == 0 || writes(Register.EXEC)) {
      return false;
    }
    return switch (opcode) {
      case S_GETPC_B64, S_SWAPPC_B64, S_CALL_B64, S_GETREG_B32, S_GET_SHADER_CYCLES_U64 -> false;
      case S_SENDMSG_RTN_B32, S_SENDMSG_RTN_B64, S_GET_BARRIER_STATE, S_BARRIER_SIGNAL_ISFIRST ->
          false;
      case S_MOVRELS_B32,
          S_MOVRELS_B64,
          S_MOVRELD_B32,
          S_MOVRELD_B64,
          V_MOVRELS_B32,
          V_MOVRELD_B32 ->
          false;
      default ->
          instruction.sources().isEmpty()
              || !(instruction.sources().getLast() instanceof Operand.Symbol);
    };
  }

  boolean isCall() {
    return opcode == Opcode.S_SWAPPC_B64 || opcode == Opcode.S_CALL_B64;
  }

  boolean isReturn() {
    return opcode == Opcode.S_SETPC_B64;
  }
}
