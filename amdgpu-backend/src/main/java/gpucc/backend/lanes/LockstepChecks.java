package gpucc.backend.lanes;

import gpucc.backend.lanes.YieldPoints.Call;
import gpucc.backend.lanes.YieldPoints.Pause;
import gpucc.backend.lanes.YieldPoints.Point;
import gpucc.backend.wave.LaneValues;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.List;
import java.util.Objects;

/**
 * Guards the yield points of a region's original code. Most branches that might part lanes never
 * do, so the wave goes on in lockstep wherever it finds the lanes that it needs. Each check is
 * uniform.
 */
final class LockstepChecks {
  /** The rounds that a loop polls before it lets absent lanes run. Most such loops end sooner. */
  private static final int PATIENCE = 16;

  private final Wave wave;
  private final Variables variables;

  /** The lanes that entered the region. No other can be waited for. */
  private final Value entered;

  LockstepChecks(Wave wave, Variables variables, Block start) {
    this.wave = wave;
    this.variables = variables;
    entered = wave.active(Builder.before(start.terminator()));
  }

  /** Lanes that fail a check save their state as in the copy, and go to {@code stopped}. */
  void insert(List<Point> points, Resumable copy, Block stopped) {
    // From the end, so that splitting a block moves each instruction once.
    for (int n = points.size() - 1; n >= 0; n--) {
      Point point = points.get(n);
      Block block = point.at().block();
      boolean sameBlock = n > 0 && points.get(n - 1).at().block() == block;
      if (point instanceof Pause pause && pause.reason() == Wait.NOTHING) continue;
      if (point instanceof Call call && call.callee().needsNoLanes()) continue;
      if (sameBlock && needsTheSameLanes(points.get(n - 1), point)) continue;
      Builder builder = Builder.atEnd(block);
      builder.setLocation(point.at().location());
      Block rest = block.splitAt(point.at(), "together");
      Block stop = rest.function().addBlock("stop");
      check(builder, point, rest, stop);
      copy.yieldFromOriginal(Builder.atEnd(stop), n, stopped);
    }
  }

  private static boolean needsTheSameLanes(Point earlier, Point later) {
    return earlier instanceof Pause first
        && later instanceof Pause second
        && first.reason() != Wait.NOTHING
        && (first.comparesMasks() || !second.comparesMasks())
        && Objects.equals(first.at().laneMask(), second.at().laneMask());
  }

  private void check(Builder builder, Point point, Block pass, Block fail) {
    Value mask = point.at().laneMask();
    if (point instanceof Call call && !mayRunInLockstep(call)) {
      builder.branch(Constant.bool(false), pass, fail);
    } else if (mask != null) {
      Value lanes = builder.trunc(mask, wave.maskType());
      if (point instanceof Pause pause && pause.comparesMasks()) {
        failIf(builder, disagree(builder, lanes), fail);
      }
      checkLanes(builder, lanes, pass, fail);
    } else {
      if (point instanceof Pause pause && pause.reason() == Wait.POLL) bePatient(builder, pass);
      builder.branch(builder.compare(Predicate.EQ, wave.active(builder), entered), pass, fail);
    }
  }

  private static boolean mayRunInLockstep(Call call) {
    return call.at().calledFunction() != null
        && !call.callee().has(Summary.HAZARDS)
        && call.callee().leaks() == 0;
  }

  /** Most often no lane at all is absent, which is quickest to see. */
  private void checkLanes(Builder builder, Value mask, Block pass, Block fail) {
    Value noneAbsent = builder.compare(Predicate.EQ, wave.active(builder), entered);
    if (!wave.hasTwoWarps() && mask.isConstant(-1)) {
      builder.branch(noneAbsent, pass, fail);
      return;
    }
    Block closer = pass.function().addBlock("absent");
    builder.branch(noneAbsent, pass, closer);
    builder.positionAtEnd(closer);
    Value missed =
        builder.and(wave.ownWarp(builder, builder.xor(entered, wave.active(builder))), mask);
    builder.branch(wave.any(builder, builder.compare(Predicate.NE, missed, 0)), fail, pass);
  }

  /** All lanes of a mask have the same one if each has that of the next, in a circle. */
  private Value disagree(Builder builder, Value mask) {
    Type type = mask.type();
    Value lane = LaneValues.lane(builder, wave.size());
    Value own = builder.binary(Op.AND, lane, wave.warpSize() - 1);
    Value named = builder.and(mask, wave.ownWarp(builder, wave.active(builder)));
    Value above =
        builder.and(named, builder.binary(Op.SHL, Constant.of(type, -2), builder.zext(own, type)));
    Value candidates = builder.select(builder.compare(Predicate.EQ, above, 0), named, above);
    Value next =
        builder.trunc(
            builder.intrinsic(Intrinsic.CTTZ, candidates, Constant.bool(false)), Type.I32);
    Value address = builder.shl(builder.add(builder.sub(lane, own), next), 2);
    Value differs = Constant.bool(false);
    for (Value word : Words.of(builder, List.of(mask))) {
      Value theirs = builder.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, address, word);
      differs = builder.or(differs, builder.compare(Predicate.NE, theirs, word));
    }
    return wave.any(builder, differs);
  }

  private static void failIf(Builder builder, Value condition, Block fail) {
    Block otherwise = fail.function().addBlock("agreed");
    builder.branch(condition, fail, otherwise);
    builder.positionAtEnd(otherwise);
  }

  /** Counts the rounds of the loop whose back edge {@code pass} takes. */
  private void bePatient(Builder builder, Block pass) {
    Block header = pass.successors().getFirst();
    Instruction rounds = variables.create(Type.I32);
    for (Block source : header.predecessors()) {
      if (source != pass) {
        Variables.write(Builder.before(source.terminator()), rounds, Constant.i32(0));
      }
    }
    Value count = builder.add(Variables.read(builder, rounds), Constant.i32(1));
    Variables.write(builder, rounds, count);
    Block impatient = pass.function().addBlock("impatient");
    builder.branch(builder.compare(Predicate.ULT, count, PATIENCE), pass, impatient);
    builder.positionAtEnd(impatient);
  }
}
