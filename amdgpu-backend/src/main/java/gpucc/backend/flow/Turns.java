package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each lane a program counter of its own in a part of a function. A lane runs from one pause
 * to the next, and then every other lane gets its turn. At a pause before a shuffle or a barrier it
 * stays until no lane of its warp or wave is at an earlier pause.
 */
final class Turns {
  /**
   * A pause just before an instruction.
   *
   * @param meeting as in {@link Effects#meeting}
   * @param mask the lanes of the warp to wait for, if not all
   */
  record Pause(Instruction at, int meeting, @Nullable Value mask) {
    Pause(Instruction at, int meeting) {
      this(at, meeting, null);
    }
  }

  private Turns() {}

  /**
   * Makes a loop of the region.
   *
   * @param region all blocks that can reach a pause from the first pause, which dominates them
   * @param pauses in program order, with one at the latch of each loop that holds any
   */
  static void take(List<Block> region, List<Pause> pauses, Votes votes) {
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
        here = builder.and(here, noneAwaited(builder, behind, pause, votes));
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
    Regions.mendValues(blocks);
  }

  private static Value noneAwaited(Builder builder, Value behind, Pause pause, Votes votes) {
    if ((pause.meeting() & Effects.WAVE) != 0) return builder.not(votes.any(builder, behind));
    Value lanes = votes.ofWarp(builder, behind);
    Value mask = pause.mask();
    return builder.compare(Predicate.EQ, mask == null ? lanes : builder.and(lanes, mask), 0);
  }
}
