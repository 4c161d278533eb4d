package gpucc.emulator.scalar;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Target;

/** The ways in which a wave aborts its kernel: through the trap handler, or by an interrupt. */
final class TrapSteps {
  /** The answer to a request for the doorbell. Only its low ten bits name the queue. */
  static final int DOORBELL = 0x5a5a_5923;

  private static final int ABORT_TRAP = 2;
  private static final int DEBUG_TRAP = 3;
  private static final int INTERRUPT_MESSAGE = 1;
  private static final int ABORT_OF_THIS_QUEUE = 0x400 | (DOORBELL & 0x3ff);

  private TrapSteps() {}

  static Step trap(Instruction instruction, Target target) {
    int id = instruction.immediate();
    if (id == DEBUG_TRAP || (id == ABORT_TRAP && target.has(Feature.TRAP_IS_IGNORED))) {
      return Step.NOTHING;
    }
    boolean needsQueue = id == ABORT_TRAP && target.has(Feature.TRAP_NEEDS_QUEUE);
    return wave -> {
      if (needsQueue && wave.pair(0) != wave.queueAddress) {
        throw WaveFault.illegal("the trap handler needs the address of the queue in s[0:1]");
      }
      throw trapped();
    };
  }

  /** The driver stops the queue at this interrupt, whatever the wave goes on to do. */
  static Step message(Instruction instruction) {
    if (instruction.immediate() != INTERRUPT_MESSAGE) return Step.NOTHING;
    return wave -> {
      if (wave.sgprs[Wave.M0] == ABORT_OF_THIS_QUEUE) throw trapped();
    };
  }

  static Step halt(Instruction instruction) {
    if (instruction.immediate() == 0) return Step.NOTHING;
    return _ -> {
      throw new WaveFault(
          DeviceFault.Kind.DEADLOCK,
          WaveFault.WHOLE_WAVE,
          "the wave halts, and has not told the host that its queue must abort");
    };
  }

  private static WaveFault trapped() {
    return new WaveFault(DeviceFault.Kind.TRAP, WaveFault.WHOLE_WAVE, "the kernel trapped");
  }
}
