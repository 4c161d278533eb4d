package gpucc.ir.opt;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.CallGraph;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Costs;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Edges;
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

  /**
   * The backend can keep a wave from waiting for itself only if it sees lock and unlock together,
   * and the same holds for two halves of a {@code _sync} operation.
   */
  private final Set<Function> waiters = new HashSet<>();

  /**
   * Functions whose result may come from an atomic or volatile read. A loop may be polling them.
   */
  private final Set<Function> probes = new HashSet<>();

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
    for (Function function : inliner.graph.calleesFirst()) {
      PassFailure.guard(function, inliner::process);
    }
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
    if (size <= SMALL && !caller.isKernel() && waitsForOthers(caller)) waiters.add(caller);
    if (size <= SMALL && !caller.returnType().isVoid() && probes(caller)) probes.add(caller);
  }

  private static boolean hasCalls(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.is(Op.CALL)) return true;
      }
    }
    return false;
  }

  private static boolean isSharedRead(Instruction i) {
    return i.op().isMemoryAccess() && !i.isSimpleAccess() && !i.isUnused();
  }

  private boolean probes(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (isSharedRead(i) || callsProbe(i)) return true;
      }
    }
    return false;
  }

  private boolean callsProbe(Instruction i) {
    return i.is(Op.CALL) && !i.isUnused() && probes.contains(i.calledFunction());
  }

  /**
   * Whether it names lanes to meet, or a loop polls memory. One that retries with the value it saw
   * waits for nobody.
   */
  private static boolean waitsForOthers(Function function) {
    Loops loops = null;
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.is(Intrinsic.FAKE_USE)) return true;
        if (!isSharedRead(i)) continue;
        if (loops == null) loops = Loops.of(function);
        Loop loop = loops.loopOf(block);
        if (loop != null && !loop.retriesWith(i)) return true;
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
    Set<Instruction> polls = new HashSet<>();
    Loops loops = null;
    for (Instruction call : calls) {
      if (!callsProbe(call)) continue;
      if (loops == null) loops = Loops.of(caller);
      if (loops.depth(call.block()) > 0) polls.add(call);
    }
    int size = calls.isEmpty() ? 0 : Costs.of(caller.blocks());
    boolean changed = false;
    // From the end, so that splitting a block moves each instruction once.
    for (Instruction call : calls.reversed()) {
      Function callee = (Function) call.callee();
      Integer calleeSize = sizes.get(callee);
      boolean waits =
          (polls.contains(call) || waiters.contains(callee)) && !callee.linkage().isInterposable();
      if (calleeSize == null || !isWorthwhile(call, waits, calleeSize, size)) continue;
      inline(call, callee);
      size += calleeSize;
      changed = true;
    }
    return changed;
  }

  private boolean isWorthwhile(Instruction call, boolean waits, int calleeSize, int callerSize) {
    Function callee = (Function) call.callee();
    if (callee.isKernel()
        || callee.signature().variadic()
        || (graph.isRecursive(callee) && !loopsNow.contains(callee))
        || !callee.accepts(call)) {
      return false;
    }
    if (call.calleeHas(Attribute.ALWAYS_INLINE) || waits) {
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

  private static void inline(Instruction call, Function callee) {
    Function caller = call.function();
    Builder builder = Builder.before(call);
    Cloner cloner = new Cloner();
    for (Argument parameter : callee.arguments()) {
      cloner.map(parameter, argument(builder, call, parameter.index()));
    }
    Value result = Constant.undef(call.type());
    if (callee.entry().terminator().is(Op.RET)) {
      for (Instruction i : callee.entry()) {
        if (!i.is(Op.RET)) {
          place(builder.insert(cloner.copy(i)), call);
        } else if (i.operandCount() > 0) {
          result = cloner.value(i.operand(0));
        }
      }
    } else {
      Block head = call.block();
      Block tail = head.splitAt(call, "returned");
      List<Block> copies = cloner.copy(Cfg.reversePostOrder(callee), caller);
      Builder.atEnd(head).branch(copies.getFirst());
      Instruction phi = call.type().isVoid() ? null : Builder.phi(tail, call.type());
      for (Block copy : copies) {
        for (Instruction i : copy) place(i, call);
        Instruction exit = copy.terminator();
        if (!exit.is(Op.RET)) continue;
        if (phi != null) phi.addIncoming(exit.operand(0), copy);
        Edges.replaceTerminator(copy).branch(tail);
      }
      if (phi != null) result = phi;
    }
    call.replaceWith(result);
  }

  private static void place(Instruction copy, Instruction call) {
    if (copy.is(Op.ALLOCA)) call.function().entry().prepend(copy);
    if (!copy.location().isKnown()) copy.setLocation(call.location());
  }

  /** A {@code byval} argument is a copy that the callee owns. */
  private static Value argument(Builder builder, Instruction call, int index) {
    Value value = call.operand(index);
    Attributes attributes = call.argumentAttributes(index);
    Type copied = attributes.type(Attribute.BY_VALUE);
    if (copied == null) return value;
    int alignment = (int) Math.max(1, attributes.number(Attribute.ALIGN));
    Instruction copy = builder.alloca(copied, Math.max(alignment, copied.alignment()));
    builder.memcpy(copy, value, Constant.i64(copied.size()), alignment);
    return builder.cast(Op.ADDRSPACECAST, copy, value.type());
  }
}
