package gpucc.emulator.access;

import gpucc.emulator.wave.Step;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.lang.invoke.VarHandle;

/** Makes the steps of the instructions that have an address, and of cache controls. */
public final class MemorySteps {
  private MemorySteps() {}

  public static Step of(Instruction instruction, Target target, long address) {
    // There are no caches to write back or invalidate, but the host's cores need the ordering.
    if (instruction.sources().isEmpty()) return _ -> VarHandle.fullFence();
    if (instruction.opcode() == Opcode.GLOBAL_PREFETCH_B8) return Step.NOTHING;
    Format format = instruction.opcode().format();
    if (format == Format.SMEM) return new ScalarLoadStep(instruction, target, address);
    if (format == Format.MUBUF) return new BufferStep(instruction, target, address);
    if (format != Format.DS) return new FlatStep(instruction, target, address);
    return switch (instruction.opcode().name()) {
      case "DS_BPERMUTE_B32" -> PermuteSteps.permute(instruction, target, true);
      case "DS_PERMUTE_B32" -> PermuteSteps.permute(instruction, target, false);
      case "DS_SWIZZLE_B32" -> PermuteSteps.swizzle(instruction, target);
      default -> new DataShareStep(instruction, target, address);
    };
  }
}
