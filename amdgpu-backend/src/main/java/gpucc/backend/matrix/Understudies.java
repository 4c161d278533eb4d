package gpucc.backend.matrix;

import gpucc.backend.lanes.UnevenRows;
import gpucc.backend.wave.LaneValues;
import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * MFMA needs both warps of a wave. Where one has nothing to do, its lanes <em>understudy</em> the
 * other's: each starts from the values of the lane 32 away, and so takes the same branches and
 * stores the same bytes to the same places. Only atomics and calls must not happen twice.
 */
public final class Understudies {
  /** The attribute of a kernel whose prologue gives a wave of one warp a second. */
  public static final String KERNEL = "gpucc-understudies";

  /** The value of that attribute if the prologue also fills up a second warp that is not whole. */
  public static final String MIXED = "mixed";

  private static final int WAVE = 64;
  private static final List<Intrinsic> IDS =
      List.of(
          Intrinsic.AMDGCN_WORKITEM_ID_X,
          Intrinsic.AMDGCN_WORKITEM_ID_Y,
          Intrinsic.AMDGCN_WORKITEM_ID_Z);

  private final Value isReal;
  private final Value source;

  /** The lanes that are not real are understudies from here on. */
  Understudies(Builder builder, Value isReal) {
    this.isReal = isReal;
    Value lane = LaneValues.lane(builder, WAVE);
    Value other = builder.binary(Op.XOR, lane, LaneTables.WARP);
    source = builder.shl(builder.select(isReal, lane, other), 2);
  }

  /** A value as the real lane has it. */
  Value copy(Builder builder, Value value) {
    return LaneTables.permute(builder, value, source);
  }

  static boolean isThreadId(Instruction it) {
    return it.is(Op.INTRINSIC) && IDS.contains(it.intrinsic());
  }

  static boolean hasLocals(Function function) {
    for (Instruction it : function.entry()) {
      if (it.is(Op.ALLOCA)) return true;
    }
    return false;
  }

  /**
   * Whether understudies can run some code unnoticed.
   *
   * @param ownLocals whether private memory may hold what an understudy will need for itself
   */
  static boolean canRun(List<Block> blocks, boolean ownLocals) {
    boolean hasLocals = hasLocals(blocks.getFirst().function());
    for (Instruction it : instructionsOf(blocks)) {
      boolean mayBeLocal =
          hasLocals
              && it.op().isMemoryAccess()
              && AddressSpace.overlap(it.pointer().type().addressSpace(), AddressSpace.PRIVATE);
      boolean isCopyable = it.type().isVoid() || Likeness.isScalar(it.type());
      if ((happensOnce(it) && (!isCopyable || mayBeLocal))
          || (it.is(Op.CALL) && hasLocals)
          || (mayBeLocal && ownLocals)
          || (it.isAssembly() && !it.isPure())
          || (it.is(Intrinsic.AMDGCN_BALLOT)
              && !it.users().stream().allMatch(Understudies::ignoresOtherWarp))) {
        return false;
      }
    }
    return true;
  }

  /** A warp shifts its own votes down, and copies do not change whether there are any. */
  private static boolean ignoresOtherWarp(Instruction user) {
    return user.is(Op.LSHR) || (user.is(Op.ICMP) && user.operand(1).isConstant(0));
  }

  private static boolean happensOnce(Instruction it) {
    return it.is(Op.ATOMICRMW) || it.is(Op.CMPXCHG) || it.is(Op.CALL);
  }

  static List<Instruction> instructionsOf(List<Block> blocks) {
    List<Instruction> all = new ArrayList<>();
    for (Block block : blocks) block.forEach(all::add);
    return all;
  }

  /** Leaves atomics and calls to the real lanes, which then pass on the results. */
  void guard(List<Instruction> instructions) {
    for (Instruction it : instructions.reversed()) {
      if (!happensOnce(it)) continue;
      Block before = it.block();
      Block alone = before.splitAt(it, "real");
      Block after = alone.splitAt(Objects.requireNonNull(it.next()), "both");
      Builder.atEnd(before).branch(isReal, alone, after);
      Builder.atEnd(alone).branch(after);
      if (it.isUnused()) continue;
      Instruction merged = Builder.phi(after, it.type());
      it.replaceUsesWith(copy(Builder.before(after.firstNonPhi()), merged));
      merged.addIncoming(it, alone);
      merged.addIncoming(Constant.undef(it.type()), before);
    }
  }

  /** Serves a block with an odd number of warps. Only the thread's indices tell lanes apart. */
  static void addAtStart(Function kernel, boolean mixes) {
    List<Instruction> all = instructionsOf(kernel.blocks());
    Builder builder = Builder.before(kernel.entry().first());
    Value rank = Constant.i32(0);
    Value threads = Constant.i32(1);
    List<Value> ids = new ArrayList<>();
    for (int axis = 0; axis < IDS.size(); axis++) {
      ids.add(builder.intrinsic(IDS.get(axis)));
      Value first = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, ids.get(axis));
      rank = builder.add(rank, builder.mul(first, threads));
      threads = builder.mul(threads, UnevenRows.blockSize(builder, axis));
    }
    Value lane = LaneValues.lane(builder, WAVE);
    Value isReal = builder.compare(Predicate.ULT, lane, builder.sub(threads, rank));
    Understudies understudies = new Understudies(builder, isReal);
    int range = 2 * Integer.highestOneBit(Math.max(1, kernel.maxWorkgroupSize() - 1)) - 1;
    ids.replaceAll(id -> builder.binary(Op.AND, understudies.copy(builder, id), range));
    for (Instruction it : all) {
      if (isThreadId(it)) it.replaceUsesWith(ids.get(IDS.indexOf(it.intrinsic())));
    }
    understudies.guard(all);
    kernel.setAttributes(kernel.attributes().with(KERNEL, mixes ? MIXED : ""));
  }
}
