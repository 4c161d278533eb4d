package gpucc.ir.combine;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import org.jspecify.annotations.Nullable;

/**
 * Rules for floating point. Without fast-math flags, every result stays the same to the last bit.
 */
final class FloatRules extends Rules {
  FloatRules(Builder builder, ValueFacts facts) {
    super(builder, facts);
  }

  @Nullable Value apply(Instruction i) {
    Value a = i.operand(0);
    return switch (i.op()) {
      case FPTRUNC -> truncate(a, i.type());
      case FPEXT ->
          a instanceof Instruction inner && inner.is(Op.FPEXT) && i.type().bits() < 64
              ? builder.cast(Op.FPEXT, inner.operand(0), i.type())
              : null;
      case SITOFP, UITOFP -> fromInteger(i, a);
      case FCMP -> compare(i, a, i.operand(1));
      case FNEG -> null;
      default -> arithmetic(i);
    };
  }

  private @Nullable Value arithmetic(Instruction i) {
    orderOperands(i);
    Value a = i.operand(0);
    Value b = i.operand(1);
    int flags = i.flags();
    Value negatedA = inside(a, Op.FNEG);
    Value negatedB = inside(b, Op.FNEG);
    if (i.is(Op.FADD) || i.is(Op.FSUB)) {
      if (negatedB != null) {
        return builder.binary(i.is(Op.FADD) ? Op.FSUB : Op.FADD, a, negatedB, flags);
      }
      if (i.is(Op.FADD)) {
        return negatedA != null ? builder.binary(Op.FSUB, b, negatedA, flags) : regrouped(i, a, b);
      }
      boolean negates =
          a instanceof Constant.Fp zero
              && zero.value() == 0
              && (!zero.isZero() || i.has(Flags.NSZ));
      return negates ? builder.fneg(b, flags) : null;
    }
    if (negatedA != null && (negatedB != null || b instanceof Constant)) {
      return builder.binary(i.op(), negatedA, builder.fneg(b, flags), flags);
    }
    if (!(b instanceof Constant.Fp c)) return null;
    if (c.value() == -1) return builder.fneg(a, flags);
    if (i.is(Op.FMUL)) return regrouped(i, a, b);
    Constant.Fp reciprocal = (Constant.Fp) Constant.fp(i.type(), 1 / c.value());
    boolean exact = Math.abs(c.value()) == Math.scalb(1.0, Math.getExponent(c.value()));
    double magnitude = Math.abs(reciprocal.value());
    double limit = i.type().equals(Type.HALF) ? 0x1p14 : 0x1p126;
    return (exact || i.has(Flags.ARCP)) && magnitude >= 1 / limit && magnitude <= limit
        ? builder.binary(Op.FMUL, a, reciprocal, flags)
        : null;
  }

  private @Nullable Value regrouped(Instruction i, Value a, Value b) {
    if (!(b instanceof Constant.Fp
        && a instanceof Instruction inner
        && inner.is(i.op())
        && inner.operand(1) instanceof Constant.Fp)) {
      return null;
    }
    if (!i.has(Flags.REASSOC | Flags.NSZ) || !inner.has(Flags.REASSOC)) return null;
    return builder.binary(
        i.op(),
        inner.operand(0),
        builder.binary(i.op(), inner.operand(1), b),
        i.flags() & inner.flags());
  }

  private @Nullable Value compare(Instruction i, Value a, Value b) {
    if (a instanceof Constant && !(b instanceof Constant)) {
      return builder.compare(i.predicate().swapped(), b, a, i.flags());
    }
    Value narrow = inside(a, Op.FPEXT);
    Value other =
        narrow != null && narrow.type().equals(Type.FLOAT) ? exactly(b, Type.FLOAT) : null;
    return narrow == null || other == null
        ? null
        : builder.compare(i.predicate(), narrow, other, i.flags());
  }

  /** One operation in double precision on floats, rounded to float, equals the float operation. */
  private @Nullable Value truncate(Value source, Type type) {
    if (!type.equals(Type.FLOAT)
        || !(source instanceof Instruction wide)
        || !wide.hasOneUse()
        || wide.operandCount() == 0) {
      return null;
    }
    Value a = exactly(wide.operand(0), type);
    if (a == null) return null;
    int flags = wide.flags() & Flags.FAST;
    if (wide.is(Op.FNEG)) return builder.fneg(a, flags);
    if (wide.is(Intrinsic.FABS)
        || wide.is(Intrinsic.SQRT)
        || wide.is(Intrinsic.FLOOR)
        || wide.is(Intrinsic.CEIL)) {
      return builder.intrinsic(wide.intrinsic(), type, flags, a);
    }
    Value b = wide.operandCount() == 2 ? exactly(wide.operand(1), type) : null;
    if (b == null) return null;
    if (wide.is(Intrinsic.MINNUM) || wide.is(Intrinsic.MAXNUM)) {
      return builder.intrinsic(wide.intrinsic(), type, flags, a, b);
    }
    return wide.op().isBinary() ? builder.binary(wide.op(), a, b, flags) : null;
  }

  private static @Nullable Value exactly(Value value, Type type) {
    if (value instanceof Constant.Fp wide) {
      Constant.Fp narrow = (Constant.Fp) Constant.fp(type, wide.value());
      boolean normal = wide.value() == 0 || Math.abs(wide.value()) >= Float.MIN_NORMAL;
      return normal && narrow.value() == wide.value() ? narrow : null;
    }
    Value source = inside(value, Op.FPEXT);
    return source != null && source.type().equals(type) ? source : null;
  }

  private @Nullable Value fromInteger(Instruction i, Value source) {
    if (!ValueFacts.isTracked(source)) return null;
    if (isExtension(source)
        && ((Instruction) source).operand(0).type().isInt(1)
        && (source.is(Op.ZEXT) || i.is(Op.SITOFP))) {
      Value one = Constant.fp(i.type(), source.is(Op.ZEXT) ? 1 : -1);
      return builder.select(((Instruction) source).operand(0), one, Constant.zero(i.type()));
    }
    KnownBits known = facts.of(source);
    if (source.type().isInt(64)
        && (known.fitsUnsigned(32) || (i.is(Op.SITOFP) && known.fitsSigned(32)))) {
      return builder.cast(
          known.fitsUnsigned(32) ? Op.UITOFP : Op.SITOFP,
          builder.trunc(source, Type.I32),
          i.type());
    }
    return i.is(Op.SITOFP) && known.isNonNegative()
        ? builder.cast(Op.UITOFP, source, i.type())
        : null;
  }
}
