package gpucc.ir.opt;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns the calls that a function makes to itself as its last act into a loop. */
final class TailRecursion {
  private TailRecursion() {}

  /** Does so only if that leaves no call, and says whether it did. */
  static boolean eliminate(Function function) {
    if (function.linkage().isInterposable() || function.signature().variadic()) return false;
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction i : block) {
        // The next level could be handed a local's address, and would see other lanes.
        if (!i.is(Op.ALLOCA) && !i.isConvergent()) continue;
        if (i.calledFunction() != function || !function.accepts(i) || !isLast(i)) return false;
        for (int n = 0; n < i.argumentCount(); n++) {
          if (i.argumentAttributes(n).type(Attribute.BY_VALUE) != null) return false;
        }
        calls.add(i);
      }
    }
    for (Argument argument : function.arguments()) {
      if (argument.attributes().has(Attribute.NO_ALIAS)) return false;
    }
    if (calls.isEmpty()) return false;
    Block entry = function.entry();
    Block header = entry.splitAt(entry.first(), "recursion");
    Builder.atEnd(entry).branch(header);
    List<Instruction> phis = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      Instruction phi = Builder.phi(header, argument.type());
      argument.replaceUsesWith(phi);
      phi.addIncoming(argument, entry);
      phis.add(phi);
    }
    for (Instruction call : calls) {
      Block block = call.block();
      for (int n = 0; n < phis.size(); n++) phis.get(n).addIncoming(call.operand(n), block);
      for (Block successor : block.successors()) successor.removePhiPredecessor(block);
      Edges.replaceTerminator(block).branch(header);
      call.replaceWith(Constant.undef(call.type()));
    }
    return true;
  }

  /** Whether only jumps lie between a call and the return of its result. */
  private static boolean isLast(Instruction call) {
    Value result = call;
    Instruction next = Objects.requireNonNull(call.next());
    for (int jumps = 0; next.is(Op.BR) && jumps < 8; jumps++) {
      Value arriving = result;
      for (Instruction phi : next.successor(0).phis()) {
        if (phi.incomingValue(next.block()) == arriving) result = phi;
      }
      next = next.successor(0).firstNonPhi();
    }
    return next.is(Op.RET) && (next.operandCount() == 0 || next.operand(0) == result);
  }
}
