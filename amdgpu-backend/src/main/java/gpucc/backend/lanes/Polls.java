package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.Flags;
import gpucc.ir.Global;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.SyncScope;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The loops that may go on until another thread writes something, and the writes that may end them.
 * A loop polls if a walk back from its exits, through operands and branches, finds a read that can
 * see such a write.
 */
final class Polls {
  private final BlockOrder order;
  private final Joins joins;
  private final Summaries summaries;
  private final @Nullable Instruction[] byLoop;
  private final Set<Value> objects = new HashSet<>();
  private final BitSet spaces = new BitSet();

  /** Whether a plain store may end a poll even if the two seem to name different objects. */
  private boolean anyObject;

  Polls(BlockOrder order, Joins joins, Summaries summaries) {
    this.order = order;
    this.joins = joins;
    this.summaries = summaries;
    List<Block> blocks = order.blocks();
    byLoop = new Instruction[blocks.size()];
    if (!blocks.getFirst().function().isKernel()) expectAnyWrite();
    int[] traits = new int[blocks.size()];
    for (Block block : blocks.reversed()) {
      int loop = order.loopOf(block.id());
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.op().isPure()) continue;
        int own = summaries.traitsOf(it);
        if (loop != BlockOrder.NONE) traits[loop] |= own;
        if ((own & Summary.POLLS) != 0) expectAnyWrite();
        anyObject |= it.is(Op.FENCE) && it.access().scope().compareTo(SyncScope.AGENT) >= 0;
      }
      if (loop != block.id()) continue;
      if (order.parent(loop) != BlockOrder.NONE) traits[order.parent(loop)] |= traits[loop];
      examine(loop, traits[loop]);
    }
  }

  /** A read that the loop with this header waits on, or null if it does not poll. */
  @Nullable Instruction of(int loop) {
    return byLoop[loop];
  }

  /** Whether any thread may poll: in this function, its callees or its callers. */
  boolean mayExist() {
    return !spaces.isEmpty();
  }

  /**
   * Any atomic or volatile write counts, since a third thread may pass it on. A plain store counts
   * where it may be to what is polled.
   */
  boolean mayEndOne(Instruction it) {
    if (!Summaries.isSharedWrite(it)) return it.is(Intrinsic.GCN_EFFECT);
    if (!it.isSimpleAccess()) return true;
    for (int space = spaces.nextSetBit(0); space >= 0; space = spaces.nextSetBit(space + 1)) {
      if (!AddressSpace.overlap(space, it.pointer().type().addressSpace())) continue;
      Value object = Pointers.object(it.pointer());
      return anyObject || !isNamed(object) || objects.contains(object);
    }
    return false;
  }

  private static boolean isNamed(Value object) {
    return object instanceof Argument || object instanceof Global || object.is(Op.ALLOCA);
  }

  private void expectAnyWrite() {
    spaces.set(AddressSpace.FLAT);
    anyObject = true;
  }

  private void examine(int loop, int traits) {
    boolean reads = (traits & Summary.READS) != 0;
    // The fences of a barrier are no sign of polling.
    boolean fenced = (traits & (Summary.FENCES | Summary.BARRIERS)) == Summary.FENCES;
    if ((!reads && !fenced) || RetryLoops.isLockFree(order, loop)) return;
    Predicate<Instruction> mayPassOn = relays(loop, traits);
    for (Instruction it : causesOfLeaving(loop)) {
      boolean sees = (summaries.traitsOf(it) & Summary.READS) != 0;
      if (it.is(Op.CALL) || it.is(Intrinsic.GCN_EFFECT)) {
        if (!sees && !fenced) continue;
        expectAnyWrite();
      } else if (it.op().isMemoryAccess()) {
        int space = it.pointer().type().addressSpace();
        // What was read may have passed through a variable, or through another thread.
        boolean isRelayed =
            !sees
                && (AddressSpace.overlap(space, AddressSpace.PRIVATE)
                    || (reads && !it.has(Flags.INVARIANT) && mayPassOn.test(it)));
        if (!sees && !isRelayed && !(fenced && space != AddressSpace.CONSTANT)) continue;
        Value object = Pointers.object(it.pointer());
        if (isRelayed) expectAnyWrite();
        anyObject |= !isNamed(object);
        objects.add(object);
        spaces.set(space);
      } else {
        continue;
      }
      if (byLoop[loop] == null) byLoop[loop] = it;
    }
  }

  /** Which plain loads of a loop may see what it has polled. */
  private Predicate<Instruction> relays(int loop, int traits) {
    if ((traits & (Summary.MASKS | Summary.BARRIERS)) != 0) return _ -> true;
    Set<Value> written = new HashSet<>();
    for (Block block : order.blocks().subList(loop, order.latch(loop) + 1)) {
      for (Instruction it : block) {
        if (it.is(Op.CALL) && summaries.ofCall(it).has(Summary.READS)) return _ -> true;
        if (it.is(Op.STORE)) written.add(Pointers.object(it.pointer()));
      }
    }
    return load -> written.contains(Pointers.object(load.pointer()));
  }

  /** The instructions of a loop that decide whether a lane leaves it. */
  private List<Instruction> causesOfLeaving(int loop) {
    Set<Instruction> found = new LinkedHashSet<>();
    BitSet explained = new BitSet();
    ArrayDeque<Instruction> work = new ArrayDeque<>();
    for (Block block : order.blocks().subList(loop, order.latch(loop) + 1)) {
      for (Block target : block.successors()) {
        if (!order.contains(loop, target.id())) work.add(block.terminator());
      }
      for (Instruction it : block) {
        if ((summaries.traitsOf(it) & Summary.EXITS) != 0) work.add(it);
      }
    }
    while (!work.isEmpty()) {
      Instruction it = work.remove();
      if (!order.contains(loop, it.block().id()) || !found.add(it)) continue;
      for (Value operand : it.operands()) {
        if (operand instanceof Instruction source) work.add(source);
      }
      if (it.is(Op.PHI)) addBranchesTo(it.block(), work);
      // A block that always follows its dominator runs for the same reasons.
      int block = it.block().id();
      for (; block != loop && !explained.get(block - loop); block = order.dominator(block)) {
        explained.set(block - loop);
        if (joins.of(order.dominator(block)) != block) {
          addBranchesTo(order.blocks().get(block), work);
        }
      }
    }
    return List.copyOf(found);
  }

  private static void addBranchesTo(Block block, ArrayDeque<Instruction> work) {
    for (Block source : block.predecessors()) work.add(source.terminator());
  }
}
