package gpucc.emulator.run;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.timing.Cost;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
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

  // Threads race on these, which at worst delays the fusing or does it twice.
  private int runs;
  private volatile Step @Nullable [] fused;

  BasicBlock(Located[] instructions, Step[] steps, Cost @Nullable [] costs) {
    this.costs = costs;
    this.instructions = instructions;
    this.steps = steps;
    this.end = last().next();
    for (Located located : instructions) counts[located.category.ordinal()]++;
  }

  /** Runs the block, which is fused when it has run {@code hotRuns} times. */
  void run(Wave wave, int hotRuns) {
    Step[] fast = fused;
    if (fast != null) {
      for (Step step : fast) step.run(wave);
    } else if (runs < hotRuns && ++runs == hotRuns) {
      fused = HotBlock.runAndFuse(this, wave);
    } else {
      interpret(wave, 0, steps.length);
    }
  }

  void interpret(Wave wave, int from, int to) {
    int i = from;
    try {
      for (; i < to; i++) steps[i].run(wave);
    } catch (WaveFault fault) {
      throw new LocatedFault(fault, instructions[i]);
    }
  }

  Located last() {
    return instructions[instructions.length - 1];
  }
}
