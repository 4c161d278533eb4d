package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Uniformity;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves the accesses that both sides of a divergent branch end with to after it: {@code c ? a[i] :
 * b[j]} becomes one load. The wave runs the sides in turn, and would wait for memory in each.
 */
public final class TailMerging {
  private final Block join;
  private final Block first;
  private final Block second;

  private TailMerging(Block join) {
    this.join = join;
    first = join.predecessors().get(0);
    second = join.predecessors().get(1);
  }

  /** Returns whether anything moved. */
  public static boolean run(Function function) {
    Uniformity uniformity = null;
    boolean changed = false;
    for (Block join : function.blocks()) {
      Block head = headOfDiamond(join);
      if (head == null) continue;
      TailMerging diamond = new TailMerging(join);
      if (!diamond.endsAlike()) continue;
      if (uniformity == null) uniformity = new Uniformity(function);
      if (!uniformity.varies(head.terminator().operand(0))) continue;
      while (diamond.endsAlike()) diamond.mergeLast();
      changed = true;
    }
    return changed;
  }

  private static @Nullable Block headOfDiamond(Block join) {
    if (join.predecessors().size() != 2) return null;
    List<Block> heads = join.predecessors().getFirst().predecessors();
    for (Block side : join.predecessors()) {
      if (!side.terminator().is(Op.BR) || !side.predecessors().equals(heads)) return null;
    }
    return heads.size() == 1 && heads.getFirst() != join ? heads.getFirst() : null;
  }

  private static @Nullable Instruction lastAccess(Block side) {
    Instruction last = side.terminator().previous();
    while (last != null && last.isPure()) last = last.previous();
    return last != null && (last.is(Op.LOAD) || last.is(Op.STORE)) ? last : null;
  }

  private boolean endsAlike() {
    Instruction a = lastAccess(first);
    Instruction b = lastAccess(second);
    if (a == null || b == null || a.op() != b.op() || !a.isSimpleAccess() || !b.isSimpleAccess()) {
      return false;
    }
    int space = a.pointer().type().addressSpace();
    return (space == AddressSpace.GLOBAL || space == AddressSpace.LOCAL)
        && a.pointer().type().equals(b.pointer().type())
        && a.accessType().equals(b.accessType())
        && !a.accessType().isVector()
        && !a.accessType().isAggregate()
        && (a.is(Op.STORE) || meetInPhi(a, b));
  }

  private boolean meetInPhi(Instruction a, Instruction b) {
    if (!a.hasOneUse() || !b.hasOneUse()) return false;
    Instruction user = a.users().getFirst();
    return user.is(Op.PHI) && user.block() == join && user == b.users().getFirst();
  }

  private void mergeLast() {
    Instruction a = Objects.requireNonNull(lastAccess(first));
    Instruction b = Objects.requireNonNull(lastAccess(second));
    Value pointer = either(a.pointer(), b.pointer());
    int alignment = Math.min(a.access().alignment(), b.access().alignment());
    if (a.is(Op.STORE)) {
      Value data = either(a.operand(1), b.operand(1));
      Builder.before(join.firstNonPhi()).store(pointer, data, alignment);
    } else {
      Value load = Builder.before(join.firstNonPhi()).load(a.type(), pointer, alignment);
      a.users().getFirst().replaceWith(load);
    }
    a.erase();
    b.erase();
  }

  private Value either(Value a, Value b) {
    if (a.equals(b)) return a;
    Instruction phi = Builder.phi(join, a.type());
    phi.addIncoming(a, first);
    phi.addIncoming(b, second);
    return phi;
  }
}
