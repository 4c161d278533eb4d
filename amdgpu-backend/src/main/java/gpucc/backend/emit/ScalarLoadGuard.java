package gpucc.backend.emit;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.Slice;
import gpucc.isa.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Scalar loads and vector stores go through different caches, so a later store could overtake a
 * scalar load of memory that may be written. This finds where such a load has to be waited for.
 */
final class ScalarLoadGuard {
  private final List<MemoryOperand> stores = new ArrayList<>();
  private final List<Inst> pending = new ArrayList<>();

  ScalarLoadGuard(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) {
        MemoryOperand memory = inst.memory();
        if (memory != null && memory.writes()) stores.add(memory);
      }
    }
  }

  /** Call this for each instruction in order. Nothing stays pending at the end of a block. */
  boolean mustWaitBefore(Inst inst, boolean endsBlock) {
    MemoryOperand memory = inst.memory();
    if (!pending.isEmpty() && !inst.isCopy() && readsPending(inst)) pending.clear();
    boolean wait = !pending.isEmpty() && (endsBlock || inst.isOrdered());
    if (memory != null && memory.writes()) {
      for (Inst load : pending) wait |= memory.mayOverlap(Objects.requireNonNull(load.memory()));
    }
    if (wait) pending.clear();
    if (memory != null
        && memory.kind() == MemoryOperand.Kind.LOAD
        && inst.opcode().format() == Format.SMEM) {
      if (mayBeWritten(memory)) pending.add(inst);
    }
    return wait;
  }

  private boolean mayBeWritten(MemoryOperand loaded) {
    for (MemoryOperand store : stores) {
      if (store.mayOverlap(loaded)) return true;
    }
    return false;
  }

  /** Scalar loads return out of order, so the wait for one of them covers all. */
  private boolean readsPending(Inst inst) {
    for (Arg source : inst.sources()) {
      for (Inst load : pending) {
        if (source instanceof Slice slice && slice.temp() == ((Slice) load.results()[0]).temp()) {
          return true;
        }
      }
    }
    return false;
  }
}
