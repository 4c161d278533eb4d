package gpucc.ir.lower;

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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the harder operations on integers of unusual width (division, conversions, intrinsics)
 * as simple ones of the same width, which {@link IntegerLegalizer} can split.
 */
final class WideOperations {
  private final Instruction original;
  private final Builder builder;

  private WideOperations(Instruction original) {
    this.original = original;
    builder = Builder.before(original);
  }

  static void expand(Function function) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (i.operandCount() > 0
            && (IntegerLegalizer.isIllegal(i.type())
                || IntegerLegalizer.isIllegal(i.operand(0).type()))) {
          found.add(i);
        }
      }
    }
    for (Instruction instruction : found) {
      Value replacement = new WideOperations(instruction).replacement();
      if (replacement != null) instruction.replaceWith(replacement);
    }
  }

  private @Nullable Value replacement() {
    Value a = original.operand(0);
    if (original.is(Op.INTRINSIC)) {
      return intrinsic(a, original.operand(Math.min(1, original.operandCount() - 1)));
    }
    if (Math.max(a.type().bits(), original.type().bits()) <= 64) return null;
    return switch (original.op()) {
      case UDIV, UREM -> divide(a, original.operand(1), original.is(Op.UDIV));
      case SDIV, SREM -> {
        Value b = original.operand(1);
        Value result = divide(magnitude(a), magnitude(b), original.is(Op.SDIV));
        yield negatedIf(isNegative(original.is(Op.SDIV) ? builder.xor(a, b) : a), result);
      }
      case UITOFP -> toFloat(a);
      case SITOFP -> {
        Value result = toFloat(magnitude(a));
        yield builder.select(isNegative(a), builder.fneg(result, 0), result);
      }
      case FPTOUI, FPTOSI -> fromFloat(builder.cast(Op.FPEXT, a, Type.DOUBLE));
      default -> null;
    };
  }

  private Value isNegative(Value value) {
    return builder.compare(Predicate.SLT, value, 0);
  }

  private Value negatedIf(Value condition, Value value) {
    return builder.select(condition, builder.negate(value), value);
  }

  private Value magnitude(Value value) {
    return negatedIf(isNegative(value), value);
  }

  /** Long division, one bit in each iteration. */
  private Value divide(Value dividend, Value divisor, boolean wantsQuotient) {
    Type type = dividend.type();
    Block before = original.block();
    Block after = before.splitAt(original, "divided");
    Block loop = before.function().addBlock("divide");
    builder.positionAtEnd(before);
    builder.branch(loop);
    builder.positionAtEnd(loop);
    Instruction left = builder.phi(Type.I32);
    Instruction bits = builder.phi(type);
    Instruction remainder = builder.phi(type);
    Value shifted = builder.or(builder.shl(remainder, 1), builder.lshr(bits, type.bits() - 1));
    Value fits =
        builder.or(isNegative(remainder), builder.compare(Predicate.UGE, shifted, divisor));
    Value nextRemainder = builder.select(fits, builder.sub(shifted, divisor), shifted);
    Value nextBits = builder.or(builder.shl(bits, 1), builder.zext(fits, type));
    Value nextLeft = builder.binary(Op.ADD, left, -1);
    builder.branch(builder.compare(Predicate.NE, nextLeft, 0), loop, after);
    left.addIncoming(Constant.i32(type.bits()), before);
    left.addIncoming(nextLeft, loop);
    bits.addIncoming(dividend, before);
    bits.addIncoming(nextBits, loop);
    remainder.addIncoming(Constant.zero(type), before);
    remainder.addIncoming(nextRemainder, loop);
    builder.positionBefore(original);
    return wantsQuotient ? nextBits : nextRemainder;
  }

  /** Converts the top 64 bits, with the rest as a sticky bit so that rounding is right. */
  private Value toFloat(Value value) {
    Type type = value.type();
    Value zeros = builder.intrinsic(Intrinsic.CTLZ, value, Constant.bool(false));
    Value normal =
        builder.binary(
            Op.SHL, value, builder.select(builder.compare(Predicate.EQ, value, 0), value, zeros));
    Value sticky =
        builder.zext(builder.compare(Predicate.NE, builder.shl(normal, 64), 0), Type.I64);
    Value top = builder.or(builder.slice(normal, type.bits() - 64, Type.I64), sticky);
    Value exponent = builder.sub(Constant.i32(type.bits() - 64), builder.trunc(zeros, Type.I32));
    Type wide = original.type().bits() < 32 ? Type.FLOAT : original.type();
    Value scaled = builder.intrinsic(Intrinsic.LDEXP, builder.cast(Op.UITOFP, top, wide), exponent);
    return builder.cast(Op.FPTRUNC, scaled, original.type());
  }

  private Value fromFloat(Value number) {
    Type type = original.type();
    Value bits = builder.bitcast(number, Type.I64);
    Value significand =
        builder.binary(Op.OR, builder.binary(Op.AND, bits, (1L << 52) - 1), 1L << 52);
    Value exponent =
        builder.binary(Op.SUB, builder.binary(Op.AND, builder.lshr(bits, 52), 0x7ff), 1075);
    Value drop = builder.intrinsic(Intrinsic.UMIN, builder.negate(exponent), Constant.i64(63));
    Value small = builder.zext(builder.binary(Op.LSHR, significand, drop), type);
    Value large =
        builder.binary(Op.SHL, builder.zext(significand, type), builder.zext(exponent, type));
    return negatedIf(isNegative(bits), builder.select(isNegative(exponent), small, large));
  }

  private @Nullable Value intrinsic(Value a, Value b) {
    Type type = a.type();
    Intrinsic kind = original.intrinsic();
    return switch (kind) {
      case SMIN -> builder.select(builder.compare(Predicate.SLT, a, b), a, b);
      case SMAX -> builder.select(builder.compare(Predicate.SGT, a, b), a, b);
      case UMIN -> builder.select(builder.compare(Predicate.ULT, a, b), a, b);
      case UMAX -> builder.select(builder.compare(Predicate.UGT, a, b), a, b);
      case ABS -> magnitude(a);
      case USUB_SAT ->
          builder.select(
              builder.compare(Predicate.UGT, a, b), builder.sub(a, b), Constant.zero(type));
      case UADD_SAT ->
          builder.or(
              builder.add(a, b),
              builder.sext(builder.compare(Predicate.ULT, builder.add(a, b), a), type));
      case BSWAP, BITREVERSE -> {
        Type piece = kind == Intrinsic.BSWAP ? Type.I8 : Type.I1;
        List<Value> pieces = new ArrayList<>();
        for (int bit = 0; bit < type.bits(); bit += piece.bits()) {
          pieces.add(builder.slice(a, bit, piece));
        }
        yield builder.concatenate(pieces.reversed(), type);
      }
      case FSHL, FSHR -> {
        Value amount =
            Integer.bitCount(type.bits()) == 1
                ? builder.binary(Op.AND, original.operand(2), type.bits() - 1)
                : divide(original.operand(2), Constant.of(type, type.bits()), false);
        Value both = builder.concatenate(List.of(b, a), Type.integer(2 * type.bits()));
        Value moved =
            builder.binary(
                kind == Intrinsic.FSHL ? Op.SHL : Op.LSHR, both, builder.zext(amount, both.type()));
        yield builder.slice(moved, kind == Intrinsic.FSHL ? type.bits() : 0, type);
      }
      case SADD_WITH_OVERFLOW, UADD_WITH_OVERFLOW ->
          checked(Op.ADD, a, b, kind == Intrinsic.SADD_WITH_OVERFLOW);
      case SSUB_WITH_OVERFLOW, USUB_WITH_OVERFLOW ->
          checked(Op.SUB, a, b, kind == Intrinsic.SSUB_WITH_OVERFLOW);
      case SMUL_WITH_OVERFLOW, UMUL_WITH_OVERFLOW ->
          checked(Op.MUL, a, b, kind == Intrinsic.SMUL_WITH_OVERFLOW);
      default -> null;
    };
  }

  private Value checked(Op op, Value a, Value b, boolean signed) {
    Type wide = Type.integer(2 * a.type().bits());
    Value exact =
        builder.binary(op, builder.resize(a, wide, signed), builder.resize(b, wide, signed));
    Value result = builder.trunc(exact, a.type());
    Value overflow = builder.compare(Predicate.NE, builder.resize(result, wide, signed), exact);
    for (Instruction user : original.users()) {
      if (user.is(Op.EXTRACTVALUE)) {
        user.replaceWith(user.indices().get(0) == 0 ? result : overflow);
      }
    }
    return builder.insertValue(
        builder.insertValue(Constant.undef(original.type()), result, 0), overflow, 1);
  }
}
