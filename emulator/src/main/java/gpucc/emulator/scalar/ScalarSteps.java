package gpucc.emulator.scalar;

import gpucc.emulator.lanes.Comparison;
import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.Lanes;
import gpucc.emulator.lanes.Numbers;
import gpucc.emulator.wave.ScalarStep;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import org.jspecify.annotations.Nullable;

/** Makes the steps of the scalar instructions that compute a value. */
public final class ScalarSteps {
  private ScalarSteps() {}

  /** The step of an instruction, or null if it is none of these. */
  public static @Nullable Step of(Instruction instruction) {
    String name = instruction.opcode().name().substring("S_".length());
    if (name.startsWith("CMP_") || name.startsWith("CMPK_")) {
      return comparison(instruction, Comparison.named(name.substring(name.indexOf('_') + 1)));
    }
    if (name.startsWith("MOVREL")) return relativeMove(instruction, name.startsWith("MOVRELS"));
    ScalarAlu.Operation operation = ScalarAlu.arithmetic(name);
    if (operation != null) return compute(instruction, operation, false);
    operation = ScalarAlu.logic(name.replace("_SAVEEXEC", ""));
    if (operation != null && name.contains("_SAVEEXEC")) return saveExec(instruction, operation);
    if (operation != null) return compute(instruction, operation, true);
    Lane32 shared = Lanes.narrow(name);
    return shared == null ? null : sharedWithVectorUnit(instruction, shared);
  }

  /** The old result follows the sources of an instruction that accumulates. */
  private static ScalarSource source(Instruction instruction, int index) {
    Opcode opcode = instruction.opcode();
    if (index >= instruction.sources().size()) {
      return opcode.signature().accumulates()
          ? ScalarSource.of(instruction.result(0))
          : ScalarSource.ZERO;
    }
    if (opcode.sources().get(index) == OperandType.IMM16 && opcode.name().endsWith("I32")) {
      return ScalarSource.constant(Numbers.unsigned((short) instruction.immediate()));
    }
    return ScalarSource.of(instruction.source(index));
  }

  private static ScalarStep compute(
      Instruction instruction, ScalarAlu.Operation operation, boolean testsResult) {
    ScalarSource a = source(instruction, 0);
    ScalarSource b = source(instruction, 1);
    boolean hasResult = !instruction.results().isEmpty();
    int result = hasResult ? ScalarSource.slotOfResult(instruction.result(0)) : Wave.DISCARD;
    boolean wide = hasResult && instruction.opcode().results().getFirst().bits() == 64;
    return wave -> {
      long value = operation.apply(wave, a.read(wave), b.read(wave));
      wave.sgprs[result] = (int) value;
      if (wide) wave.sgprs[result + 1] = (int) (value >>> 32);
      if (testsResult) wave.scc = wide ? value != 0 : (int) value != 0;
    };
  }

  private static ScalarStep comparison(Instruction instruction, Comparison comparison) {
    ScalarSource a = source(instruction, comparison.swapped() ? 1 : 0);
    ScalarSource b = source(instruction, comparison.swapped() ? 0 : 1);
    int wanted = comparison.inverted() ? 0 : 1;
    if (comparison.isWide()) {
      Lane64 test = comparison.wide();
      return wave -> wave.scc = test.apply(a.read(wave), b.read(wave), 0) == wanted;
    }
    Lane32 test = comparison.narrow();
    return wave -> wave.scc = test.apply((int) a.read(wave), (int) b.read(wave), 0) == wanted;
  }

  private static Step saveExec(Instruction instruction, ScalarAlu.Operation operation) {
    ScalarSource source = source(instruction, 0);
    int result = ScalarSource.slotOfResult(instruction.result(0));
    boolean wide = instruction.opcode().results().getFirst().bits() == 64;
    return wave -> {
      long saved = wave.pair(Wave.EXEC);
      long exec = operation.apply(wave, source.read(wave), saved);
      if (wide) {
        wave.setPair(result, saved);
        wave.setPair(Wave.EXEC, exec);
      } else {
        wave.sgprs[result] = (int) saved;
        wave.sgprs[Wave.EXEC] = (int) exec;
      }
      wave.scc = wide ? exec != 0 : (int) exec != 0;
    };
  }

  private static ScalarStep sharedWithVectorUnit(Instruction instruction, Lane32 operation) {
    ScalarSource a = source(instruction, 0);
    ScalarSource b = source(instruction, 1);
    ScalarSource c = source(instruction, 2);
    int result = ScalarSource.slotOfResult(instruction.result(0));
    return wave ->
        wave.sgprs[result] =
            operation.apply((int) a.read(wave), (int) b.read(wave), (int) c.read(wave));
  }

  private static Step relativeMove(Instruction instruction, boolean indexesSource) {
    if (!(instruction.source(0) instanceof Register source)) {
      throw WaveFault.illegal("the emulator's s_movrel takes only registers");
    }
    int result = ScalarSource.slotOfResult(instruction.result(0));
    return wave -> {
      int from = source.index() + (indexesSource ? wave.sgprs[Wave.M0] : 0);
      int to = result + (indexesSource ? 0 : wave.sgprs[Wave.M0]);
      int indexed = indexesSource ? from : to;
      if (indexed < 0 || indexed > Wave.VCC - source.count()) {
        throw WaveFault.illegal("the index in m0 leads outside the SGPRs");
      }
      System.arraycopy(wave.sgprs, from, wave.sgprs, to, source.count());
    };
  }
}
