package gpucc.backend.flow;

import gpucc.backend.assembly.Line;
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
import gpucc.isa.Format;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A wave can call only one address, and access only one buffer. So where those may differ between
 * lanes, the operation becomes a loop: each turn serves the lanes that agree with the first active
 * one.
 */
public final class Waterfalls {
  private Waterfalls() {}

  public static void run(Function function, Target target) {
    Map<Instruction, List<Integer>> found = new LinkedHashMap<>();
    for (Block block : function.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.is(Op.CALL) && !(it.callee() instanceof Constant)) {
          found.put(it, List.of(it.operandCount() - 1));
        } else if (it.is(Intrinsic.GCN_EFFECT)) {
          List<Integer> parts = partsOfBuffer(Line.of(it.assemblyText(), target), target);
          if (!parts.isEmpty()) found.put(it, parts);
        }
      }
    }
    if (found.keySet().stream().anyMatch(it -> !it.is(Op.CALL))) {
      CfgNormalizer.run(function);
      Divergence divergence = new Divergence(function, new BlockOrder(function), target.waveSize());
      found
          .entrySet()
          .removeIf(
              one ->
                  one.getKey().isErased() || isUniform(one.getKey(), one.getValue(), divergence));
    }
    found.forEach(Waterfalls::serialize);
  }

  /** Which operands hold the resource and the scalar offset. */
  private static List<Integer> partsOfBuffer(Line line, Target target) {
    List<Integer> parts = new ArrayList<>();
    int operand = 1;
    for (int i = 0;
        line.opcode().format() == Format.MUBUF && i < line.opcode().sources().size();
        i++) {
      if (!(line.instruction().source(i) instanceof Register)) continue;
      for (int word = 0; word < line.wordsOfSource(i, target); word++, operand++) {
        if (line.isScalarSource(i)) parts.add(operand);
      }
    }
    return parts;
  }

  private static boolean isUniform(Instruction it, List<Integer> operands, Divergence divergence) {
    return operands.stream().allMatch(n -> divergence.isUniformAt(it.operand(n), it.block().id()));
  }

  private static void serialize(Instruction it, List<Integer> operands) {
    Block before = it.block();
    Block after = before.splitAt(Objects.requireNonNull(it.next()), "called");
    Block body = before.splitAt(it, "call");
    Block header = it.function().addBlock("callee");
    Block latch = it.function().addBlock("served");
    Builder builder = Builder.atEnd(before);
    builder.setLocation(it.location());
    builder.branch(header);
    builder.positionAtEnd(header);
    Value served = Constant.bool(true);
    for (int n : operands) {
      Type type = it.operand(n).type();
      Value bits = builder.reinterpret(it.operand(n), Type.integer(type.bits()));
      Value first = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, bits);
      it.setOperand(n, builder.reinterpret(first, type));
      served = builder.and(builder.compare(Predicate.EQ, bits, first), served);
    }
    builder.branch(served, body, latch);
    Builder.atEnd(body).branch(latch);
    Builder.atEnd(latch).branch(served, after, header);
    if (it.isUnused()) return;
    Instruction result = Builder.phi(latch, it.type());
    it.replaceUsesWith(result);
    result.addIncoming(it, body);
    result.addIncoming(Constant.undef(it.type()), header);
  }
}
