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
import gpucc.isa.Family;
import gpucc.isa.Target;

/** Division, remainder and square root: correctly rounded unless the flags allow less. */
final class FloatDivision extends Formulas {
  private static final int ZERO_OR_POSITIVE_INFINITY = 0x260;

  /** The quotient bits that one step of a remainder takes off; a double's reciprocal has 23. */
  private static final int REMAINDER_STEP = 16;

  private final boolean fastDoubles;

  FloatDivision(Builder builder, Target target) {
    super(builder);
    this.fastDoubles = target.family().within(Family.GFX906, Family.GFX950);
  }

  Value divide(Instruction division) {
    Value x = division.operand(0);
    Value y = division.operand(1);
    boolean approximate = division.has(Flags.AFN);
    if (x.type().bits() == 64) {
      return approximate ? correct(x, y, refine(refine(rcp(y), y), y)) : exact(x, y);
    }
    if (approximate) {
      boolean root = y instanceof Instruction it && it.is(Intrinsic.SQRT) && it.has(Flags.AFN);
      Value inverse = root ? call(Intrinsic.AMDGCN_RSQ, ((Instruction) y).operand(0)) : rcp(y);
      return x.equals(like(x, 1)) ? inverse : fmul(x, inverse);
    }
    if (x.type().bits() == 16) {
      Value dividend = b.cast(Op.FPEXT, x, Type.FLOAT);
      Value divisor = b.cast(Op.FPEXT, y, Type.FLOAT);
      Value quotient =
          call(
              Intrinsic.AMDGCN_DIV_FIXUP,
              correct(dividend, divisor, rcp(divisor)),
              divisor,
              dividend);
      return b.cast(Op.FPTRUNC, quotient, x.type());
    }
    if (fastDoubles && y instanceof Constant.Fp divisor && divisor.value() % 2 != 0) {
      // A quotient of floats is at least 2^-49 of itself away from a tie, which is more than this
      // product errs. Only a denormal quotient by an even integer can be a tie exactly.
      Value product =
          fmul(b.cast(Op.FPEXT, x, Type.DOUBLE), Constant.fp(Type.DOUBLE, 1 / divisor.value()));
      return b.cast(Op.FPTRUNC, product, Type.FLOAT);
    }
    if (!division.has(Flags.RELAXED_ACCURACY)) return exact(x, y);
    return ldexp(fmul(mantissa(x), rcp(mantissa(y))), b.sub(exponent(x), exponent(y)));
  }

  /** One Newton step on a reciprocal. */
  private Value refine(Value inverse, Value y) {
    return fma(residual(like(y, 1), y, inverse), inverse, inverse);
  }

  /** The quotient, corrected once by its remainder. */
  private Value correct(Value x, Value y, Value inverse) {
    Value quotient = fmul(x, inverse);
    return fma(residual(x, y, quotient), inverse, quotient);
  }

  private Value exact(Value x, Value y) {
    boolean single = x.type().bits() == 32;
    Value divisor = b.extractValue(call(Intrinsic.AMDGCN_DIV_SCALE, x, y, Constant.bool(false)), 0);
    Value inverse = refine(rcp(divisor), divisor);
    if (!single) inverse = refine(inverse, divisor);
    Value scaled = call(Intrinsic.AMDGCN_DIV_SCALE, x, y, Constant.bool(true));
    Value dividend = b.extractValue(scaled, 0);
    Value wasScaled = b.extractValue(scaled, 1);
    Value quotient = single ? correct(dividend, divisor, inverse) : fmul(dividend, inverse);
    Value result =
        call(
            Intrinsic.AMDGCN_DIV_FMAS,
            residual(dividend, divisor, quotient),
            inverse,
            quotient,
            wasScaled);
    return call(Intrinsic.AMDGCN_DIV_FIXUP, result, y, x);
  }

  Value squareRoot(Instruction call, boolean mayFlush) {
    Value x = call.operand(0);
    if (x.type().bits() == 64) return doubleRoot(x);
    boolean relaxed = call.has(Flags.RELAXED_ACCURACY);
    if (x.type().bits() == 16 || call.has(Flags.AFN) || (relaxed && mayFlush)) {
      return call(Intrinsic.AMDGCN_SQRT, x);
    }
    Value tiny = below(x, 0x1p-96);
    Value scaled = scaleIf(tiny, x, 32);
    Value root = call(Intrinsic.AMDGCN_SQRT, scaled);
    if (!relaxed) {
      // The result is the estimate or a neighbour. For zeros and infinity no comparison holds.
      Value bits = b.bitcast(root, Type.I32);
      Value lower = b.bitcast(b.binary(Op.ADD, bits, -1), Type.FLOAT);
      Value upper = b.bitcast(b.binary(Op.ADD, bits, 1), Type.FLOAT);
      Value tooLarge = b.compare(Predicate.FOLE, residual(scaled, lower, root), like(x, 0));
      Value tooSmall = b.compare(Predicate.FOGT, residual(scaled, upper, root), like(x, 0));
      root = b.select(tooSmall, upper, b.select(tooLarge, lower, root));
    }
    return scaleIf(tiny, root, -16);
  }

  /** Goldschmidt's iteration, then two corrections by the remainder. */
  private Value doubleRoot(Value x) {
    Value tiny = below(x, 0x1p-767);
    Value scaled = scaleIf(tiny, x, 256);
    Value inverse = call(Intrinsic.AMDGCN_RSQ, scaled);
    Value root = fmul(scaled, inverse);
    Value half = fmul(inverse, like(x, 0.5));
    Value error = residual(like(x, 0.5), half, root);
    root = fma(root, error, root);
    half = fma(half, error, half);
    for (int i = 0; i < 2; i++) root = fma(residual(scaled, root, root), half, root);
    Value special = call(Intrinsic.AMDGCN_CLASS, x, Constant.i32(ZERO_OR_POSITIVE_INFINITY));
    return b.select(special, x, scaleIf(tiny, root, -128));
  }

  /** Long division of the mantissas, in which every step is exact. */
  Value remainder(Instruction division) {
    Value x = division.operand(0);
    Value y = division.operand(1);
    Value divisor = mantissa(abs(y));
    Value inverse = rcp(divisor);
    Value start = mantissa(abs(x));
    Value bits = call(Intrinsic.SMAX, b.sub(exponent(x), exponent(y)), Constant.i32(0));
    Block entry = division.block();
    Block done = splitBefore(division, "reduced");
    Block loop = b.function().addBlock("reduce");
    b.branch(loop);
    b.positionAtEnd(loop);
    Instruction partial = b.phi(x.type());
    Instruction bitsLeft = b.phi(Type.I32);
    Value step = call(Intrinsic.SMIN, bitsLeft, Constant.i32(REMAINDER_STEP));
    Value shifted = ldexp(partial, step);
    Value rest = residual(shifted, call(Intrinsic.RINT, fmul(shifted, inverse)), divisor);
    rest = b.select(below(rest, 0), fadd(rest, divisor), rest);
    Value nextBits = b.sub(bitsLeft, step);
    b.branch(b.compare(Predicate.SGT, nextBits, 0), loop, done);
    partial.addIncoming(start, entry);
    partial.addIncoming(rest, loop);
    bitsLeft.addIncoming(bits, entry);
    bitsLeft.addIncoming(nextBits, loop);
    b.positionBefore(division);
    // An infinite x, a zero y and a NaN have all made the remainder a NaN.
    Value result = call(Intrinsic.COPYSIGN, ldexp(rest, exponent(y)), x);
    return b.select(b.compare(Predicate.FOLT, abs(x), abs(y)), x, result);
  }
}
