package gpucc.irgen.ptx;

import static gpucc.ir.Type.I32;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.MatrixElement;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Multiplies up to 16 rows by 8 columns. The IR has products of four types, and each lane widens
 * the other types to those by itself: the order of a sum's terms is free.
 */
final class PtxProducts {
  private static final long EACH_BYTE = 0x01010101;
  private static final long EACH_HALF = 0x00010001;
  private static final int TF32_BITS = 0xffffe000;

  /** A tile of each of A's halves, and the tile of B that they meet. */
  record Step(Value upper, Value lower, Value right) {
    Step map(UnaryOperator<Value> ofA, UnaryOperator<Value> ofB) {
      return new Step(ofA.apply(upper), ofA.apply(lower), ofB.apply(right));
    }
  }

  private final PtxMatrixTranslator ptx;
  private final MatrixType left;
  private final MatrixType right;
  private final boolean saturates;
  private final String bitOperation;
  private final String rounding;

  /** Takes the modifiers that go with the types. */
  PtxProducts(PtxMatrixTranslator ptx, MatrixType left, MatrixType right) {
    this.ptx = ptx;
    this.left = left;
    this.right = right;
    PtxInstruction instruction = ptx.instruction;
    boolean isBits = left == MatrixType.B1;
    saturates = left.isInteger() && !isBits && instruction.take("satfinite");
    bitOperation = isBits ? instruction.takeAny("and", "xor") : "";
    rounding = left == MatrixType.F64 ? instruction.takeAny("rn", "rz", "rm", "rp") : "";
    ptx.require(!isBits || (instruction.take("popc") && !bitOperation.isEmpty()));
  }

  /** Adds to four sums, or to two if A has only its upper half. */
  List<Value> add(List<Step> steps, List<Value> sums) {
    if (left == MatrixType.F64) return addDoubles(steps, sums);
    if (!saturates) return addWrapping(steps, sums);
    List<Value> zeros = sums.stream().<Value>map(_ -> Constant.i32(0)).toList();
    List<Value> products = addWrapping(steps, zeros);
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < sums.size(); i++) {
      results.add(ptx.builder.intrinsic(Intrinsic.SADD_SAT, sums.get(i), products.get(i)));
    }
    return results;
  }

  private List<Value> addWrapping(List<Step> steps, List<Value> start) {
    MatrixElement element =
        switch (left) {
          case F16, E4M3, E5M2 -> MatrixElement.HALF;
          case BF16 -> MatrixElement.BFLOAT;
          case TF32 -> MatrixElement.TF32;
          default -> MatrixElement.SIGNED_BYTE;
        };
    List<Step> widened = new ArrayList<>();
    for (Step step : steps) widened.addAll(widen(step));
    Value zero = Constant.i32(0);
    if (widened.size() % 2 != 0) widened.add(new Step(zero, zero, zero));
    List<Value> sums = new ArrayList<>(start);
    if (left.bits == Byte.SIZE && left.isInteger()) {
      int terms = steps.size() * PtxMatrixTranslator.TILE_COLUMNS * left.perRegister();
      sums.replaceAll(sum -> with(Op.ADD, sum, (long) terms * excessOfSigned()));
    }
    while (sums.size() < 4) sums.add(Constant.undef(element.sum()));
    for (int i = 0; i < widened.size(); i += 2) {
      Step first = widened.get(i);
      Step second = widened.get(i + 1);
      List<Value> operands = new ArrayList<>(List.of(Constant.i32(element.ordinal())));
      operands.addAll(List.of(first.upper, first.lower, second.upper, second.lower));
      operands.addAll(List.of(first.right, second.right));
      operands.addAll(sums);
      Value product =
          ptx.builder.intrinsic(
              Intrinsic.GPUCC_MATRIX_PRODUCT,
              Type.vector(element.sum(), sums.size()),
              Flags.NONE,
              operands.toArray(new Value[0]));
      for (int at = 0; at < start.size(); at++) {
        sums.set(at, ptx.builder.extractElement(product, at));
      }
    }
    return sums.subList(0, start.size());
  }

  private List<Step> widen(Step step) {
    return switch (left) {
      case TF32 -> List.of(step.map(this::truncated, this::truncated));
      case E4M3, E5M2 ->
          List.of(
              step.map(a -> halves(a, 0, left), b -> halves(b, 0, right)),
              step.map(a -> halves(a, 1, left), b -> halves(b, 1, right)));
      case S4, U4 ->
          List.of(
              step.map(a -> nibbles(a, 0, left), b -> nibbles(b, 0, right)),
              step.map(a -> nibbles(a, 1, left), b -> nibbles(b, 1, right)));
      case S8, U8 -> asSigned(step);
      case B1 -> asBytes(step);
      default -> List.of(step);
    };
  }

  private Value with(Op op, Value word, long constant) {
    return ptx.builder.binary(op, word, constant);
  }

  private Value truncated(Value word) {
    return with(Op.AND, word, TF32_BITS);
  }

  /** The even or the odd 8-bit floats of a word, as halves. */
  private Value halves(Value word, int odd, MatrixType type) {
    Value high = with(Op.AND, with(Op.SHL, word, odd == 0 ? Byte.SIZE : 0), 0xff00 * EACH_HALF);
    if (type == MatrixType.E5M2) return high;
    Value magnitudes = with(Op.AND, high, 0x7f00 * EACH_HALF);
    // Only a NaN, which is all ones, carries out. The carry becomes the fifth bit of the exponent.
    Value nans = with(Op.AND, with(Op.ADD, magnitudes, 0x100 * EACH_HALF), 0x8000 * EACH_HALF);
    Value shifted = with(Op.LSHR, ptx.builder.or(magnitudes, nans), 1);
    Value bits = ptx.builder.or(with(Op.AND, high, 0x8000 * EACH_HALF), shifted);
    Type pair = Type.vector(Type.HALF, 2);
    Value bias = Constant.fp(pair, 0x1p8);
    return ptx.builder.bitcast(
        ptx.builder.binary(Op.FMUL, ptx.builder.bitcast(bits, pair), bias), I32);
  }

  /** The even or the odd 4-bit integers of a word, as bytes. */
  private Value nibbles(Value word, int odd, MatrixType type) {
    Value bytes = with(Op.AND, with(Op.LSHR, word, 4L * odd), 0xf * EACH_BYTE);
    if (type.isUnsigned()) return bytes;
    Value biased = with(Op.ADD, with(Op.XOR, bytes, 8 * EACH_BYTE), 0x78 * EACH_BYTE);
    return with(Op.XOR, biased, 0x80 * EACH_BYTE);
  }

  /**
   * MFMA has only signed bytes. An unsigned one is a signed one plus 128, and 128 times a signed
   * {@code x} is {@code -128 * ~x - 128}. {@link #excessOfSigned} has the constants.
   */
  private List<Step> asSigned(Step step) {
    long signs = 0x80 * EACH_BYTE;
    Step signed =
        step.map(
            a -> with(Op.XOR, a, left.isUnsigned() ? signs : 0),
            b -> with(Op.XOR, b, right.isUnsigned() ? signs : 0));
    List<Step> steps = new ArrayList<>(List.of(signed));
    if (left.isUnsigned()) steps.add(signed.map(_ -> Constant.i32(signs), ptx.builder::not));
    if (right.isUnsigned()) steps.add(signed.map(ptx.builder::not, _ -> Constant.i32(signs)));
    return steps;
  }

  private int excessOfSigned() {
    if (left.isUnsigned() && right.isUnsigned()) return 128 * 128 - 2 * 128;
    return left.isUnsigned() || right.isUnsigned() ? -128 : 0;
  }

  private List<Step> asBytes(Step step) {
    List<Step> conjunctions =
        bitOperation.equals("and")
            ? List.of(step)
            : List.of(step.map(a -> a, ptx.builder::not), step.map(ptx.builder::not, b -> b));
    List<Step> steps = new ArrayList<>();
    for (Step conjunction : conjunctions) {
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        int shift = bit;
        UnaryOperator<Value> bytes = word -> with(Op.AND, with(Op.LSHR, word, shift), EACH_BYTE);
        steps.add(conjunction.map(bytes, bytes));
      }
    }
    return steps;
  }

  /** Fused multiply-adds in the order of k, so that every target rounds alike. */
  private List<Value> addDoubles(List<Step> steps, List<Value> start) {
    List<Value> sums = new ArrayList<>(start);
    int columns = PtxMatrixTranslator.TILE_COLUMNS;
    for (Step step : steps) {
      for (int k = 0; k < columns; k++) {
        for (int i = 0; i < sums.size(); i++) {
          Value a =
              ptx.fromLane(i < 2 ? step.upper : step.lower, ptx.scaled(ptx.row(), columns, k));
          Value b =
              ptx.fromLane(step.right, ptx.scaled(ptx.scaled(ptx.column(), 2, i % 2), columns, k));
          Value[] operands = {
            ptx.builder.bitcast(a, Type.DOUBLE), ptx.builder.bitcast(b, Type.DOUBLE), sums.get(i)
          };
          sums.set(
              i,
              rounding.isEmpty() || rounding.equals("rn")
                  ? ptx.builder.intrinsic(Intrinsic.FMA, operands)
                  : ptx.library("__fma" + PtxTranslator.roundingSuffix(rounding), operands));
        }
      }
    }
    return sums;
  }
}
