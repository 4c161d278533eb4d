package gpucc.backend.schedule;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.Liveness;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import java.util.BitSet;
import java.util.List;

/** How many scalar (0) and vector (1) registers are live between the instructions of a block. */
final class Demand {
  private final Liveness liveness;
  private final int[] liveStamp;
  private int stamp;

  Demand(MachineFunction function) {
    liveness = new Liveness(function);
    liveStamp = new int[function.wordCount()];
  }

  static int file(Slice slice) {
    return slice.bank().isLinear() ? 0 : 1;
  }

  /** For each file, the demand before each instruction and after the last. */
  int[][] of(MachineBlock block) {
    List<Inst> insts = block.insts();
    int[][] demand = new int[2][insts.size() + 1];
    int[] now = new int[2];
    stamp++;
    IntList out = liveness.liveOut(block);
    for (int i = 0; i < out.size(); i++) {
      liveStamp[out.get(i)] = stamp;
      now[liveness.owner(out.get(i)).bank().isLinear() ? 0 : 1]++;
    }
    for (int i = insts.size(); i >= 0; i--) {
      if (i < insts.size()) {
        update(insts.get(i).results(), now, false);
        update(insts.get(i).sources(), now, true);
      }
      demand[0][i] = now[0];
      demand[1][i] = now[1];
    }
    return demand;
  }

  /** The words that the instructions from an index on, or later blocks, read. */
  BitSet usedFrom(MachineBlock block, int index) {
    BitSet used = new BitSet();
    IntList out = liveness.liveOut(block);
    for (int i = 0; i < out.size(); i++) used.set(out.get(i));
    for (Inst inst : block.insts().subList(index, block.insts().size())) {
      for (Arg source : inst.sources()) {
        if (source instanceof Slice slice) {
          used.set(slice.firstWord(), slice.firstWord() + slice.size());
        }
      }
    }
    return used;
  }

  private void update(Arg[] args, int[] now, boolean live) {
    for (Arg arg : args) {
      if (!(arg instanceof Slice slice)) continue;
      for (int word = slice.firstWord(); word < slice.firstWord() + slice.size(); word++) {
        if ((liveStamp[word] == stamp) == live) continue;
        liveStamp[word] = live ? stamp : 0;
        now[file(slice)] += live ? 1 : -1;
      }
    }
  }
}
