package gpucc.irgen.ptx;

import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.List;
import java.util.Locale;

/** Comparisons, selections and floating-point class tests. */
final class PtxComparisons extends PtxTranslator {
  PtxComparisons(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the instruction is of another family. */
  boolean translate() {
    switch (instruction.name) {
      case "setp" -> {
        Value truth = comparison(instruction.type(0));
        String op = instruction.takeAny("and", "or", "xor");
        if (truth.type().isVector()) {
          results(
              combined(builder.extractElement(truth, 0), op),
              combined(builder.extractElement(truth, 1), op));
        } else {
          results(combined(truth, op), combined(builder.not(truth), op));
        }
      }
      case "set" -> result(set());
      case "selp" -> result(builder.select(source(3, PtxType.PREDICATE), source(1), source(2)));
      case "slct" -> {
        PtxType type = instruction.type(1);
        if (type.type().isVector()) throw instruction.unsupported();
        Value sign = instruction.take("ftz") ? flushed(source(3, type)) : source(3, type);
        Value first =
            builder.compare(
                type.isFloat() ? Predicate.FOGE : Predicate.SGE, sign, Constant.zero(type.type()));
        result(builder.select(first, source(1), source(2)));
      }
      case "testp" -> {
        if (!instruction.type(0).type().isFloat()) throw instruction.unsupported();
        result(builder.intrinsic(Intrinsic.IS_FPCLASS, source(1), Constant.i32(floatClasses())));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private Value set() {
    PtxType type = instruction.type(0);
    Value truth = comparison(instruction.type(1));
    String op = instruction.takeAny("and", "or", "xor");
    if (!truth.type().isVector()) return ones(combined(truth, op), type.type());
    if (type.bits() != 32 || type.type().equals(Type.FLOAT)) throw instruction.unsupported();
    Type half = type.isFloat() ? type.type().scalar() : Type.I16;
    return builder.vector(
        List.of(
            ones(combined(builder.extractElement(truth, 0), op), half),
            ones(combined(builder.extractElement(truth, 1), op), half)));
  }

  private Value ones(Value truth, Type type) {
    return builder.select(
        truth,
        type.scalar().isFloat() ? Constant.fp(type, 1) : Constant.of(type, -1),
        Constant.zero(type));
  }

  /** The mask of {@code llvm.is.fpclass}. PTX counts zeros as normal. */
  private int floatClasses() {
    return switch (instruction.takeAny(
        "finite", "infinite", "number", "notanumber", "normal", "subnormal")) {
      case "finite" -> 0x1f8;
      case "infinite" -> 0x204;
      case "number" -> 0x3fc;
      case "notanumber" -> 0x003;
      case "normal" -> 0x168;
      case "subnormal" -> 0x090;
      default -> throw instruction.unsupported();
    };
  }

  private Value combined(Value truth, String op) {
    return op.isEmpty() ? truth : combined(truth, op, 3);
  }

  private Value comparison(PtxType type) {
    if (type.type().isVector() && !type.isFloat()) throw instruction.unsupported();
    Predicate predicate =
        type.isFloat() ? floatPredicate() : instruction.integerPredicate(type.isSigned());
    if (instruction.take("ftz")) {
      return builder.compare(predicate, flushed(source(1, type)), flushed(source(2, type)));
    }
    return builder.compare(predicate, source(1, type), source(2, type));
  }

  private Predicate floatPredicate() {
    if (instruction.take("num")) return Predicate.FORD;
    if (instruction.take("nan")) return Predicate.FUNO;
    String word =
        instruction.takeAny(
            "eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu");
    if (word.isEmpty()) throw instruction.unsupported();
    return Predicate.valueOf(
        (word.endsWith("u") ? "FU" : "FO") + word.substring(0, 2).toUpperCase(Locale.ROOT));
  }
}
