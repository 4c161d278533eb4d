package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachinePhi;
import gpucc.backend.mir.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes the instructions, phis and parts of copies that no effect depends on. */
public final class DeadCode {
  private final List<Inst> insts = new ArrayList<>();
  private final BitSet liveInsts = new BitSet();
  private final BitSet liveTemps = new BitSet();
  private final int[] definition;
  private final @Nullable MachinePhi[] phis;
  private final IntList work = new IntList();

  private DeadCode(MachineFunction function) {
    definition = new int[function.temps().size()];
    phis = new MachinePhi[definition.length];
  }

  public static void run(MachineFunction function) {
    DeadCode pass = new DeadCode(function);
    pass.mark(function);
    pass.sweep(function);
  }

  private void mark(MachineFunction function) {
    IntList roots = new IntList();
    for (MachineBlock block : function.blocks()) {
      for (MachinePhi phi : block.phis()) phis[phi.result().id()] = phi;
      for (Inst inst : block.insts()) {
        for (Arg result : inst.results()) {
          if (result instanceof Slice slice) definition[slice.temp().id()] = insts.size();
        }
        if (inst.hasEffect() || inst == block.terminator()) roots.add(insts.size());
        insts.add(inst);
      }
    }
    while (!roots.isEmpty()) keep(roots.removeLast());
    while (!work.isEmpty()) {
      int temp = work.removeLast();
      MachinePhi phi = phis[temp];
      Inst inst = insts.get(definition[temp]);
      if (phi != null) {
        for (Arg input : phi.inputs()) need(input);
      } else if (inst.isCopy()) {
        for (int i = 0; i < inst.results().length; i++) {
          if (((Slice) inst.results()[i]).temp().id() == temp) need(inst.sources()[i]);
        }
      } else {
        keep(definition[temp]);
      }
    }
  }

  private void keep(int index) {
    if (liveInsts.get(index)) return;
    liveInsts.set(index);
    for (Arg source : insts.get(index).sources()) need(source);
    if (insts.get(index).readsScc()) {
      int writer = index - 1;
      while (!insts.get(writer).writesScc()) writer--;
      keep(writer);
    }
  }

  private void need(Arg arg) {
    if (arg instanceof Slice slice && !liveTemps.get(slice.temp().id())) {
      liveTemps.set(slice.temp().id());
      work.add(slice.temp().id());
    }
  }

  private void sweep(MachineFunction function) {
    int index = 0;
    for (MachineBlock block : function.blocks()) {
      block.phis().removeIf(phi -> !liveTemps.get(phi.result().id()));
      List<Inst> kept = new ArrayList<>(block.insts().size());
      for (Inst inst : block.insts()) {
        if (liveInsts.get(index++)) {
          kept.add(inst);
        } else if (inst.isCopy()) {
          keepLiveParts(inst, kept);
        }
      }
      block.setInsts(kept);
    }
  }

  private void keepLiveParts(Inst copy, List<Inst> kept) {
    List<Arg> results = new ArrayList<>();
    List<Arg> sources = new ArrayList<>();
    for (int i = 0; i < copy.results().length; i++) {
      if (!liveTemps.get(((Slice) copy.results()[i]).temp().id())) continue;
      results.add(copy.results()[i]);
      sources.add(copy.sources()[i]);
    }
    if (results.size() == copy.results().length) {
      kept.add(copy);
    } else if (!results.isEmpty()) {
      kept.add(new Inst(Inst.Kind.COPY, results.toArray(Inst.NONE), sources.toArray(Inst.NONE)));
    }
  }
}
