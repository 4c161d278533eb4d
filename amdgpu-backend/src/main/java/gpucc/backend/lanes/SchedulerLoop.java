package gpucc.backend.lanes;

import static gpucc.ir.edit.Variables.read;
import static gpucc.ir.edit.Variables.write;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Builds the loop that gives lanes their turns. Its branches are uniform but for the two marked.
 *
 * <pre>
 * do {
 *   if (all lanes wait) wake the first of these that exist:
 *     the groups at masked operations that lack no lane, and run their operations;
 *     the lanes at an operation without a mask, if none that can come is behind them;
 *     the lanes that poll;
 *     the earliest lanes at a masked operation, alone: they would hang on any GPU;
 *     all lanes, after a barrier with the other waves;
 *   if (the lane is awake, at the lowest counter of those that are) run it to its next yield;  // *
 * } while (the lane has not left the region);                                                  // *
 * </pre>
 *
 * The lowest counter goes first so that lanes come together again as they do in lockstep. Every
 * endless loop polls, and pollers wake together, so no lane starves.
 */
final class SchedulerLoop {
  private final LaneState state;
  private final HeldLocks locks;
  private final Wave wave;
  private final Variables variables;
  private final Builder builder;

  SchedulerLoop(LaneState state, HeldLocks locks, Wave wave, Variables variables, Block entry) {
    this.state = state;
    this.locks = locks;
    this.wave = wave;
    this.variables = variables;
    builder = Builder.atEnd(entry);
  }

  /**
   * Fills the entry, and {@code yielded}, to which all lanes go when they yield.
   *
   * @param resumes where each value of the counter leads
   */
  void build(List<Block> resumes, Block yielded, Block exit) {
    Block turn = continueIn("turn");
    Block choose = block("choose");
    leaveIf(wave.any(builder, waitsFor(Wait.NOTHING)), choose);
    wake();
    builder.branch(choose);
    builder.positionAtEnd(choose);
    Value awake = waitsFor(Wait.NOTHING);
    Value chosen = lowestCounter(awake);
    Block dispatch = block("dispatch");
    builder.branch(builder.and(awake, isAt(chosen)), dispatch, yielded);
    dispatch(dispatch, chosen, resumes, 0);
    builder.positionAtEnd(yielded);
    builder.branch(isAt(LaneState.DONE), exit, turn);
  }

  private void wake() {
    Instruction woken = variables.create(Type.I1);
    Block serve = block("serve");
    boolean groups = state.waits.stream().anyMatch(Wait::hasMask);
    Value inGroup =
        builder.compare(Predicate.UGE, read(builder, state.wait), Wait.WARP_SYNC.code());
    if (groups) {
      findWholeGroups(inGroup, woken, this::namedButElsewhere);
      leaveIf(wave.any(builder, read(builder, woken)), serve);
    }
    if (state.waits.contains(Wait.LOCKSTEP)) {
      Value coming = builder.or(pollsInHope(), waitsFor(Wait.LOCKSTEP));
      findWholeGroups(waitsFor(Wait.LOCKSTEP), woken, (_, counter) -> lanesBehind(coming, counter));
      leaveIf(wave.any(builder, read(builder, woken)), serve);
    }
    if (state.waits.contains(Wait.POLL)) {
      write(builder, woken, waitsFor(Wait.POLL));
      leaveIf(wave.any(builder, read(builder, woken)), serve);
    }
    if (groups) {
      Block atBarrier = block("barrier");
      leaveIf(builder.not(wave.any(builder, inGroup)), atBarrier);
      write(builder, woken, builder.and(inGroup, isAt(lowestCounter(inGroup))));
      builder.branch(serve);
      builder.positionAtEnd(atBarrier);
    }
    if (state.waits.contains(Wait.BARRIER)) {
      // For the lanes that have ended since the waiting ones ran their own fences.
      builder.fence(Ordering.RELEASE, SyncScope.WORKGROUP);
      builder.intrinsic(Intrinsic.AMDGCN_S_BARRIER);
    }
    write(builder, woken, Constant.bool(true));
    builder.branch(serve);
    builder.positionAtEnd(serve);
    serve(read(builder, woken));
  }

  /**
   * Takes each distinct pair of a wait and a key in turn, for both warps of a wave at once.
   *
   * @param missing gives the lanes of a warp that are awaited, from a group's members and its key
   */
  private void findWholeGroups(Value inGroup, Instruction woken, BinaryOperator<Value> missing) {
    Instruction left = variables.create(Type.integer(wave.size()));
    write(builder, woken, Constant.bool(false));
    write(builder, left, wave.ballot(builder, inGroup));
    Block next = continueIn("group");
    Block done = block("grouped");
    Value lanes = read(builder, left);
    leaveIf(builder.compare(Predicate.EQ, lanes, 0), done);
    Value wait = read(builder, state.wait);
    Value key = read(builder, state.key);
    Value groupWait = Wave.ofFirst(builder, lanes, wait);
    Value groupKey = Wave.ofFirst(builder, lanes, key);
    Value member =
        builder.and(
            builder.compare(Predicate.EQ, wait, groupWait),
            builder.compare(Predicate.EQ, key, groupKey));
    Value members = wave.ballot(builder, member);
    Value awaited = missing.apply(members, groupKey);
    Value whole = builder.and(member, builder.compare(Predicate.EQ, awaited, 0));
    write(builder, woken, builder.or(read(builder, woken), whole));
    write(builder, left, builder.and(lanes, builder.not(members)));
    builder.branch(next);
    builder.positionAtEnd(done);
  }

  private Value namedButElsewhere(Value members, Value mask) {
    return builder.and(
        wave.ownWarp(builder, builder.and(wave.active(builder), builder.not(members))), mask);
  }

  /** Whether a lane polls, but not for a lock that a lane of its warp holds while it waits. */
  private Value pollsInHope() {
    Instruction hopes = variables.create(Type.I1);
    Instruction left = variables.create(Type.integer(wave.size()));
    write(builder, hopes, waitsFor(Wait.POLL));
    for (Instruction variable : locks.held.values()) {
      Value lock = read(builder, variable);
      Value holds = builder.and(waitsFor(Wait.LOCKSTEP), HeldLocks.isLock(builder, lock));
      write(builder, left, wave.ballot(builder, holds));
      Block next = continueIn("holder");
      Block done = block("held");
      Value lanes = read(builder, left);
      leaveIf(builder.compare(Predicate.EQ, lanes, 0), done);
      Value first = builder.and(lanes, builder.negate(lanes));
      Value isNear = builder.compare(Predicate.NE, wave.ownWarp(builder, first), 0);
      Value wantsIt =
          builder.compare(
              Predicate.EQ, read(builder, locks.wanted), Wave.ofFirst(builder, lanes, lock));
      update(hopes, builder.and(isNear, wantsIt), Constant.bool(false));
      write(builder, left, builder.xor(lanes, first));
      builder.branch(next);
      builder.positionAtEnd(done);
    }
    return read(builder, hopes);
  }

  /** Lanes at a barrier or a masked operation are not coming: they may wait for the asking one. */
  private Value lanesBehind(Value coming, Value counter) {
    Value earlier =
        builder.compare(
            Predicate.ULT, read(builder, state.counter), builder.trunc(counter, Type.I32));
    return wave.ownWarp(builder, wave.ballot(builder, builder.and(earlier, coming)));
  }

  /** One shuffle and one vote serve all groups, since each lane looks only at its own. */
  private void serve(Value woken) {
    Value first = read(builder, state.first);
    Value second = read(builder, state.second);
    if (state.waits.contains(Wait.SHUFFLE)) {
      Value shuffles = builder.and(woken, waitsFor(Wait.SHUFFLE));
      Value offered = builder.select(shuffles, second, Constant.i32(0));
      update(
          state.first, shuffles, builder.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, first, offered));
    }
    if (state.waits.contains(Wait.BALLOT)) {
      Value votes = builder.and(woken, waitsFor(Wait.BALLOT));
      Value yes = wave.ballot(builder, builder.and(votes, builder.compare(Predicate.NE, first, 0)));
      List<Value> words = Words.of(builder, List.of(yes));
      update(state.first, votes, words.getFirst());
      if (words.size() > 1) update(state.second, votes, words.getLast());
    }
    update(state.wait, woken, Wait.NOTHING.code());
  }

  /** Among some lanes, of which there is one at least. Each round finds a lower one. */
  private Value lowestCounter(Value among) {
    Instruction lower = variables.create(Type.integer(wave.size()));
    write(builder, lower, wave.ballot(builder, among));
    Block again = continueIn("lowest");
    Value counter = read(builder, state.counter);
    Value lowest = Wave.ofFirst(builder, read(builder, lower), counter);
    Value below = builder.and(among, builder.compare(Predicate.ULT, counter, lowest));
    write(builder, lower, wave.ballot(builder, below));
    leaveIf(builder.compare(Predicate.NE, read(builder, lower), 0), again);
    return lowest;
  }

  /** A binary search, so that a turn's cost hardly grows with the number of points. */
  private static void dispatch(Block block, Value counter, List<Block> targets, int first) {
    Builder test = Builder.atEnd(block);
    if (targets.size() == 1) {
      test.branch(targets.getFirst());
      return;
    }
    int half = targets.size() / 2;
    Block low = block.function().addBlock("dispatch");
    Block high = block.function().addBlock("dispatch");
    test.branch(test.compare(Predicate.ULT, counter, first + half), low, high);
    dispatch(low, counter, targets.subList(0, half), first);
    dispatch(high, counter, targets.subList(half, targets.size()), first + half);
  }

  private void update(Instruction variable, Value condition, Value value) {
    write(builder, variable, builder.select(condition, value, read(builder, variable)));
  }

  private Value waitsFor(Wait wait) {
    return builder.compare(Predicate.EQ, read(builder, state.wait), wait.code());
  }

  private Value isAt(Value counter) {
    return builder.compare(Predicate.EQ, read(builder, state.counter), counter);
  }

  private Block block(String name) {
    return builder.function().addBlock(name);
  }

  private Block continueIn(String name) {
    Block next = block(name);
    builder.branch(next);
    builder.positionAtEnd(next);
    return next;
  }

  private void leaveIf(Value condition, Block target) {
    Block otherwise = block("turn");
    builder.branch(condition, target, otherwise);
    builder.positionAtEnd(otherwise);
  }
}
