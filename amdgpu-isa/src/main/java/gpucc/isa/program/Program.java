package gpucc.isa.program;

import gpucc.isa.Instruction;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * All device code and data for one target. Only as assembly may it mention undefined symbols.
 *
 * @param printfFormats the entries of the {@code amdhsa.printf} metadata
 */
public record Program(
    Target target, List<Function> functions, List<Variable> variables, List<String> printfFormats) {

  /** The same program without source lines, so that it gets no line table and names no file. */
  public Program withoutLines() {
    List<Function> stripped = new ArrayList<>();
    for (Function function : functions) {
      List<Block> blocks = new ArrayList<>();
      for (Block block : function.blocks()) {
        List<Instruction> instructions = new ArrayList<>(block.instructions().size());
        for (Instruction instruction : block.instructions()) instructions.add(instruction.at(null));
        blocks.add(new Block(block.label(), instructions));
      }
      stripped.add(new Function(function.name(), blocks, function.kernel(), function.exported()));
    }
    return new Program(target, stripped, variables, printfFormats);
  }
}
