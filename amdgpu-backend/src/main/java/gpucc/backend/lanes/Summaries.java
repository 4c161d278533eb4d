package gpucc.backend.lanes;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.SyncScope;
import gpucc.ir.analysis.CallGraph;
import gpucc.ir.analysis.Cfg;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link Summary} of each function that can be called, found from the leaves up. */
final class Summaries {
  private static final Summary UNKNOWN = new Summary(0, 0, Events.SIGNAL | Events.RETURN, 0);

  private final Module module;
  private final Target target;
  private final CallGraph graph;
  private final Map<Function, Summary> known = new HashMap<>();
  private gpucc.backend.abi.@Nullable CallGraph abi;

  /** Whether a summary was asked for before it was made, as in recursion. */
  private boolean guessed;

  Summaries(Module module, Target target) {
    this.module = module;
    this.target = target;
    graph = new CallGraph(module);
    // Summaries only grow, so the rounds end.
    for (boolean changed = true; changed; changed &= guessed) {
      changed = false;
      for (Function function : graph.calleesFirst()) {
        if (function.isKernel()) continue;
        Summary summary = summarize(function).or(known.getOrDefault(function, Summary.NONE));
        changed |= !summary.equals(known.put(function, summary));
      }
    }
  }

  int waveSize() {
    return target.waveSize();
  }

  boolean isRecursive(Function function) {
    return graph.isRecursive(function);
  }

  private Summary summarize(Function function) {
    Summary plain = glance(function);
    return mayWait(function, plain)
        ? new Convergence(function, this).summary(plain.traits())
        : plain;
  }

  static boolean mayWait(Function function, Summary glance) {
    return glance.yields()
        || (glance.has(Summary.READS | Summary.FENCES) && Cfg.mayHaveCycle(function));
  }

  /** The whole summary of a function in which no lane waits. */
  Summary glance(Function function) {
    int traits = 0;
    long offers = Events.RETURN;
    for (Block block : function.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.op().isPure()) continue;
        traits |= traitsOf(it);
        if (it.is(Op.CALL)
            ? (ofCall(it).offers() & Events.SIGNAL) != 0
            : isSharedWrite(it) || it.is(Intrinsic.GCN_EFFECT)) {
          offers |= Events.SIGNAL;
        }
      }
    }
    return new Summary(traits, 0, offers, 0);
  }

  int traitsOf(Instruction it) {
    if (it.is(Op.CALL)) return ofCall(it).traits();
    if (it.is(Intrinsic.GPUCC_EXIT)) return Summary.EXITS | Summary.HAZARDS;
    if (it.is(Intrinsic.GCN_EFFECT)) return it.isUnused() ? 0 : Summary.READS;
    if (it.is(Op.FENCE)) return it.access().scope() == SyncScope.WAVEFRONT ? 0 : Summary.FENCES;
    if (it.op().isMemoryAccess()) return it.isSimpleAccess() || it.isUnused() ? 0 : Summary.READS;
    Wait wait = Wait.of(it);
    if (wait == null) return 0;
    if (wait.isServed()) return wait.hasMask() ? Summary.MASKS : Summary.BARRIERS;
    return wait == Wait.LOCKSTEP ? Summary.LOCKSTEP : Summary.ROLL_CALLS;
  }

  /** Whether it writes memory that other threads can read. */
  static boolean isSharedWrite(Instruction it) {
    return it.op().isMemoryAccess()
        && !it.is(Op.LOAD)
        && it.pointer().type().addressSpace() != AddressSpace.PRIVATE;
  }

  Summary ofCall(Instruction call) {
    Function callee = call.calledFunction();
    if (callee != null) return of(callee);
    Summary any = Summary.NONE;
    for (Function candidate : calleesOf(call)) any = any.or(of(candidate));
    return any.equals(Summary.NONE) ? UNKNOWN : any;
  }

  private Summary of(Function function) {
    if (function.isDeclaration() || function.isKernel()) return UNKNOWN;
    guessed |= !known.containsKey(function);
    return known.getOrDefault(function, Summary.NONE);
  }

  /** Whether a kernel reaches a recursive function in which a lane may have to stop. */
  boolean yieldsInRecursion(Function kernel) {
    return abi().reached(kernel).stream().anyMatch(it -> abi().isRecursive(it) && of(it).yields());
  }

  /** Whether a call may lead to recursion, and has callees that a scheduler can copy. */
  boolean mayRecurse(Instruction call) {
    for (Function callee : calleesOf(call)) {
      if (callee.isDeclaration() || callee.signature().variadic()) return false;
      if (abi().reached(callee).stream().anyMatch(abi()::isRecursive)) return true;
    }
    return false;
  }

  private gpucc.backend.abi.CallGraph abi() {
    if (abi == null) abi = new gpucc.backend.abi.CallGraph(module, target);
    return abi;
  }

  /** The functions that a call may reach. */
  List<Function> calleesOf(Instruction call) {
    Function callee = call.calledFunction();
    if (callee != null) return List.of(callee);
    List<Function> fitting = new ArrayList<>();
    for (Function candidate : abi().addressTaken()) {
      if (!candidate.isDeclaration() && candidate.accepts(call)) fitting.add(candidate);
    }
    return fitting;
  }
}
