package gpucc.backend.expand;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.lower.Limbs;
import org.jspecify.annotations.Nullable;

/**
 * Division through a floating-point reciprocal that errs low, refined in integers (Tom Rodeheffer,
 * "Software Integer Division"). The estimated quotient is then at most 2 too small.
 */
final class IntegerDivision extends Formulas {
  /**
   * Up to here, (x + 0.5) / y is further from an integer than the errors of a float can carry it.
   */
  private static final int FLOAT_EXACT_BITS = 21;

  private static final int SIBLING_SEARCH = 32;

  private record Result(Value quotient, Value remainder) {
    Value of(Instruction division) {
      return division.is(Op.UDIV) || division.is(Op.SDIV) ? quotient : remainder;
    }
  }

  private final ValueFacts facts;

  IntegerDivision(Builder builder, ValueFacts facts) {
    super(builder);
    this.facts = facts;
  }

  Value expand(Instruction division) {
    Instruction sibling = earlierSibling(division);
    Instruction first = sibling == null ? division : sibling;
    b.positionBefore(first);
    Result result = divide(first);
    if (sibling != null) sibling.replaceWith(result.of(sibling));
    return result.of(division);
  }

  private static boolean isSigned(Instruction division) {
    return division.is(Op.SDIV) || division.is(Op.SREM);
  }

  /** A division or remainder of the same operands shortly before, which one sequence also gives. */
  private static @Nullable Instruction earlierSibling(Instruction division) {
    Instruction other = division.previous();
    for (int i = 0; other != null && i < SIBLING_SEARCH; i++, other = other.previous()) {
      if (other.op().isIntegerDivision()
          && isSigned(other) == isSigned(division)
          && other.operand(0).equals(division.operand(0))
          && other.operand(1).equals(division.operand(1))) {
        return other;
      }
    }
    return null;
  }

  private Result divide(Instruction division) {
    boolean signed = isSigned(division);
    int dividendBits = magnitudeBits(division.operand(0), signed);
    int divisorBits = magnitudeBits(division.operand(1), signed);
    Type working = Math.max(dividendBits, divisorBits) <= 32 ? Type.I32 : Type.I64;
    Value x = b.resize(division.operand(0), working, signed);
    Value y = b.resize(division.operand(1), working, signed);
    if (working.bits() == 64) return wide(x, y, division);
    return withSigns(x, y, division, dividendBits <= FLOAT_EXACT_BITS);
  }

  private Result withSigns(Value dividend, Value divisor, Instruction division, boolean isSmall) {
    Type type = division.type();
    Value zero = Constant.zero(dividend.type());
    Value dividendSign =
        mayBeNegative(division.operand(0), isSigned(division)) ? sign(dividend) : zero;
    Value divisorSign =
        mayBeNegative(division.operand(1), isSigned(division)) ? sign(divisor) : zero;
    Value x =
        dividendSign.isConstant(0) ? dividend : call(Intrinsic.ABS, dividend, Constant.bool(false));
    Value y =
        divisorSign.isConstant(0) ? divisor : call(Intrinsic.ABS, divisor, Constant.bool(false));
    Result result = x.type().bits() == 64 ? full(x, y) : isSmall ? small(x, y) : narrow(x, y);
    // The signs go on at the full width, where -2^31 / -1 may fit.
    Value quotientSign = b.resize(b.xor(dividendSign, divisorSign), type, true);
    return new Result(
        withSign(b.resize(result.quotient(), type, false), quotientSign),
        withSign(b.resize(result.remainder(), type, false), b.resize(dividendSign, type, true)));
  }

  private boolean mayBeNegative(Value value, boolean signed) {
    return signed && !facts.of(value).isNonNegative();
  }

  /** The width of the smallest integer that holds a value, in the steps that matter here. */
  private int magnitudeBits(Value value, boolean signed) {
    KnownBits known = facts.of(value);
    for (int bits : new int[] {FLOAT_EXACT_BITS, 32}) {
      if (value.type().bits() <= bits
          || (mayBeNegative(value, signed) ? known.fitsSigned(bits) : known.fitsUnsigned(bits))) {
        return bits;
      }
    }
    return 64;
  }

  private Result small(Value x, Value y) {
    Value quotient =
        toUnsigned(fmul(fadd(toFloat(x), Constant.fp(Type.FLOAT, 0.5)), rcp(toFloat(y))));
    // The quotient is 0 whenever the divisor has more than 24 bits.
    return new Result(quotient, b.sub(x, call(Intrinsic.AMDGCN_MUL_U24, quotient, y)));
  }

  private Result narrow(Value x, Value y) {
    Value inverse = toUnsigned(fmul(rcp(toFloat(y)), Constant.fp(Type.FLOAT, 0x1.fffffcp31)));
    return correct(x, y, refine(inverse, y));
  }

  /** Most 64-bit divisions have positive operands of 32 bits, and take a far shorter path. */
  private Result wide(Value x, Value y, Instruction division) {
    Value fits = b.compare(Predicate.EQ, b.or(high(x), high(y)), 0);
    Block done = splitBefore(division, "divided");
    Block fast = b.function().addBlock("divide32");
    Block slow = b.function().addBlock("divide64");
    Block head = b.branch(fits, fast, slow).block();
    b.positionAtEnd(fast);
    Result narrow = narrow(low(x), low(y));
    Result extended =
        new Result(b.zext(narrow.quotient(), Type.I64), b.zext(narrow.remainder(), Type.I64));
    b.branch(done);
    b.positionAtEnd(slow);
    Result full = withSigns(x, isIndex(x) ? pinned(y, head) : y, division, false);
    b.branch(done);
    b.positionBefore(division);
    return new Result(
        merge(extended.quotient(), fast, full.quotient(), slow),
        merge(extended.remainder(), fast, full.remainder(), slow));
  }

  /** Whether a dividend comes from a counter by no more than sums and divisions. */
  private static boolean isIndex(Value dividend) {
    Value value = dividend;
    while (value instanceof Instruction step
        && (step.is(Op.ADD) || step.is(Op.SUB) || step.op().isIntegerDivision())) {
      value = step.operand(0);
    }
    return value.is(Op.PHI);
  }

  /** An index seldom needs the long path, so a phi keeps that path's work from leaving a loop. */
  private Value pinned(Value divisor, Block head) {
    if (divisor instanceof Constant) return divisor;
    Instruction phi = b.phi(divisor.type());
    phi.addIncoming(divisor, head);
    return phi;
  }

  private Result full(Value x, Value y) {
    Value divisor = fma(toFloat(high(y)), Constant.fp(Type.FLOAT, 0x1p32), toFloat(low(y)));
    Value inverse = fmul(rcp(divisor), like(divisor, 0x1.fffff8p63));
    Value upper = call(Intrinsic.TRUNC, fmul(inverse, like(inverse, 0x1p-32)));
    Value lower = fma(upper, like(upper, -0x1p32), inverse);
    return correct(x, y, refine(refine(join(toUnsigned(lower), toUnsigned(upper)), y), y));
  }

  private Value merge(Value first, Block firstBlock, Value second, Block secondBlock) {
    Instruction phi = b.phi(first.type());
    phi.addIncoming(first, firstBlock);
    phi.addIncoming(second, secondBlock);
    return phi;
  }

  /** One Newton step on a fixed-point reciprocal. */
  private Value refine(Value inverse, Value y) {
    return b.add(inverse, Limbs.multiplyHigh(b, inverse, b.mul(b.negate(y), inverse)));
  }

  private Result correct(Value x, Value y, Value inverse) {
    Value quotient = Limbs.multiplyHigh(b, x, inverse);
    Value remainder = b.sub(x, b.mul(quotient, y));
    for (int i = 0; i < 2; i++) {
      Value tooSmall = b.compare(Predicate.UGE, remainder, y);
      Value reduced = b.sub(remainder, y);
      quotient = b.add(quotient, b.zext(tooSmall, x.type()));
      // A difference that wraps is larger than the remainder, so a minimum needs no comparison.
      remainder =
          x.type().bits() == 32
              ? call(Intrinsic.UMIN, remainder, reduced)
              : b.select(tooSmall, reduced, remainder);
    }
    return new Result(quotient, remainder);
  }
}
