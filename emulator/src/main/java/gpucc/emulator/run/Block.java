package gpucc.emulator.run;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.wave.Step;

/** Instructions that run one after the other, up to one that may branch or stop the wave. */
final class Block {
  final Located[] instructions;
  final Step[] steps;

  /** The address after the last instruction. */
  final long end;

  /** The number of instructions of each {@link Category}. */
  final int[] counts = new int[Category.values().length];

  Block(Located[] instructions, Step[] steps) {
    this.instructions = instructions;
    this.steps = steps;
    this.end = last().next();
    for (Located located : instructions) counts[located.category.ordinal()]++;
  }

  Located last() {
    return instructions[instructions.length - 1];
  }
}
