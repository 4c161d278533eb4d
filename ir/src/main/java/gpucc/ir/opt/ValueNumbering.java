package gpucc.ir.opt;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loops;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Edges;
import gpucc.ir.memory.KnownMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an instruction with an equal one that dominates it, a load with what is known to be in
 * memory, and a comparison with what the branches above have settled. Blocks are visited in
 * dominator preorder, so a table entry that does not dominate the current block is never needed
 * again.
 */
public final class ValueNumbering {
  private record Key(Instruction instruction) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && isSameOperation(instruction, that.instruction);
    }

    @Override
    public int hashCode() {
      int hash = instruction.op().ordinal();
      boolean unordered = instruction.op().isCommutative() || instruction.is(Op.PHI);
      for (int n = 0; n < instruction.operandCount(); n++) {
        Value operand = instruction.operand(n);
        int own =
            operand instanceof Local local ? (local.id() * 0x9e3779b1) >>> 7 : operand.hashCode();
        hash = (unordered ? hash : hash * 31) + own;
      }
      return hash;
    }
  }

  /** In blocks: a value that is hoisted further would hold its register for too long. */
  private static final int FARTHEST_TWIN = 24;

  private final Dominators dominators;
  private @Nullable Loops loops;
  private final Map<Key, Instruction> leaders;
  private final BranchFacts conditions = new BranchFacts();
  private final KnownMemory memory;

  private ValueNumbering(Function function) {
    leaders = HashMap.newHashMap(function.valueCount() / 2);
    dominators = Dominators.of(function);
    memory = new KnownMemory(function, dominators);
  }

  public static void run(Function function) {
    Edges.removeUnreachable(function);
    ValueNumbering pass = new ValueNumbering(function);
    for (Block block : pass.dominators.preorder()) pass.visit(block);
    DeadCode.run(function);
  }

  /** Whether two instructions do the same with the same operands, flags and alignment aside. */
  static boolean isSameOperation(Instruction a, Instruction b) {
    int count = a.operandCount();
    if (a.op() != b.op() || count != b.operandCount() || !a.type().equals(b.type())) return false;
    if (a.is(Op.LOAD)
        ? !(a.isSimpleAccess() && b.isSimpleAccess())
        : !Objects.equals(a.detail(), b.detail())) {
      return false;
    }
    if (a.op().isCommutative()
        && a.operand(0).equals(b.operand(1))
        && a.operand(1).equals(b.operand(0))) {
      return true;
    }
    if (a.is(Op.PHI) && a.block() != b.block()) return false;
    for (int n = 0; n < count; n++) {
      if (!a.operand(n).equals(a.is(Op.PHI) ? b.incomingValue(a.incomingBlock(n)) : b.operand(n))) {
        return false;
      }
    }
    return true;
  }

  private void visit(Block block) {
    conditions.enter(block, dominators.depth(block));
    memory.enter(block);
    mergeCounters(block);
    for (Instruction i : block) {
      if (i.is(Op.CONDBR) || i.is(Op.SELECT) || (i.type().isInt(1) && i.op().isBinary())) {
        for (int n = 0; n < i.operandCount(); n++) {
          Value settled = i.operand(n).type().isInt(1) ? conditions.outcome(i.operand(n)) : null;
          if (settled != null) i.setOperand(n, settled);
        }
      }
      Value known = replacement(i);
      if (known != null) i.replaceWith(known);
    }
  }

  private @Nullable Value replacement(Instruction i) {
    if (i.isPure()) {
      Value folded = Folder.fold(i);
      if (folded == null && i.is(Op.ICMP)) folded = conditions.outcome(i);
      if (folded != null) return folded;
    } else if (!i.is(Op.PHI) && !(i.is(Op.INTRINSIC) && !i.hasSideEffects())) {
      return memory.visit(i);
    }
    Key key = new Key(i);
    Instruction leader = leaders.get(key);
    if (leader != null
        && (i.isPure()
            ? dominators.dominates(leader.block(), i.block())
            : leader.block() == i.block())) {
      leader.setFlags(leader.flags() & i.flags());
      return leader;
    }
    if (leader != null && i.isPure() && hoist(leader, i)) return leader;
    leaders.put(key, i);
    return isRemainder(i) ? fromQuotient(i) : null;
  }

  /** A wave runs both sides of a divergent branch, so what both compute is best computed above. */
  private boolean hoist(Instruction leader, Instruction twin) {
    Block common = dominators.common(leader.block(), twin.block());
    if (common == null
        || twin.type().isInt(1)
        || Math.abs(dominators.position(twin.block()) - dominators.position(leader.block()))
            > FARTHEST_TWIN) {
      return false;
    }
    if (loops == null) loops = Loops.of(common.function(), dominators);
    if (loops.loopOf(common) != loops.loopOf(twin.block())
        || loops.loopOf(common) != loops.loopOf(leader.block())) {
      return false;
    }
    leader.moveBefore(common.terminator());
    leader.setFlags(leader.flags() & twin.flags());
    return true;
  }

  private static boolean isRemainder(Instruction i) {
    return (i.is(Op.SREM) || i.is(Op.UREM)) && !(i.operand(1) instanceof Constant);
  }

  /** A remainder costs two instructions where the quotient is there already. */
  private @Nullable Value fromQuotient(Instruction remainder) {
    Instruction probe =
        new Instruction(
            remainder.is(Op.SREM) ? Op.SDIV : Op.UDIV,
            remainder.type(),
            0,
            null,
            remainder.operandArray());
    Instruction quotient = leaders.get(new Key(probe));
    probe.erase();
    if (quotient == null || !dominators.dominates(quotient.block(), remainder.block())) return null;
    leaders.remove(new Key(remainder));
    quotient.setFlags(0);
    Builder builder = Builder.before(remainder);
    return builder.sub(remainder.operand(0), builder.mul(quotient, remainder.operand(1)));
  }

  /** Two counters of a loop that start and step alike are one. */
  private static void mergeCounters(Block block) {
    if (block.predecessors().size() != 2 || !block.hasPhis()) return;
    List<Instruction> counters = new ArrayList<>();
    for (Instruction phi : block.phis()) {
      Instruction step = stepOf(phi);
      if (step == null || counters.size() > 16) continue;
      for (Instruction other : counters) {
        Instruction otherStep = Objects.requireNonNull(stepOf(other));
        Block entry = phi.incomingBlock(phi.operand(0) == step ? 1 : 0);
        if (step.op() == otherStep.op()
            && step.operand(1).equals(otherStep.operand(1))
            && phi.incomingValue(entry).equals(other.incomingValue(entry))) {
          int flags = step.flags() & otherStep.flags();
          step.setFlags(flags);
          otherStep.setFlags(flags);
          phi.replaceWith(other);
          break;
        }
      }
      if (!phi.isErased()) counters.add(phi);
    }
  }

  private static @Nullable Instruction stepOf(Instruction phi) {
    for (int n = 0; n < 2; n++) {
      if (phi.operand(n) instanceof Instruction step
          && (step.is(Op.ADD) || step.is(Op.PTRADD))
          && step.operand(0) == phi) {
        return step;
      }
    }
    return null;
  }
}
