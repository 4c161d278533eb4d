package gpucc.ir.edit;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import java.util.List;

/** Replaces one call by a copy of its callee. */
public final class Inlining {
  private Inlining() {}

  /** The callee must be defined, must accept the call, and may not be the caller. */
  public static void inline(Instruction call, Function callee) {
    Function caller = call.function();
    Builder builder = Builder.before(call);
    Cloner cloner = new Cloner();
    for (Argument parameter : callee.arguments()) {
      cloner.map(parameter, argument(builder, call, parameter.index()));
    }
    Value result = Constant.undef(call.type());
    if (callee.entry().terminator().is(Op.RET)) {
      for (Instruction i : callee.entry()) {
        if (!i.is(Op.RET)) {
          place(builder.insert(cloner.copy(i)), call);
        } else if (i.operandCount() > 0) {
          result = cloner.value(i.operand(0));
        }
      }
    } else {
      Block head = call.block();
      Block tail = head.splitAt(call, "returned");
      List<Block> copies = cloner.copy(Cfg.reversePostOrder(callee), caller);
      Builder.atEnd(head).branch(copies.getFirst());
      Instruction phi = call.type().isVoid() ? null : Builder.phi(tail, call.type());
      for (Block copy : copies) {
        for (Instruction i : copy) place(i, call);
        Instruction exit = copy.terminator();
        if (!exit.is(Op.RET)) continue;
        if (phi != null) phi.addIncoming(exit.operand(0), copy);
        Edges.replaceTerminator(copy).branch(tail);
      }
      if (phi != null) result = phi;
    }
    call.replaceWith(result);
  }

  private static void place(Instruction copy, Instruction call) {
    if (copy.is(Op.ALLOCA)) call.function().entry().prepend(copy);
    if (!copy.location().isKnown()) copy.setLocation(call.location());
  }

  /** A {@code byval} argument is a copy that the callee owns. */
  private static Value argument(Builder builder, Instruction call, int index) {
    Value value = call.operand(index);
    Attributes attributes = call.argumentAttributes(index);
    Type copied = attributes.type(Attribute.BY_VALUE);
    if (copied == null) return value;
    int alignment = (int) Math.max(1, attributes.number(Attribute.ALIGN));
    Instruction copy = builder.alloca(copied, Math.max(alignment, copied.alignment()));
    builder.memcpy(copy, value, Constant.i64(copied.size()), alignment);
    return builder.cast(Op.ADDRSPACECAST, copy, value.type());
  }
}
