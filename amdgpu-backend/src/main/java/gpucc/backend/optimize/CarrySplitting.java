package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.List;

/** Splits each 64-bit scalar addition into the two instructions that SCC connects. */
public final class CarrySplitting {
  private CarrySplitting() {}

  public static void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      List<Inst> insts = new ArrayList<>(block.insts().size());
      for (Inst inst : block.insts()) {
        if (inst.kind() != Inst.Kind.WIDE_ADD) {
          insts.add(inst);
          continue;
        }
        Arg sum = inst.results()[0];
        Arg[] terms = inst.sources();
        insts.add(Inst.of(Opcode.S_ADD_U32, sum.word(0), terms[0], terms[1]).at(inst.line()));
        insts.add(Inst.of(Opcode.S_ADDC_U32, sum.word(1), terms[2], terms[3]).at(inst.line()));
      }
      block.setInsts(insts);
    }
  }
}
