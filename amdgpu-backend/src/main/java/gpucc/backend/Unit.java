package gpucc.backend;

import gpucc.backend.abi.KernelSetup;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.select.Selector;
import gpucc.ir.Function;
import java.util.Objects;

/** A function on its way through the machine passes. */
record Unit(Function source, MachineFunction machine, Selector.Context context) {
  /** The initial state of a kernel. */
  KernelSetup setup() {
    return Objects.requireNonNull(context.setup());
  }
}
