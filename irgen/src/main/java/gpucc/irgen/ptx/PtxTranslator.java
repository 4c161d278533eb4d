package gpucc.irgen.ptx;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.Locale;

/** What the translators of the families of instructions share. Each handles one instruction. */
abstract class PtxTranslator {
  final PtxMachine machine;
  final PtxInstruction instruction;
  final Builder builder;

  PtxTranslator(PtxMachine machine, PtxInstruction instruction) {
    this.machine = machine;
    this.instruction = instruction;
    this.builder = machine.builder;
  }

  /** An operand with the instruction's first type. */
  final Value source(int index) {
    return source(index, instruction.type(0));
  }

  final Value source(int index, PtxType type) {
    return machine.read(instruction.operand(index), type);
  }

  final void result(Value value) {
    machine.write(
        instruction.operand(0), value, instruction.hasType() && instruction.type(0).isSigned());
  }

  /** Writes a destination of the form {@code first|second}, whose second part is optional. */
  final void results(Value first, Value second) {
    String[] names = instruction.operand(0).split("\\|", -1);
    machine.write(names[0].strip(), first, false);
    if (names.length > 1) machine.write(names[1].strip(), second, false);
  }

  /** The state space that a modifier names, as the type of its pointers. A cluster is one block. */
  final Type space() {
    return switch (instruction.takeAny(
        "global",
        "const",
        "shared",
        "shared::cta",
        "shared::cluster",
        "local",
        "param",
        "param::entry",
        "param::func")) {
      case "global", "const" -> Type.GLOBAL_PTR;
      case "shared", "shared::cta", "shared::cluster" -> Type.LOCAL_PTR;
      case "local", "param", "param::entry", "param::func" -> Type.PRIVATE_PTR;
      default -> Type.PTR;
    };
  }

  /** An operand such as {@code [base + 4]}. */
  final Value address(int index, Type pointer) {
    String operand = instruction.operand(index).replace("].unified", "]");
    if (!operand.startsWith("[") || !operand.endsWith("]")) {
      throw new AssemblyException("'" + instruction.mnemonic + "' needs an address in brackets");
    }
    return machine.address(operand.substring(1, operand.length() - 1), pointer);
  }

  final Value library(String name, Value... arguments) {
    Value value = machine.library.call(name, arguments);
    if (value == null) throw instruction.unsupported();
    return value;
  }

  final Value isSet(Value bits) {
    return builder.compare(Predicate.NE, bits, 0);
  }

  final Value minimum(Value value, long limit) {
    return builder.intrinsic(Intrinsic.UMIN, value, Constant.of(value.type(), limit));
  }

  /** Clamps a floating value to [0, 1], with 0 for NaN. */
  final Value saturated(Value value) {
    Value positive = builder.intrinsic(Intrinsic.MAXNUM, value, Constant.fp(value.type(), 0));
    return builder.intrinsic(Intrinsic.MINNUM, positive, Constant.fp(value.type(), 1));
  }

  /** What {@code .relu} does: a negative value gives 0, and NaN stays. */
  final Value rectified(Value value) {
    Value zero = Constant.fp(value.type(), 0);
    return builder.select(builder.compare(Predicate.FOLE, value, zero), zero, value);
  }

  /** Clamps a signed integer to the range of a narrower type. */
  final Value clamped(Value value, int bits, boolean signed) {
    long top = 1L << (signed ? bits - 1 : bits);
    Value least =
        builder.sext(
            Constant.i64(signed ? -top : 0), Type.integer(Math.max(64, value.type().bits())));
    Value raised = builder.intrinsic(Intrinsic.SMAX, value, builder.trunc(least, value.type()));
    return builder.intrinsic(Intrinsic.SMIN, raised, Constant.of(value.type(), top - 1));
  }

  /** Joins a truth value with a predicate operand by {@code and}, {@code or} or {@code xor}. */
  final Value combined(Value truth, String op, int index) {
    return builder.binary(
        Op.valueOf(op.toUpperCase(Locale.ROOT)), truth, source(index, PtxType.PREDICATE));
  }

  /** What {@code .ftz} does to a floating operand or result. */
  final Value flushed(Value value) {
    Type scalar = value.type().scalar();
    if (!scalar.isFloat()) return value;
    double leastNormal =
        scalar.equals(Type.HALF)
            ? 0x1p-14
            : scalar.equals(Type.DOUBLE) ? Double.MIN_NORMAL : Float.MIN_NORMAL;
    Value isTiny =
        builder.compare(
            Predicate.FOLT,
            builder.intrinsic(Intrinsic.FABS, value),
            Constant.fp(value.type(), leastNormal));
    return builder.select(
        isTiny, builder.intrinsic(Intrinsic.COPYSIGN, Constant.fp(value.type(), 0), value), value);
  }

  /** CUDA's suffix for a rounding modifier. */
  static String roundingSuffix(String modifier) {
    return switch (modifier) {
      case "rm" -> "_rd";
      case "rp" -> "_ru";
      default -> "_" + modifier;
    };
  }
}
