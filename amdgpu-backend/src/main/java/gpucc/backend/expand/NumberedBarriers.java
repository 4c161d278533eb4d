package gpucc.backend.expand;

import gpucc.backend.abi.CallGraph;
import gpucc.ir.AtomicOp;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.SyncScope;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.opt.DeadGlobals;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the barriers of a whole block are. The hardware's serves, unless the kernel uses the
 * same number with a count of threads. Then both must be the counter of {@code
 * gpucc/block_parts.h}, which has to be told of the threads that end.
 */
final class NumberedBarriers {
  private static final int ANY_NUMBER = -1;

  /** A function's barriers, and a bit for each number that it or its kernels use with a count. */
  private static final class Uses {
    final List<Instruction> barriers = new ArrayList<>();
    int counted;
  }

  private final Map<Function, Uses> uses = new HashMap<>();
  private @Nullable Function joinCounter;

  private NumberedBarriers() {}

  static void run(Module module, Target target, @Nullable GlobalVariable counters) {
    NumberedBarriers pass = new NumberedBarriers();
    List<Function> functions = module.definedFunctions();
    for (Function function : functions) pass.scan(function);
    if (pass.joinCounter != null) {
      CallGraph graph = new CallGraph(module, target);
      pass.shareNumbers(functions, graph);
      pass.countEnds(functions, graph, Objects.requireNonNull(counters));
    }
    for (Uses found : pass.uses.values()) {
      for (Instruction barrier : found.barriers) pass.lower(barrier, found.counted);
    }
    if (pass.joinCounter != null) DeadGlobals.run(module);
  }

  private void scan(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction it : block) {
        if (it.is(Intrinsic.GPUCC_COUNTED_BARRIER)) {
          usesOf(function).counted |= numbersOf(it);
          joinCounter = (Function) Pointers.object(it.operand(1));
          it.erase();
        } else if (it.is(Intrinsic.AMDGCN_S_BARRIER) || it.is(Intrinsic.GPUCC_NUMBERED_BARRIER)) {
          usesOf(function).barriers.add(it);
        }
      }
    }
  }

  private Uses usesOf(Function function) {
    return uses.computeIfAbsent(function, _ -> new Uses());
  }

  private static int numbersOf(Instruction it) {
    if (it.operandCount() == 0) return 1;
    return it.operand(0) instanceof Constant.Int known ? 1 << known.value() : ANY_NUMBER;
  }

  /** All barriers that a kernel reaches must agree, also where it shares them with another. */
  private void shareNumbers(List<Function> functions, CallGraph graph) {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Function kernel : functions) {
        if (!kernel.isKernel()) continue;
        List<Uses> reached = reachedBy(kernel, graph).stream().map(this::usesOf).toList();
        int counted = reached.stream().mapToInt(it -> it.counted).reduce(0, (a, b) -> a | b);
        for (Uses it : reached) {
          for (Instruction barrier : it.barriers) {
            if ((numbersOf(barrier) & counted) != 0) counted |= numbersOf(barrier);
          }
        }
        for (Uses it : reached) {
          if (it.barriers.isEmpty() || it.counted == counted) continue;
          it.counted = counted;
          changed = true;
        }
      }
    }
  }

  private static List<Function> reachedBy(Function kernel, CallGraph graph) {
    List<Function> reached = new ArrayList<>(graph.reached(kernel));
    reached.add(kernel);
    return reached;
  }

  private void countEnds(List<Function> functions, CallGraph graph, GlobalVariable counters) {
    Set<Function> counting = new LinkedHashSet<>();
    for (Function kernel : functions) {
      if (kernel.isKernel() && reachedBy(kernel, graph).stream().anyMatch(this::joinsCounter)) {
        counting.addAll(reachedBy(kernel, graph));
      }
    }
    for (Function function : counting) {
      for (Block block : function.blocks()) {
        for (Instruction it : block) {
          if (it.is(Intrinsic.GPUCC_EXIT) || (it.is(Op.RET) && function.isKernel())) {
            Builder.before(it)
                .atomicRmw(
                    AtomicOp.ADD, counters, Constant.i32(1), Ordering.RELEASE, SyncScope.WORKGROUP);
          }
        }
      }
    }
  }

  private boolean joinsCounter(Function function) {
    Uses found = usesOf(function);
    return found.barriers.stream().anyMatch(it -> (numbersOf(it) & found.counted) != 0);
  }

  private void lower(Instruction barrier, int counted) {
    Builder builder = Builder.before(barrier);
    Value number = barrier.operandCount() == 0 ? Constant.i32(0) : barrier.operand(0);
    if ((numbersOf(barrier) & counted) != 0) {
      builder.call(Objects.requireNonNull(joinCounter), number);
      barrier.erase();
    } else if (barrier.is(Intrinsic.GPUCC_NUMBERED_BARRIER)) {
      builder.intrinsic(Intrinsic.AMDGCN_S_BARRIER);
      barrier.erase();
    }
  }
}
