package gpucc.emulator.run;

import gpucc.emulator.decode.Category;
import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.FusedRun;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import java.util.ArrayList;
import java.util.List;

/** Parts a block that has proved hot into fused runs, and the steps between them. */
final class HotBlock {
  private HotBlock() {}

  /**
   * Runs the block once, and returns the steps for later times. Each run is made for the mode that
   * the wave has when it gets there.
   */
  static Step[] runAndFuse(BasicBlock block, Wave wave) {
    List<FusedRun.Part> parts = new ArrayList<>();
    for (int i = 0; i < block.steps.length; i++) {
      parts.add(new FusedRun.Part(block.instructions[i], block.steps[i]));
    }
    List<Step> steps = new ArrayList<>();
    int interpretedFrom = 0;
    int at = 0;
    while (at < parts.size()) {
      List<FusedRun.Part> run = FusedRun.longest(parts.subList(at, parts.size()), wave);
      int end = at + Math.max(1, run.size());
      if (isWorthFusing(run)) {
        if (interpretedFrom < at) steps.add(interpreter(block, interpretedFrom, at));
        steps.add(new FusedRun(run, wave, interpreter(block, at, end)));
        steps.getLast().run(wave);
        interpretedFrom = end;
      } else {
        block.interpret(wave, at, end);
      }
      at = end;
    }
    if (interpretedFrom < at) steps.add(interpreter(block, interpretedFrom, at));
    return steps.toArray(new Step[0]);
  }

  /** For one instruction of the ALU, the interpreter's loop is as good as a fused one. */
  private static boolean isWorthFusing(List<FusedRun.Part> run) {
    int gain = 0;
    for (FusedRun.Part part : run) {
      if (part.step() instanceof Fusable) gain += part.instruction().is(Category.VALU) ? 1 : 2;
    }
    return gain >= 2;
  }

  private static Step interpreter(BasicBlock block, int from, int to) {
    return wave -> block.interpret(wave, from, to);
  }
}
