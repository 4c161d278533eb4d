package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each lane a program counter of its own in a part of a function. A lane runs from one pause
 * to the next, and then every other lane gets its turn. At a pause before a shuffle or a barrier it
 * stays until no lane of its warp or wave is at an earlier pause.
 */
final class Turns {
  /** A pause just before an instruction; {@code meeting} is as in {@link Effects#meeting}. */
  record Pause(Instruction at, int meeting) {}

  private Turns() {}

  /**
   * Makes a loop of the region.
   *
   * @param region all blocks that can reach a pause from the first pause, which dominates them
   * @param pauses in program order, with one at the latch of each loop that holds any
   */
  static void take(List<Block> region, List<Pause> pauses, int warpSize, int waveSize) {
    Function function = region.getFirst().function();
    Block turn = function.addBlock("turn");
    Instruction counter = Builder.phi(turn, Type.I32);
    Block latch = function.addBlock("pause");
    Instruction next = Builder.phi(latch, Type.I32);
    Builder.atEnd(latch).branch(turn);
    counter.addIncoming(next, latch);
    List<Block> blocks = new ArrayList<>(region);
    List<Block> resumed = new ArrayList<>();
    for (Pause pause : pauses) {
      Block before = pause.at().block();
      boolean first = resumed.isEmpty();
      (first ? counter : next).addIncoming(Constant.i32(resumed.size()), before);
      resumed.add(before.splitAt(pause.at(), "resume"));
      Builder.atEnd(before).branch(first ? turn : latch);
    }
    blocks.addAll(resumed);
    Builder builder = Builder.atEnd(turn);
    List<Value> ready = new ArrayList<>();
    for (Pause pause : pauses) {
      Value here = builder.compare(Predicate.EQ, counter, ready.size());
      if (pause.meeting() != 0) {
        Value behind = builder.compare(Predicate.ULT, counter, ready.size());
        int group = (pause.meeting() & Effects.WAVE) != 0 ? waveSize : warpSize;
        here = builder.and(here, noneOfGroup(builder, behind, group, waveSize));
      }
      ready.add(here);
    }
    for (int i = 0; i < ready.size(); i++) {
      Block otherwise = function.addBlock("turn");
      builder.branch(ready.get(i), resumed.get(i), otherwise);
      builder.positionAtEnd(otherwise);
    }
    next.addIncoming(counter, builder.block());
    builder.branch(latch);
    mendValues(blocks);
  }

  private static Value noneOfGroup(Builder builder, Value condition, int group, int waveSize) {
    Value lanes = builder.intrinsic(Intrinsic.AMDGCN_BALLOT, Type.integer(waveSize), 0, condition);
    if (group < waveSize) {
      // This counts the lanes below in the lower half, so it stops at 32.
      Value below = builder.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, Constant.i32(-1), Constant.i32(0));
      lanes =
          builder.select(
              builder.compare(Predicate.EQ, below, group),
              builder.trunc(builder.lshr(lanes, group), Type.I32),
              builder.trunc(lanes, Type.I32));
    }
    return builder.compare(Predicate.EQ, lanes, 0);
  }

  /** Restores SSA form after new edges have taken dominance from some blocks. */
  static void mendValues(List<Block> blocks) {
    Function function = blocks.getFirst().function();
    List<Instruction> values = new ArrayList<>();
    for (Block block : blocks) {
      for (Instruction it : block) values.add(it);
    }
    Variables variables = new Variables(function);
    for (Instruction value : values) variables.demoteOutsideUses(value);
    variables.promote();
  }
}
