package gpucc.ir.edit;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Mutable variables for a pass that would otherwise have to place phis itself. A variable is an
 * alloca that is only loaded and stored whole; {@link #promote} turns them all into SSA values, by
 * the method of Cytron et al., with phis only where a variable is live.
 */
public final class Variables {
  private record Saved(int variable, Value value, int depth) {}

  private final Function function;
  private final List<Instruction> slots = new ArrayList<>();

  public Variables(Function function) {
    this.function = function;
  }

  public Instruction create(Type type) {
    Instruction slot = Builder.atEnd(function.entry()).alloca(type, 1);
    slots.add(slot);
    return slot;
  }

  /** Adopts an alloca that is only loaded and stored, always as its own type. */
  public void adopt(Instruction slot) {
    slots.add(slot);
  }

  public static Value read(Builder builder, Instruction slot) {
    return builder.load(slot.allocation().type(), slot, 1);
  }

  public static void write(Builder builder, Instruction slot, Value value) {
    builder.store(slot, value, 1);
  }

  /** Sends some uses of a value through a variable, so that its block may be copied or bypassed. */
  public Instruction demote(Instruction value, List<Use> uses) {
    Instruction slot = create(value.type());
    Builder builder = new Builder();
    for (Use use : uses) {
      builder.positionBefore(use.user().is(Op.PHI) ? use.block().terminator() : use.user());
      use.set(read(builder, slot));
    }
    builder.positionAfter(value);
    write(builder, slot, value);
    return slot;
  }

  /** Sends all uses outside the value's own block through a variable. */
  public void demoteOutsideUses(Instruction value) {
    List<Use> outside = new ArrayList<>();
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      if (use.block() != value.block()) outside.add(use);
    }
    if (!outside.isEmpty()) demote(value, outside);
  }

  public void promote() {
    if (slots.isEmpty()) return;
    Edges.removeUnreachable(function);
    Dominators dominators = Dominators.of(function);
    PhiPlacement placement = new PhiPlacement(function, dominators);
    List<List<Instruction>> phis = new ArrayList<>();
    for (Instruction slot : slots) phis.add(placement.place(slot));
    int[] variableOf = new int[function.valueCount()];
    Arrays.fill(variableOf, -1);
    for (int n = 0; n < slots.size(); n++) {
      variableOf[slots.get(n).id()] = n;
      for (Instruction phi : phis.get(n)) variableOf[phi.id()] = n;
    }
    rename(dominators, variableOf);
    for (Instruction slot : slots) slot.erase();
    slots.clear();
  }

  /**
   * The renaming step of Cytron et al. Down the dominator tree, a store or a phi becomes the
   * current value of its variable and a load takes it. A log undoes that on the way back up.
   */
  private void rename(Dominators dominators, int[] variableOf) {
    Value[] current = new Value[slots.size()];
    for (int n = 0; n < current.length; n++) {
      current[n] = Constant.undef(slots.get(n).allocation().type());
    }
    List<Saved> undo = new ArrayList<>();
    for (Block block : dominators.preorder()) {
      int depth = dominators.depth(block);
      while (!undo.isEmpty() && undo.getLast().depth() >= depth) {
        Saved saved = undo.removeLast();
        current[saved.variable()] = saved.value();
      }
      for (Instruction i = block.first(); i != null; i = i.next()) {
        boolean isAccess = i.is(Op.LOAD) || i.is(Op.STORE);
        Value subject =
            isAccess && i.pointer().is(Op.ALLOCA) ? i.pointer() : i.is(Op.PHI) ? i : null;
        int variable = subject instanceof Instruction named ? variableOf[named.id()] : -1;
        if (variable < 0) continue;
        if (i.is(Op.LOAD)) {
          i.replaceWith(current[variable]);
          continue;
        }
        undo.add(new Saved(variable, current[variable], depth));
        current[variable] = isAccess ? i.operand(1) : i;
        if (isAccess) i.erase();
      }
      for (Block successor : block.successors()) {
        for (Instruction phi = successor.first(); phi != null && phi.is(Op.PHI); phi = phi.next()) {
          int variable = variableOf[phi.id()];
          if (variable < 0) break;
          boolean repeated =
              phi.operandCount() > 0 && phi.incomingBlock(phi.operandCount() - 1) == block;
          if (!repeated) phi.addIncoming(current[variable], block);
        }
      }
    }
  }
}
