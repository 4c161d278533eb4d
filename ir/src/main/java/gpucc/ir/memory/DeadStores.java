package gpucc.ir.memory;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.Addresses.Address;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.memory.AllocaUses.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes stores that a later one in the block overwrites unseen, and those to locals nobody reads.
 */
public final class DeadStores {
  private static final int WINDOW = 32;

  private DeadStores() {}

  public static void run(Function function) {
    for (Instruction alloca : AllocaUses.allocas(function)) removeIfUnread(alloca);
    AliasAnalysis aliases = new AliasAnalysis(function);
    List<Instruction> later = new ArrayList<>();
    for (Block block : function.blocks()) {
      later.clear();
      for (Instruction i = block.terminator(), previous; i != null; i = previous) {
        previous = i.previous();
        if (i.is(Op.STORE) && i.isSimpleAccess()) {
          if (isOverwritten(i, later, aliases)) i.erase();
          else later.add(i);
          if (later.size() > WINDOW) later.removeFirst();
        } else if (i.mayReadMemory()) {
          for (int n = later.size() - 1; n >= 0; n--) {
            if (aliases.mayTouch(i, later.get(n))) later.remove(n);
          }
        }
      }
    }
  }

  private static boolean isOverwritten(
      Instruction store, List<Instruction> later, AliasAnalysis aliases) {
    Address address = aliases.addresses().of(store.pointer());
    for (Instruction other : later) {
      if (other.accessType().storeSize() >= store.accessType().storeSize()
          && address.equals(aliases.addresses().of(other.pointer()))) {
        return true;
      }
    }
    return false;
  }

  private static void removeIfUnread(Instruction alloca) {
    AllocaUses uses = AllocaUses.of(alloca);
    if (uses == null) return;
    for (Access access : uses.accesses()) {
      if (!access.writes()) return;
    }
    for (Access access : uses.accesses()) access.instruction().erase();
  }
}
