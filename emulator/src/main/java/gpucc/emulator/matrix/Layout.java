package gpucc.emulator.matrix;

import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Broadcast;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Instruction;
import gpucc.isa.Matrix;
import gpucc.isa.Target;

/**
 * Which lanes hold what, after the chapters on matrices in the CDNA 3, RDNA 3 and RDNA 4 manuals.
 */
final class Layout {
  private static final int LANES = 64;

  private Layout() {}

  /**
   * For each element of C and D, by item and then by lane: its index among the blocks, their rows
   * and their columns. An item is a register, a pair of them or half of one.
   */
  static int[] ofSums(Instruction instruction, Target target) {
    Matrix matrix = instruction.opcode().matrix();
    int size = matrix.size();
    int[] elements = new int[matrix.blocks() * size * size];
    for (int element = 0; element < elements.length; element++) {
      int row = element / size % size;
      int place;
      if (instruction.opcode().format() == Format.MFMA) {
        place = ofMfmaRow(matrix, element / size / size, row);
      } else if (target.generation() == Generation.GFX11) {
        place = row * size;
      } else {
        // In wave64, the upper lanes hold what would be the upper half of the items.
        int items = size * size / target.waveSize();
        place = row % items * target.waveSize() + row % 8 / items * 32 + row / 8 * size;
      }
      elements[place + element % size] = element;
    }
    return elements;
  }

  private static int ofMfmaRow(Matrix matrix, int block, int row) {
    int size = matrix.size();
    int height = matrix.isDouble() ? 1 : 4;
    int blocksInItem = Math.ceilDiv(LANES, size * size / height);
    int rowsInItem = LANES / blocksInItem / size;
    int groups = size / (height * rowsInItem);
    int item =
        row % height + height * (row / (height * rowsInItem) + groups * (block / blocksInItem));
    // The manual has the rows of four blocks of doubles the other way round; AMD's calculator has
    // this.
    return item * LANES + size * (row / height % rowsInItem * blocksInItem + block % blocksInItem);
  }

  /** The lane from which a dense MFMA takes what a lane would give to A or B. */
  static int factorLane(Instruction instruction, int factor, int lane) {
    Matrix matrix = instruction.opcode().matrix();
    Broadcast broadcast = instruction.modifiers().broadcast();
    if (factor == 1) {
      return switch (broadcast.blgp()) {
        case 0 -> lane;
        case 1, 2 -> lane % 32 + 32 * (broadcast.blgp() - 1);
        case 3 -> (lane + 16) % LANES;
        default -> lane % 16 + 16 * (broadcast.blgp() - 4);
      };
    }
    int served = 1 << broadcast.cbsz();
    if (served > matrix.blocks() || broadcast.abid() >= served) {
      throw WaveFault.illegal("cbsz and abid name a block that the instruction lacks");
    }
    return lane + matrix.size() * (broadcast.abid() - lane / matrix.size() % served);
  }

  /** Whether an MFMA on doubles negates A, B or C. */
  static boolean negates(Instruction instruction, int source, Target target) {
    return instruction.opcode().matrix().isDouble()
        && target.family() != Family.GFX90A
        && (instruction.modifiers().broadcast().blgp() >> source & 1) != 0;
  }

  /** Which of the sets of indices in its register a sparse A uses. */
  static int indexSet(Instruction instruction) {
    Broadcast broadcast = instruction.modifiers().broadcast();
    return instruction.modifiers().opSel() | ((broadcast.cbsz() & 3) == 0 ? broadcast.abid() : 0);
  }
}
