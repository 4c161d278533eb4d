package gpucc.ir.memory;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a load through a choice of addresses, such as the result of {@code std::min}, into a choice
 * of loads, so that the local variables among them can stay in registers.
 */
final class ChosenPointers {
  private static final int SEARCH_LIMIT = 64;

  private ChosenPointers() {}

  static boolean split(Function function) {
    List<Instruction> choices = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if ((i.is(Op.PHI) || i.is(Op.SELECT)) && i.type().isPointer() && choosesLocal(i, 0)) {
          choices.add(i);
        }
      }
    }
    boolean changed = false;
    for (Instruction choice : choices.reversed()) {
      List<Instruction> loads = new ArrayList<>();
      List<Instruction> addresses = new ArrayList<>();
      if (!collectLoads(choice, loads, addresses) || !canMoveAll(choice, loads)) continue;
      for (Instruction load : loads) {
        long offset = 0;
        for (Value at = load.pointer(); at != choice; at = ((Instruction) at).operand(0)) {
          if (at.is(Op.PTRADD)) offset += ((Instruction) at).constantOperand(1);
        }
        load.replaceWith(
            choice.is(Op.PHI)
                ? throughPhi(choice, load, offset)
                : throughSelect(choice, load, offset));
      }
      for (Instruction address : addresses) address.erase();
      changed = true;
    }
    return changed;
  }

  private static boolean choosesLocal(Instruction choice, int depth) {
    for (int n = choice.is(Op.SELECT) ? 1 : 0; n < choice.operandCount(); n++) {
      Value base = Pointers.offsetInObject(choice.operand(n)).base();
      if (base.is(Op.ALLOCA)) return true;
      if (depth < 3
          && (base.is(Op.PHI) || base.is(Op.SELECT))
          && choosesLocal((Instruction) base, depth + 1)) {
        return true;
      }
    }
    return false;
  }

  private static boolean collectLoads(
      Instruction pointer, List<Instruction> loads, List<Instruction> addresses) {
    for (Instruction user : pointer.users()) {
      boolean derived =
          user.is(Op.ADDRSPACECAST)
              || (user.is(Op.PTRADD) && user.operand(1) instanceof Constant.Int);
      if (user.is(Op.LOAD) && user.isSimpleAccess()) {
        loads.add(user);
      } else if (!derived || !collectLoads(user, loads, addresses)) {
        return false;
      }
    }
    addresses.add(pointer);
    return true;
  }

  /** Loads move above a phi only if they follow it directly, with no write in between. */
  private static boolean canMoveAll(Instruction choice, List<Instruction> loads) {
    if (choice.is(Op.SELECT)) return true;
    int found = 0;
    Instruction i = choice;
    for (int n = 0; i != null && found < loads.size() && n < SEARCH_LIMIT; n++) {
      if (loads.contains(i)) found++;
      if (i.is(Op.BR) && i.successor(0).predecessors().size() == 1) i = i.successor(0).first();
      else i = i.hasSideEffects() ? null : i.next();
    }
    return found == loads.size();
  }

  private static Value reload(Builder builder, Instruction load, Value pointer, long offset) {
    return builder.load(load.type(), builder.offset(pointer, offset), load.access().alignment());
  }

  private static Value throughPhi(Instruction phi, Instruction load, long offset) {
    for (Block predecessor : List.copyOf(phi.block().predecessors())) {
      if (predecessor.successors().size() > 1) {
        Edges.funnel(List.of(predecessor), phi.block(), "chosen");
      }
    }
    Instruction result = Builder.phi(phi.block(), load.type());
    for (int n = 0; n < phi.operandCount(); n++) {
      Block from = phi.incomingBlock(n);
      result.addIncoming(
          reload(Builder.before(from.terminator()), load, phi.operand(n), offset), from);
    }
    return result;
  }

  private static Value throughSelect(Instruction select, Instruction load, long offset) {
    Builder builder = Builder.before(load);
    long extent = offset + load.type().storeSize();
    if (offset >= 0
        && Pointers.isDereferenceable(select.operand(1), extent)
        && Pointers.isDereferenceable(select.operand(2), extent)) {
      return builder.select(
          select.operand(0),
          reload(builder, load, select.operand(1), offset),
          reload(builder, load, select.operand(2), offset));
    }
    Block head = load.block();
    Block join = head.splitAt(load, "loaded");
    Instruction result = Builder.phi(join, load.type());
    Block[] arms = {head.function().addBlock("chosen"), head.function().addBlock("other")};
    for (int side = 0; side < 2; side++) {
      builder.positionAtEnd(arms[side]);
      result.addIncoming(reload(builder, load, select.operand(side + 1), offset), arms[side]);
      builder.branch(join);
    }
    builder.positionAtEnd(head);
    builder.branch(select.operand(0), arms[0], arms[1]);
    return result;
  }
}
