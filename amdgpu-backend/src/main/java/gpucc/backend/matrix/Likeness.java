package gpucc.backend.matrix;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import java.util.Objects;

/** Which operations give the same whether words change lanes before them or after. */
final class Likeness {
  private Likeness() {}

  /** Whether both instructions do one such operation. */
  static boolean areAlike(Instruction upper, Instruction lower) {
    if (upper.op() != lower.op()
        || !upper.type().equals(lower.type())
        || upper.operandCount() != lower.operandCount()
        || !Objects.equals(upper.detail(), lower.detail())
        || !isScalar(upper.type())
        || !ignoresLane(upper)) {
      return false;
    }
    for (int i = 0; i < upper.operandCount(); i++) {
      Pair operands = Pair.operands(upper, lower, i);
      if (!isScalar(operands.type()) || !operands.type().equals(operands.lower().type())) {
        return false;
      }
      // An intrinsic's constant may have to stay one.
      boolean hasConstant =
          operands.upper() instanceof Constant || operands.lower() instanceof Constant;
      if (upper.is(Op.INTRINSIC) && hasConstant && !operands.isOneTile()) return false;
    }
    return true;
  }

  static boolean isScalar(Type type) {
    return type.isInt() || type.isFloat() || type.isPointer();
  }

  private static boolean ignoresLane(Instruction it) {
    return it.isPure()
        && it.operandCount() > 0
        && !it.is(Op.PHI)
        && !it.is(Op.ADDRSPACECAST)
        && !it.is(Intrinsic.AMDGCN_MBCNT_LO)
        && !it.is(Intrinsic.AMDGCN_MBCNT_HI);
  }
}
