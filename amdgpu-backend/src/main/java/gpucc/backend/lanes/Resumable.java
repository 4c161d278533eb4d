package gpucc.backend.lanes;

import gpucc.backend.lanes.YieldPoints.Pause;
import gpucc.backend.lanes.YieldPoints.Point;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Cloner;
import gpucc.ir.edit.Edges;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A copy of a region or of a function, cut at its {@link YieldPoints}. Before a cut, a lane saves
 * its live values and goes to the scheduler. After it, a block that the scheduler leads to restores
 * them.
 */
final class Resumable {
  /**
   * A point of the copy.
   *
   * @param at the copy of the point's instruction
   * @param after the block that starts at the cut
   */
  private record Cut(Point point, int counter, Instruction at, Block after) {
    Block before() {
      return after.predecessors().getFirst();
    }
  }

  private final Scheduler scheduler;
  private final LaneState state;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Cut> cuts = new ArrayList<>();
  private final Map<Instruction, Instruction> copyOf = new HashMap<>();
  private final Map<Instruction, Instruction> originals = new HashMap<>();
  private final Map<Block, int[]> slots = new HashMap<>();
  private Map<Block, List<Instruction>> live = Map.of();
  private long frameSize;

  Resumable(Scheduler scheduler) {
    this.scheduler = scheduler;
    state = scheduler.state;
  }

  /** Copies the code into the kernel, and gives the copies of its blocks. */
  List<Block> copy(YieldPoints code, Cloner cloner) {
    List<Block> copies = cloner.copy(code.blocks, scheduler.kernel);
    blocks.addAll(copies);
    for (Block block : code.blocks) {
      for (Instruction it : block) {
        Instruction copy =
            it.op().isTerminator()
                ? cloner.block(block).terminator()
                : (Instruction) cloner.value(it);
        copyOf.put(it, copy);
        originals.put(copy, it);
      }
    }
    int counter = scheduler.reserveCounters(code.points.size()) + code.points.size();
    // From the end, so that splitting a block moves each instruction once.
    for (Point point : code.points.reversed()) {
      cuts.add(cut(point, --counter, valueOf(point.at())));
    }
    Collections.reverse(cuts);
    return List.copyOf(blocks);
  }

  /** What stands for an instruction of the original code. */
  Instruction valueOf(Instruction original) {
    return Objects.requireNonNull(copyOf.get(original));
  }

  /** Adds a block whose values the copy uses. */
  void addBlock(Block block) {
    blocks.add(block);
  }

  private Cut cut(Point point, int counter, Instruction at) {
    Instruction next = point.isDoneElsewhere() ? Objects.requireNonNull(at.next()) : at;
    // Two points may share an instruction, which the later one has then moved.
    if (!cuts.isEmpty() && cuts.getLast().at() == at) next = cuts.getLast().before().terminator();
    Block before = next.block();
    Block after = before.splitAt(next, "resumed");
    Builder.atEnd(before).branch(after);
    blocks.add(after);
    if (point.isDoneElsewhere() && !point.at().isUnused()) {
      Builder builder = Builder.before(next);
      Value result =
          point instanceof Pause
              ? state.response(builder, at.type())
              : state.take(builder, 0, at.type());
      Instruction own = ownValue(builder, result);
      at.replaceUsesWith(own);
      copyOf.put(point.at(), own);
      originals.put(own, point.at());
    }
    return new Cut(point, counter, at, after);
  }

  /** A value that stays what it is when the variable that it came from changes. */
  static Instruction ownValue(Builder builder, Value value) {
    return builder.insert(new Instruction(Op.FREEZE, value.type(), Flags.NONE, null, value));
  }

  /** Finds the live values, and returns the size of a frame with so many bytes of locals. */
  long layOut(long localBytes) {
    live = LiveValues.into(cuts.stream().map(Cut::after).toList(), blocks);
    Slots assignment = new Slots();
    int saved = 0;
    for (Cut cut : cuts) {
      if (cut.point() instanceof Pause) slots.put(cut.after(), assignment.assign(liveAt(cut)));
      else saved = Math.max(saved, words(liveAt(cut)));
    }
    frameSize = scheduler.hasStack() ? scheduler.stack().frameSize(localBytes, saved) : 0;
    return frameSize;
  }

  /** Ends a block of the original code by yielding at the point with this index. */
  void yieldFromOriginal(Builder builder, int index, Block scheduled) {
    Cut cut = cuts.get(index);
    List<Instruction> values = new ArrayList<>();
    for (Instruction copy : liveAt(cut)) values.add(Objects.requireNonNull(originals.get(copy)));
    save(builder, cut, cut.point().at(), values);
    builder.branch(scheduled);
  }

  /** Leads the two sides of each cut to and from the scheduler. */
  void connect() {
    Set<Instruction> saved = new LinkedHashSet<>();
    for (Cut cut : cuts) {
      Builder builder = Edges.replaceTerminator(cut.before());
      // Else the builder might fold a value's conversion into a use of one that is not live.
      Builder opaque = Builder.before(cut.at());
      for (int n = 0; cut.point().isDoneElsewhere() && n < cut.at().operandCount(); n++) {
        if (cut.at().operand(n) instanceof Instruction operand) {
          cut.at().setOperand(n, ownValue(opaque, operand));
        }
      }
      save(
          builder,
          cut,
          cut.at(),
          liveAt(cut).stream().map(value -> ownValue(builder, value)).toList());
      builder.branch(scheduler.yielded);
      if (cut.point().isDoneElsewhere()) cut.at().erase();
      saved.addAll(liveAt(cut));
    }
    Map<Instruction, Instruction> variables = new HashMap<>();
    for (Instruction value : saved) {
      List<Use> outside = value.uses();
      outside.removeIf(use -> use.block() == value.block());
      variables.put(value, scheduler.variables.demote(value, outside));
    }
    for (Cut cut : cuts) {
      Builder builder = Builder.atEnd(scheduler.resume(cut.counter()));
      Iterator<Value> values = restore(builder, cut).iterator();
      for (Instruction value : liveAt(cut)) {
        Variables.write(builder, Objects.requireNonNull(variables.get(value)), values.next());
      }
      builder.branch(cut.after());
    }
  }

  private void save(Builder builder, Cut cut, Instruction at, List<Instruction> values) {
    builder.setLocation(at.location());
    Constant counter = Constant.i32(cut.counter());
    if (cut.point() instanceof Pause pause) {
      state.yieldAt(builder, counter, pause.reason());
      state.request(builder, at);
      int[] starts = Objects.requireNonNull(slots.get(cut.after()));
      for (int n = 0; n < starts.length; n++) state.put(builder, starts[n], List.of(values.get(n)));
    } else {
      scheduler.stack().push(builder, frameSize, values, counter);
      state.yieldAt(builder, entryOfCallee(builder, at), Wait.NOTHING);
      state.put(builder, 0, at.operands().subList(0, at.argumentCount()));
    }
  }

  private Value entryOfCallee(Builder builder, Instruction call) {
    List<Function> callees = scheduler.summaries.calleesOf(call);
    Value entry = scheduler.entryOf(callees.getFirst());
    for (Function callee : callees.subList(1, callees.size())) {
      Value isIt = builder.compare(Predicate.EQ, call.callee(), callee);
      entry = builder.select(isIt, scheduler.entryOf(callee), entry);
    }
    return entry;
  }

  private List<Value> restore(Builder builder, Cut cut) {
    List<Value> values = new ArrayList<>();
    int[] starts = slots.get(cut.after());
    if (starts != null) {
      for (Instruction value : liveAt(cut)) {
        values.add(state.take(builder, starts[values.size()], value.type()));
      }
    } else {
      Iterator<Value> words =
          scheduler.stack().saved(builder, frameSize, words(liveAt(cut))).iterator();
      for (Instruction value : liveAt(cut)) values.add(Words.join(builder, value.type(), words));
    }
    return values;
  }

  private List<Instruction> liveAt(Cut cut) {
    return Objects.requireNonNull(live.get(cut.after()));
  }

  private static int words(List<Instruction> values) {
    int words = 0;
    for (Instruction value : values) words += Words.count(value.type());
    return words;
  }
}
