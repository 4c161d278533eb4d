package gpucc.backend.wave;

import gpucc.ir.AtomicOp;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Combines the operands of an atomic across a wave whose lanes are all active. */
final class WaveReduction {
  /** Each step pairs lanes of two groups that already agree; these pairings all have DPP forms. */
  private static final int[] PARTNERS = {1, 2, 7, 15};

  private static final int ROW = 16;

  private WaveReduction() {}

  static boolean supports(AtomicOp operation) {
    return switch (operation) {
      case ADD, SUB, AND, OR, XOR, MAX, MIN, UMAX, UMIN, FADD, FSUB -> true;
      default -> false;
    };
  }

  static Value reduce(Builder builder, AtomicOp operation, Value value, Value lane, int waveSize) {
    Value sum = value;
    for (int partner : PARTNERS) {
      Value address = builder.shl(builder.binary(Op.XOR, lane, partner), 2);
      sum = combine(builder, operation, sum, shuffle(builder, address, sum));
    }
    Value total = builder.intrinsic(Intrinsic.AMDGCN_READLANE, sum, Constant.i32(ROW));
    total = combine(builder, operation, sum, total);
    for (int row = 2 * ROW; row < waveSize; row += ROW) {
      total =
          combine(
              builder,
              operation,
              total,
              builder.intrinsic(Intrinsic.AMDGCN_READLANE, sum, Constant.i32(row)));
    }
    return total; // Right in the first row.
  }

  private static Value shuffle(Builder builder, Value address, Value value) {
    if (value.type().bits() == 32) {
      Value word = builder.bitcast(value, Type.I32);
      return builder.bitcast(
          builder.intrinsic(Intrinsic.AMDGCN_DS_BPERMUTE, address, word), value.type());
    }
    Value pair = builder.bitcast(value, Type.vector(Type.I32, 2));
    List<Value> words = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      words.add(shuffle(builder, address, builder.extractElement(pair, i)));
    }
    return builder.bitcast(builder.vector(words), value.type());
  }

  private static Value combine(Builder builder, AtomicOp operation, Value a, Value b) {
    return switch (operation) {
      case ADD, SUB -> builder.add(a, b);
      case AND -> builder.and(a, b);
      case OR -> builder.or(a, b);
      case XOR -> builder.xor(a, b);
      case MAX -> builder.intrinsic(Intrinsic.SMAX, a, b);
      case MIN -> builder.intrinsic(Intrinsic.SMIN, a, b);
      case UMAX -> builder.intrinsic(Intrinsic.UMAX, a, b);
      case UMIN -> builder.intrinsic(Intrinsic.UMIN, a, b);
      default -> builder.binary(Op.FADD, a, b);
    };
  }
}
