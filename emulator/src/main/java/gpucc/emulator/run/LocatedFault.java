package gpucc.emulator.run;

import gpucc.emulator.decode.Located;
import gpucc.emulator.wave.WaveFault;
import org.jspecify.annotations.Nullable;

/** A fault, with the instructions that it concerns. */
final class LocatedFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  final WaveFault fault;
  final long address;

  /** Null if the words at the address could not be decoded. */
  final transient @Nullable Located instruction;

  /** The instruction that had to be waited for. */
  final transient @Nullable Located earlier;

  LocatedFault(
      WaveFault fault, long address, @Nullable Located instruction, @Nullable Located earlier) {
    super(fault.getMessage(), null, false, false);
    this.fault = fault;
    this.address = address;
    this.instruction = instruction;
    this.earlier = earlier;
  }

  LocatedFault(WaveFault fault, Located instruction) {
    this(fault, instruction.address, instruction, null);
  }
}
