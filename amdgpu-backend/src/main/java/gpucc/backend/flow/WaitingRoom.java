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
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

  private record Result(Instruction operation, Block rest, Instruction variable) {}

  private static final int BARRIER = -1;

  private final Function function;
  private final Effects effects;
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
  private final List<Block> resumed = new ArrayList<>();
  private final List<Result> results = new ArrayList<>();
  private final List<Block> added = new ArrayList<>();

  /** The part begins with the last instruction of {@code start}. */
  WaitingRoom(Block start, Effects effects, Votes votes) {
    this.function = start.function();
    this.effects = effects;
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
    pauseIf(builder, votes.any(builder, misses), direct, number, lanes, rest);
    for (int n = 0; n < own.operands().size(); n++) {
      Variables.write(builder, own.operands().get(n), it.operand(n));
    }
    builder.branch(latch);
    Instruction result = own.result();
    if (result == null) return;
    // The result may be the mask of a later operation, so uses are redirected only at the end.
    results.add(new Result(it, rest, result));
  }

  /** Lanes pass a barrier only when no other lane of the wave can do anything else. */
  void addBarrier(Instruction it) {
    Block before = it.block();
    Block direct = before.splitAt(it, "together");
    added.add(direct);
    Builder builder = Builder.atEnd(before);
    Value misses =
        builder.compare(Predicate.NE, enteredWave, votes.ofWave(builder, Constant.bool(true)));
    pauseIf(builder, misses, direct, BARRIER, Constant.i64(0), direct);
    builder.branch(latch);
  }

  /** Leaves the builder in the block where the lanes pause. */
  private void pauseIf(
      Builder builder, Value condition, Block otherwise, int number, Value lanes, Block resume) {
    Block pause = function.addBlock("wait");
    builder.branch(condition, pause, otherwise);
    builder.positionAtEnd(pause);
    Variables.write(builder, place, Constant.i32(resumed.size()));
    Variables.write(builder, kind, Constant.i32(number));
    Variables.write(builder, mask, lanes);
    resumed.add(resume);
  }

  private int kindOf(Instruction it) {
    for (int n = 0; n < kinds.size(); n++) {
      if (effects.canJoin(kinds.get(n).model(), it)) return n;
    }
    List<Instruction> operands = new ArrayList<>();
    int count = it.is(Op.CALL) ? it.argumentCount() : it.operandCount();
    for (int n = 0; n < count; n++) operands.add(variables.create(it.operand(n).type()));
    kinds.add(new Kind(it, operands, it.type().isVoid() ? null : variables.create(it.type())));
    return kinds.size() - 1;
  }

  /** Builds the room, and mends the values of the part's blocks. */
  void finish(List<Block> region) {
    Builder builder = Builder.atEnd(room);
    Value ownPlace = Variables.read(builder, place);
    Value ownKind = Variables.read(builder, kind);
    Value complete = isComplete(builder, ownKind, Variables.read(builder, mask));
    Value earliest = Constant.i32(0);
    for (int n = resumed.size() - 1; n >= 0; n--) {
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
    for (int n = 0; n < resumed.size(); n++) {
      leaveIf(builder, builder.compare(Predicate.EQ, ownPlace, n), resumed.get(n));
    }
    builder.branch(latch);
    for (Result result : results) {
      Instruction it = result.operation();
      it.replaceUsesWith(Variables.read(Builder.before(result.rest().first()), result.variable()));
      Variables.write(Builder.before(it.block().terminator()), result.variable(), it);
    }
    variables.promote();
    added.addAll(region);
    Turns.mendValues(added);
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
