package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.edit.DeadCode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The masks of {@code _sync} functions, which the headers leave in {@link Intrinsic#FAKE_USE}. */
public final class SyncMasks {
  private static final Value EVERY_LANE = Constant.i64(-1);

  private SyncMasks() {}

  /**
   * The mask of each cross-lane operation that has one: the last that is named on the way to it.
   */
  static Map<Instruction, Value> of(Function function, Effects effects) {
    Map<Instruction, Value> masks = new HashMap<>();
    if ((effects.of(function) & Effects.MASK) == 0) return masks;
    Dominators dominators = Dominators.of(function);
    @Nullable Value[] atEnd = new Value[function.blockCount()];
    for (Block block : dominators.order()) {
      Block above = dominators.immediate(block);
      Value mask = above == null ? null : atEnd[above.id()];
      for (Instruction it : block) {
        if (it.is(Intrinsic.FAKE_USE)) mask = it.operand(0);
        if (effects.meeting(it) != Effects.WARP) continue;
        if ((effects.of(it) & Effects.MASK) != 0) masks.put(it, EVERY_LANE);
        else if (mask != null) masks.put(it, mask);
      }
      atEnd[block.id()] = mask;
    }
    return masks;
  }

  public static void drop(Function function, Effects effects) {
    if ((effects.of(function) & Effects.MASK) == 0) return;
    for (Block block : function.blocks()) {
      for (Instruction it : block) {
        if (it.is(Intrinsic.FAKE_USE)) it.erase();
      }
    }
    DeadCode.run(function);
  }
}
