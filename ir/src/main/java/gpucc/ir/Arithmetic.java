package gpucc.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates operations on constants; null means that the operation is left to run time. Where LLVM
 * leaves a result open, conversions saturate as the hardware's do, and long shifts shift all out.
 */
final class Arithmetic {
  private Arithmetic() {}

  static @Nullable Constant binary(Op op, Constant left, Constant right) {
    if (left instanceof Constant.Int a && right instanceof Constant.Int b) {
      return op.isIntegerDivision() && b.isZero()
          ? null
          : Constant.of(a.type(), integers(op, a, b));
    }
    if (!(left instanceof Constant.Fp a && right instanceof Constant.Fp b)) return null;
    // A double has more than twice the bits of the others, so rounding twice does no harm.
    return number(
        a.type(),
        switch (op) {
          case FADD -> a.value() + b.value();
          case FSUB -> a.value() - b.value();
          case FMUL -> a.value() * b.value();
          case FDIV -> a.value() / b.value();
          default -> a.value() % b.value();
        });
  }

  private static Constant number(Type type, double value) {
    return Constant.fp(type, Double.isNaN(value) ? Double.NaN : value);
  }

  private static long integers(Op op, Constant.Int a, Constant.Int b) {
    boolean tooFar = Long.compareUnsigned(b.unsigned(), a.type().bits()) >= 0;
    return switch (op) {
      case ADD -> a.value() + b.value();
      case SUB -> a.value() - b.value();
      case MUL -> a.value() * b.value();
      case UDIV -> Long.divideUnsigned(a.unsigned(), b.unsigned());
      case UREM -> Long.remainderUnsigned(a.unsigned(), b.unsigned());
      case SDIV -> a.value() / b.value();
      case SREM -> a.value() % b.value();
      case SHL -> tooFar ? 0 : a.value() << b.unsigned();
      case LSHR -> tooFar ? 0 : a.unsigned() >>> b.unsigned();
      case ASHR -> a.value() >> (tooFar ? 63 : b.unsigned());
      case AND -> a.value() & b.value();
      case OR -> a.value() | b.value();
      case XOR -> a.value() ^ b.value();
      default -> throw new IllegalArgumentException(op + " on integers");
    };
  }

  static @Nullable Constant cast(Op op, Constant source, Type type) {
    if (source.isZero()) {
      boolean keepsZero =
          op != Op.ADDRSPACECAST
              || (AddressSpace.nullBits(source.type().scalar().addressSpace()) == 0
                  && AddressSpace.nullBits(type.scalar().addressSpace()) == 0);
      return keepsZero ? Constant.zero(type) : null;
    }
    if (type.isVector() || type.isPointer()) return null;
    if (source instanceof Constant.WideInt wide) {
      return op == Op.TRUNC || op == Op.ZEXT ? Constant.of(type, wide.unsigned()) : null;
    }
    if (source instanceof Constant.Int integer) return castInteger(op, integer, type);
    if (!(source instanceof Constant.Fp number) || type.bits() > 64) return null;
    return switch (op) {
      case BITCAST ->
          type.isInt() ? Constant.of(type, number.bits()) : Constant.fpBits(type, number.bits());
      case FPTOSI -> Constant.of(type, saturated(number.value(), Math.max(32, type.bits()), true));
      case FPTOUI -> Constant.of(type, saturated(number.value(), Math.max(32, type.bits()), false));
      default -> number(type, number.value());
    };
  }

  private static @Nullable Constant castInteger(Op op, Constant.Int source, Type type) {
    return switch (op) {
      case TRUNC, SEXT -> Constant.of(type, source.value());
      case ZEXT ->
          source.unsigned() < 0
              ? Constant.of(
                  type, BigInteger.valueOf(source.value()).add(BigInteger.ONE.shiftLeft(64)))
              : Constant.of(type, source.unsigned());
      case BITCAST -> Constant.fpBits(type, source.value());
      default -> {
        long value = op == Op.SITOFP ? source.value() : source.unsigned();
        boolean huge = op == Op.UITOFP && value < 0;
        long halved = value >>> 1 | (value & 1);
        if (type.equals(Type.FLOAT)) {
          yield Constant.fp(type, huge ? 2.0 * (float) halved : (float) value);
        }
        if (!type.equals(Type.DOUBLE) && (huge || value != (int) value)) yield null;
        yield Constant.fp(type, huge ? 2 * (double) halved : (double) value);
      }
    };
  }

  private static long saturated(double value, int bits, boolean signed) {
    if (signed) {
      return Math.clamp((long) value, Long.MIN_VALUE >> (64 - bits), Long.MAX_VALUE >> (64 - bits));
    }
    if (value >= Math.scalb(1.0, bits)) return -1;
    return value >= 0x1p63 ? (long) (value - 0x1p63) + Long.MIN_VALUE : Math.max(0, (long) value);
  }

  static @Nullable Constant intrinsic(Intrinsic intrinsic, Type type, Value[] operands) {
    for (Value operand : operands) {
      if (!(operand instanceof Constant.Int || operand instanceof Constant.Fp)) return null;
    }
    if (intrinsic == Intrinsic.IS_CONSTANT) return Constant.bool(true);
    if (type.isAggregate() || type.bits() > 64) return null;
    if (operands[0] instanceof Constant.Fp x) return floatIntrinsic(intrinsic, type, x, operands);
    Constant.Int a = (Constant.Int) operands[0];
    if (!(operands[Math.min(1, operands.length - 1)] instanceof Constant.Int b)) return null;
    int bits = a.type().bits();
    int spare = 64 - bits;
    return switch (intrinsic) {
      case SMIN -> a.value() < b.value() ? a : b;
      case SMAX -> a.value() > b.value() ? a : b;
      case UMIN -> Long.compareUnsigned(a.value(), b.value()) < 0 ? a : b;
      case UMAX -> Long.compareUnsigned(a.value(), b.value()) > 0 ? a : b;
      case ABS -> Constant.of(type, Math.abs(a.value()));
      case CTPOP -> Constant.of(type, Long.bitCount(a.unsigned()));
      case CTLZ -> Constant.of(type, Long.numberOfLeadingZeros(a.unsigned()) - spare);
      case CTTZ -> Constant.of(type, Math.min(bits, Long.numberOfTrailingZeros(a.value())));
      case BSWAP -> Constant.of(type, Long.reverseBytes(a.value()) >>> spare);
      case BITREVERSE -> Constant.of(type, Long.reverse(a.value()) >>> spare);
      case FSHL, FSHR -> {
        long amount = Long.remainderUnsigned(((Constant.Int) operands[2]).unsigned(), bits);
        if (amount == 0) yield intrinsic == Intrinsic.FSHL ? a : b;
        long left = intrinsic == Intrinsic.FSHL ? amount : bits - amount;
        yield Constant.of(type, a.value() << left | b.unsigned() >>> (bits - left));
      }
      default -> null;
    };
  }

  private static @Nullable Constant floatIntrinsic(
      Intrinsic intrinsic, Type type, Constant.Fp first, Value[] operands) {
    double x = first.value();
    long sign = 1L << (first.type().bits() - 1);
    Value second = operands[Math.min(1, operands.length - 1)];
    double y =
        second instanceof Constant.Fp other
            ? other.value()
            : (double) ((Constant.Int) second).value();
    return switch (intrinsic) {
      case FABS -> Constant.fpBits(type, first.bits() & ~sign);
      case COPYSIGN ->
          Constant.fpBits(type, (first.bits() & ~sign) | (((Constant.Fp) second).bits() & sign));
      case SQRT -> number(type, Math.sqrt(x));
      case FMA, FMULADD -> {
        double z = ((Constant.Fp) operands[2]).value();
        if (type.bits() == 16) yield null;
        yield number(
            type,
            type.bits() == 32 ? Math.fma((float) x, (float) y, (float) z) : Math.fma(x, y, z));
      }
      case MINNUM -> number(type, Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.min(x, y));
      case MAXNUM -> number(type, Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.max(x, y));
      case FLOOR -> number(type, Math.floor(x));
      case CEIL -> number(type, Math.ceil(x));
      case TRUNC -> number(type, x < 0 ? Math.ceil(x) : Math.floor(x));
      case RINT, NEARBYINT, ROUNDEVEN -> number(type, Math.rint(x));
      case LDEXP -> number(type, Math.scalb(x, (int) Math.clamp(y, -1e5, 1e5)));
      case EXP -> number(type, StrictMath.exp(x));
      case EXP2 -> number(type, StrictMath.pow(2, x));
      case LOG -> number(type, StrictMath.log(x));
      case FPTOSI_SAT -> Constant.of(type, saturated(x, type.bits(), true));
      case FPTOUI_SAT -> Constant.of(type, saturated(x, type.bits(), false));
      case AMDGCN_RCP -> whereNormal(type, x, 1 / x);
      case AMDGCN_RSQ -> whereNormal(type, x, 1 / Math.sqrt(x));
      case AMDGCN_SQRT -> whereNormal(type, x, Math.sqrt(x));
      case AMDGCN_EXP2 -> whereNormal(type, x, StrictMath.pow(2, x));
      case AMDGCN_LOG ->
          type.bits() > 32 ? null : whereNormal(type, x, StrictMath.log(x) / StrictMath.log(2));
      case AMDGCN_FREXP_EXP -> isTame(x) ? Constant.of(type, Math.getExponent(x) + 1) : null;
      case AMDGCN_FREXP_MANT -> whereNormal(type, x, Math.scalb(x, -Math.getExponent(x) - 1));
      case IS_FPCLASS, AMDGCN_CLASS ->
          isTame(x) && first.type().bits() > 16
              ? Constant.bool(((long) y & (x < 0 ? 8 : 256)) != 0)
              : null;
      default -> null;
    };
  }

  /** The hardware's approximations flush denormals, so only ordinary numbers are folded. */
  private static @Nullable Constant whereNormal(Type type, double input, double result) {
    return type.bits() > 16 && isTame(input) && isTame(result) ? Constant.fp(type, result) : null;
  }

  private static boolean isTame(double value) {
    return Math.abs(value) >= Float.MIN_NORMAL && Math.abs(value) <= Float.MAX_VALUE;
  }
}
