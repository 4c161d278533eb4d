package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Value;
import gpucc.ir.analysis.Loops;
import gpucc.ir.edit.DeadCode;
import java.util.ArrayList;
import java.util.List;

/**
 * Regroups {@code (a + i) + b} as {@code (a + b) + i}, so that the part that a loop does not change
 * can leave it. The no-wrap flags are lost, so this comes after the passes that analyse addresses.
 */
public final class Reassociation {
  private static final int MOST_TERMS = 16;

  private Reassociation() {}

  public static void run(Function function) {
    Loops loops = Loops.of(function);
    boolean changed = false;
    for (Block block : function.blocks()) {
      if (loops.depth(block) == 0) continue;
      for (Instruction i : block) {
        if (i.op().isCommutative() && i.type().isInt() && !isInner(i)) changed |= regroup(i, loops);
      }
    }
    if (changed) DeadCode.run(function);
  }

  private static boolean isInner(Instruction i) {
    return i.hasOneUse()
        && i.users().getFirst().is(i.op())
        && i.users().getFirst().block() == i.block();
  }

  private static boolean regroup(Instruction root, Loops loops) {
    List<Value> terms = new ArrayList<>(root.operands());
    for (int n = 0; n < terms.size() && terms.size() < MOST_TERMS; n++) {
      while (terms.get(n) instanceof Instruction inner
          && inner.is(root.op())
          && isInner(inner)
          && terms.size() < MOST_TERMS) {
        terms.set(n, inner.operand(0));
        terms.add(inner.operand(1));
      }
    }
    List<Value> fixed = new ArrayList<>();
    List<Value> changing = new ArrayList<>();
    for (Value term : terms) {
      boolean inside =
          term instanceof Instruction i && loops.depth(i.block()) >= loops.depth(root.block());
      (inside ? changing : fixed).add(term);
    }
    // A constant is as good as free in a three-operand instruction, and hoisting it takes a
    // register.
    if (changing.isEmpty() || fixed.size() < 2 || (fixed.size() == 2 && hasConstant(fixed))) {
      return false;
    }
    fixed.addAll(changing);
    Builder builder = Builder.before(root);
    Value result = fixed.getFirst();
    for (Value term : fixed.subList(1, fixed.size())) {
      result = builder.binary(root.op(), result, term);
    }
    root.replaceWith(result);
    return true;
  }

  private static boolean hasConstant(List<Value> values) {
    return values.getFirst() instanceof Constant || values.getLast() instanceof Constant;
  }
}
