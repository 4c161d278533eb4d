package gpucc.backend.flow;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop around part of a function, at whose head lanes wait for others. Those that wait for the
 * same kind of operation with the same mask run one copy of it together, once every lane of the
 * mask is with them or has left the part. If no such group is complete, the earliest lanes go on
 * alone.
 */
final class WaitingRoom {
  /** Operations that can be joined, with the variables for their operands and result. */
  private record Kind(
      Instruction model, List<Instruction> operands, @Nullable Instruction result) {}

  /**
   * A place where lanes may wait.
   *
   * @param result the variable that stands in for the operation, if the room runs it
   * @param live the part's values that are needed after it
   */
  private record Site(
      Instruction operation,
      @Nullable Instruction result,
      Block pause,
      Block resume,
      List<Instruction> live) {}

  private static final int BARRIER = -1;

  private final Function function;
  private final Votes votes;
  private final Variables variables;
  private final Instruction place;
  private final Instruction kind;
  private final Instruction mask;
  private final Value enteredWave;
  private final Value enteredWarp;
  private final Block room;
  private final Block latch;
  private final List<Kind> kinds = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private final List<Block> added = new ArrayList<>();

  /** The part begins with the last instruction of {@code start}. */
  WaitingRoom(Block start, Votes votes) {
    this.function = start.function();
    this.votes = votes;
    variables = new Variables(function);
    place = variables.create(Type.I32);
    kind = variables.create(Type.I32);
    mask = variables.create(Type.I64);
    Block first = start.splitAt(start.terminator(), "parting");
    Block head = function.addBlock("turn");
    room = function.addBlock("room");
    latch = function.addBlock("pause");
    Builder builder = Builder.atEnd(start);
    enteredWave = votes.ofWave(builder, Constant.bool(true));
    enteredWarp = votes.ofWarp(builder, Constant.bool(true));
    builder.branch(head);
    Instruction round = Builder.phi(head, Type.I32);
    round.addIncoming(Constant.i32(0), start);
    round.addIncoming(Constant.i32(1), latch);
    builder.positionAtEnd(head);
    builder.branch(builder.compare(Predicate.EQ, round, 0), first, room);
    Builder.atEnd(latch).branch(head);
  }

  void addOperation(Instruction it, Value lanes) {
    int number = kindOf(it);
    Kind own = kinds.get(number);
    Block before = it.block();
    Block rest = before.splitAt(Objects.requireNonNull(it.next()), "met");
    Builder.atEnd(before).branch(rest);
    Block direct = before.splitAt(it, "together");
    added.add(direct);
    added.add(rest);
    Builder builder = Builder.atEnd(before);
    Value absent = builder.xor(enteredWarp, votes.ofWarp(builder, Constant.bool(true)));
    Value misses = builder.compare(Predicate.NE, builder.and(lanes, absent), 0);
    pauseIf(builder, votes.any(builder, misses), direct, number, lanes);
    sites.add(new Site(it, own.result(), builder.block(), rest, new ArrayList<>()));
    for (int n = 0; n < own.operands().size(); n++) {
      Variables.write(builder, own.operands().get(n), it.operand(n));
    }
    builder.branch(latch);
  }

  /** Lanes pass a barrier only when no other lane of the wave can do anything else. */
  void addBarrier(Instruction it) {
    Block before = it.block();
    Block direct = before.splitAt(it, "together");
    added.add(direct);
    Builder builder = Builder.atEnd(before);
    Value misses =
        builder.compare(Predicate.NE, enteredWave, votes.ofWave(builder, Constant.bool(true)));
    pauseIf(builder, misses, direct, BARRIER, Constant.i64(0));
    sites.add(new Site(it, null, builder.block(), direct, new ArrayList<>()));
    builder.branch(latch);
  }

  /** Leaves the builder in the block where the lanes pause. */
  private void pauseIf(Builder builder, Value condition, Block otherwise, int number, Value lanes) {
    Block pause = function.addBlock("wait");
    builder.branch(condition, pause, otherwise);
    builder.positionAtEnd(pause);
    Variables.write(builder, place, Constant.i32(sites.size()));
    Variables.write(builder, kind, Constant.i32(number));
    Variables.write(builder, mask, lanes);
  }

  private int kindOf(Instruction it) {
    for (int n = 0; n < kinds.size(); n++) {
      if (Effects.isSameKind(kinds.get(n).model(), it)) return n;
    }
    List<Instruction> operands = new ArrayList<>();
    int count = it.is(Op.CALL) ? it.argumentCount() : it.operandCount();
    for (int n = 0; n < count; n++) operands.add(variables.create(it.operand(n).type()));
    kinds.add(new Kind(it, operands, it.type().isVoid() ? null : variables.create(it.type())));
    return kinds.size() - 1;
  }

  /** Builds the room, and mends the values of the part's blocks. */
  void finish(List<Block> region) {
    added.addAll(region);
    List<Block> restores = carryValues(added);
    Builder builder = Builder.atEnd(room);
    Value ownPlace = Variables.read(builder, place);
    Value ownKind = Variables.read(builder, kind);
    Value complete = isComplete(builder, ownKind, Variables.read(builder, mask));
    Value earliest = Constant.i32(0);
    for (int n = sites.size() - 1; n >= 0; n--) {
      Value taken = votes.any(builder, builder.compare(Predicate.EQ, ownPlace, n));
      earliest = builder.select(taken, Constant.i32(n), earliest);
    }
    Value stuck = builder.not(votes.any(builder, complete));
    Value goes =
        builder.or(complete, builder.and(stuck, builder.compare(Predicate.EQ, ownPlace, earliest)));
    leaveIf(builder, builder.not(goes), latch);
    for (int n = 0; n < kinds.size(); n++) {
      Block joint = function.addBlock("joint");
      leaveIf(builder, builder.compare(Predicate.EQ, ownKind, n), joint);
      runCopy(kinds.get(n), Builder.atEnd(joint)).branch(builder.block());
    }
    for (int n = 0; n < sites.size(); n++) {
      leaveIf(builder, builder.compare(Predicate.EQ, ownPlace, n), restores.get(n));
    }
    builder.branch(latch);
    variables.promote();
  }

  /** Traces a value back from its uses, and says whether it is live at any site. */
  private static boolean noteLive(Instruction value, Map<Block, Site> resumed) {
    boolean found = false;
    Set<Block> seen = new HashSet<>();
    ArrayDeque<Block> work = new ArrayDeque<>();
    for (Use use = value.firstUse(); use != null; use = use.next()) work.add(use.block());
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (block == value.block() || !seen.add(block)) continue;
      work.addAll(block.predecessors());
      Site site = resumed.get(block);
      if (site != null) found = site.live().add(value);
    }
    return found;
  }

  /**
   * Takes each site's values through the room, and gives the blocks that bring them back. A lane
   * waits at one site at a time, so all sites share the variables for that.
   */
  private List<Block> carryValues(List<Block> blocks) {
    Map<Block, Site> resumed = new HashMap<>();
    for (Site site : sites) resumed.put(site.resume(), site);
    List<Instruction> carried = new ArrayList<>();
    for (Block block : blocks) {
      for (Instruction it : block) {
        if (noteLive(it, resumed)) carried.add(it);
      }
    }
    Map<Instruction, Instruction> homes = new HashMap<>();
    for (Instruction value : carried) {
      List<Use> outside = value.uses();
      outside.removeIf(use -> use.block() == value.block());
      homes.put(value, variables.demote(value, outside));
    }
    Map<Type, List<Instruction>> lockers = new HashMap<>();
    List<Block> restores = new ArrayList<>();
    for (Site site : sites) {
      Builder save = Builder.before(site.pause().terminator());
      restores.add(function.addBlock("restore"));
      Builder restore = Builder.atEnd(restores.getLast());
      Map<Type, Integer> taken = new HashMap<>();
      for (Instruction value : site.live()) {
        Instruction home = Objects.requireNonNull(homes.get(value));
        Instruction locker = value == site.operation() ? site.result() : null;
        if (locker == null) {
          List<Instruction> row = lockers.computeIfAbsent(value.type(), _ -> new ArrayList<>());
          int index = taken.merge(value.type(), 1, Integer::sum) - 1;
          if (index == row.size()) row.add(variables.create(value.type()));
          locker = row.get(index);
          Variables.write(save, locker, Variables.read(save, home));
        }
        Variables.write(restore, home, Variables.read(restore, locker));
      }
      restore.branch(site.resume());
    }
    return restores;
  }

  /** Each round of a loop picks out the lanes that wait for the same thing as the first one. */
  private Value isComplete(Builder builder, Value ownKind, Value ownMask) {
    Value present = votes.ofWarp(builder, Constant.bool(true));
    Block elect = function.addBlock("elect");
    builder.branch(elect);
    builder.positionAtEnd(elect);
    Value same = builder.and(equalsFirst(builder, ownKind), equalsFirst(builder, ownMask));
    Value elsewhere = builder.xor(present, votes.ofWarp(builder, same));
    Value missing = builder.and(ownMask, elsewhere);
    leaveIf(builder, builder.not(same), elect);
    return builder.and(
        builder.compare(Predicate.EQ, missing, 0), builder.compare(Predicate.NE, ownKind, BARRIER));
  }

  private static Value equalsFirst(Builder builder, Value value) {
    return builder.compare(
        Predicate.EQ, value, builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, value));
  }

  private void leaveIf(Builder builder, Value condition, Block target) {
    Block next = function.addBlock("room");
    builder.branch(condition, target, next);
    builder.positionAtEnd(next);
  }

  private static Builder runCopy(Kind kind, Builder builder) {
    Instruction copy = kind.model().copy();
    for (int n = 0; n < kind.operands().size(); n++) {
      copy.setOperand(n, Variables.read(builder, kind.operands().get(n)));
    }
    builder.insert(copy);
    Instruction result = kind.result();
    if (result != null) Variables.write(builder, result, copy);
    return builder;
  }
}
