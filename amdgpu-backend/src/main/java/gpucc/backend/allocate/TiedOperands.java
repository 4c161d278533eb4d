package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives an instruction that keeps part of its result's old value that value, by a copy before it.
 */
final class TiedOperands {
  private TiedOperands() {}

  static void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      List<Inst> insts = new ArrayList<>(block.insts().size());
      for (Inst inst : block.insts()) {
        if (inst.isTied()) {
          Arg[] sources = inst.sources();
          insts.add(Inst.copy(inst.results()[0], sources[sources.length - 1]));
          sources[sources.length - 1] = inst.results()[0];
        }
        insts.add(inst);
      }
      block.setInsts(insts);
    }
  }
}
