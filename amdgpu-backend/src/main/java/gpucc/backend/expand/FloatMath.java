package gpucc.backend.expand;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import org.jspecify.annotations.Nullable;

/** Floating-point operations and LLVM's generic math intrinsics, as accurate as LLVM makes them. */
final class FloatMath extends Formulas {
  private final Target target;
  private final FloatDivision division;

  /** Whether the function lets denormal floats be flushed, which spares scaling them. */
  private final boolean mayFlush;

  FloatMath(Builder builder, Function function, Target target) {
    super(builder);
    this.target = target;
    this.division = new FloatDivision(builder, target);
    String mode = function.attributes().string("denormal-fp-math-f32");
    this.mayFlush = mode != null && mode.startsWith("preserve-sign");
  }

  @Nullable Value expand(Instruction operation) {
    Type type = operation.operand(0).type();
    if (!type.isFloat() || operation.isConvergent()) return null;
    if (type.equals(Type.BFLOAT)) {
      return operation.is(Intrinsic.FABS) || operation.is(Intrinsic.COPYSIGN)
          ? null
          : inSingle(operation);
    }
    if (operation.is(Op.FDIV)) return division.divide(operation);
    if (operation.is(Op.FREM)) {
      return type.bits() == 16 ? inSingle(operation) : division.remainder(operation);
    }
    if (!operation.is(Op.INTRINSIC)) return null;
    Value x = operation.operand(0);
    return switch (operation.intrinsic()) {
      case SQRT -> division.squareRoot(operation, mayFlush);
      case CANONICALIZE ->
          b.select(b.compare(Predicate.FUNO, x, x), Constant.fp(type, Double.NaN), x);
      case ROUND -> round(x);
      case MINIMUM -> propagateNan(Intrinsic.MINNUM, x, operation.operand(1));
      case MAXIMUM -> propagateNan(Intrinsic.MAXNUM, x, operation.operand(1));
      case FREXP ->
          Expansions.pair(
              b,
              operation.type(),
              mantissa(x),
              b.resize(exponent(x), operation.type().member(1), true));
      case EXP, EXP2, EXP10, LOG, LOG2, LOG10, SIN, COS, POW ->
          type.bits() == 16 ? inSingle(operation) : elementary(operation);
      default -> null;
    };
  }

  /**
   * The same operation on floats. They have more than twice the precision, so rounding twice is
   * safe.
   */
  private Value inSingle(Instruction operation) {
    Type type = operation.operand(0).type();
    if (operation.is(Intrinsic.IS_FPCLASS)
        || operation.type().isAggregate()
        || operation.is(Intrinsic.FMA)) {
      return specialBfloat(operation);
    }
    Value result =
        b.emit(
            operation.op(),
            operation.type().equals(type) ? Type.FLOAT : operation.type(),
            operation.flags(),
            operation.detail(),
            extended(operation, Type.FLOAT));
    return operation.type().equals(type) ? b.cast(Op.FPTRUNC, result, type) : result;
  }

  private Value[] extended(Instruction operation, Type wide) {
    Value[] operands = operation.operandArray();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].type().isFloat()) operands[i] = b.cast(Op.FPEXT, operands[i], wide);
    }
    return operands;
  }

  private Value specialBfloat(Instruction operation) {
    if (operation.is(Intrinsic.FMA)) {
      return b.cast(Op.FPTRUNC, fusedToOdd(extended(operation, Type.DOUBLE)), Type.BFLOAT);
    }
    Value[] operands = extended(operation, Type.FLOAT);
    if (operation.is(Intrinsic.IS_FPCLASS)) return call(Intrinsic.IS_FPCLASS, operands);
    Value exponent = b.resize(exponent(operands[0]), operation.type().member(1), true);
    return Expansions.pair(
        b, operation.type(), b.cast(Op.FPTRUNC, mantissa(operands[0]), Type.BFLOAT), exponent);
  }

  /** The product is exact. Rounding the sum to odd keeps a tiny addend for the second rounding. */
  private Value fusedToOdd(Value[] operands) {
    Value product = b.binary(Op.FMUL, operands[0], operands[1]);
    Value sum = fadd(product, operands[2]);
    Value added = fsub(sum, product);
    Value lost = fadd(fsub(product, fsub(sum, added)), fsub(operands[2], added));
    Value bits = b.bitcast(sum, Type.I64);
    Value towardZero = b.add(bits, b.ashr(b.xor(bits, b.bitcast(lost, Type.I64)), 63));
    Value odd = b.bitcast(b.binary(Op.OR, towardZero, 1), Type.DOUBLE);
    return b.select(b.compare(Predicate.FONE, lost, like(lost, 0)), odd, sum);
  }

  private Value round(Value x) {
    Value whole = call(Intrinsic.TRUNC, x);
    Value step =
        b.select(
            b.compare(Predicate.FOGE, abs(fsub(x, whole)), like(x, 0.5)), like(x, 1), like(x, 0));
    return fadd(whole, call(Intrinsic.COPYSIGN, step, x));
  }

  /** The hardware's minimum and maximum already order the zeros. */
  private Value propagateNan(Intrinsic extreme, Value x, Value y) {
    return b.select(b.compare(Predicate.FUNO, x, y), like(x, Double.NaN), call(extreme, x, y));
  }

  private Value elementary(Instruction call) {
    Value x = call.operand(0);
    boolean approximate = call.has(Flags.AFN);
    if (x.type().bits() == 64 || (call.is(Intrinsic.POW) && !approximate)) {
      throw call.error(
          "the GPU has no '"
              + call.intrinsic().llvmName()
              + "' for "
              + x.type()
              + "; call the math library");
    }
    return switch (call.intrinsic()) {
      case EXP2 -> exp2(x);
      case EXP ->
          approximate
              ? exp2(fmul(x, like(x, 0x1.715476p0)))
              : exp(x, 0x1.715476p0, 0x1.4ae0bep-26, -0x1.9d1da0p6, 0x1.62e42ep6);
      case EXP10 -> exp(x, 0x1.a934f0p1, 0x1.2f346ep-24, -0x1.66d3e8p5, 0x1.344134p5);
      case LOG2 -> log2(x);
      case LOG -> scaleLog(log2(x), approximate, 0x1.62e42ep-1, 0x1.efa39ep-25);
      case LOG10 -> scaleLog(log2(x), approximate, 0x1.344134p-2, 0x1.09f79ep-26);
      case POW -> exp2(fmul(call.operand(1), log2(x)));
      default -> {
        // The instructions take turns, and on gfx8 only a few of them.
        Value turns = fmul(x, like(x, 0.5 / Math.PI));
        if (target.generation() == Generation.GFX8) turns = call(Intrinsic.AMDGCN_FRACT, turns);
        yield call(call.is(Intrinsic.SIN) ? Intrinsic.AMDGCN_SIN : Intrinsic.AMDGCN_COS, turns);
      }
    };
  }

  /** The instruction flushes a denormal result. */
  private Value exp2(Value x) {
    if (mayFlush) return call(Intrinsic.AMDGCN_EXP2, x);
    Value tiny = below(x, -126);
    return scaleIf(
        tiny, call(Intrinsic.AMDGCN_EXP2, fadd(x, b.select(tiny, like(x, 64), like(x, 0)))), -64);
  }

  /** A power of the base whose binary logarithm is {@code head + tail}. */
  private Value exp(Value x, double head, double tail, double lowest, double highest) {
    Value whole = call(Intrinsic.RINT, fmul(x, like(x, head)));
    Value fraction = fma(x, like(x, tail), fma(x, like(x, head), b.fneg(whole, Flags.NONE)));
    Value result = ldexp(call(Intrinsic.AMDGCN_EXP2, fraction), b.cast(Op.FPTOSI, whole, Type.I32));
    result = b.select(below(x, lowest), like(x, 0), result);
    return b.select(
        b.compare(Predicate.FOGT, x, like(x, highest)), like(x, Double.POSITIVE_INFINITY), result);
  }

  /** The instruction flushes a denormal argument. */
  private Value log2(Value x) {
    if (mayFlush) return call(Intrinsic.AMDGCN_LOG, x);
    Value tiny = below(x, Float.MIN_NORMAL);
    return fsub(
        call(Intrinsic.AMDGCN_LOG, scaleIf(tiny, x, 32)), b.select(tiny, like(x, 32), like(x, 0)));
  }

  /** Both parts of the factor are positive, so an infinite logarithm stays infinite. */
  private Value scaleLog(Value log, boolean approximate, double head, double tail) {
    if (approximate) return fmul(log, like(log, head + tail));
    return fma(log, like(log, head), fmul(log, like(log, tail)));
  }
}
