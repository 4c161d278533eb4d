package gpucc.ir.loop;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Uniformity;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.loop.EarlyValues.Trip;
import gpucc.ir.memory.LoadMarks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Starts a loop's loads one trip early, so that the wave works while they are in flight.
 *
 * <pre>
 * do {                        x = a[i];
 *   tile[t] = a[i];           do {
 *   barrier;                    tile[t] = x;
 *   work;              =>       barrier;
 * } while (++i < n);            if (i + 1 < n) x = a[i + 1];
 *                               work;
 *                             } while (++i < n);
 * </pre>
 *
 * No load is speculated: each keeps its own guard, and is skipped if no trip follows.
 */
public final class LoadPipelining {
  /** A run of new loads, each followed by the extraction of its lanes, and when they may run. */
  private record Guarded(Value condition, List<Instruction> loads, List<Instruction> lanes) {}

  private final List<Guarded> guarded = new ArrayList<>();

  private LoadPipelining() {}

  /** Returns whether any loop changed. */
  public static boolean run(Function function) {
    SimpleLoop.Nest nest = SimpleLoop.normalize(function);
    if (nest.loops().isEmpty()) return false;
    LoadMarks.run(function);
    Uniformity uniformity = new Uniformity(function);
    LoadPipelining pass = new LoadPipelining();
    Set<Loop> around = new HashSet<>();
    for (SimpleLoop loop : nest.loops()) {
      PipelinePlan plan =
          around.contains(loop.loop()) ? null : PipelinePlan.of(loop, nest, uniformity);
      if (plan == null) continue;
      pass.pipeline(loop, plan);
      for (Loop outer = loop.loop().parent(); outer != null; outer = outer.parent()) {
        around.add(outer);
      }
    }
    if (pass.guarded.isEmpty()) return false;
    // The branches come last, so that the loops keep their blocks until then.
    for (Guarded run : pass.guarded) branchAround(run);
    DeadCode.run(function);
    return true;
  }

  private void pipeline(SimpleLoop loop, PipelinePlan plan) {
    Builder before = Builder.before(loop.preheader().terminator());
    Builder inside = Builder.before(plan.place());
    Trip first = plan.values().first(before);
    Trip current = plan.values().current(inside);
    Trip next = current.next();
    Value goesOn = takes(loop.latch(), loop.header(), current, inside);
    List<Instruction> olds = new ArrayList<>();
    List<Value> news = new ArrayList<>();
    for (PipelinePlan.Group group : plan.groups()) {
      List<Instruction> starts = load(group, Constant.bool(true), first, before);
      List<Instruction> steps = load(group, goesOn, next, inside);
      int lane = 0;
      for (Instruction load : group.loads()) {
        List<Value> phis = new ArrayList<>();
        for (int n = 0; n < laneCount(load); n++, lane++) {
          Instruction phi = Builder.phi(loop.header(), load.type().scalar());
          phi.addIncoming(starts.get(lane), loop.preheader());
          phi.addIncoming(steps.get(lane), loop.latch());
          phis.add(phi);
        }
        olds.add(load);
        news.add(load.type().isVector() ? Builder.before(load).vector(phis) : phis.getFirst());
      }
    }
    for (int n = 0; n < olds.size(); n++) olds.get(n).replaceWith(news.get(n));
  }

  /** Copies a group's loads for one trip, and returns their lanes. */
  private List<Instruction> load(
      PipelinePlan.Group group, Value happens, Trip trip, Builder builder) {
    Value condition = happens;
    for (Block arm : group.arms()) {
      condition = builder.and(condition, takes(arm.predecessors().getFirst(), arm, trip, builder));
    }
    List<Value> pointers = new ArrayList<>();
    for (Instruction load : group.loads()) pointers.add(trip.value(load.pointer()));
    Guarded run = new Guarded(condition, new ArrayList<>(), new ArrayList<>());
    for (int n = 0; n < pointers.size(); n++) {
      Instruction model = group.loads().get(n);
      builder.setLocation(model.location());
      Instruction load = builder.load(model.type(), pointers.get(n), model.access(), model.flags());
      run.loads().add(load);
      for (int lane = 0; lane < laneCount(load); lane++) {
        run.lanes()
            .add(load.type().isVector() ? (Instruction) builder.extractElement(load, lane) : load);
      }
    }
    guarded.add(run);
    return run.lanes();
  }

  private static int laneCount(Instruction load) {
    return load.type().isVector() ? load.type().memberCount() : 1;
  }

  private static Value takes(Block from, Block to, Trip trip, Builder builder) {
    Instruction branch = from.terminator();
    Value condition = trip.value(branch.operand(0));
    return branch.successor(0) == to ? condition : builder.not(condition);
  }

  private static void branchAround(Guarded run) {
    if (run.condition().equals(Constant.bool(true))) return;
    Block head = run.loads().getFirst().block();
    Block join = head.splitAt(Objects.requireNonNull(run.lanes().getLast().next()), "loaded");
    Builder.atEnd(head).branch(join);
    Block arm = head.splitAt(run.loads().getFirst(), "prefetch");
    Builder.atEnd(head).branch(run.condition(), arm, join);
    for (Instruction lane : run.lanes()) {
      Use use = Objects.requireNonNull(lane.firstUse());
      Instruction phi = Builder.phi(join, lane.type());
      use.user().setOperand(use.index(), phi);
      phi.addIncoming(lane, arm);
      phi.addIncoming(Constant.undef(lane.type()), head);
    }
  }
}
