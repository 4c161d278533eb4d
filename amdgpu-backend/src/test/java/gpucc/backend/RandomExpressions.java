package gpucc.backend;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random expressions without undefined behaviour, over a set of values. */
final class RandomExpressions {
  static final List<Type> INTEGERS =
      List.of(Type.I8, Type.I16, Type.I32, Type.I32, Type.I32, Type.I64, Type.I64);
  static final List<Type> FLOATS = List.of(Type.HALF, Type.FLOAT, Type.FLOAT, Type.DOUBLE);

  private static final List<Op> ARITHMETIC =
      List.of(Op.ADD, Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR);
  private static final List<Intrinsic> EXTREMES =
      List.of(Intrinsic.SMIN, Intrinsic.SMAX, Intrinsic.UMIN, Intrinsic.UMAX);

  private final Random random;
  private final Builder builder;
  private List<Value> leaves = List.of();

  RandomExpressions(Random random, Builder builder) {
    this.random = random;
    this.builder = builder;
  }

  void use(List<Value> values) {
    leaves = values;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  Value of(Type type, int depth) {
    if (depth == 0 || random.nextInt(8) == 0) return leaf(type);
    if (random.nextInt(10) == 0) {
      return builder.select(of(Type.I1, depth - 1), of(type, depth - 1), of(type, depth - 1));
    }
    if (type.isInt(1)) return condition(depth - 1);
    return type.isFloat() ? floating(type, depth - 1) : integer(type, depth - 1);
  }

  private Value leaf(Type type) {
    List<Value> matching = new ArrayList<>(leaves);
    matching.removeIf(value -> !value.type().equals(type));
    if (!matching.isEmpty() && random.nextInt(5) > 0) return pick(matching);
    if (random.nextInt(3) == 0 && !leaves.isEmpty()) return convert(pick(leaves), type);
    return constant(type);
  }

  Constant constant(Type type) {
    if (type.isFloat()) {
      return Constant.fp(type, pick(List.of(0.0, 1.0, -0.5, 4.0, 3.0, random.nextGaussian() * 9)));
    }
    long wide = random.nextLong();
    long shifted = 1L << random.nextInt(64);
    return Constant.of(
        type,
        pick(
            List.of(
                0L,
                -1L,
                wide % 70,
                wide % 70,
                wide % 5000,
                wide,
                shifted,
                shifted - 1,
                shifted + 1)));
  }

  /** Any value as any type. A NaN's bits are unspecified, so they never show. */
  Value convert(Value value, Type type) {
    Value integer = value;
    if (value.type().isFloat()) {
      Value number =
          builder.select(
              builder.compare(Predicate.FORD, value, value), value, Constant.fp(value.type(), 7));
      integer = builder.bitcast(number, Type.integer(value.type().bits()));
    }
    if (!type.isFloat()) return builder.resize(integer, type, random.nextBoolean());
    Value narrow = integer.type().bits() > 32 ? builder.trunc(integer, Type.I32) : integer;
    return builder.cast(random.nextBoolean() ? Op.SITOFP : Op.UITOFP, narrow, type);
  }

  private Value condition(int depth) {
    Predicate predicate = pick(List.of(Predicate.values()));
    return switch (random.nextInt(6)) {
      case 0 ->
          builder.binary(
              pick(List.of(Op.AND, Op.OR, Op.XOR)), of(Type.I1, depth), of(Type.I1, depth));
      case 1 -> builder.not(of(Type.I1, depth));
      case 2 -> builder.trunc(of(pick(INTEGERS), depth), Type.I1);
      default -> {
        Type type =
            predicate.isFloat() ? pick(FLOATS) : random.nextInt(20) == 0 ? Type.I1 : pick(INTEGERS);
        yield builder.compare(predicate, of(type, depth), of(type, depth));
      }
    };
  }

  private Value integer(Type type, int depth) {
    Value a = of(type, depth);
    return switch (random.nextInt(16)) {
      case 14 -> bitwise(List.of(a, leaf(type), leaf(type), Constant.of(type, -1)), 3);
      case 15 ->
          builder.binary(
              pick(List.of(Op.ADD, Op.SUB)),
              a,
              random.nextBoolean()
                  ? builder.zext(of(Type.I1, depth), type)
                  : builder.resize(
                      builder.intrinsic(Intrinsic.CTPOP, of(pick(INTEGERS), depth)), type, false));
      case 0, 1 -> {
        Value amount = builder.binary(Op.AND, of(type, random.nextInt(2) * depth), type.bits() - 1);
        yield builder.binary(pick(List.of(Op.SHL, Op.SHL, Op.LSHR, Op.ASHR)), a, amount);
      }
      case 2, 3 -> convert(of(random.nextInt(4) == 0 ? Type.I1 : pick(INTEGERS), depth), type);
      case 4 -> builder.intrinsic(pick(EXTREMES), a, of(type, depth));
      case 5 -> bits(a, depth);
      case 6 -> {
        Type from = pick(FLOATS);
        Value number = of(from, depth);
        Value small =
            builder.compare(
                Predicate.FOLT, builder.intrinsic(Intrinsic.FABS, number), Constant.fp(from, 100));
        Value safe = builder.select(small, number, Constant.fp(from, 3));
        yield builder.resize(
            builder.cast(Op.FPTOSI, safe, pick(List.of(Type.I8, Type.I32))), type, true);
      }
      default -> builder.binary(pick(ARITHMETIC), a, of(type, depth));
    };
  }

  private Value bitwise(List<Value> inputs, int depth) {
    if (depth == 0 || random.nextInt(3) == 0) return pick(inputs);
    return builder.binary(
        pick(List.of(Op.AND, Op.OR, Op.XOR)),
        bitwise(inputs, depth - 1),
        bitwise(inputs, depth - 1));
  }

  private Value bits(Value a, int depth) {
    Type type = a.type();
    return switch (random.nextInt(5)) {
      case 0 ->
          builder.intrinsic(
              pick(List.of(Intrinsic.ABS, Intrinsic.CTLZ, Intrinsic.CTTZ)),
              a,
              Constant.bool(false));
      case 1 -> builder.intrinsic(pick(List.of(Intrinsic.CTPOP, Intrinsic.BITREVERSE)), a);
      case 2 -> type.bits() > 8 ? builder.intrinsic(Intrinsic.BSWAP, a) : a;
      default ->
          builder.intrinsic(
              pick(List.of(Intrinsic.FSHL, Intrinsic.FSHR)), a, of(type, depth), of(type, depth));
    };
  }

  private Value floating(Type type, int depth) {
    Value a = of(type, depth);
    return switch (random.nextInt(10)) {
      case 0 -> builder.fneg(a, 0);
      case 1 ->
          builder.intrinsic(pick(List.of(Intrinsic.FABS, Intrinsic.FLOOR, Intrinsic.TRUNC)), a);
      case 2 -> convert(of(pick(INTEGERS), depth), type);
      case 3 ->
          type.bits() == 16
              ? a
              : builder.intrinsic(
                  Intrinsic.FMA,
                  a,
                  of(type, depth),
                  builder.cast(Op.FPEXT, of(Type.HALF, depth), type));
      case 4 -> {
        Type other = type.bits() == 32 ? pick(List.of(Type.HALF, Type.DOUBLE)) : Type.FLOAT;
        yield builder.cast(
            other.bits() < type.bits() ? Op.FPEXT : Op.FPTRUNC, of(other, depth), type);
      }
      case 5 -> {
        if (random.nextBoolean()) a = builder.intrinsic(Intrinsic.MAXNUM, a, constant(type));
        // Adding zero hides which of two zeros was chosen.
        Value extreme =
            builder.intrinsic(
                pick(List.of(Intrinsic.MINNUM, Intrinsic.MAXNUM)), a, of(type, depth));
        yield builder.binary(Op.FADD, extreme, Constant.fp(type, 0));
      }
      default -> builder.binary(pick(List.of(Op.FADD, Op.FSUB, Op.FMUL)), a, of(type, depth));
    };
  }
}
