package gpucc.backend.wave;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Dpp;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code ds_bpermute} by DPP or {@code ds_swizzle} where its address depends on the lane
 * alone. The address is evaluated for every lane, so any spelling of a pattern is found. All three
 * read 0 from an inactive lane.
 */
public final class Shuffles {
  private static final int DEEPEST = 12;

  private final Target target;
  private final Map<Value, Constant @Nullable []> byLane = new HashMap<>();

  private Shuffles(Target target) {
    this.target = target;
  }

  public static void run(Function function, Target target) {
    Shuffles pass = new Shuffles(target);
    for (Block block : function.blocks()) {
      for (Instruction it : block) {
        if (it.is(Intrinsic.AMDGCN_DS_BPERMUTE)) pass.rewrite(it);
      }
    }
  }

  private void rewrite(Instruction shuffle) {
    Constant[] addresses = evaluate(shuffle.operand(0), DEEPEST);
    if (addresses == null) return;
    int[] from = new int[addresses.length];
    for (int lane = 0; lane < from.length; lane++) {
      if (!(addresses[lane] instanceof Constant.Int address)) return;
      from[lane] = (int) (address.value() >> 2) & (from.length - 1);
    }
    Builder builder = Builder.before(shuffle);
    Value value = shuffle.operand(1);
    int control = dppControl(from);
    int pattern = swizzlePattern(from);
    Value all = Constant.i32(15);
    if (control >= 0) {
      shuffle.replaceWith(
          builder.intrinsic(
              Intrinsic.AMDGCN_UPDATE_DPP,
              Constant.undef(Type.I32),
              value,
              Constant.i32(control),
              all,
              all,
              Constant.bool(true)));
    } else if (pattern >= 0) {
      shuffle.replaceWith(
          builder.intrinsic(Intrinsic.AMDGCN_DS_SWIZZLE, value, Constant.i32(pattern)));
    }
  }

  private static boolean matches(int[] from, IntUnaryOperator source) {
    for (int lane = 0; lane < from.length; lane++) {
      if (from[lane] != source.applyAsInt(lane)) return false;
    }
    return true;
  }

  private int dppControl(int[] from) {
    int first = from[0] & 15;
    if (matches(from, lane -> (lane & ~3) | (from[lane & 3] & 3))) {
      return from[0] | from[1] << 2 | from[2] << 4 | from[3] << 6;
    }
    if (matches(from, lane -> (lane & ~15) | ((lane + first) & 15))) {
      return Dpp.ROW_ROR + 16 - first;
    }
    if (matches(from, lane -> lane ^ 15)) return Dpp.ROW_MIRROR;
    if (matches(from, lane -> lane ^ 7)) return Dpp.ROW_HALF_MIRROR;
    if (!target.atLeast(Generation.GFX10)) return -1;
    if (matches(from, lane -> lane ^ first)) return Dpp.ROW_XMASK + first;
    return matches(from, lane -> (lane & ~15) | first) ? Dpp.ROW_SHARE + first : -1;
  }

  /** In its bit-mask mode, a swizzle reads lane {@code (lane & and) ^ xor} of each 32. */
  private static int swizzlePattern(int[] from) {
    int flipped = from[0] & 31;
    int kept = (from[31] ^ flipped) & 31;
    return matches(from, lane -> (lane & 32) | ((lane & kept) ^ flipped))
        ? kept | flipped << 10
        : -1;
  }

  /** A value in each lane, if it depends on nothing else. */
  private Constant @Nullable [] evaluate(Value value, int depth) {
    if (byLane.containsKey(value)) return byLane.get(value);
    Constant[] result = compute(value, depth);
    byLane.put(value, result);
    return result;
  }

  private Constant @Nullable [] compute(Value value, int depth) {
    Constant[] lanes = new Constant[target.waveSize()];
    if (value instanceof Constant.Int constant) {
      Arrays.fill(lanes, constant);
      return lanes;
    }
    if (depth == 0
        || !(value instanceof Instruction it)
        || !it.isPure()
        || it.operandCount() == 0) {
      return null;
    }
    Constant[][] operands = new Constant[it.operandCount()][];
    for (int i = 0; i < operands.length; i++) {
      Constant[] operand = evaluate(it.operand(i), depth - 1);
      if (operand == null) return null;
      operands[i] = operand;
    }
    for (int lane = 0; lane < lanes.length; lane++) {
      Value[] own = new Value[operands.length];
      for (int i = 0; i < own.length; i++) own[i] = operands[i][lane];
      if (!(fold(it, own, lane) instanceof Constant.Int result)) return null;
      lanes[lane] = result;
    }
    return lanes;
  }

  private static @Nullable Value fold(Instruction it, Value[] operands, int lane) {
    boolean high = it.is(Intrinsic.AMDGCN_MBCNT_HI);
    if (!high && !it.is(Intrinsic.AMDGCN_MBCNT_LO)) {
      return Folder.fold(it.op(), it.type(), 0, it.detail(), operands);
    }
    int below = (int) (((1L << lane) - 1) >>> (high ? 32 : 0));
    int mask = (int) ((Constant.Int) operands[0]).value();
    return Constant.i32(Integer.bitCount(mask & below) + ((Constant.Int) operands[1]).value());
  }
}
