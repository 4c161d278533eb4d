package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Folder;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/** Rules for integer comparisons and for logic on their results. */
final class CompareRules extends Rules {
  private final RangeTests ranges;

  CompareRules(Builder builder, ValueFacts facts) {
    super(builder, facts);
    ranges = new RangeTests(builder, facts);
  }

  @Nullable Value apply(Instruction i) {
    Predicate predicate = i.predicate();
    Value a = i.operand(0);
    Value b = i.operand(1);
    if (!ValueFacts.isTracked(a)) return null;
    if (a instanceof Constant) return builder.compare(predicate.swapped(), b, a);
    Boolean outcome = facts.decide(predicate, a, b);
    if (outcome != null) return Constant.bool(outcome);
    if (a.type().isInt(1)) {
      if (!predicate.isEquality()) return null;
      return predicate == Predicate.NE ? builder.xor(a, b) : builder.not(builder.xor(a, b));
    }
    if (a.type().isInt(64)) {
      boolean unsigned = facts.of(a).fitsUnsigned(32) && facts.of(b).fitsUnsigned(32);
      if (unsigned || (facts.of(a).fitsSigned(32) && facts.of(b).fitsSigned(32))) {
        return builder.compare(
            unsigned ? predicate.unsigned() : predicate,
            builder.trunc(a, Type.I32),
            builder.trunc(b, Type.I32));
      }
    }
    if (b instanceof Constant.Int constant) return withConstant(predicate, a, constant.value());
    if (predicate == Predicate.ULT && isWholeWorkgroup(i, a, b)) return Constant.bool(true);
    return withCommonTerm(predicate, a, b);
  }

  /** The hidden arguments start with the counts of whole workgroups, which may be all there are. */
  private static boolean isWholeWorkgroup(Instruction compare, Value id, Value count) {
    if (!(id instanceof Instruction call
        && call.is(Op.INTRINSIC)
        && count instanceof Instruction load
        && load.is(Op.LOAD))) {
      return false;
    }
    int dimension = call.intrinsic().ordinal() - Intrinsic.AMDGCN_WORKGROUP_ID_X.ordinal();
    Pointers.Offset address = Pointers.constantOffset(load.pointer());
    return dimension >= 0
        && dimension < 3
        && address.base().is(Intrinsic.AMDGCN_IMPLICITARG_PTR)
        && address.bytes() == 4L * dimension
        && "true".equals(compare.function().attributes().string("uniform-work-group-size"));
  }

  private @Nullable Value withCommonTerm(Predicate predicate, Value a, Value b) {
    Value left = inside(a, Op.ZEXT);
    Value right = inside(b, Op.ZEXT);
    if (left != null
        && right != null
        && left.type().isInt(1)
        && right.type().isInt(1)
        && predicate.isEquality()) {
      return builder.compare(predicate, left, right);
    }
    Value extra = cannotWrap(a, predicate) ? Folder.otherOperand(a, Op.ADD, b) : null;
    if (extra != null) return builder.compare(predicate, extra, 0);
    extra = cannotWrap(b, predicate) ? Folder.otherOperand(b, Op.ADD, a) : null;
    if (extra != null) return builder.compare(predicate.swapped(), extra, 0);
    WithConstant x = match(a, Op.ADD);
    WithConstant y = match(b, Op.ADD);
    if (x != null
        && y != null
        && x.value().equals(y.value())
        && cannotWrap(a, predicate)
        && cannotWrap(b, predicate)) {
      return Constant.bool(predicate.test(x.constant(), y.constant()));
    }
    return null;
  }

  private static boolean cannotWrap(Value value, Predicate predicate) {
    return value instanceof Instruction i
        && (predicate.isEquality() || i.has(predicate.isSigned() ? Flags.NSW : Flags.NUW));
  }

  /**
   * The comparison's outcome is not settled by the range, so {@code c + 1} and {@code c - 1} exist.
   */
  private @Nullable Value withConstant(Predicate predicate, Value a, long c) {
    switch (predicate) {
      case SLE, ULE -> {
        return builder.compare(
            predicate == Predicate.SLE ? Predicate.SLT : Predicate.ULT, a, c + 1);
      }
      case SGE, UGE -> {
        return builder.compare(
            predicate == Predicate.SGE ? Predicate.SGT : Predicate.UGT, a, c - 1);
      }
      default -> {}
    }
    if (predicate == Predicate.ULT && c == 1) return builder.compare(Predicate.EQ, a, 0);
    if (predicate == Predicate.UGT && c == 0) return builder.compare(Predicate.NE, a, 0);
    if (!(a instanceof Instruction inner)) return null;
    if (isExtension(a) && inner.operand(0).type().isInt(1)) {
      Value ifSet = Constant.bool(predicate.test(a.is(Op.ZEXT) ? 1 : -1, c));
      return builder.select(inner.operand(0), ifSet, Constant.bool(predicate.test(0, c)));
    }
    int width = a.type().bits();
    WithConstant sum = match(a, Op.ADD);
    if (sum != null && inner.hasOneUse()) {
      boolean fits =
          KnownBits.constant(width, c).addsExactly(KnownBits.constant(width, sum.constant()), true);
      if (predicate.isEquality() || (predicate.isSigned() && inner.has(Flags.NSW) && fits)) {
        return builder.compare(predicate, sum.value(), c - sum.constant());
      }
    }
    if (c == 0
        && inner.is(Op.SUB)
        && inner.hasOneUse()
        && (predicate.isEquality() || (predicate.isSigned() && inner.has(Flags.NSW)))) {
      return builder.compare(predicate, inner.operand(0), inner.operand(1));
    }
    return predicate.isEquality() ? equality(predicate, inner, c) : null;
  }

  private @Nullable Value equality(Predicate predicate, Instruction a, long c) {
    if (a.is(Op.XOR) && a.hasOneUse() && (c == 0 || a.operand(1) instanceof Constant)) {
      return builder.compare(predicate, a.operand(0), builder.binary(Op.XOR, a.operand(1), c));
    }
    if (c != 0) return null;
    WithConstant remainder = match(a, Op.SREM);
    if (remainder != null && remainder.constant() > 0 && Long.bitCount(remainder.constant()) == 1) {
      return builder.compare(
          predicate, builder.binary(Op.AND, remainder.value(), remainder.constant() - 1), 0);
    }
    if (a.is(Op.SHL) && (a.has(Flags.NUW) || a.has(Flags.NSW)) && a.hasOneUse()) {
      return builder.compare(predicate, a.operand(0), 0);
    }
    return null;
  }

  /** And, or and exclusive or of booleans. */
  @Nullable Value logic(Instruction i) {
    if (i.op().isShift()) return null;
    orderOperands(i);
    Value a = i.operand(0);
    Value b = i.operand(1);
    if (i.is(Op.XOR)) return b.isConstant(1) && isFreeToInvert(a, 0) ? inverted(a) : null;
    Value x = complement(a);
    Value y = complement(b);
    if (x != null && y != null && isSingleUse(a) && isSingleUse(b)) {
      return builder.not(builder.binary(i.is(Op.AND) ? Op.OR : Op.AND, x, y));
    }
    return ranges.join(i);
  }

  private static boolean isFreeToInvert(Value value, int depth) {
    if (!(value instanceof Instruction i) || !i.hasOneUse() || depth > 4) return false;
    if (i.is(Op.AND) || i.is(Op.OR)) {
      return isFreeToInvert(i.operand(0), depth + 1) && isFreeToInvert(i.operand(1), depth + 1);
    }
    return i.is(Op.ICMP) || i.is(Op.FCMP);
  }

  private Value inverted(Value value) {
    Instruction i = (Instruction) value;
    if (i.is(Op.AND) || i.is(Op.OR)) {
      return builder.binary(
          i.is(Op.AND) ? Op.OR : Op.AND, inverted(i.operand(0)), inverted(i.operand(1)));
    }
    return builder.compare(i.predicate().inverse(), i.operand(0), i.operand(1), i.flags());
  }
}
