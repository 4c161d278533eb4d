package gpucc.ir.text;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.CallGraph;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.edit.Inlining;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the masks of objects in format 1. There a {@code _sync} function starts with a call of
 * {@code llvm.fake.use} on its mask and ends with one on 0, and the shuffles and votes between the
 * two, in the functions that it calls too, take that mask.
 */
final class MaskBrackets {
  private MaskBrackets() {}

  static void upgrade(Module module) {
    CallGraph graph = new CallGraph(module);
    for (Function function : module.definedFunctions()) {
      Map<Instruction, Value> masks = enclosed(function);
      while (inlineCalls(masks, graph)) masks = enclosed(function);
      for (Instruction it : masks.keySet()) {
        if (it.is(Op.INTRINSIC)) addMask(it, masks.get(it));
      }
    }
    for (Function function : module.definedFunctions()) {
      for (Block block : function.blocks()) {
        for (Instruction it : block) {
          if (it.is(Intrinsic.FAKE_USE)) it.erase();
        }
      }
    }
  }

  /** The calls and cross-lane operations inside brackets, with their masks. */
  private static Map<Instruction, Value> enclosed(Function function) {
    Map<Instruction, Value> masks = new LinkedHashMap<>();
    Dominators dominators = Dominators.of(function);
    @Nullable Value[] atEnd = new Value[function.blockCount()];
    for (Block block : dominators.order()) {
      Block above = dominators.immediate(block);
      Value open = above == null ? null : atEnd[above.id()];
      for (Instruction it : block) {
        if (it.is(Intrinsic.FAKE_USE)) open = it.operand(0).isConstant(0) ? null : it.operand(0);
        if (open != null && it.isConvergent()) masks.put(it, open);
      }
      atEnd[block.id()] = open;
    }
    return masks;
  }

  private static boolean inlineCalls(Map<Instruction, Value> masks, CallGraph graph) {
    boolean changed = false;
    for (Instruction call : masks.keySet()) {
      Function callee = call.calledFunction();
      if (callee == null || callee.isDeclaration() || graph.isRecursive(callee)) continue;
      if (!callee.accepts(call)) continue;
      Inlining.inline(call, callee);
      changed = true;
    }
    return changed;
  }

  private static void addMask(Instruction it, Value mask) {
    Intrinsic masked = it.intrinsic().masked();
    if (masked == null) return;
    List<Value> operands = new ArrayList<>(it.operands());
    operands.add(mask);
    it.replaceWith(
        Builder.before(it)
            .intrinsic(masked, it.type(), it.flags(), operands.toArray(new Value[0])));
  }
}
