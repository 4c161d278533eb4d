package gpucc.backend.finish;

import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Target;
import gpucc.isa.encoding.Encoder;
import gpucc.isa.program.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lengthens each branch over exactly 63 words, which gfx1010 to gfx1013 get wrong. */
final class BranchPadding {
  private static final int FAULTY_DISTANCE = 0x3f;

  /** The instruction of a block before {@code next}; it ends at the word {@code end}. */
  private record Branch(Block block, int next, int end, int label) {}

  private BranchPadding() {}

  /** A nop lengthens the branches around it too, hence the rounds. */
  static void run(List<Block> blocks, Target target) {
    Encoder encoder = new Encoder(target);
    while (true) {
      List<Branch> faulty = faultyBranches(blocks, encoder);
      if (faulty.isEmpty()) return;
      for (Branch branch : faulty.reversed()) {
        branch.block.instructions().add(branch.next, Instruction.of(Opcode.S_NOP, 0));
      }
    }
  }

  private static List<Branch> faultyBranches(List<Block> blocks, Encoder encoder) {
    Map<Integer, Integer> starts = new HashMap<>();
    List<Branch> branches = new ArrayList<>();
    int position = 0;
    for (Block block : blocks) {
      starts.put(block.label(), position);
      int index = 0;
      for (Instruction instruction : block.instructions()) {
        position += encoder.encode(instruction).length;
        index++;
        if (instruction.opcode().isBranch()
            && instruction.source(0) instanceof Operand.Label(int to)) {
          branches.add(new Branch(block, index, position, to));
        }
      }
    }
    branches.removeIf(
        branch -> starts.getOrDefault(branch.label, 0) - branch.end != FAULTY_DISTANCE);
    return branches;
  }
}
