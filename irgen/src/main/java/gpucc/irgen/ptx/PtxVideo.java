package gpucc.irgen.ptx;

import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.I64;

import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The video instructions, on parts of registers. Each widens its operands so that nothing
 * overflows, computes, clamps, and then accumulates or merges into a third operand.
 */
final class PtxVideo extends PtxTranslator {
  private static final Pattern NAME =
      Pattern.compile(
          "v(?:(add|sub|absdiff|min|max|set|avrg)([24])|(add|sub|absdiff|min|max|set|shl|shr|mad))");
  private static final Pattern OPERAND =
      Pattern.compile("(?s)(-\\s*(?=[%$_a-zA-Z]))?(.+?)(?:\\.([bh])([0-7]+))?");

  /**
   * A register with the bits of its parts and their numbers, the highest first; none for all of it.
   */
  private record Operand(String register, boolean isNegated, int bits, String parts) {}

  private final boolean isSet;

  private PtxVideo(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
    isSet = instruction.name.startsWith("vset");
  }

  /** False if the instruction is of another family. */
  static boolean translate(PtxMachine machine, PtxInstruction instruction) {
    Matcher name = NAME.matcher(instruction.name);
    if (!name.matches()) return false;
    PtxVideo video = new PtxVideo(machine, instruction);
    Value value =
        name.group(2) != null
            ? video.simd(name.group(1), Integer.parseInt(name.group(2)))
            : name.group(3).equals("mad") ? video.multiplyAdd() : video.scalar(name.group(3));
    machine.write(video.operand(0).register(), machine.builder.trunc(value, I32), false);
    return true;
  }

  private Operand operand(int index) {
    Matcher parts = OPERAND.matcher(instruction.operand(index));
    if (!parts.matches() || (parts.group(1) != null && !instruction.name.equals("vmad"))) {
      throw instruction.unsupported();
    }
    int bits = parts.group(3) == null ? 32 : parts.group(3).equals("h") ? 16 : 8;
    return new Operand(
        parts.group(2), parts.group(1) != null, bits, bits == 32 ? "" : parts.group(4));
  }

  private Value word(int index) {
    return machine.read(operand(index).register(), PtxType.U32);
  }

  /** {@code vset} has no type for its result, which is unsigned. */
  private boolean isSigned(int index) {
    return isSet
        ? index > 0 && instruction.type(index - 1).isSigned()
        : instruction.type(index).isSigned();
  }

  private int position(Operand operand) {
    if (operand.parts().isEmpty()) return 0;
    int position = (operand.parts().charAt(0) - '0') * operand.bits();
    if (operand.parts().length() > 1 || position >= 32) throw instruction.unsupported();
    return position;
  }

  private Value part(Value word, int position, int bits, boolean signed, Type type) {
    return builder.resize(
        builder.trunc(builder.lshr(word, position), Type.integer(bits)), type, signed);
  }

  private Value selected(int index, Type type) {
    Operand operand = operand(index);
    return part(word(index), position(operand), operand.bits(), isSigned(index), type);
  }

  private Value scalar(String operation) {
    Operand destination = operand(0);
    Value value = compute(operation, selected(1, I64), selected(2, I64));
    if (instruction.take("sat")) value = clamped(value, destination.bits(), isSigned(0));
    String second = instruction.takeAny("add", "min", "max");
    if (!second.isEmpty()) {
      value = compute(second, value, builder.resize(word(3), I64, isSigned(0)));
    }
    return destination.bits() == 32
        ? value
        : merged(word(3), value, position(destination), destination.bits());
  }

  private Value simd(String operation, int lanes) {
    int bits = 32 / lanes;
    String written = parts(0, lanes, "3210".substring(4 - lanes));
    String first = parts(1, lanes, lanes == 2 ? "10" : "3210");
    String second = parts(2, lanes, lanes == 2 ? "32" : "7654");
    if (first.length() != lanes || second.length() != lanes) throw instruction.unsupported();
    boolean saturates = instruction.take("sat");
    boolean accumulates = instruction.take("add");
    Value result = word(3);
    for (int i = 0; i < written.length(); i++) {
      int lane = written.charAt(i) - '0';
      if (lane >= lanes) throw instruction.unsupported();
      Value a = lane(first.charAt(lanes - 1 - lane) - '0', lanes, isSigned(1));
      Value value =
          compute(operation, a, lane(second.charAt(lanes - 1 - lane) - '0', lanes, isSigned(2)));
      if (saturates) value = clamped(value, bits, isSigned(0));
      result = accumulates ? builder.add(result, value) : merged(result, value, lane * bits, bits);
    }
    return result;
  }

  private String parts(int index, int lanes, String otherwise) {
    Operand operand = operand(index);
    if (operand.parts().isEmpty()) return otherwise;
    if (operand.bits() != 32 / lanes) throw instruction.unsupported();
    return operand.parts();
  }

  /** The lanes of the two sources are numbered on from the first to the second. */
  private Value lane(int number, int lanes, boolean signed) {
    if (number >= 2 * lanes) throw instruction.unsupported();
    int bits = 32 / lanes;
    return part(word(1 + number / lanes), number % lanes * bits, bits, signed, I32);
  }

  private Value compute(String operation, Value a, Value b) {
    return switch (operation) {
      case "add" -> builder.add(a, b);
      case "sub" -> builder.sub(a, b);
      case "absdiff" -> builder.intrinsic(Intrinsic.ABS, builder.sub(a, b), Constant.bool(false));
      case "min" -> builder.intrinsic(Intrinsic.SMIN, a, b);
      case "max" -> builder.intrinsic(Intrinsic.SMAX, a, b);
      case "avrg" -> {
        Value sum = builder.add(a, b);
        yield builder.ashr(
            builder.add(sum, builder.zext(builder.compare(Predicate.SGE, sum, 0), I32)), 1);
      }
      case "set" ->
          builder.zext(builder.compare(instruction.integerPredicate(true), a, b), a.type());
      default -> shifted(operation.equals("shl"), a, b);
    };
  }

  private Value shifted(boolean left, Value a, Value b) {
    Value count =
        instruction.takeAny("wrap", "clamp").equals("wrap")
            ? builder.binary(Op.AND, b, 31)
            : minimum(b, 32);
    Value value = builder.binary(left ? Op.SHL : Op.ASHR, a, count);
    if (!left || isSigned(1)) return value;
    // Only a shift by 32 reaches the sign. The result stays huge, and its low half zero.
    return builder.select(builder.compare(Predicate.SLT, value, 0), Constant.i64(1L << 62), value);
  }

  private Value multiplyAdd() {
    Type wide = Type.integer(128);
    boolean negatesProduct = operand(1).isNegated() != operand(2).isNegated();
    boolean signed = isSigned(1) || isSigned(2) || negatesProduct || operand(3).isNegated();
    Value product = builder.mul(selected(1, wide), selected(2, wide));
    Value addend = builder.resize(word(3), wide, signed);
    Value sum =
        builder.add(
            negatesProduct ? builder.negate(product) : product,
            operand(3).isNegated() ? builder.negate(addend) : addend);
    if (instruction.take("po")) sum = builder.binary(Op.ADD, sum, 1);
    sum = builder.ashr(sum, instruction.take("shr7") ? 7 : instruction.take("shr15") ? 15 : 0);
    return instruction.take("sat") ? clamped(sum, 32, signed) : sum;
  }

  private Value merged(Value word, Value value, int position, int bits) {
    long mask = ((1L << bits) - 1) << position;
    Value moved = builder.binary(Op.AND, builder.shl(builder.trunc(value, I32), position), mask);
    return builder.or(builder.binary(Op.AND, word, ~mask), moved);
  }
}
