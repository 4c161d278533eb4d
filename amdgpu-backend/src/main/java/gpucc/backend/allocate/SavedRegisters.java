package gpucc.backend.allocate;

import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.IntList;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Temp;
import java.util.BitSet;

/** The callee-saved registers that an allocated function has to preserve. */
public final class SavedRegisters {
  private SavedRegisters() {}

  /** The SGPRs, which go to the lanes after those of the scalar slots. */
  public static IntList scalars(MachineFunction function) {
    IntList saved = of(function, Bank.SCALAR);
    if (!function.frame().isKernel() && function.frame().makesCalls()) {
      saved.add(Convention.FRAME_POINTER.index());
    }
    return saved;
  }

  /** The VGPRs, except those that hold scalars: they are saved for inactive lanes too. */
  public static IntList vectors(MachineFunction function) {
    return of(function, Bank.VECTOR);
  }

  private static IntList of(MachineFunction function, Bank bank) {
    IntList saved = new IntList();
    if (function.frame().isKernel()) return saved;
    BitSet used = new BitSet();
    for (Temp temp : function.temps()) {
      if (temp.bank() != bank || temp.register() == Temp.UNASSIGNED) continue;
      if (!function.frame().lanes().contains(temp)) {
        used.set(temp.register(), temp.register() + temp.size());
      }
    }
    for (int number = used.nextSetBit(0); number >= 0; number = used.nextSetBit(number + 1)) {
      if (Convention.isCalleeSaved(bank, number)) saved.add(number);
    }
    return saved;
  }
}
