package gpucc.driver.device;

import gpucc.ir.Module;
import gpucc.isa.Target;

/** Device code for one target. */
public record DeviceModule(Module module, Target target) {}
