package gpucc.ir.memory;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.Addresses.Address;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.memory.AllocaUses.Access;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Removes stores that a later one in the block overwrites unseen, and those to locals that nothing
 * reads afterwards.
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
    BitSet reading = new BitSet();
    Set<Instruction> reads = new HashSet<>();
    for (Access access : uses.accesses()) {
      if (!access.writes()) reads.add(access.instruction());
    }
    Deque<Block> work = new ArrayDeque<>();
    for (Instruction read : reads) {
      if (!reading.get(read.block().id())) work.addAll(read.block().predecessors());
      reading.set(read.block().id());
    }
    BitSet leadsToRead = new BitSet();
    while (!work.isEmpty()) {
      Block block = work.removeLast();
      if (!leadsToRead.get(block.id())) work.addAll(block.predecessors());
      leadsToRead.set(block.id());
    }
    Map<Block, Set<Instruction>> suspects = new LinkedHashMap<>();
    for (Access access : uses.accesses()) {
      Block block = access.instruction().block();
      if (access.writes() && !leadsToRead.get(block.id())) {
        suspects.computeIfAbsent(block, _ -> new HashSet<>()).add(access.instruction());
      }
    }
    suspects.forEach((block, writes) -> eraseAfterLastRead(block, writes, reads));
  }

  private static void eraseAfterLastRead(
      Block block, Set<Instruction> writes, Set<Instruction> reads) {
    Instruction i = block.terminator();
    while (i != null && !reads.contains(i) && !writes.isEmpty()) {
      Instruction previous = i.previous();
      if (writes.remove(i)) i.erase();
      i = previous;
    }
  }
}
