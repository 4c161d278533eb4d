package gpucc.ir.memory;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Addresses.Address;
import gpucc.ir.analysis.AliasAnalysis;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What memory is known to hold during a walk down the dominator tree. Writes form a chain back to
 * the entry; a join adds those of all blocks between it and its dominator. An earlier access still
 * tells a location's value if no write since then may touch it.
 */
public final class KnownMemory {
  private static final int LONGEST_WALK = 128;
  private static final int LARGEST_REGION = 128;

  /** A null instruction stands for writes to anything. */
  private record Write(@Nullable Instruction instruction, @Nullable Write previous) {}

  /** {@code outer} is the entry that this one hides. */
  private record Content(Instruction access, Write state, @Nullable Content outer) {}

  private final Dominators dominators;
  private final AliasAnalysis aliases;
  private final Map<Address, Content> contents = new HashMap<>();
  private final List<List<Instruction>> writes = new ArrayList<>();
  private final Write[] finalStates;
  private final int[] visitedFor;
  private Write state = new Write(null, null);
  private @Nullable Block current;

  public KnownMemory(Function function, Dominators dominators) {
    this.dominators = dominators;
    aliases = new AliasAnalysis(function);
    finalStates = new Write[function.blockCount()];
    visitedFor = new int[function.blockCount()];
    for (int n = 0; n < function.blockCount(); n++) writes.add(List.of());
    for (Block block : function.blocks()) {
      List<Instruction> list = new ArrayList<>(0);
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.mayWriteMemory()) list.add(i);
      }
      writes.set(block.id(), list);
    }
  }

  public void enter(Block block) {
    if (current != null) finalStates[current.id()] = state;
    current = block;
    Block dominator = dominators.immediate(block);
    if (dominator == null) return;
    state = finalStates[dominator.id()];
    if (block.predecessors().size() == 1) return;
    List<Block> work = new ArrayList<>(block.predecessors());
    int budget = LARGEST_REGION;
    while (!work.isEmpty()) {
      Block between = work.removeLast();
      if (between == dominator || visitedFor[between.id()] == block.id() + 1) continue;
      visitedFor[between.id()] = block.id() + 1;
      budget -= 1 + writes.get(between.id()).size();
      if (budget < 0) {
        state = new Write(null, state);
        return;
      }
      for (Instruction write : writes.get(between.id())) state = new Write(write, state);
      work.addAll(between.predecessors());
    }
  }

  /**
   * Notes an instruction's effect, and returns a replacement if it is a redundant load or store.
   */
  public @Nullable Value visit(Instruction i) {
    if (!i.isSimpleAccess()) {
      if (i.mayWriteMemory()) state = new Write(i, state);
      return null;
    }
    Address address = aliases.addresses().of(i.pointer());
    Content content = contents.get(address);
    while (content != null && !dominators.dominates(content.access().block(), i.block())) {
      content = content.outer();
    }
    if (content != null) {
      Value known = content.access().is(Op.LOAD) ? content.access() : content.access().operand(1);
      boolean useful = i.is(Op.LOAD) ? covers(known.type(), i.type()) : known.equals(i.operand(1));
      if (useful && isUnchanged(i, content.state())) {
        // A narrower load shows only that its own bytes are unchanged.
        boolean confirmsAll = known.type().equals(i.accessType());
        contents.put(
            address,
            confirmsAll && content.access().block() == i.block()
                ? new Content(content.access(), state, content.outer())
                : content);
        return i.is(Op.STORE)
            ? Constant.undef(Type.VOID)
            : Builder.before(i).slice(known, 0, i.type());
      }
    }
    if (i.is(Op.STORE)) state = new Write(i, state);
    boolean hidesForGood = content != null && content.access().block() == i.block();
    contents.put(
        address,
        new Content(i, state, content != null && hidesForGood ? content.outer() : content));
    return null;
  }

  private static boolean covers(Type known, Type wanted) {
    if (known.equals(wanted)) return true;
    return known.memberCount() == 0
        && wanted.memberCount() == 0
        && known.bits() >= wanted.bits()
        && known.bits() <= 64
        && wanted.bits() % 8 == 0;
  }

  private boolean isUnchanged(Instruction access, Write since) {
    if (AliasAnalysis.isInvariant(access)) return true;
    int steps = 0;
    for (Write write = state; write != since; write = write.previous()) {
      if (write == null || write.instruction() == null || ++steps > LONGEST_WALK) return false;
      if (!write.instruction().isErased() && aliases.mayClobber(write.instruction(), access)) {
        return false;
      }
    }
    return true;
  }
}
