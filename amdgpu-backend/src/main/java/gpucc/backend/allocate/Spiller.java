package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves temporaries to slots. Copies take slots as they are; other instructions get a short-lived
 * register that is loaded before them or stored after them. Constants are made again instead.
 */
final class Spiller {
  /** A value that was in a register at most this many instructions ago is not loaded again. */
  private static final int REUSE_DISTANCE = 6;

  private record Recent(Slice register, int index) {}

  private final MachineFunction function;
  private final boolean reuse;
  private final Arg.@Nullable Imm[] constants;
  private final Map<Slice, Recent> recent = new HashMap<>();

  Spiller(MachineFunction function, boolean reuse) {
    this.function = function;
    this.reuse = reuse;
    this.constants = new Arg.Imm[function.temps().size()];
  }

  void spill(List<Web> victims) {
    for (Web web : victims) {
      if (!web.isSpillable()) throw new IllegalStateException("no register for " + web.members);
      for (Temp member : web.members) {
        if (member.isSpillable()) member.spill();
      }
    }
    findConstants();
    for (MachineBlock block : function.blocks()) rewrite(block);
  }

  private void findConstants() {
    boolean[] defined = new boolean[constants.length];
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        for (Arg result : inst.results()) {
          if (!(result instanceof Slice slice) || !slice.bank().isSlot()) continue;
          int id = slice.temp().id();
          boolean alone = !defined[id] && inst.isCopy() && inst.results().length == 1;
          constants[id] = alone && inst.sources()[0] instanceof Arg.Imm imm ? imm : null;
          defined[id] = true;
        }
      }
    }
  }

  private Arg contents(Slice slot) {
    Arg.Imm constant = constants[slot.temp().id()];
    return constant == null ? slot : constant.part(slot.offset(), slot.size());
  }

  private void rewrite(MachineBlock block) {
    List<Inst> insts = new ArrayList<>(block.insts().size());
    recent.clear();
    for (Inst inst : block.insts()) {
      if (inst.isCopy()) rewriteCopy(inst, insts);
      else rewriteInstruction(inst, insts);
    }
    block.setInsts(insts);
  }

  private void rewriteCopy(Inst inst, List<Inst> insts) {
    Arg[] sources = inst.sources();
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] instanceof Slice slot && slot.bank().isSlot()) sources[i] = contents(slot);
    }
    if (inst.results()[0] instanceof Slice slot && slot.bank().isSlot()) {
      if (constants[slot.temp().id()] != null) return;
    }
    insts.add(inst);
  }

  private void rewriteInstruction(Inst inst, List<Inst> insts) {
    Arg[] sources = inst.sources();
    int reloads = insts.size();
    for (int i = 0; i < sources.length; i++) {
      if (!(sources[i] instanceof Slice slot) || !slot.bank().isSlot()) continue;
      Recent last = recent.get(slot);
      Slice register;
      if (last != null && last.index() >= reloads - (reuse ? REUSE_DISTANCE : 0)) {
        register = last.register();
      } else {
        register = standIn(slot);
        insts.add(Inst.copy(register, contents(slot)));
      }
      recent.put(slot, new Recent(register, insts.size() - 1));
      sources[i] = register;
    }
    insts.add(inst);
    Arg[] results = inst.results();
    for (int i = 0; i < results.length; i++) {
      if (!(results[i] instanceof Slice slot) || !slot.bank().isSlot()) continue;
      Slice register = inst.isTied() ? (Slice) sources[sources.length - 1] : standIn(slot);
      results[i] = register;
      recent.remove(slot);
      if (reuse) recent.put(slot, new Recent(register, insts.size()));
      insts.add(Inst.copy(slot, register));
    }
    if (inst.kind() == Inst.Kind.CALL) recent.clear();
  }

  private Slice standIn(Slice slot) {
    Slice register =
        function.newTemp(slot.bank().isLinear() ? Bank.SCALAR : Bank.VECTOR, slot.size());
    if (!reuse) register.temp().forbidSpilling();
    return register;
  }
}
