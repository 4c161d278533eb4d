package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.List;

/** Floating-point arithmetic. Directed rounding and the special functions come from the library. */
final class PtxFloats extends PtxTranslator {
  private final Type type;
  private final boolean flushes;

  PtxFloats(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    type = instruction.type(0).type();
    flushes = instruction.take("ftz");
  }

  void translate() {
    int arity =
        switch (instruction.name) {
          case "fma", "mad" -> 3;
          case "add", "sub", "mul", "div", "min", "max", "copysign" -> 2;
          case "rcp", "sqrt", "rsqrt", "abs", "neg", "sin", "cos", "lg2", "ex2", "tanh" -> 1;
          default -> throw instruction.unsupported();
        };
    if (instruction.operands.size() > arity + 1) throw instruction.unsupported();
    if (flushes && type.equals(Type.FLOAT) && instruction.name.equals("ex2")) {
      // The hardware's own flushes, and softmax kernels count on its speed.
      instruction.take("approx");
      result(builder.intrinsic(Intrinsic.AMDGCN_EXP2, source(1)));
      return;
    }
    Value[] operands = new Value[arity];
    for (int i = 0; i < arity; i++) operands[i] = flushes ? flushed(source(i + 1)) : source(i + 1);
    String rounding = instruction.takeAny("rn", "rz", "rm", "rp");
    Value value =
        rounding.isEmpty() || rounding.equals("rn")
            ? nearest(operands, rounding.isEmpty())
            : directed(operands, rounding);
    if (flushes) value = flushed(value);
    if (instruction.take("relu")) value = rectified(value);
    result(instruction.take("sat") ? saturated(value) : value);
  }

  private Value directed(Value[] operands, String rounding) {
    boolean isFma = operands.length == 3;
    boolean isDouble = type.equals(Type.DOUBLE);
    String stem = isFma ? (isDouble ? "fma" : "fmaf") : (isDouble ? "d" : "f") + instruction.name;
    return library("__" + stem + roundingSuffix(rounding), operands);
  }

  private Value nearest(Value[] operands, boolean mayFuse) {
    Value x = operands[0];
    Value y = operands[operands.length - 1];
    int flags = mayFuse ? Flags.CONTRACT : Flags.NONE;
    int accuracy =
        instruction.takeAny("approx", "full").isEmpty() ? Flags.NONE : Flags.RELAXED_ACCURACY;
    return switch (instruction.name) {
      case "add" -> builder.binary(Op.FADD, x, y, flags);
      case "sub" -> builder.binary(Op.FSUB, x, y, flags);
      case "mul" -> builder.binary(Op.FMUL, x, y, flags);
      case "div" -> builder.binary(Op.FDIV, x, y, accuracy);
      case "rcp" -> builder.binary(Op.FDIV, Constant.fp(type, 1), x, accuracy);
      case "sqrt" -> builder.intrinsic(Intrinsic.SQRT, type, accuracy, x);
      case "fma", "mad" -> builder.intrinsic(Intrinsic.FMA, operands);
      case "abs" -> builder.intrinsic(Intrinsic.FABS, x);
      case "neg" -> builder.fneg(x, Flags.NONE);
      case "copysign" -> builder.intrinsic(Intrinsic.COPYSIGN, y, x);
      case "min", "max" -> extreme(x, y);
      case "rsqrt" -> type.equals(Type.DOUBLE) ? library("rsqrt", x) : special("rsqrtf", x);
      case "sin" -> special("__sinf", x);
      case "cos" -> special("__cosf", x);
      case "lg2" -> special("log2f", x);
      case "ex2" -> special("exp2f", x);
      case "tanh" -> special("tanhf", x);
      default -> throw instruction.unsupported();
    };
  }

  private Value extreme(Value x, Value y) {
    Intrinsic choice = instruction.name.equals("min") ? Intrinsic.MINNUM : Intrinsic.MAXNUM;
    Value value;
    if (instruction.take("xorsign") && instruction.take("abs")) {
      Type bits = Type.integer(type.bits());
      Value signs =
          builder.bitcast(builder.xor(builder.bitcast(x, bits), builder.bitcast(y, bits)), type);
      Value size =
          builder.intrinsic(
              choice, builder.intrinsic(Intrinsic.FABS, x), builder.intrinsic(Intrinsic.FABS, y));
      value = builder.intrinsic(Intrinsic.COPYSIGN, size, signs);
    } else {
      value = builder.intrinsic(choice, x, y);
    }
    if (!instruction.take("NaN")) return value;
    return builder.select(
        builder.compare(Predicate.FUNO, x, y), Constant.fp(type, Double.NaN), value);
  }

  /** A single-precision function, also of halves and of their pairs. */
  private Value special(String name, Value x) {
    if (x.type().isVector()) {
      return builder.vector(
          List.of(
              special(name, builder.extractElement(x, 0)),
              special(name, builder.extractElement(x, 1))));
    }
    if (x.type().equals(Type.DOUBLE)) throw instruction.unsupported();
    return builder.cast(Op.FPTRUNC, library(name, builder.cast(Op.FPEXT, x, Type.FLOAT)), x.type());
  }
}
