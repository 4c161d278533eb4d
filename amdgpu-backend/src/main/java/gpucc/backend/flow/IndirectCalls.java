package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A wave can call only one address, so a call through a pointer that may differ between lanes
 * becomes a loop: each turn serves the lanes that agree with the first active one.
 */
public final class IndirectCalls {
  private IndirectCalls() {}

  /** The indirect calls of a function. */
  public static List<Instruction> of(Function function) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (instruction.is(Op.CALL) && !(instruction.callee() instanceof Constant)) {
          calls.add(instruction);
        }
      }
    }
    return calls;
  }

  public static void serialize(Instruction call) {
    Block before = call.block();
    Block after = before.splitAt(Objects.requireNonNull(call.next()), "called");
    Block body = before.splitAt(call, "call");
    Block header = call.function().addBlock("callee");
    Block latch = call.function().addBlock("served");
    Builder builder = Builder.atEnd(before);
    builder.setLocation(call.location());
    builder.branch(header);
    builder.positionAtEnd(header);
    Value address = builder.cast(Op.PTRTOINT, call.callee(), Type.I64);
    Value first = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, address);
    call.setOperand(call.operandCount() - 1, builder.cast(Op.INTTOPTR, first, Type.PTR));
    Value served = builder.compare(Predicate.EQ, address, first);
    builder.branch(served, body, latch);
    Builder.atEnd(body).branch(latch);
    Builder.atEnd(latch).branch(served, after, header);
    if (call.isUnused()) return;
    Instruction result = Builder.phi(latch, call.type());
    call.replaceUsesWith(result);
    result.addIncoming(call, body);
    result.addIncoming(Constant.undef(call.type()), header);
  }
}
