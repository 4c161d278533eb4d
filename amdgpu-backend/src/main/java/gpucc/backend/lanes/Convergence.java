package gpucc.backend.lanes;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.CfgNormalizer;
import gpucc.backend.flow.Divergence;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where running a function in lockstep may be wrong.
 *
 * <p>In lockstep, the lanes on one side of a branch run up to its {@link Joins join} while the
 * others stand still. That is right unless the running lanes need one of the {@link Events} that
 * the others have ahead of them. Lanes that will end without such an event count as gone already,
 * and what lies beyond a barrier is not ahead, since no lane passes one alone. A loop is a branch
 * between its body and its exits, and a call through a pointer is one between its callees.
 *
 * <p>Both sets are a word for each block: what is ahead flows backwards along the edges, and what a
 * side needs is summed along the chain of joins.
 */
final class Convergence {
  /**
   * A place where lanes may wait for others that stand still.
   *
   * @param block where the lanes are last together
   * @param last the last block that has to be in its region
   * @param events what they may wait for
   */
  record Hazard(int block, int last, long events) {}

  final BlockOrder order;
  final Joins joins;
  final Polls polls;
  final Masks masks;
  final Wave wave;
  private final Function function;
  private final Summaries summaries;
  private final Parting parting;
  private final long[] ahead;

  /** For each block, what it and the blocks before its join need. */
  private final long[] untilJoin;

  private final List<Hazard> hazards = new ArrayList<>();
  private long needed;
  private long leaked;

  /** Normalises the function first. */
  Convergence(Function function, Summaries summaries) {
    this(normalized(function), summaries, Parting.Given.NOTHING);
  }

  /** The function must be normalised. */
  Convergence(Function function, Summaries summaries, Parting.Given given) {
    this.function = function;
    this.summaries = summaries;
    wave = Wave.of(function, summaries.waveSize());
    order = new BlockOrder(function);
    joins = new Joins(order);
    polls = new Polls(order, joins, summaries);
    parting = new Parting(function, order, joins, wave, given);
    masks = new Masks(function, order, joins, parting, wave, summaries);
    ahead = new long[order.blocks().size()];
    untilJoin = new long[ahead.length];
    findAhead();
    findHazards();
  }

  private static Function normalized(Function function) {
    CfgNormalizer.run(function);
    return function;
  }

  /** From the last to the first, roughly. */
  List<Hazard> hazards() {
    return hazards;
  }

  /** The events that a lane at the start of a block may reach before it has passed a barrier. */
  long ahead(int block) {
    return ahead[block];
  }

  boolean partsLanes(int block) {
    return parting.parted(block, Events.BARRIER) != 0;
  }

  Summary summary(int traits) {
    int found =
        ((needed & Events.SIGNAL) != 0 ? Summary.POLLS : 0)
            | (hazards.isEmpty() ? 0 : Summary.HAZARDS);
    return new Summary(traits | found, needed, ahead[0], leaked);
  }

  /** What an instruction may wait for, if it lacks any lanes. */
  long needs(Instruction it) {
    if (it.is(Op.CALL)) return summaries.ofCall(it).needs();
    Wait wait = Wait.of(it);
    if (wait == null || !wait.isServed()) return 0;
    Value mask = it.laneMask();
    return mask != null && masks.hasAllItsLanes(it, mask) ? 0 : Events.arrival(it, wait);
  }

  /** What is ahead of a lane before an instruction, given what is ahead of it afterwards. */
  private long before(Instruction it, long after) {
    if (it.op().isPure()) return after;
    if (it.is(Op.CALL)) {
      long offers = summaries.ofCall(it).offers();
      return (offers & Events.RETURN) == 0 ? offers : (offers & ~Events.RETURN) | after;
    }
    Wait wait = Wait.of(it);
    if (wait == Wait.BARRIER) return Events.BARRIER;
    if (wait != null && wait.hasMask()) return Events.arrival(it, wait) | after;
    return polls.mayEndOne(it) ? Events.SIGNAL | after : after;
  }

  private void findAhead() {
    // In a block's own events, RETURN says that a lane can get through it.
    long[] own = new long[ahead.length];
    for (Block block : order.blocks()) {
      long events = Events.RETURN;
      for (Instruction it = block.terminator(); it != null; it = it.previous()) {
        events = before(it, events);
      }
      own[block.id()] = events;
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int id = ahead.length - 1; id >= 0; id--) {
        long events = own[id];
        if ((events & Events.RETURN) != 0) {
          events = (events & ~Events.RETURN) | afterBlock(order.blocks().get(id));
        }
        changed |= events != ahead[id];
        ahead[id] = events;
      }
    }
  }

  private long afterBlock(Block block) {
    long events = block.successors().isEmpty() && !function.isKernel() ? Events.RETURN : 0;
    for (Block target : block.successors()) events |= ahead[target.id()];
    return events;
  }

  private void findHazards() {
    long[] inLoop = new long[ahead.length];
    for (int id = ahead.length - 1; id >= 0; id--) {
      int loop = order.loopOf(id);
      long own = examineBlock(order.blocks().get(id));
      if (joins.isLatch(id) && polls.of(loop) != null) own |= Events.SIGNAL;
      needed |= own;
      untilJoin[id] = own | examineWays(id);
      if (loop == BlockOrder.NONE) continue;
      inLoop[loop] |= own;
      if (id != loop) continue;
      if (order.parent(loop) != BlockOrder.NONE) inLoop[order.parent(loop)] |= inLoop[loop];
      long outside = 0;
      for (Block exit : joins.ways(order.latch(loop))) outside |= ahead[exit.id()];
      note(order.latch(loop), comparable(inLoop[loop]), outside);
    }
  }

  /** Returns what the block needs, and notes the hazards of its calls. */
  private long examineBlock(Block block) {
    long needs = 0;
    long after = afterBlock(block);
    for (Instruction it = block.terminator(); it != null; it = it.previous()) {
      needs |= needs(it);
      if (it.is(Op.CALL)) {
        examineCall(it, after);
      } else if (masks.mayDisagree(it)) {
        noteInside(block.id(), needs(it), after, 0);
      }
      after = before(it, after);
    }
    return needs;
  }

  private void examineCall(Instruction call, long after) {
    Summary callee = summaries.ofCall(call);
    if (!callee.yields()) return;
    long events = callee.has(Summary.HAZARDS) ? callee.needs() : 0;
    long pending = callee.leaks();
    if (summaries.calleesOf(call).size() > 1) {
      events |= callee.needs() & callee.offers();
      pending |= comparable(callee.needs());
    }
    if (callee.has(Summary.EXITS)) events |= Events.EXIT;
    // Such a call is in a region even if the events that it waits for are all its own.
    if (callee.has(Summary.HAZARDS)) events |= Events.RETURN;
    noteInside(call.block().id(), pending, after, events);
  }

  /** Inside a block, some lanes may wait for {@code pending} events while others have gone on. */
  private void noteInside(int block, long pending, long after, long certain) {
    if ((after & Events.RETURN) != 0) leaked |= pending;
    long events = certain | (pending & after);
    if (events != 0) {
      hazards.add(new Hazard(Math.max(0, order.dominator(block)), block, events & ~Events.RETURN));
    }
  }

  /** Returns what a block's ways need before they join, and notes the hazards among them. */
  private long examineWays(int block) {
    List<Block> ways = joins.ways(block);
    long[] needs = new long[ways.size()];
    long all = 0;
    long neededTwice = 0;
    long offered = 0;
    long offeredTwice = 0;
    for (int n = 0; n < needs.length; n++) {
      for (int at = joins.next(block, ways.get(n)); at != joins.of(block); at = joins.of(at)) {
        needs[n] |= untilJoin[at];
      }
      neededTwice |= all & needs[n];
      all |= needs[n];
      offeredTwice |= offered & ahead[ways.get(n).id()];
      offered |= ahead[ways.get(n).id()];
    }
    for (int n = 0; n < needs.length; n++) {
      long byOthers = offeredTwice | (offered & ~ahead[ways.get(n).id()]);
      note(block, comparable(needs[n]), byOthers);
    }
    note(block, neededTwice & ~comparable(neededTwice), Events.BARRIER);
    return all;
  }

  /**
   * Outside CUDA a barrier counts waves, so lanes that skip one are not waited for at the next.
   * There lanes meet only at barriers on both sides of a branch. In CUDA, another wave may come to
   * the barrier only after it has polled for a lane of this one.
   */
  long comparable(long events) {
    if (!wave.isCuda()) return events & ~Events.BARRIER;
    return (events & Events.BARRIER) != 0 && polls.mayExist() ? events | Events.SIGNAL : events;
  }

  /** Some lanes need events while a block's branch, or a latch's loop, holds up some others. */
  private void note(int block, long needs, long aheadOfOthers) {
    if ((aheadOfOthers & Events.RETURN) != 0) leaked |= parting.parted(block, needs);
    long events = parting.parted(block, needs & aheadOfOthers);
    if (events != 0) hazards.add(new Hazard(block, block, events));
  }

  Divergence inWave() {
    return parting.inWave();
  }
}
