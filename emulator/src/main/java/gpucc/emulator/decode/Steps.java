package gpucc.emulator.decode;

import gpucc.emulator.access.MemorySteps;
import gpucc.emulator.matrix.MatrixStep;
import gpucc.emulator.scalar.ControlSteps;
import gpucc.emulator.scalar.ScalarSteps;
import gpucc.emulator.vector.VectorSteps;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Target;

/** Finds what executes an instruction. */
public final class Steps {
  private Steps() {}

  /**
   * The step of an instruction.
   *
   * @throws WaveFault if the emulator cannot execute it
   */
  public static Step of(Located located, Target target) {
    Instruction instruction = located.instruction;
    Format format = located.opcode.format();
    Step step;
    if (format.isMatrix()) {
      step = new MatrixStep(instruction, target);
    } else if (format.isValu()) {
      step = VectorSteps.of(instruction, target);
    } else {
      step = ControlSteps.of(instruction, located.next(), target);
      if (step == null && format.isMemory()) {
        step = MemorySteps.of(instruction, target, located.address);
      }
      if (step == null) step = ScalarSteps.of(instruction);
    }
    if (step == null) throw WaveFault.illegal("the emulator cannot execute this instruction");
    return step;
  }
}
