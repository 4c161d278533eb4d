package gpucc.backend.finish;

import gpucc.isa.Instruction;
import gpucc.isa.Operand;
import gpucc.isa.encoding.Decoder;
import gpucc.isa.object.CodeObject;
import gpucc.isa.program.Block;
import gpucc.isa.program.Function;
import gpucc.isa.program.Kernel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The functions of a code object, as blocks with labels. */
final class ClangFunctions {
  private ClangFunctions() {}

  static List<Function> of(CodeObject object) {
    CodeObject.Segment text =
        object.segments().stream().filter(CodeObject.Segment::executable).findFirst().orElseThrow();
    Decoder decoder = new Decoder(object.target());
    List<Function> functions = new ArrayList<>();
    for (CodeObject.Symbol symbol : object.symbols()) {
      if (!symbol.function()) continue;
      int start = (int) (symbol.address() - text.address());
      Map<Integer, Instruction> instructions = new TreeMap<>();
      Set<Integer> labels = new HashSet<>(Set.of(start));
      for (int at = start; at < start + symbol.size(); ) {
        Decoder.Decoded decoded = decoder.decode(text.bytes(), at);
        Instruction instruction = decoded.instruction();
        if (instruction.opcode().isBranch()) {
          int label = at + 4 + 4 * instruction.immediate();
          labels.add(label);
          instruction = Instruction.of(instruction.opcode(), new Operand.Label(label));
        }
        instructions.put(at, instruction);
        at += decoded.size();
      }
      List<Block> blocks = new ArrayList<>();
      instructions.forEach(
          (at, instruction) -> {
            if (labels.remove(at)) blocks.add(new Block(at, new ArrayList<>()));
            blocks.getLast().instructions().add(instruction);
          });
      // A block that cannot be reached may be empty, at the very end.
      for (int label : labels) blocks.add(new Block(label, new ArrayList<>()));
      Kernel kernel =
          object.kernels().stream()
              .filter(entry -> entry.name().equals(symbol.name()))
              .map(CodeObject.Entry::kernel)
              .findFirst()
              .orElse(null);
      functions.add(new Function(symbol.name(), blocks, kernel));
    }
    return functions;
  }
}
