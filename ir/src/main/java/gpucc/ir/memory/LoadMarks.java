package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.SyncScope;
import gpucc.ir.Value;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Pointers;
import java.util.ArrayList;
import java.util.List;

/**
 * Flags the loads that cannot fault, and those of memory that nothing has written since the kernel
 * began. For the latter, a set of written objects flows forward. After a barrier it also holds what
 * the kernel publishes anywhere, since other threads may be further on.
 */
public final class LoadMarks {
  private static final long ANYTHING = 1L << 63;
  private static final long OTHER_THREADS = 1L << 62;
  private static final long SYNCHRONIZES = ANYTHING | OTHER_THREADS;
  private static final int MOST_OBJECTS = 62;

  private final AliasAnalysis aliases;
  private final List<Value> objects = new ArrayList<>();

  private LoadMarks(Function function) {
    aliases = new AliasAnalysis(function);
  }

  /** Marks what holds wherever the load is moved to. */
  public static void markInvariant(Function function) {
    AliasAnalysis aliases = new AliasAnalysis(function);
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (!i.is(Op.LOAD) || !i.isSimpleAccess()) continue;
        if (aliases.isNeverWritten(aliases.object(i.pointer()))) {
          i.setFlags(i.flags() | Flags.INVARIANT);
        }
      }
    }
  }

  public static void run(Function function) {
    markInvariant(function);
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (!i.is(Op.LOAD)) continue;
        boolean safe = Pointers.isDereferenceable(i.pointer(), i.type().storeSize());
        i.setFlags(
            (i.flags() & ~(Flags.NO_CLOBBER | Flags.DEREFERENCEABLE))
                | (safe ? Flags.DEREFERENCEABLE : 0)
                | (i.has(Flags.INVARIANT) ? Flags.NO_CLOBBER : 0));
      }
    }
    if (function.isKernel()) new LoadMarks(function).markUnwritten(function);
  }

  private void markUnwritten(Function function) {
    List<Block> order = Cfg.reversePostOrder(function);
    long[] own = new long[function.blockCount()];
    for (Block block : order) {
      for (Instruction i = block.first(); i != null; i = i.next()) own[block.id()] |= written(i);
    }
    long[] before = spread(order, own, false);
    long published = published(order, before, spread(order.reversed(), own, true));
    for (Block block : order) {
      long set = before[block.id()];
      for (Instruction i = block.first(); i != null; i = i.next()) {
        set |= written(i);
        boolean candidate =
            i.is(Op.LOAD)
                && i.isSimpleAccess()
                && i.pointer().type().addressSpace() == AddressSpace.GLOBAL;
        if (candidate && !touches((set & OTHER_THREADS) != 0 ? set | published : set, i)) {
          i.setFlags(i.flags() | Flags.NO_CLOBBER);
        }
      }
    }
  }

  /** For each block, the union of the sets of all blocks that can run before it, or after it. */
  private static long[] spread(List<Block> order, long[] own, boolean backward) {
    long[] sets = new long[own.length];
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : order) {
        long set = sets[block.id()];
        for (Block other : backward ? block.successors() : block.predecessors()) {
          set |= sets[other.id()] | own[other.id()];
        }
        changed |= set != sets[block.id()];
        sets[block.id()] = set;
      }
    }
    return sets;
  }

  /**
   * What one thread may write for another to read: all but the plain stores that follow its last
   * synchronisation. A store before the first counts, since ending releases a barrier too.
   */
  private long published(List<Block> order, long[] before, long[] after) {
    long published = 0;
    for (Block block : order) {
      boolean synchronizedBefore = (before[block.id()] & OTHER_THREADS) != 0;
      long pending = 0;
      for (Instruction i = block.first(); i != null; i = i.next()) {
        pending |= written(i);
        boolean synchronizes = (pending & SYNCHRONIZES) != 0;
        if (synchronizes || !synchronizedBefore) {
          published |= pending;
          pending = 0;
        }
        synchronizedBefore |= synchronizes;
      }
      if ((after[block.id()] & SYNCHRONIZES) != 0) published |= pending;
    }
    return published;
  }

  private long written(Instruction i) {
    if (!i.mayWriteMemory()) return 0;
    if (i.isAssembly()) return ANYTHING;
    if (i.is(Op.INTRINSIC)) {
      return i.isConvergent() ? OTHER_THREADS : i.operandCount() == 4 ? ANYTHING : 0;
    }
    if (i.is(Op.CALL)) return ANYTHING;
    boolean wide = i.access().scope().compareTo(SyncScope.WORKGROUP) > 0;
    if (wide && i.access().ordering().acquires()) return ANYTHING;
    if (i.is(Op.FENCE)) return OTHER_THREADS;
    long set = i.isSimpleAccess() ? 0 : OTHER_THREADS;
    if (!AddressSpace.overlap(i.pointer().type().addressSpace(), AddressSpace.GLOBAL)) return set;
    if (i.is(Op.LOAD)) return ANYTHING;
    Value object = aliases.object(i.pointer());
    if (!objects.contains(object)) {
      if (objects.size() == MOST_OBJECTS) return ANYTHING;
      objects.add(object);
    }
    return set | 1L << objects.indexOf(object);
  }

  private boolean touches(long set, Instruction load) {
    if ((set & ANYTHING) != 0) return true;
    Value object = aliases.object(load.pointer());
    for (int n = 0; n < objects.size(); n++) {
      if ((set >> n & 1) != 0 && aliases.mayShareBytes(object, objects.get(n))) return true;
    }
    return false;
  }
}
