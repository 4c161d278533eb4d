package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.edit.Edges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps a wave from waiting for itself. A lane that leaves a loop is parked until the others have
 * left too, so in {@code while (atomicCAS(lock, 0, 1));} the winner would never release the lock.
 * Where a polling loop is followed by a write that may end it, lanes take {@link Turns} instead.
 */
public final class SpinLoops {
  private final Function function;
  private final Effects effects;

  /** The accesses that the exits of loops depend on, and their objects. */
  private final Set<Instruction> polls = new HashSet<>();

  private final Set<Value> polled = new HashSet<>();

  private SpinLoops(Function function, Effects effects) {
    this.function = function;
    this.effects = effects;
  }

  public static void run(Function function, Effects effects, int waveSize) {
    if ((effects.of(function) & Effects.SHARED) == 0 || !Cfg.mayHaveCycle(function)) return;
    Edges.removeUnreachable(function);
    if (new SpinLoops(function, effects).findSpins().isEmpty()) return;
    Normalizer.run(function);
    SpinLoops pass = new SpinLoops(function, effects);
    List<Block> spins = pass.findSpins();
    List<Block> releases = pass.findReleases(spins);
    if (!releases.isEmpty()) pass.takeTurns(spins, releases, waveSize);
  }

  /** The headers of the loops that poll. */
  private List<Block> findSpins() {
    Dominators dominators = Dominators.of(function);
    List<Block> headers = new ArrayList<>();
    for (Loop loop : Loops.of(function, dominators).all()) {
      if (!findPolls(loop, dominators)) continue;
      runLast(loop, dominators);
      headers.add(loop.header());
    }
    return headers;
  }

  /** The first side of a branch runs first, and the lanes on the other may be the awaited ones. */
  private static void runLast(Loop loop, Dominators dominators) {
    Block block = loop.header();
    for (Block above; (above = dominators.immediate(block)) != null; block = above) {
      Instruction branch = above.terminator();
      if (!branch.is(Op.CONDBR) || branch.successor(0) != block) continue;
      branch.setOperand(0, Builder.before(branch).not(branch.operand(0)));
      branch.setSuccessors(branch.successors().reversed());
    }
  }

  /** Whether an exit depends on memory that only another thread can change. */
  private boolean findPolls(Loop loop, Dominators dominators) {
    List<Instruction> found = new ArrayList<>();
    Set<Instruction> seen = new HashSet<>();
    ArrayDeque<Instruction> work = new ArrayDeque<>();
    for (Block block : loop.exitingBlocks()) work.add(block.terminator());
    while (!work.isEmpty()) {
      Instruction it = work.pop();
      if (!loop.contains(it.block()) || !seen.add(it)) continue;
      if (it.op().isMemoryAccess() && !it.isSimpleAccess()) {
        // A loop that retries with the value it saw is lock-free: some lane always gets through.
        if (loop.retriesWith(it) && runsEveryRound(it, loop, dominators)) return false;
        found.add(it);
      }
      for (Value operand : it.operands()) {
        if (operand instanceof Instruction source) work.add(source);
      }
      if (it.is(Op.PHI) && it.block() != loop.header()) {
        work.add(Objects.requireNonNull(dominators.immediate(it.block())).terminator());
      }
    }
    polls.addAll(found);
    for (Instruction poll : found) polled.add(objectOf(poll));
    return !found.isEmpty();
  }

  private static boolean runsEveryRound(Instruction it, Loop loop, Dominators dominators) {
    for (Block latch : loop.latches()) {
      if (!dominators.dominates(it.block(), latch)) return false;
    }
    return true;
  }

  private static Value objectOf(Instruction access) {
    Value object = Pointers.object(access.pointer());
    // The pointer to a lock may be loaded anew for the release: all loaded ones count as one.
    return object.is(Op.LOAD) ? Constant.bool(false) : object;
  }

  /** The blocks that may write a polled object after a spin, with no barrier in between. */
  private List<Block> findReleases(List<Block> spins) {
    List<Block> releases = new ArrayList<>();
    Set<Block> seen = new HashSet<>();
    ArrayDeque<Block> work = new ArrayDeque<>(spins);
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (!seen.add(block)) continue;
      Instruction it = block.first();
      for (; it != null && (effects.of(it) & Effects.WAVE) == 0; it = it.next()) {
        if (releases(it)) releases.add(block);
      }
      if (it == null) work.addAll(block.successors());
    }
    return releases;
  }

  private boolean releases(Instruction it) {
    if (it.is(Op.CALL)) return (effects.of(it) & Effects.SIGNAL) != 0;
    if (!it.op().isMemoryAccess() || it.is(Op.LOAD) || polls.contains(it)) return false;
    return polled.contains(objectOf(it));
  }

  private void takeTurns(List<Block> spins, List<Block> releases, int waveSize) {
    BlockOrder order = new BlockOrder(function);
    List<Block> blocks = order.blocks();
    List<Block> targets = new ArrayList<>(spins);
    targets.addAll(releases);
    int start = order.commonDominator(targets);
    while (order.loopOf(start) != BlockOrder.NONE) start = order.dominator(order.loopOf(start));
    Set<Block> inside = Regions.between(blocks.get(start), targets);
    // For each loop that holds a pause, the widest meeting in it; else -1.
    int[] meetings = new int[blocks.size()];
    Arrays.fill(meetings, -1);
    for (Block header : spins) hold(order, header.id(), 0, meetings);
    Map<Instruction, Value> masks = SyncMasks.of(function, effects);
    List<Block> region = new ArrayList<>();
    List<Turns.Pause> pauses = new ArrayList<>();
    pauses.add(new Turns.Pause(blocks.get(start).terminator(), 0));
    // A lane pauses on its way out too; else the code before that would not be part of the loop.
    List<Turns.Pause> exits = new ArrayList<>();
    for (Block block : blocks) {
      if (!inside.contains(block)) continue;
      region.add(block);
      int met = pauseAtMeetings(block, masks, pauses);
      if (block.successors().isEmpty()) exits.add(new Turns.Pause(block.terminator(), 0));
      for (Block target : List.copyOf(block.successors())) {
        if (!inside.contains(target)) exits.add(new Turns.Pause(edge(block, target), 0));
      }
      if (met != 0) hold(order, block.id(), met, meetings);
      int loop = order.loopOf(block.id());
      if (loop != BlockOrder.NONE && order.latch(loop) == block.id() && meetings[loop] >= 0) {
        pauses.add(new Turns.Pause(edge(block, blocks.get(loop)), meetings[loop]));
      }
    }
    pauses.addAll(exits);
    Turns.take(region, pauses, Votes.of(function, waveSize));
  }

  /** Returns the widest meeting. Lanes that have met stay together to the end of the block. */
  private int pauseAtMeetings(
      Block block, Map<Instruction, Value> masks, List<Turns.Pause> pauses) {
    int met = 0;
    Value metMask = null;
    for (Instruction it : block) {

      int meeting = effects.meeting(it);
      Value mask = masks.get(it);
      if (meeting > met || (meeting == Effects.WARP && metMask != null && !metMask.equals(mask))) {
        pauses.add(new Turns.Pause(it, meeting, mask));
        met = Math.max(met, meeting);
        metMask = mask;
      }
    }
    return met;
  }

  private static Instruction edge(Block from, Block to) {
    if (from.successors().size() == 1) return from.terminator();
    return Edges.funnel(List.of(from), to, "edge").terminator();
  }

  private static void hold(BlockOrder order, int block, int meeting, int[] meetings) {
    for (int loop = order.loopOf(block); loop != BlockOrder.NONE; loop = order.parent(loop)) {
      meetings[loop] = Math.max(meetings[loop], meeting);
    }
  }
}
