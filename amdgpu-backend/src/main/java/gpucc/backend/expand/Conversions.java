package gpucc.backend.expand;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import org.jspecify.annotations.Nullable;

/** Correctly rounded conversions of 64-bit integers and bfloat16, and from double to 16 bits. */
final class Conversions extends Formulas {
  Conversions(Builder builder) {
    super(builder);
  }

  @Nullable Value cast(Instruction cast) {
    Value x = cast.operand(0);
    Type to = cast.type();
    boolean signed = cast.is(Op.SITOFP) || cast.is(Op.FPTOSI);
    return switch (cast.op()) {
      case SITOFP, UITOFP -> {
        if (to.equals(Type.BFLOAT)) yield b.cast(Op.FPTRUNC, exactEnough(x, signed), to);
        if (x.type().bits() < 64) yield null;
        if (x instanceof Instruction extension
            && (extension.is(Op.ZEXT) || (signed && extension.is(Op.SEXT)))) {
          yield b.cast(extension.is(Op.ZEXT) ? Op.UITOFP : Op.SITOFP, extension.operand(0), to);
        }
        // An integer that a float rounds is far beyond a half's range.
        yield to.bits() == 64 ? toDouble(x, signed) : b.cast(Op.FPTRUNC, toSingle(x, signed), to);
      }
      case FPTOSI, FPTOUI, FPEXT -> {
        if (x.type().equals(Type.BFLOAT)) {
          yield b.cast(
              cast.op(),
              b.bitcast(b.shl(b.zext(b.bitcast(x, Type.I16), Type.I32), 16), Type.FLOAT),
              to);
        }
        if (!to.isInt(64)) yield null;
        yield x.type().bits() == 16
            ? b.resize(b.cast(cast.op(), x, Type.I32), to, signed)
            : toLong(x, signed);
      }
      case FPTRUNC -> {
        if (x.type().bits() == 64 && to.bits() == 16) yield b.cast(Op.FPTRUNC, roundToOdd(x), to);
        yield to.equals(Type.BFLOAT) ? toBfloat(x) : null;
      }
      default -> null;
    };
  }

  private Value toDouble(Value x, boolean signed) {
    Value upper = b.cast(signed ? Op.SITOFP : Op.UITOFP, high(x), Type.DOUBLE);
    return fma(upper, like(upper, 0x1p32), b.cast(Op.UITOFP, low(x), Type.DOUBLE));
  }

  /** Converts the top 32 bits, with a sticky bit for the rest. */
  private Value toSingle(Value x, boolean signed) {
    Value magnitude = signed ? withSign(x, sign(x)) : x;
    Value shift = call(Intrinsic.CTLZ, high(magnitude), Constant.bool(false));
    Value normal = b.binary(Op.SHL, magnitude, b.zext(shift, Type.I64));
    Value top = b.or(high(normal), call(Intrinsic.UMIN, low(normal), Constant.i32(1)));
    Value result = ldexp(toFloat(top), b.sub(Constant.i32(32), shift));
    return signed ? call(Intrinsic.COPYSIGN, result, b.bitcast(high(x), Type.FLOAT)) : result;
  }

  /** A double that rounds to a short format as the integer does. */
  private Value exactEnough(Value x, boolean signed) {
    Op convert = signed ? Op.SITOFP : Op.UITOFP;
    if (x.type().bits() < 64) {
      return b.cast(convert, x, x.type().bits() <= 16 ? Type.FLOAT : Type.DOUBLE);
    }
    Value sticky =
        b.binary(Op.AND, b.or(x, b.binary(Op.ADD, b.binary(Op.AND, x, 0x7ff), 0x7ff)), ~0x7ffL);
    Value exact = b.compare(Predicate.ULT, signed ? withSign(x, sign(x)) : x, 1L << 53);
    return b.cast(convert, b.select(exact, x, sticky), Type.DOUBLE);
  }

  private Value toLong(Value x, boolean signed) {
    // A float cannot hold the low word of a negative number, so that is converted as positive.
    boolean viaMagnitude = signed && x.type().bits() == 32;
    Value whole = call(Intrinsic.TRUNC, viaMagnitude ? abs(x) : x);
    Value upper = call(Intrinsic.FLOOR, fmul(whole, like(x, 0x1p-32)));
    Value lower = toUnsigned(fma(upper, like(x, -0x1p32), whole));
    Value result =
        join(lower, b.cast(signed && !viaMagnitude ? Op.FPTOSI : Op.FPTOUI, upper, Type.I32));
    return viaMagnitude ? withSign(result, b.sext(sign(b.bitcast(x, Type.I32)), Type.I64)) : result;
  }

  /**
   * Of the floats around a double, the odd one: rounding that again is as good as rounding once.
   */
  private Value roundToOdd(Value x) {
    Value nearest = b.cast(Op.FPTRUNC, x, Type.FLOAT);
    Value back = b.cast(Op.FPEXT, nearest, Type.DOUBLE);
    Value roundedUp = b.compare(Predicate.FOGT, abs(back), abs(x));
    Value truncated = b.sub(b.bitcast(nearest, Type.I32), b.zext(roundedUp, Type.I32));
    return b.bitcast(
        b.or(truncated, b.zext(b.compare(Predicate.FONE, back, x), Type.I32)), Type.FLOAT);
  }

  private Value toBfloat(Value x) {
    Value bits = b.bitcast(x, Type.I32);
    Value rounded = b.add(b.binary(Op.ADD, bits, 0x7fff), b.binary(Op.AND, b.lshr(bits, 16), 1));
    Value quiet = b.binary(Op.OR, bits, 0x400000);
    return b.bitcast(
        b.trunc(b.lshr(b.select(b.compare(Predicate.FUNO, x, x), quiet, rounded), 16), Type.I16),
        Type.BFLOAT);
  }

  Value saturating(Instruction call) {
    boolean signed = call.is(Intrinsic.FPTOSI_SAT);
    Type type = call.type();
    Value x = call.operand(0);
    if (x.type().bits() == 16) x = b.cast(Op.FPEXT, x, Type.FLOAT);
    Value result = b.cast(signed ? Op.FPTOSI : Op.FPTOUI, x, type);
    // The hardware's 32-bit conversions saturate; a constant's would be folded as undefined.
    if (type.bits() == 32 && result instanceof Instruction) return result;
    int bits = type.bits() - (signed ? 1 : 0);
    long max = -1L >>> (64 - bits);
    result =
        b.select(
            b.compare(Predicate.FOGE, x, like(x, Math.scalb(1.0, bits))),
            Constant.of(type, max),
            result);
    if (!signed) {
      return b.select(b.compare(Predicate.FULT, x, like(x, 0)), Constant.zero(type), result);
    }
    result = b.select(below(x, -Math.scalb(1.0, bits)), Constant.of(type, ~max), result);
    return b.select(b.compare(Predicate.FUNO, x, x), Constant.zero(type), result);
  }
}
