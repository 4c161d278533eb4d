package gpucc.ir.opt;

import gpucc.ir.Attribute;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.analysis.CallGraph;
import gpucc.ir.analysis.Costs;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.edit.Inlining;
import gpucc.ir.pass.PassFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Inlines from the leaves of the call graph up, and cleans each function before its callers copy
 * it. Calls are dear on a GPU, so all but large functions with many callers are inlined.
 */
public final class Inliner {
  private static final int TINY = 24;
  private static final int SMALL = 800;
  private static final int WITH_LOCAL_ARGUMENT = 3000;
  private static final int LARGEST_CALLER = 40_000;
  private static final int LARGEST_FORCED_CALLER = 1_000_000;
  private static final int MOST_ROUNDS = 8;

  private final boolean forcedOnly;
  private final Consumer<Function> cleanup;
  private final CallGraph graph;
  private final Map<Function, Integer> sizes = new HashMap<>();
  private final Set<Function> begun = new HashSet<>();

  /** Small functions with a {@code _sync} operation: its mask is often the caller's constant. */
  private final Set<Function> withMasks = new HashSet<>();

  /** Functions that were recursive, and have become loops. */
  private final Set<Function> loopsNow = new HashSet<>();

  private Inliner(Module module, boolean forcedOnly, Consumer<Function> cleanup) {
    this.forcedOnly = forcedOnly;
    this.cleanup = cleanup;
    graph = new CallGraph(module);
  }

  /**
   * With {@code forcedOnly}, only functions marked {@code alwaysinline} are inlined. A kernel with
   * no calls left is not cleaned, since that can be done in parallel.
   */
  public static void run(Module module, boolean forcedOnly, Consumer<Function> cleanup) {
    Inliner inliner = new Inliner(module, forcedOnly, cleanup);
    inliner.graph.calleesFirst().forEach(inliner::processOnce);
  }

  private void processOnce(Function function) {
    if (function.isDeclaration() || !begun.add(function)) return;
    PassFailure.guard(function, this::process);
  }

  /** Cleaning can turn an indirect call into a direct one, hence the rounds. */
  private void process(Function caller) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      if (!inlineCalls(caller) && round > 0) break;
      if (caller.isKernel() && !hasCalls(caller)) return;
      cleanup.accept(caller);
    }
    if (!forcedOnly && graph.isRecursive(caller) && TailRecursion.eliminate(caller)) {
      cleanup.accept(caller);
      loopsNow.add(caller);
    }
    caller.renumber();
    int size = Costs.of(caller.blocks());
    sizes.put(caller, size);
    if (size <= SMALL && !caller.isKernel() && hasMasks(caller)) withMasks.add(caller);
  }

  private static boolean hasCalls(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.is(Op.CALL)) return true;
      }
    }
    return false;
  }

  private static boolean hasMasks(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.laneMask() != null) return true;
      }
    }
    return false;
  }

  private boolean inlineCalls(Function caller) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : caller.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.calledFunction() != null) calls.add(i);
      }
    }
    int size = calls.isEmpty() ? 0 : Costs.of(caller.blocks());
    boolean changed = false;
    // From the end, so that splitting a block moves each instruction once.
    for (Instruction call : calls.reversed()) {
      Function callee = (Function) call.callee();
      // The graph's order knows nothing of a call that was indirect at first.
      if (!callee.isKernel()) processOnce(callee);
      Integer calleeSize = sizes.get(callee);
      if (calleeSize == null || !isWorthwhile(call, calleeSize, size)) continue;
      Inlining.inline(call, callee);
      size += calleeSize;
      changed = true;
    }
    return changed;
  }

  private boolean isWorthwhile(Instruction call, int calleeSize, int callerSize) {
    Function callee = (Function) call.callee();
    if (callee.isKernel()
        || callee.signature().variadic()
        || (graph.isRecursive(callee) && !loopsNow.contains(callee))
        || !callee.accepts(call)) {
      return false;
    }
    boolean meets = withMasks.contains(callee) && !callee.linkage().isInterposable();
    if (call.calleeHas(Attribute.ALWAYS_INLINE) || meets) {
      return callerSize + calleeSize <= LARGEST_FORCED_CALLER;
    }
    if (forcedOnly || call.calleeHas(Attribute.NO_INLINE) || callee.linkage().isInterposable()) {
      return false;
    }
    if (calleeSize <= TINY || graph.callCount(callee) == 1) {
      return callerSize <= LARGEST_FORCED_CALLER;
    }
    if (callerSize + calleeSize > LARGEST_CALLER) return false;
    for (int n = 0; n < call.argumentCount() && calleeSize <= WITH_LOCAL_ARGUMENT; n++) {
      if (Pointers.object(call.operand(n)).is(Op.ALLOCA)) return true;
    }
    return calleeSize <= SMALL;
  }
}
