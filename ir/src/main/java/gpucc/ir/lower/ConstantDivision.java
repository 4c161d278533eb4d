package gpucc.ir.lower;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import java.math.BigInteger;

/**
 * Divides by constants with multiplications, after Granlund and Montgomery. A dividend that is
 * known to be small gets a smaller multiplier, often one whose product fits in 32 bits.
 */
public final class ConstantDivision {
  private final Builder builder;

  private ConstantDivision(Builder builder) {
    this.builder = builder;
  }

  public static void run(Function function) {
    ValueFacts facts = new ValueFacts(function);
    for (Block block : function.blocks()) {
      for (Instruction i : block) {
        if (i.op().isIntegerDivision()
            && i.operand(1) instanceof Constant.Int divisor
            && !divisor.isZero()) {
          i.replaceWith(
              new ConstantDivision(Builder.before(i)).lower(i, divisor, facts.of(i.operand(0))));
        }
      }
    }
  }

  private Value lower(Instruction i, Constant.Int constant, KnownBits known) {
    boolean signed = i.is(Op.SDIV) || i.is(Op.SREM);
    Type type = i.type().bits() <= 32 ? Type.I32 : Type.I64;
    Value x = builder.resize(i.operand(0), type, signed);
    long divisor = signed ? constant.value() : constant.unsigned();
    int bits =
        known.isNonNegative() ? 64 - Long.numberOfLeadingZeros(known.max()) : i.type().bits();
    Value quotient;
    if (signed) {
      long magnitude = Math.abs(divisor);
      quotient =
          known.isNonNegative()
              ? unsigned(x, magnitude, bits)
              : signed(x, magnitude, i.has(Flags.EXACT));
      if (divisor < 0) quotient = builder.negate(quotient);
    } else {
      quotient = unsigned(x, divisor, bits);
    }
    boolean wantsQuotient = i.is(Op.SDIV) || i.is(Op.UDIV);
    return builder.trunc(
        wantsQuotient ? quotient : builder.sub(x, builder.binary(Op.MUL, quotient, divisor)),
        i.type());
  }

  private Value unsigned(Value x, long divisor, int bits) {
    Type type = x.type();
    int width = type.bits();
    if (Long.bitCount(divisor) == 1) return builder.lshr(x, Long.numberOfTrailingZeros(divisor));
    if (divisor >>> (width - 1) != 0) {
      return builder.zext(builder.compare(Predicate.UGE, x, divisor), type);
    }
    int shift = shiftFor(divisor, bits, 0);
    BigInteger multiplier = multiplier(divisor, shift);
    if (multiplier.bitLength() + bits <= width && shift < width) {
      return builder.lshr(
          builder.binary(Op.MUL, x, Constant.of(type, multiplier), Flags.NUW), shift);
    }
    shift = shiftFor(divisor, bits, width);
    multiplier = multiplier(divisor, shift);
    int twos = Long.numberOfTrailingZeros(divisor);
    if (multiplier.bitLength() > width && twos > 0) {
      return unsigned(builder.lshr(x, twos), divisor >>> twos, bits - twos);
    }
    Value high = Limbs.multiplyHigh(builder, x, Constant.of(type, multiplier));
    if (multiplier.bitLength() <= width) return builder.lshr(high, shift - width);
    return builder.lshr(
        builder.add(builder.lshr(builder.sub(x, high), 1), high), shift - width - 1);
  }

  private Value signed(Value x, long divisor, boolean exact) {
    Type type = x.type();
    int width = type.bits();
    if (Long.bitCount(divisor) == 1) {
      int twos = Long.numberOfTrailingZeros(divisor);
      if (exact || twos == 0) return builder.ashr(x, twos);
      return builder.ashr(
          builder.add(x, builder.lshr(twos == 1 ? x : builder.ashr(x, width - 1), width - twos)),
          twos);
    }
    int shift = shiftFor(divisor, width - 1, width);
    BigInteger multiplier = multiplier(divisor, shift);
    Constant factor = Constant.of(type, multiplier);
    Value high;
    if (width == 32) {
      Value product =
          builder.binary(
              Op.MUL, builder.sext(x, Type.I64), builder.sext(factor, Type.I64), Flags.NSW);
      high = builder.slice(product, 32, type);
      if (multiplier.bitLength() == width) high = builder.add(high, x);
    } else {
      high =
          builder.sub(
              Limbs.multiplyHigh(builder, x, factor), builder.and(builder.ashr(x, 63), factor));
    }
    return builder.add(builder.ashr(high, shift - width), builder.lshr(x, width - 1));
  }

  private static BigInteger multiplier(long divisor, int shift) {
    return BigInteger.ONE.shiftLeft(shift).divide(BigInteger.valueOf(divisor)).add(BigInteger.ONE);
  }

  /** The least shift whose rounded-up multiplier is exact for all dividends of so many bits. */
  private static int shiftFor(long divisor, int bits, int least) {
    for (int shift = Math.max(least, bits); ; shift++) {
      BigInteger excess =
          multiplier(divisor, shift)
              .multiply(BigInteger.valueOf(divisor))
              .subtract(BigInteger.ONE.shiftLeft(shift));
      if (excess.compareTo(BigInteger.ONE.shiftLeft(shift - bits)) <= 0) return shift;
    }
  }
}
