package gpucc.backend.expand;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.lower.Limbs;
import org.jspecify.annotations.Nullable;

/** Saturating and overflow-checked arithmetic, three-way comparisons and pointer masks. */
final class IntegerIntrinsics extends Formulas {
  IntegerIntrinsics(Builder builder) {
    super(builder);
  }

  @Nullable Value expand(Instruction call) {
    if (call.operandCount() != 2) return null;
    Value x = call.operand(0);
    Value y = call.operand(1);
    return switch (call.intrinsic()) {
      case UADD_SAT -> b.add(call(Intrinsic.UMIN, x, b.not(y)), y);
      case USUB_SAT -> b.sub(call(Intrinsic.UMAX, x, y), y);
      case SADD_SAT -> saturate(Op.ADD, x, y);
      case SSUB_SAT -> saturate(Op.SUB, x, y);
      case UADD_WITH_OVERFLOW -> {
        Value sum = b.add(x, y);
        yield Expansions.pair(b, call.type(), sum, b.compare(Predicate.ULT, sum, x));
      }
      case USUB_WITH_OVERFLOW ->
          Expansions.pair(b, call.type(), b.sub(x, y), b.compare(Predicate.ULT, x, y));
      case SADD_WITH_OVERFLOW, SSUB_WITH_OVERFLOW -> {
        Op op = call.is(Intrinsic.SADD_WITH_OVERFLOW) ? Op.ADD : Op.SUB;
        Value result = b.binary(op, x, y);
        yield Expansions.pair(b, call.type(), result, overflowed(op, x, y, result));
      }
      case UMUL_WITH_OVERFLOW, SMUL_WITH_OVERFLOW ->
          checkedProduct(call, call.is(Intrinsic.SMUL_WITH_OVERFLOW));
      case SCMP -> order(Predicate.SGT, x, y, call.type());
      case UCMP -> order(Predicate.UGT, x, y, call.type());
      case PTRMASK -> b.cast(Op.INTTOPTR, b.and(b.cast(Op.PTRTOINT, x, y.type()), y), x.type());
      default -> null;
    };
  }

  private Value order(Predicate greater, Value x, Value y, Type type) {
    return b.sub(b.zext(b.compare(greater, x, y), type), b.zext(b.compare(greater, y, x), type));
  }

  private Value overflowed(Op op, Value x, Value y, Value result) {
    Value other = b.xor(y, op == Op.ADD ? result : x);
    return b.compare(Predicate.SLT, b.and(b.xor(x, result), other), 0);
  }

  private Value saturate(Op op, Value x, Value y) {
    Value result = b.binary(op, x, y);
    Value limit = b.binary(Op.XOR, sign(x), (1L << (x.type().bits() - 1)) - 1);
    return b.select(overflowed(op, x, y, result), limit, result);
  }

  private Value checkedProduct(Instruction call, boolean signed) {
    Value x = call.operand(0);
    Value y = call.operand(1);
    Value product = b.mul(x, y);
    Value overflow;
    if (x.type().bits() < 64) {
      Type wide = x.type().bits() <= 16 ? Type.I32 : Type.I64;
      Value exact = b.mul(b.resize(x, wide, signed), b.resize(y, wide, signed));
      overflow = b.compare(Predicate.NE, exact, b.resize(product, wide, signed));
    } else {
      Value high = Limbs.multiplyHigh(b, x, y);
      if (signed) high = b.sub(b.sub(high, b.and(sign(x), y)), b.and(sign(y), x));
      overflow = b.compare(Predicate.NE, high, signed ? sign(product) : Constant.i64(0));
    }
    return Expansions.pair(b, call.type(), product, overflow);
  }
}
