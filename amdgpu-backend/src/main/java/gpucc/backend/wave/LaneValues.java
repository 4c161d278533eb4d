package gpucc.backend.wave;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates for every lane of a wave what depends on the lane's number alone. */
public final class LaneValues {
  private static final int DEEPEST = 12;

  private final int waveSize;
  private final Map<Value, Constant @Nullable []> byLane = new HashMap<>();

  public LaneValues(int waveSize) {
    this.waveSize = waveSize;
  }

  /** The asking lane's number in its wave. */
  public static Value lane(Builder builder, int waveSize) {
    Value all = Constant.i32(-1);
    Value low = builder.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, all, Constant.i32(0));
    return waveSize == 32 ? low : builder.intrinsic(Intrinsic.AMDGCN_MBCNT_HI, all, low);
  }

  /** The value in each lane, or null if it depends on more. */
  public Constant @Nullable [] of(Value value) {
    return evaluate(value, DEEPEST);
  }

  private Constant @Nullable [] evaluate(Value value, int depth) {
    if (byLane.containsKey(value)) return byLane.get(value);
    Constant[] result = compute(value, depth);
    byLane.put(value, result);
    return result;
  }

  private Constant @Nullable [] compute(Value value, int depth) {
    Constant[] lanes = new Constant[waveSize];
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
