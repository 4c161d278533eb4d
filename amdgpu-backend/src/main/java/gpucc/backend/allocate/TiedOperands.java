package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives an instruction that keeps part of its result's old value that value, by a copy before it.
 */
final class TiedOperands {
  /** Two larger tuples might not fit in the budget. */
  private static final int LARGEST_SHARED = 16;

  private TiedOperands() {}

  static void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      if (function.frame().multiplies()) freeSharedAddends(block);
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

  /** A C that later products start from too is read where it is, rather than copied for each. */
  private static void freeSharedAddends(MachineBlock block) {
    Set<Arg> readLater = new HashSet<>();
    for (Inst inst : block.insts().reversed()) {
      if (inst.isMatrix()
          && inst.results()[0].size() <= LARGEST_SHARED
          && !inst.opcode().keepsPartOfResult()
          && !readLater.add(inst.sources()[2])) inst.untie();
    }
  }
}
