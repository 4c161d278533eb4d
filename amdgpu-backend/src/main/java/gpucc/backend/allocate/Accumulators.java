package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Moves the sums of MFMA instructions to AGPRs. gfx908 needs all of them there. From gfx90a they
 * are better off in VGPRs, which the ALU can reach, so they move only while those are too few:
 * first the ones that the ALU touches least.
 */
final class Accumulators {
  private final MachineFunction function;
  private final boolean unified;

  Accumulators(MachineFunction function) {
    this.function = function;
    this.unified = function.target().has(Feature.UNIFIED_AGPRS);
  }

  /** Says whether any web has moved. */
  boolean move(List<Web> webs, Pressure vgprs, int end) {
    List<Web> sums = new ArrayList<>(webs);
    sums.removeIf(web -> !web.isSum);
    sums.sort(Comparator.comparingDouble(web -> web.otherAccesses / (double) web.length));
    Pressure agprs = new Pressure(List.of(), end, function.frame().budget().agprs());
    boolean moved = false;
    for (Web web : sums) {
      if (unified && !(vgprs.isCrowdedBy(web) && agprs.admit(web))) continue;
      vgprs.remove(web);
      web.members.forEach(Temp::moveToAccumulators);
      moved = true;
    }
    if (moved) function.blocks().forEach(this::rewrite);
    return moved;
  }

  private void rewrite(MachineBlock block) {
    List<Inst> insts = new ArrayList<>(block.insts().size());
    for (Inst inst : block.insts()) {
      if (inst.isMatrix()) {
        // A sparse A's indices belong in VGPRs, and C in the file of D.
        boolean inAgprs =
            isAccumulator(inst.results()[0]) && !inst.opcode().signature().accumulates();
        if (inst.sources()[2] instanceof Slice third && isAccumulator(third) != inAgprs) {
          inst.sources()[2] = copy(third, inAgprs ? Bank.ACCUMULATOR : Bank.VECTOR, insts);
        }
      }
      if (inst.isCopy() || inst.isMatrix()) insts.add(inst);
      else rewrite(inst, insts);
    }
    block.setInsts(insts);
  }

  private Slice copy(Arg source, Bank bank, List<Inst> insts) {
    Slice copy = function.newTemp(bank, source.size());
    insts.add(Inst.copy(copy, source));
    return copy;
  }

  /** What the instruction cannot have in AGPRs passes through VGPRs. */
  private void rewrite(Inst inst, List<Inst> insts) {
    Arg[] sources = inst.sources();
    Arg[] results = inst.results();
    int data = unified ? dataOperand(inst) : -1;
    for (int i = 0; i < sources.length; i++) {
      if (isAccumulator(sources[i]) && i != data) sources[i] = copy(sources[i], Bank.VECTOR, insts);
    }
    insts.add(inst);
    if (data == sources.length) return;
    for (int i = 0; i < results.length; i++) {
      if (!isAccumulator(results[i])) continue;
      Arg vector =
          inst.isTied() && i == 0
              ? sources[sources.length - 1]
              : function.newTemp(Bank.VECTOR, results[i].size());
      insts.add(Inst.copy(results[i], vector));
      results[i] = vector;
    }
  }

  /**
   * The only operand of data that a memory instruction has, which may be AGPRs: the index of a
   * source, the number of sources for the result, or -1 if there is not exactly one.
   */
  private static int dataOperand(Inst inst) {
    if (!inst.isMemoryFormat()) return -1;
    Format format = inst.opcode().format();
    int addressParts = format == Format.DS ? 1 : format == Format.MUBUF ? 3 : 2;
    boolean single = inst.sources().length + inst.results().length == addressParts + 1;
    return single && inst.memory() != null && !inst.opcode().isAtomic() ? addressParts : -1;
  }

  private static boolean isAccumulator(Arg arg) {
    return arg instanceof Slice slice && slice.bank() == Bank.ACCUMULATOR;
  }
}
