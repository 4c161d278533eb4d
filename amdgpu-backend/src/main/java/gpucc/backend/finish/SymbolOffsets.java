package gpucc.backend.finish;

import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.program.Block;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps addresses right when waits come between {@code s_getpc_b64} and the additions of a symbol's
 * distance: the distance counts from its own literal, so its addend grows by what was inserted.
 */
final class SymbolOffsets {
  private SymbolOffsets() {}

  static void run(List<Block> blocks) {
    for (Block block : blocks) {
      List<Instruction> instructions = block.instructions();
      for (int i = 0; i < instructions.size(); i++) {
        if (instructions.get(i).opcode() == Opcode.S_GETPC_B64) adjust(instructions, i + 1);
      }
    }
  }

  private static void adjust(List<Instruction> instructions, int start) {
    int inserted = 0;
    for (int i = start; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      if (instruction.opcode() == Opcode.S_GETPC_B64) return;
      if (instruction.opcode().format() == Format.SOPP
          || instruction.opcode() == Opcode.S_WAITCNT_VSCNT) {
        inserted += 4;
      } else if (!instruction.sources().isEmpty()
          && instruction.sources().getLast()
              instanceof Operand.Symbol(String name, long addend, boolean high)) {
        List<Operand> sources = new ArrayList<>(instruction.sources());
        sources.set(sources.size() - 1, new Operand.Symbol(name, addend + inserted, high));
        instructions.set(
            i,
            new Instruction(
                instruction.opcode(),
                instruction.results(),
                sources,
                instruction.modifiers(),
                instruction.line()));
        if (high) return;
      }
    }
  }
}
