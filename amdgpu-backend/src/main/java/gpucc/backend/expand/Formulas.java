package gpucc.backend.expand;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;

/** Short names for the steps of a sequence. None may be contracted or reordered. */
class Formulas {
  final Builder b;

  Formulas(Builder builder) {
    this.b = builder;
  }

  /** A constant of the same floating-point type as a value. */
  static Value like(Value value, double number) {
    return Constant.fp(value.type(), number);
  }

  final Value call(Intrinsic intrinsic, Value... arguments) {
    return b.intrinsic(intrinsic, arguments);
  }

  final Value fadd(Value x, Value y) {
    return b.binary(Op.FADD, x, y);
  }

  final Value fsub(Value x, Value y) {
    return b.binary(Op.FSUB, x, y);
  }

  final Value fmul(Value x, Value y) {
    return b.binary(Op.FMUL, x, y);
  }

  final Value fma(Value x, Value y, Value addend) {
    return call(Intrinsic.FMA, x, y, addend);
  }

  /** {@code minuend - x * y}, rounded once. */
  final Value residual(Value minuend, Value x, Value y) {
    return fma(b.fneg(x, Flags.NONE), y, minuend);
  }

  final Value abs(Value x) {
    return call(Intrinsic.FABS, x);
  }

  final Value rcp(Value x) {
    return call(Intrinsic.AMDGCN_RCP, x);
  }

  final Value ldexp(Value x, Value exponent) {
    return call(Intrinsic.LDEXP, x, exponent);
  }

  /** {@code x}, times a power of two if the condition holds. */
  final Value scaleIf(Value condition, Value x, int exponent) {
    return ldexp(x, b.select(condition, Constant.i32(exponent), Constant.i32(0)));
  }

  final Value mantissa(Value x) {
    return call(Intrinsic.AMDGCN_FREXP_MANT, x);
  }

  final Value exponent(Value x) {
    return b.intrinsic(Intrinsic.AMDGCN_FREXP_EXP, Type.I32, Flags.NONE, x);
  }

  final Value below(Value x, double limit) {
    return b.compare(Predicate.FOLT, x, like(x, limit));
  }

  final Value toFloat(Value unsigned) {
    return b.cast(Op.UITOFP, unsigned, Type.FLOAT);
  }

  final Value toUnsigned(Value x) {
    return b.cast(Op.FPTOUI, x, Type.I32);
  }

  final Value low(Value wide) {
    return b.trunc(wide, Type.I32);
  }

  final Value high(Value wide) {
    return low(b.lshr(wide, 32));
  }

  final Value join(Value low, Value high) {
    return b.binary(
        Op.OR, b.zext(low, Type.I64), b.shl(b.zext(high, Type.I64), 32), Flags.DISJOINT);
  }

  /** All ones for a negative integer, and otherwise zero. */
  final Value sign(Value x) {
    return b.ashr(x, x.type().bits() - 1);
  }

  /** {@code -x} where {@code sign} is all ones. */
  final Value withSign(Value x, Value sign) {
    return b.sub(b.xor(x, sign), sign);
  }

  /**
   * Ends the block before an instruction, goes on at that end, and returns the block of the rest.
   */
  final Block splitBefore(Instruction instruction, String name) {
    Block first = instruction.block();
    Block rest = first.splitAt(instruction, name);
    b.positionAtEnd(first);
    return rest;
  }
}
