package gpucc.emulator.run;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.timing.Cost;
import gpucc.emulator.wave.Step;
import org.jspecify.annotations.Nullable;

/** Instructions that run one after the other, up to one that may branch or stop the wave. */
final class BasicBlock {
  final Located[] instructions;
  final Step[] steps;

  /** The address after the last instruction. */
  final long end;

  /** The number of instructions of each {@link Category}. */
  final int[] counts = new int[Category.values().length];

  /** Null unless launches are timed. */
  final Cost @Nullable [] costs;

  BasicBlock(Located[] instructions, Step[] steps, Cost @Nullable [] costs) {
    this.costs = costs;
    this.instructions = instructions;
    this.steps = steps;
    this.end = last().next();
    for (Located located : instructions) counts[located.category.ordinal()]++;
  }

  Located last() {
    return instructions[instructions.length - 1];
  }
}
