package gpucc.irgen;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.irgen.ptx.CudaConversions;
import gpucc.sema.Language;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.Type;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CompareOp;
import java.util.Collections;

/** The arithmetic operators and conversions, on scalars and vectors that are already values. */
final class Operations {
  private final Builder builder;
  private final int floatFlags;
  private final Language language;
  private final boolean isLibrary;
  private final boolean roundsDivision;

  /** OpenCL C, like C, lets a product be fused only with a sum of the same expression. */
  private final int withheldFromProducts;

  private final boolean wrapsSigned;

  Operations(
      Builder builder,
      int floatFlags,
      Language language,
      boolean isLibrary,
      DeviceOptions options) {
    this.wrapsSigned = options.wrapsSigned();
    this.withheldFromProducts =
        language.isOpenCl() && !options.fastMath() ? floatFlags & Flags.CONTRACT : 0;
    this.roundsDivision = options.openCl().roundsDivision();
    this.builder = builder;
    this.floatFlags = floatFlags;
    this.language = language;
    this.isLibrary = isLibrary;
  }

  Value binary(BinaryOp op, Type type, Value left, Value right) {
    if (left.type().scalar().isFloat()) return floating(op, left, right);
    boolean signed = type.isSigned();
    // Narrower types get here only where the result wraps, and so do vectors.
    int noWrap =
        signed && !wrapsSigned && left.type().isInt() && left.type().bits() >= 32
            ? Flags.NSW
            : Flags.NONE;
    return switch (op) {
      case ADD -> builder.binary(Op.ADD, left, right, noWrap);
      case SUBTRACT -> builder.binary(Op.SUB, left, right, noWrap);
      case MULTIPLY -> builder.binary(Op.MUL, left, right, noWrap);
      case DIVIDE -> builder.binary(signed ? Op.SDIV : Op.UDIV, left, right);
      case REMAINDER -> builder.binary(signed ? Op.SREM : Op.UREM, left, right);
      case AND -> builder.and(left, right);
      case OR -> builder.or(left, right);
      case XOR -> builder.xor(left, right);
      case SHIFT_LEFT -> shift(Op.SHL, left, right);
      case SHIFT_RIGHT -> shift(signed ? Op.ASHR : Op.LSHR, left, right);
    };
  }

  /**
   * On NVIDIA's hardware a count of the width or more shifts everything out, and CUDA programs rely
   * on it in masks such as {@code ~0u >> (32 - lane)}.
   */
  private Value shift(Op op, Value value, Value count) {
    int width = value.type().scalar().bits();

    if (language != Language.CUDA || isLibrary) return builder.binary(op, value, count);
    Value isInRange = builder.compare(Predicate.ULT, count, width);
    if (op == Op.ASHR) {
      return builder.binary(
          op, value, builder.select(isInRange, count, Constant.of(count.type(), width - 1)));
    }
    return builder.select(isInRange, builder.binary(op, value, count), Constant.zero(value.type()));
  }

  private Value floating(BinaryOp op, Value left, Value right) {
    return switch (op) {
      case ADD -> builder.binary(Op.FADD, fusible(left), fusible(right), flagsFor(left));
      case SUBTRACT -> builder.binary(Op.FSUB, fusible(left), fusible(right), flagsFor(left));
      case MULTIPLY -> builder.binary(Op.FMUL, left, right, flagsFor(left) & ~withheldFromProducts);
      case DIVIDE -> builder.binary(Op.FDIV, left, right, flagsFor(left) | relaxedAccuracy(left));
      default -> throw new IllegalArgumentException(op + " of floating values");
    };
  }

  /** Variables are in memory here, so a product that is an operand is of the same expression. */
  private Value fusible(Value operand) {
    if (withheldFromProducts != 0
        && operand instanceof Instruction product
        && product.is(Op.FMUL)) {
      product.setFlags(product.flags() | withheldFromProducts);
    }
    return operand;
  }

  /** As with nvcc, fast math leaves double precision exact. */
  int flagsFor(Value operand) {
    return operand.type().scalar().bits() == 64 ? floatFlags & Flags.CONTRACT : floatFlags;
  }

  private int relaxedAccuracy(Value operand) {
    return language.isOpenCl()
            && !isLibrary
            && !roundsDivision
            && operand.type().scalar().bits() == 32
        ? Flags.RELAXED_ACCURACY
        : Flags.NONE;
  }

  Value negate(Type type, Value operand) {
    if (operand.type().scalar().isFloat()) return builder.fneg(operand, flagsFor(operand));
    return binary(BinaryOp.SUBTRACT, type, Constant.zero(operand.type()), operand);
  }

  /** An i1, or a vector of them. */
  Value compare(CompareOp op, Type type, Value left, Value right) {
    boolean isFloat = left.type().scalar().isFloat();
    boolean signed = type.isSigned();
    Predicate predicate =
        switch (op) {
          case EQUAL -> isFloat ? Predicate.FOEQ : Predicate.EQ;
          case NOT_EQUAL -> isFloat ? Predicate.FUNE : Predicate.NE;
          case LESS -> isFloat ? Predicate.FOLT : signed ? Predicate.SLT : Predicate.ULT;
          case LESS_EQUAL -> isFloat ? Predicate.FOLE : signed ? Predicate.SLE : Predicate.ULE;
          case GREATER -> isFloat ? Predicate.FOGT : signed ? Predicate.SGT : Predicate.UGT;
          case GREATER_EQUAL -> isFloat ? Predicate.FOGE : signed ? Predicate.SGE : Predicate.UGE;
        };
    return builder.compare(predicate, left, right);
  }

  Value convert(Value value, Type from, Type to) {
    gpucc.ir.Type target = IrTypes.value(to);
    gpucc.ir.Type source = value.type();
    if (source.equals(target)) return value;
    if (target.isInt(1)) return compare(CompareOp.NOT_EQUAL, from, value, Constant.zero(source));
    if (!target.scalar().isFloat()) {
      if (!source.scalar().isFloat()) return builder.resize(value, target, from.isSigned());
      // CUDA promises that the result is clamped. The 32-bit instructions do that by themselves,
      // but give 0 for a double's NaN, which only the library's own arithmetic may accept.
      boolean isFromDouble = source.equals(gpucc.ir.Type.DOUBLE) && target.isInt(32) && !isLibrary;
      if (language == Language.CUDA && (target.isInt(64) || isFromDouble)) {
        return CudaConversions.toInteger(builder, value, target, to.isSigned());
      }
      return builder.cast(to.isSigned() ? Op.FPTOSI : Op.FPTOUI, value, target);
    }
    if (!source.scalar().isFloat()) {
      return builder.cast(from.isSigned() ? Op.SITOFP : Op.UITOFP, value, target);
    }
    if (source.bits() < target.bits()) return builder.cast(Op.FPEXT, value, target);
    // Half and bfloat have the same width, and meet in float.
    Value wide =
        source.bits() == target.bits()
            ? builder.cast(Op.FPEXT, value, source.withScalar(gpucc.ir.Type.FLOAT))
            : value;
    return builder.cast(Op.FPTRUNC, wide, target);
  }

  Value splat(Value element, int count) {
    return builder.vector(Collections.nCopies(count, element));
  }

  /** Moves a pointer to {@code pointee} by a signed number of elements. */
  Value advance(Value pointer, Type pointee, Value count, boolean backwards) {
    return builder.element(
        pointer,
        backwards ? builder.negate(count) : count,
        Layouts.sizeOf(pointee),
        Flags.INBOUNDS);
  }

  /** The value plus 1 or -1. */
  Value step(Type type, Value value, int step) {
    if (type.isPointer()) return advance(value, type.pointee(), Constant.i64(step), false);
    Constant amount =
        value.type().scalar().isFloat()
            ? Constant.fp(value.type(), step)
            : Constant.of(value.type(), step);
    return binary(BinaryOp.ADD, type, value, amount);
  }
}
