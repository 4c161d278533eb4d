package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Value;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.edit.DeadCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The masks of {@code _sync} functions, which the headers leave in {@link Intrinsic#FAKE_USE}. */
public final class SyncMasks {
  /** One call of a {@code _sync} function, or of a function that holds some. */
  record Scope(Value mask, List<Instruction> operations) {
    Block block() {
      return operations.getFirst().block();
    }

    boolean isLike(Scope other) {
      if (operations.size() != other.operations.size()) return false;
      for (int n = 0; n < operations.size(); n++) {
        if (!Effects.isSameKind(operations.get(n), other.operations.get(n))) return false;
      }
      return true;
    }
  }

  private SyncMasks() {}

  static List<Scope> scopes(Function function, Effects effects) {
    List<Scope> scopes = new ArrayList<>();
    if ((effects.of(function) & Effects.MASK) == 0) return scopes;
    Dominators dominators = Dominators.of(function);
    @Nullable Scope[] atEnd = new Scope[function.blockCount()];
    for (Block block : dominators.order()) {
      Block above = dominators.immediate(block);
      Scope open = above == null ? null : atEnd[above.id()];
      for (Instruction it : block) {
        if (it.is(Intrinsic.FAKE_USE)) {
          open = it.operand(0).isConstant(0) ? null : new Scope(it.operand(0), new ArrayList<>());
        } else if (open != null && it.isConvergent() && effects.of(it) != 0) {
          if (open.operations().isEmpty()) scopes.add(open);
          open.operations().add(it);
        } else if ((effects.of(it) & Effects.MASK) != 0
            && effects.canJoin(it, it)
            && effects.meeting(it) == Effects.WARP) {
          scopes.add(new Scope(Constant.i64(-1), List.of(it)));
        }
      }
      atEnd[block.id()] = open;
    }
    return scopes;
  }

  /** The mask of each cross-lane operation that has one. */
  static Map<Instruction, Value> of(Function function, Effects effects) {
    Map<Instruction, Value> masks = new HashMap<>();
    for (Scope scope : scopes(function, effects)) {
      for (Instruction it : scope.operations()) masks.put(it, scope.mask());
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
