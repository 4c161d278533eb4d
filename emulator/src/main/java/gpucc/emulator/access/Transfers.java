package gpucc.emulator.access;

import static gpucc.emulator.access.Transfer.NO_REGISTER;

import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.emulator.wave.Workspace;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.List;

/** Reads what a vector memory or DS instruction transfers from its name and operands. */
final class Transfers {
  private static final int COHERENT = Modifiers.GLC | Modifiers.SC1 | Modifiers.SCOPE_SYS;

  private Transfers() {}

  static int cacheSlot(long address) {
    return (int) (address >> 3) & (Workspace.CACHED_ALLOCATIONS - 1);
  }

  /** A load or store of some registers, or of the part of one that the name says. */
  static Transfer plain(AccessKind kind, String name, Register data, Target target, long address) {
    int bytes = 4 * data.count();
    if (name.contains("BYTE") || hasType(name, "8")) {
      bytes = 1;
    } else if (name.contains("SHORT") || hasType(name, "16")) {
      bytes = 2;
    }
    boolean signed = name.contains("_SBYTE") || name.contains("_SSHORT") || name.contains("_I");
    boolean clears = kind == AccessKind.READ && target.sramecc().mayBeOn();
    Transfer.Part part = Transfer.Part.WHOLE;
    if (name.endsWith("D16")) part = clears ? Transfer.Part.ONLY_LOW : Transfer.Part.LOW;
    if (name.endsWith("D16_HI")) part = clears ? Transfer.Part.ONLY_HIGH : Transfer.Part.HIGH;
    return new Transfer(
        kind, bytes, Wave.indexOf(data), signed, part, null, false, cacheSlot(address));
  }

  private static boolean hasType(String name, String bits) {
    for (String letter : List.of("_B", "_I", "_U")) {
      if (name.contains(letter.concat(bits))) return true;
    }
    return false;
  }

  /**
   * An atomic of {@code words} words.
   *
   * @param comparand the register that a compare-and-swap compares with
   */
  static Transfer atomic(
      Instruction instruction,
      String name,
      int words,
      int data,
      int comparand,
      Target target,
      long address) {
    Lane64 operation = AtomicOperation.named(name);
    if (operation == null) throw WaveFault.illegal("the emulator does not know this atomic");
    Operand returned = instruction.results().isEmpty() ? null : instruction.result(0);
    int result = returned == null ? NO_REGISTER : Wave.indexOf(returned);
    return new Transfer(
        AccessKind.ATOMIC,
        4 * words,
        data,
        false,
        Transfer.Part.WHOLE,
        new Transfer.Atomic(
            operation, comparand, result, !AtomicOperation.reachesHost(name, target)),
        false,
        cacheSlot(address));
  }

  /** The transfer of a flat, global, scratch or buffer instruction. */
  static Transfer ofVectorMemory(Instruction instruction, Target target, long address) {
    String name = instruction.opcode().name();
    if (name.contains("_LOAD_")) {
      Transfer load =
          plain(AccessKind.READ, name, (Register) instruction.result(0), target, address);
      return (instruction.modifiers().flags() & COHERENT) != 0 ? load.polling() : load;
    }
    Register data = (Register) instruction.sources().getLast();
    if (name.contains("_STORE_")) return plain(AccessKind.WRITE, name, data, target, address);
    String operation = name.substring(name.indexOf("ATOMIC_") + "ATOMIC_".length());
    boolean compares = operation.startsWith("CMPSWAP");
    int words = compares ? data.count() / 2 : data.count();
    int first = Wave.indexOf(data);
    return atomic(
        instruction,
        operation,
        words,
        first,
        compares ? first + words : NO_REGISTER,
        target,
        address);
  }
}
