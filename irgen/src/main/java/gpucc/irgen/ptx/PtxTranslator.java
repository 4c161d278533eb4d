package gpucc.irgen.ptx;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Value;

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

  /** What {@code .ftz} does to a single-precision operand or result. */
  final Value flushed(Value value) {
    if (!value.type().equals(gpucc.ir.Type.FLOAT)) return value;
    Value isTiny =
        builder.compare(
            Predicate.FOLT,
            builder.intrinsic(Intrinsic.FABS, value),
            Constant.fp(value.type(), Float.MIN_NORMAL));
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
