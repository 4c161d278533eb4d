package gpucc.emulator.fusion;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.emulator.wave.ScalarStep;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import java.util.List;

/** Neighbouring instructions as one step. Whatever its loop cannot do is interpreted. */
public final class FusedRun implements Step {
  /** The JIT leaves a method alone that has over 8,000 bytes, and a statement takes about 25. */
  private static final int MOST_STATEMENTS = 260;

  /** One instruction with its step. */
  public record Part(Located instruction, Step step) {}

  private final LaneLoop loop;
  private final int mode;
  private final int[] maskRegisters;
  private final int[] cacheSlots;
  private final boolean changesScalars;
  private final Step interpreter;

  /**
   * @param parts as many as {@link #longest} allows
   * @param interpreter runs the same instructions one by one
   */
  public FusedRun(List<Part> parts, Wave example, Step interpreter) {
    LaneCode code = new LaneCode(example.mode, example.size);
    boolean scalars = false;
    for (Part part : parts) {
      describe(part, code);
      scalars |= part.step instanceof ScalarStep;
    }
    code.finish();
    this.loop = LoopWriter.load(code);
    this.mode = example.mode;
    this.maskRegisters = code.maskRegisters();
    this.cacheSlots = code.cacheSlots();
    this.changesScalars = scalars || maskRegisters.length > 0;
    this.interpreter = interpreter;
  }

  /** The first parts that can run as one, for waves in the example's mode. */
  public static List<Part> longest(List<Part> parts, Wave example) {
    LaneCode code = new LaneCode(example.mode, example.size);
    for (int i = 0; i < parts.size(); i++) {
      describe(parts.get(i), code);
      if (code.isRefused() || code.size() > MOST_STATEMENTS) return parts.subList(0, i);
    }
    return parts;
  }

  private static void describe(Part part, LaneCode code) {
    if (part.step instanceof ScalarStep step) {
      if (part.instruction.is(Category.SMEM)) code.noteAccess(LaneCode.Memory.GLOBAL, false);
      for (int place : part.instruction.reads.places()) code.noteScalarRead(place);
      for (int place : part.instruction.writes.places()) code.noteScalarWrite(place);
      code.once(
          (wave, _, _) -> {
            step.run(wave);
            return 0;
          });
    } else if (!part.step.equals(Step.NOTHING)) {
      code.describe(part.step);
    }
  }

  @Override
  public void run(Wave wave) {
    if (wave.mode != mode || lacksAllocations(wave)) {
      interpreter.run(wave);
      return;
    }
    long lanes = wave.exec();
    boolean scc = wave.scc;
    if (changesScalars) copy(wave.sgprs, wave.workspace.savedSgprs);
    int stopped;
    try {
      stopped = loop.run(wave, lanes);
    } catch (WaveFault beforeAnyLane) {
      stopped = 0;
    }
    if (stopped < Long.SIZE) interpretFrom(stopped, wave, lanes, scc);
  }

  /** So it is at the start of a launch. To fail in the loop instead would make the JIT redo it. */
  private boolean lacksAllocations(Wave wave) {
    for (int slot : cacheSlots) {
      if (wave.workspace.recentAllocations[slot].size() == 0) return true;
    }
    return false;
  }

  /** Starts again for the lanes that are left, and joins their bits of each mask to the others. */
  private void interpretFrom(int lane, Wave wave, long lanes, boolean scc) {
    int[] gathered = new int[maskRegisters.length];
    for (int i = 0; lane > 0 && i < gathered.length; i++) {
      gathered[i] = wave.sgprs[maskRegisters[i]];
    }
    if (changesScalars) copy(wave.workspace.savedSgprs, wave.sgprs);
    wave.scc = scc;
    wave.setMask(Wave.EXEC, lanes >>> lane << lane);
    interpreter.run(wave);
    wave.setMask(Wave.EXEC, lanes);
    for (int i = 0; i < gathered.length; i++) wave.sgprs[maskRegisters[i]] |= gathered[i];
  }

  private static void copy(int[] from, int[] to) {
    System.arraycopy(from, 0, to, 0, Wave.EXEC);
  }
}
