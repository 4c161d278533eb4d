package gpucc.backend.emit;

import gpucc.backend.mir.MachineBlock;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.program.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Adds the branches between lowered blocks: past empty blocks, and none to the next block. */
final class BranchLayout {
  private final List<MachineBlock> blocks;
  private final List<List<Instruction>> bodies;
  private final int[] destination;
  private final BitSet labelled = new BitSet();

  BranchLayout(List<MachineBlock> blocks, List<List<Instruction>> bodies) {
    this.blocks = blocks;
    this.bodies = bodies;
    destination = new int[blocks.size()];
  }

  List<Block> run() {
    for (int index = blocks.size() - 1; index >= 0; index--) {
      List<MachineBlock> successors = blocks.get(index).linearSuccessors();
      destination[index] = index;
      if (index == 0 || !bodies.get(index).isEmpty() || successors.size() != 1) continue;
      int next = successors.getFirst().index();
      if (next > index) {
        destination[index] = destination[next];
      } else if (!bodies.get(next).isEmpty()) {
        // An empty back edge. A header with code is sure to be kept.
        destination[index] = next;
      }
    }
    List<Integer> kept = new ArrayList<>();
    for (int index = 0; index < blocks.size(); index++) {
      if (destination[index] == index) kept.add(index);
    }
    BitSet branches = new BitSet();
    for (int i = 0; i < kept.size(); i++) {
      int index = kept.get(i);
      int before = bodies.get(index).size();
      addBranches(blocks.get(index), i + 1 < kept.size() ? kept.get(i + 1) : -1);
      branches.set(
          index,
          bodies.get(index).size() > before || blocks.get(index).linearSuccessors().isEmpty());
    }
    List<Block> result = new ArrayList<>();
    boolean open = false;
    for (int index : kept) {
      if (open && !labelled.get(index)) result.getLast().instructions().addAll(bodies.get(index));
      else result.add(new Block(index, bodies.get(index)));
      open = !branches.get(index);
    }
    return result;
  }

  /** The labels that some branch names. */
  BitSet targets() {
    return labelled;
  }

  private void addBranches(MachineBlock block, int next) {
    List<MachineBlock> successors = block.linearSuccessors();
    if (successors.isEmpty()) return;
    List<Instruction> body = bodies.get(block.index());
    int taken = destination[successors.getFirst().index()];
    int otherwise = destination[successors.getLast().index()];
    if (taken == next && otherwise != next) {
      body.add(branch(inverse(block.terminator().opcode()), otherwise));
      return;
    }
    if (taken != otherwise) body.add(branch(block.terminator().opcode(), taken));
    if (otherwise == next) return;
    List<Instruction> there = bodies.get(otherwise);
    boolean ends = there.size() == 1 && there.getFirst().opcode() == Opcode.S_ENDPGM;
    body.add(ends && taken == otherwise ? there.getFirst() : branch(Opcode.S_BRANCH, otherwise));
  }

  private Instruction branch(Opcode opcode, int target) {
    labelled.set(target);
    return Instruction.of(opcode, new Operand.Label(target));
  }

  private static Opcode inverse(Opcode branch) {
    return switch (branch) {
      case S_CBRANCH_SCC1 -> Opcode.S_CBRANCH_SCC0;
      case S_CBRANCH_VCCNZ -> Opcode.S_CBRANCH_VCCZ;
      case S_CBRANCH_EXECZ -> Opcode.S_CBRANCH_EXECNZ;
      case S_CBRANCH_EXECNZ -> Opcode.S_CBRANCH_EXECZ;
      default -> throw new IllegalStateException(branch + " has no inverse");
    };
  }
}
