package gpucc.emulator.decode;

import gpucc.isa.Format;
import gpucc.isa.Opcode;

/** The classes of instructions that statistics count. */
public enum Category {
  VALU,
  SALU,
  VMEM,
  SMEM,
  LDS,
  BRANCH,
  /** Counter waits, nops, delays and barriers. */
  WAIT;

  static Category of(Opcode opcode) {
    Format format = opcode.format();
    if (format.isValu()) return VALU;
    if (format.isVectorMemory()) return VMEM;
    if (format == Format.SMEM) return SMEM;
    if (format == Format.DS) return LDS;
    String name = opcode.name();
    if (opcode.isBranch()) return BRANCH;
    if (name.startsWith("S_WAIT") || name.startsWith("S_BARRIER")) return WAIT;
    return switch (name) {
      case "S_SETPC_B64", "S_SWAPPC_B64", "S_CALL_B64", "S_ENDPGM" -> BRANCH;
      case "S_NOP", "S_DELAY_ALU", "S_SLEEP" -> WAIT;
      default -> SALU;
    };
  }
}
