package gpucc.backend.finish;

import gpucc.backend.mir.Convention;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.encoding.Encoder;
import gpucc.isa.program.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns branches of more than 128 KiB into computed jumps, through the spare SGPRs. */
final class LongBranches {
  private static final int REACH_WORDS = Short.MAX_VALUE;
  private static final int MOST_INSTRUCTION_WORDS = 4;

  /** What a branch can grow to. Measuring with this spares a second round. */
  private static final int MOST_JUMP_WORDS = 11;

  private static final Register SPARE = Convention.SPARE;

  private final Target target;
  private final List<Block> out = new ArrayList<>();
  private int nextLabel;

  private LongBranches(Target target) {
    this.target = target;
  }

  static void run(List<Block> blocks, Target target) {
    long count = 0;
    for (Block block : blocks) count += block.instructions().size();
    if (count * MOST_INSTRUCTION_WORDS >= REACH_WORDS) new LongBranches(target).rewrite(blocks);
  }

  private void rewrite(List<Block> blocks) {
    Encoder encoder = new Encoder(target);
    Map<Integer, Integer> starts = new HashMap<>();
    List<Integer> branchPositions = new ArrayList<>();
    int position = 0;
    for (Block block : blocks) {
      starts.put(block.label(), position);
      nextLabel = Math.max(nextLabel, block.label() + 1);
      for (Instruction instruction : block.instructions()) {
        if (instruction.opcode().isBranch()) branchPositions.add(position);
        position +=
            instruction.opcode().isBranch() ? MOST_JUMP_WORDS : encoder.encode(instruction).length;
      }
    }
    int branches = 0;
    for (Block block : blocks) {
      start(block.label());
      for (Instruction instruction : block.instructions()) {
        if (instruction.opcode().isBranch()
            && instruction.source(0) instanceof Operand.Label(int to)) {
          int distance = Math.abs(starts.getOrDefault(to, 0) - branchPositions.get(branches++));
          if (distance + MOST_JUMP_WORDS >= REACH_WORDS) {
            jump(instruction.opcode(), to);
            continue;
          }
        }
        add(instruction);
      }
    }
    blocks.clear();
    blocks.addAll(out);
  }

  private void start(int label) {
    out.add(new Block(label, new ArrayList<>()));
  }

  private void add(Instruction instruction) {
    out.getLast().instructions().add(instruction);
  }

  private void jump(Opcode branch, int to) {
    int anchor = nextLabel++;
    int after = nextLabel++;
    if (branch != Opcode.S_BRANCH) add(Instruction.of(inverse(branch), new Operand.Label(after)));
    if (target.has(Feature.UNGUARDED_READS)) add(AluWait.of(AluWait.MEMORY_SOURCES).instruction);
    add(Instruction.of(Opcode.S_GETPC_B64, SPARE));
    start(anchor);
    awaitSgprs();
    add(
        Instruction.of(
            Opcode.S_ADD_U32,
            SPARE.part(0),
            SPARE.part(0),
            new Operand.LabelDistance(to, anchor, false)));
    add(
        Instruction.of(
            Opcode.S_ADDC_U32,
            SPARE.part(1),
            SPARE.part(1),
            new Operand.LabelDistance(to, anchor, true)));
    awaitSgprs();
    add(Instruction.of(Opcode.S_SETPC_B64, SPARE));
    start(after);
  }

  private void awaitSgprs() {
    boolean wave64 =
        target.family().within(Family.GFX1100, Family.GFX1150) && target.waveSize() == 64;
    if (wave64 || target.family() == Family.GFX1200) {
      add(AluWait.of(AluWait.SALU_SGPRS).instruction);
    }
  }

  private static Opcode inverse(Opcode branch) {
    return switch (branch) {
      case S_CBRANCH_SCC0 -> Opcode.S_CBRANCH_SCC1;
      case S_CBRANCH_SCC1 -> Opcode.S_CBRANCH_SCC0;
      case S_CBRANCH_VCCZ -> Opcode.S_CBRANCH_VCCNZ;
      case S_CBRANCH_VCCNZ -> Opcode.S_CBRANCH_VCCZ;
      case S_CBRANCH_EXECZ -> Opcode.S_CBRANCH_EXECNZ;
      case S_CBRANCH_EXECNZ -> Opcode.S_CBRANCH_EXECZ;
      default -> throw new AssertionError(branch);
    };
  }
}
