package gpucc.backend.lanes;

import gpucc.backend.lanes.YieldPoints.Call;
import gpucc.backend.lanes.YieldPoints.Point;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives one {@link Region} a scheduler.
 *
 * <pre>
 * start -- the region as it was, with {@link LockstepChecks} -- gathered ---------------- end
 *                 '-- lanes whose check fails ------------------'   '-- the scheduler --'
 * </pre>
 *
 * Lanes run the original code for as long as lockstep serves them. Those that would have to wait
 * stop, and when the rest have stopped too or are through, they go on in a {@link Resumable} copy,
 * under the {@link SchedulerLoop}. Values leave the region in slots on either way.
 */
final class Scheduler {
  final Function kernel;
  final Summaries summaries;
  final Variables variables;
  final LaneState state;

  /** Where the lanes of the copies go when they yield. */
  final Block yielded;

  private final Wave wave;
  private final YieldPoints.Rules rules;
  private final List<Block> resumes = new ArrayList<>();
  private final ResumableCallees callees = new ResumableCallees(this);
  private @Nullable LaneStack stack;

  Scheduler(Function kernel, Summaries summaries, Variables variables, YieldPoints.Rules rules) {
    this.kernel = kernel;
    this.summaries = summaries;
    this.variables = variables;
    this.rules = rules;
    wave = Wave.of(kernel, summaries.waveSize());
    state = new LaneState(variables, wave);
    yielded = kernel.addBlock("yielded");
  }

  /** Builds the scheduler for the code between two blocks. */
  void build(Block start, YieldPoints code, Block end) {
    HeldLocks locks = new HeldLocks(variables, start, code, summaries);
    Block through = funnel(start, code, end);
    List<Function> called = calledFrom(code);
    if (!called.isEmpty()) {
      int alignment = callees.find(called);
      stack =
          new LaneStack(
              Builder.before(start.terminator()), variables, alignment, callees.areRecursive());
      callees.copy();
    }
    Map<Instruction, List<Use>> results = usedOutside(code);
    Cloner cloner = new Cloner();
    Resumable copy = new Resumable(this);
    copy.copy(code, cloner);
    for (Block first : start.successors()) cloner.block(first).removePhiPredecessor(start);
    List<Value> copies = new ArrayList<>();
    for (Instruction result : results.keySet()) copies.add(copy.valueOf(result));
    finish(cloner.block(through), copies, yielded);
    long frameSize = copy.layOut(0);

    Block gathered = kernel.addBlock("gathered");
    Block stopped = kernel.addBlock("stopped");
    Block joined = kernel.addBlock("joined");
    finish(through, List.copyOf(results.keySet()), gathered);
    new LockstepChecks(wave, variables, start).insert(code.points, copy, stopped);
    Builder.atEnd(stopped).branch(gathered);
    Instruction hasStopped = Builder.phi(gathered, Type.I1);
    hasStopped.addIncoming(Constant.bool(false), through);
    hasStopped.addIncoming(Constant.bool(true), stopped);
    Block entry = kernel.addBlock("scheduler");
    Builder.atEnd(gathered).branch(hasStopped, entry, joined);

    copy.connect();
    if (stack != null) callees.connect(called, frameSize);
    new SchedulerLoop(state, locks, wave, variables, entry).build(resumes, yielded, joined);
    state.clearAtYields();
    leave(joined, results, through, end);
  }

  /** Leads all ways out of the region through one new block of it. */
  private Block funnel(Block start, YieldPoints code, Block end) {
    Set<Block> inside = new HashSet<>(code.blocks);
    List<Block> sources = new ArrayList<>(end.predecessors());
    sources.removeIf(source -> source != start && !inside.contains(source));
    code.blocks.add(Edges.funnel(sources, end, "through"));
    return code.blocks.getLast();
  }

  private static Map<Instruction, List<Use>> usedOutside(YieldPoints code) {
    Set<Block> inside = new HashSet<>(code.blocks);
    Map<Instruction, List<Use>> results = new LinkedHashMap<>();
    for (Block block : code.blocks) {
      for (Instruction it : block) {
        List<Use> uses = it.uses();
        uses.removeIf(use -> inside.contains(use.user().block()));
        if (!uses.isEmpty()) results.put(it, uses);
      }
    }
    return results;
  }

  /** Ends a block by leaving the region with some values. */
  void finish(Block block, List<? extends Value> results, Block next) {
    Builder builder = Edges.replaceTerminator(block);
    state.yieldAt(builder, LaneState.DONE, Wait.NOTHING);
    state.put(builder, 0, results);
    builder.branch(next);
  }

  private void leave(Block joined, Map<Instruction, List<Use>> results, Block through, Block end) {
    Builder builder = Builder.atEnd(joined);
    int slot = 0;
    for (Map.Entry<Instruction, List<Use>> result : results.entrySet()) {
      Value value = state.take(builder, slot, result.getKey().type());
      slot += Words.count(value.type());
      for (Use use : result.getValue()) use.set(value);
    }
    builder.branch(end);
    end.replacePhiPredecessor(through, joined);
  }

  List<Function> calledFrom(YieldPoints code) {
    List<Function> called = new ArrayList<>();
    for (Point point : code.points) {
      if (point instanceof Call) called.addAll(summaries.calleesOf(point.at()));
    }
    return called;
  }

  YieldPoints pointsOf(Function callee) {
    Convergence code = new Convergence(callee, summaries);
    return new YieldPoints(code, 0, code.order.blocks().size(), summaries, rules);
  }

  /** Returns the first of so many new values of the program counter. */
  int reserveCounters(int count) {
    for (int n = 0; n < count; n++) resumes.add(kernel.addBlock("resume"));
    return resumes.size() - count;
  }

  /** The block that the scheduler sends the lanes with a counter to. */
  Block resume(int counter) {
    return resumes.get(counter);
  }

  Constant entryOf(Function callee) {
    return callees.entryOf(callee);
  }

  boolean hasStack() {
    return stack != null;
  }

  LaneStack stack() {
    return Objects.requireNonNull(stack);
  }
}
