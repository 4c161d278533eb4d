package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.MemoryOperand;
import gpucc.backend.mir.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Moves an instruction up to the first of a window, together with what it is computed from. */
final class Reordering {
  /** Each one that moves up lengthens a live range. */
  private static final int MOST_MOVED = 10;

  private final IntList needed = new IntList();
  private final BitSet moved = new BitSet();

  /** Whether the instruction at an index is independent of the first, and its inputs can move. */
  boolean canJoinFirst(List<Inst> window, int index) {
    needed.clear();
    moved.clear();
    need(window.get(index));
    boolean movesLoad = false;
    for (int i = index - 1; i >= 0; i--) {
      Inst inst = window.get(i);
      if (inst.kind() == Inst.Kind.CALL || (movesLoad && inst.hasEffect())) return false;
      if (!isNeeded(inst)) continue;
      if (i == 0 || !isMovable(inst) || moved.cardinality() == MOST_MOVED) return false;
      MemoryOperand memory = inst.memory();
      movesLoad |= memory != null && memory.kind() != MemoryOperand.Kind.INVARIANT_LOAD;
      moved.set(i);
      need(inst);
    }
    return true;
  }

  /** Takes out of the window what the instruction at an index is computed from. */
  List<Inst> hoistInputs(List<Inst> window, int index) {
    canJoinFirst(window, index);
    List<Inst> inputs = new ArrayList<>();
    for (int i = moved.nextSetBit(0); i >= 0; i = moved.nextSetBit(i + 1)) {
      inputs.add(window.remove(i - inputs.size()));
    }
    return inputs;
  }

  private static boolean isMovable(Inst inst) {
    return !inst.hasEffect()
        && !inst.writesScc()
        && !inst.readsScc()
        && !inst.touchesFixedRegisters();
  }

  private void need(Inst inst) {
    for (Arg source : inst.sources()) {
      if (source instanceof Slice slice) needed.add(slice.temp().id());
    }
  }

  private boolean isNeeded(Inst inst) {
    for (Arg result : inst.results()) {
      int temp = result instanceof Slice slice ? slice.temp().id() : -1;
      for (int i = 0; i < needed.size(); i++) {
        if (needed.get(i) == temp) return true;
      }
    }
    return false;
  }
}
