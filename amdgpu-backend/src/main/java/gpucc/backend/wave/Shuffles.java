package gpucc.backend.wave;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Dpp;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.function.IntUnaryOperator;

/**
 * Replaces {@code ds_bpermute} by DPP or {@code ds_swizzle} where its address depends on the lane
 * alone. The address is evaluated for every lane, so any spelling of a pattern is found. All three
 * read 0 from an inactive lane.
 */
public final class Shuffles {
  private final Target target;
  private final LaneValues byLane;

  private Shuffles(Target target) {
    this.target = target;
    byLane = new LaneValues(target.waveSize());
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
    Constant[] addresses = byLane.of(shuffle.operand(0));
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
}
