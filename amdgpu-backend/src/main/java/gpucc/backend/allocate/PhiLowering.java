package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachinePhi;
import gpucc.backend.mir.Slice;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces each phi by a carrier that the predecessors write last and the block reads first
 * (Sreedhar's method I). No edge is split, which matters because a split logical edge would cost a
 * change of exec. The coalescer removes nearly all of these copies.
 */
public final class PhiLowering {
  private PhiLowering() {}

  private static final class Copies {
    final List<Arg> results = new ArrayList<>();
    final List<Arg> sources = new ArrayList<>();

    void add(Arg result, Arg source) {
      results.add(result);
      sources.add(source);
    }

    void insert(MachineBlock block, int position) {
      if (results.isEmpty()) return;
      Inst copy = new Inst(Inst.Kind.COPY, results.toArray(Inst.NONE), sources.toArray(Inst.NONE));
      block.insts().add(position, copy);
    }
  }

  public static void run(MachineFunction function) {
    List<Copies> outgoing = new ArrayList<>();
    for (int i = 0; i < function.blocks().size(); i++) outgoing.add(new Copies());
    for (MachineBlock block : function.blocks()) {
      Copies incoming = new Copies();
      for (MachinePhi phi : block.phis()) {
        Slice carrier = function.newTemp(phi.result().bank(), phi.result().size());
        incoming.add(phi.result().whole(), carrier);
        List<MachineBlock> predecessors = block.predecessors(carrier.bank().isLinear());
        for (int i = 0; i < predecessors.size(); i++) {
          outgoing.get(predecessors.get(i).index()).add(carrier, phi.inputs().get(i));
        }
      }
      block.phis().clear();
      incoming.insert(block, 0);
    }
    for (MachineBlock block : function.blocks()) {
      outgoing.get(block.index()).insert(block, block.insts().size() - 1);
    }
  }
}
