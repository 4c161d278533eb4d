package gpucc.driver.device;

import gpucc.driver.job.Options;
import gpucc.ir.Block;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.SyncScope;

/** Marks a file's atomics with what its flags promise, so that a device link still knows. */
final class AtomicPromises {
  private AtomicPromises() {}

  static void mark(Module module, Options.Device options) {
    int onAll =
        (options.atomicsOnFineGrainedMemory ? 0 : Flags.NO_FINE_GRAINED_MEMORY)
            | (options.atomicsOnRemoteMemory ? 0 : Flags.NO_REMOTE_MEMORY);
    boolean mayFlush =
        options.atomicsIgnoreDenormals || options.unsafeFloatAtomics || options.flushDenormals;
    if (onAll == 0 && !mayFlush) return;
    for (Function function : module.definedFunctions()) {
      for (Block block : function.blocks()) {
        for (Instruction it : block) {
          if (!it.is(Op.ATOMICRMW)) continue;
          boolean isFloat = it.type().scalar().isFloat();
          boolean unsafe =
              isFloat && options.unsafeFloatAtomics && it.access().scope() != SyncScope.SYSTEM;
          it.setFlags(
              it.flags()
                  | onAll
                  | (unsafe ? Flags.NO_FINE_GRAINED_MEMORY : 0)
                  | (isFloat && mayFlush ? Flags.IGNORE_DENORMAL_MODE : 0));
        }
      }
    }
  }
}
