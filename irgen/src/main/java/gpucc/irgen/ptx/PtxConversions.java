package gpucc.irgen.ptx;

import static gpucc.ir.Type.I16;
import static gpucc.ir.Type.I32;

import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.List;

/** The {@code cvt} instruction. */
final class PtxConversions extends PtxTranslator {
  private final PtxType to;
  private final PtxType from;
  private final boolean saturates;

  PtxConversions(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    to = instruction.type(0);
    from = instruction.type(1);
    saturates = instruction.take("sat");
  }

  void translate() {
    if (to.bits() == 1
        || from.bits() == 1
        || Math.max(to.bits(), from.bits()) > 64
        || from.type().isVector()
        || (to.type().isVector() && !to.isFloat())) {
      throw instruction.unsupported();
    }
    boolean flushes = instruction.take("ftz");
    Value value = flushes && from.bits() == 32 ? flushed(source(1, from)) : source(1, from);
    if (from.isFloat()) value = roundedToInteger(value);
    if (!to.isFloat()) {
      result(
          from.isFloat()
              ? CudaConversions.toInteger(builder, value, to.type(), to.isSigned())
              : integerToInteger(value));
      return;
    }
    String rounding = instruction.takeAny("rn", "rz", "rm", "rp");
    boolean staysFinite = from.isFloat() && instruction.take("satfinite");
    value = toFloat(staysFinite ? finite(value) : value, rounding);
    // The first source fills the upper half.
    if (to.type().isVector()) {
      Value low = source(2, from);
      value = builder.vector(List.of(toFloat(staysFinite ? finite(low) : low, rounding), value));
    }
    if (flushes && to.type().equals(Type.FLOAT)) value = flushed(value);
    if (instruction.take("relu")) value = rectified(value);
    result(saturates ? saturated(value) : value);
  }

  /** What {@code .satfinite} does before the rounding. NaN stays. */
  private Value finite(Value value) {
    Type type = to.type().scalar();
    if (type.bits() != 16) throw instruction.unsupported();
    Value largest = Constant.fp(value.type(), type.equals(Type.HALF) ? 0x1.ffcp15 : 0x1.fep127);
    Value isLarger =
        builder.compare(Predicate.FOGT, builder.intrinsic(Intrinsic.FABS, value), largest);
    return builder.select(isLarger, builder.intrinsic(Intrinsic.COPYSIGN, largest, value), value);
  }

  private Value roundedToInteger(Value value) {
    return switch (instruction.takeAny("rni", "rzi", "rmi", "rpi")) {
      case "rni" -> builder.intrinsic(Intrinsic.RINT, value);
      case "rzi" -> builder.intrinsic(Intrinsic.TRUNC, value);
      case "rmi" -> builder.intrinsic(Intrinsic.FLOOR, value);
      case "rpi" -> builder.intrinsic(Intrinsic.CEIL, value);
      default -> value;
    };
  }

  private Value integerToInteger(Value source) {
    Value value = source;
    if (saturates) {
      int valueBits = to.bits() - (to.isSigned() ? 1 : 0);
      if (from.isSigned() && (!to.isSigned() || to.bits() < from.bits())) {
        value =
            builder.intrinsic(
                Intrinsic.SMAX,
                value,
                Constant.of(from.type(), to.isSigned() ? -1L << valueBits : 0));
      }
      if (valueBits < from.bits() - (from.isSigned() ? 1 : 0)) {
        value =
            builder.intrinsic(
                from.isSigned() ? Intrinsic.SMIN : Intrinsic.UMIN,
                value,
                Constant.of(from.type(), (1L << valueBits) - 1));
      }
    }
    return builder.resize(value, to.type(), from.isSigned());
  }

  private Value toFloat(Value value, String rounding) {
    Type target = to.type().scalar();
    if (target.equals(value.type())) return value;
    if (from.isFloat() && from.bits() < target.bits()) return builder.cast(Op.FPEXT, value, target);
    boolean isExact = !from.isFloat() && from.bits() < target.bits();
    if (rounding.isEmpty() || rounding.equals("rn") || isExact) {
      if (!from.isFloat()) {
        return builder.cast(from.isSigned() ? Op.SITOFP : Op.UITOFP, value, target);
      }
      return builder.cast(
          Op.FPTRUNC,
          from.bits() == 16 ? builder.cast(Op.FPEXT, value, Type.FLOAT) : value,
          target);
    }
    if (target.bits() == 16 && from.isFloat() && from.bits() > 16) {
      return narrowed(value, target, rounding);
    }
    String source =
        from.isFloat()
            ? "double"
            : (from.isSigned() ? "" : "u") + (from.bits() == 64 ? "ll" : "int");
    if (from.isFloat() && target.bits() == 16) throw instruction.unsupported();
    String name = "__" + source + (target.equals(Type.DOUBLE) ? "2double" : "2float");
    Value wide = from.bits() < 32 ? builder.resize(value, I32, from.isSigned()) : value;
    // Two roundings in one direction give the same as one.
    Value rounded = library(name + roundingSuffix(rounding), wide);
    return target.bits() == 16 ? narrowed(rounded, target, rounding) : rounded;
  }

  /** Rounds to nearest, and steps to the neighbour if that went the wrong way. */
  private Value narrowed(Value value, Type target, String rounding) {
    Value nearest = builder.cast(Op.FPTRUNC, value, target);
    Value magnitude = builder.intrinsic(Intrinsic.FABS, value);
    Value rounded =
        builder.intrinsic(Intrinsic.FABS, builder.cast(Op.FPEXT, nearest, value.type()));
    Value grows =
        rounding.equals("rz")
            ? Constant.bool(false)
            : builder.compare(
                rounding.equals("rp") ? Predicate.FOGT : Predicate.FOLT,
                value,
                Constant.fp(value.type(), 0));
    Value step =
        builder.select(
            grows,
            builder.zext(builder.compare(Predicate.FOLT, rounded, magnitude), I16),
            builder.sext(builder.compare(Predicate.FOGT, rounded, magnitude), I16));
    return builder.bitcast(builder.add(builder.bitcast(nearest, I16), step), target);
  }
}
