package gpucc.ir.lower;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.Arrays;

/**
 * Arithmetic on integers that are held as several i64 limbs, the lowest first, or as any single
 * one.
 */
public final class Limbs {
  private static final long LOW_HALF = 0xffffffffL;

  private final Builder builder;

  Limbs(Builder builder) {
    this.builder = builder;
  }

  /** The upper half of the unsigned product of two i32 or two i64. */
  public static Value multiplyHigh(Builder builder, Value a, Value b) {
    if (a.type().bits() == 32) {
      Value product =
          builder.binary(Op.MUL, builder.zext(a, Type.I64), builder.zext(b, Type.I64), Flags.NUW);
      return builder.trunc(builder.lshr(product, 32), Type.I32);
    }
    Value aLow = builder.binary(Op.AND, a, LOW_HALF);
    Value bLow = builder.binary(Op.AND, b, LOW_HALF);
    Value aHigh = builder.lshr(a, 32);
    Value bHigh = builder.lshr(b, 32);
    Value first = builder.add(builder.mul(aHigh, bLow), builder.lshr(builder.mul(aLow, bLow), 32));
    Value second = builder.add(builder.mul(aLow, bHigh), builder.binary(Op.AND, first, LOW_HALF));
    return builder.add(
        builder.add(builder.mul(aHigh, bHigh), builder.lshr(first, 32)), builder.lshr(second, 32));
  }

  Value[] binary(Op op, Value[] a, Value[] b) {
    if (a.length == 1) return new Value[] {builder.binary(op, a[0], b[0])};
    return switch (op) {
      case ADD, SUB -> sum(op, a, b);
      case MUL -> product(a, b);
      case SHL, LSHR, ASHR -> shift(op, a, b[0]);
      case AND, OR, XOR -> {
        Value[] result = new Value[a.length];
        for (int n = 0; n < a.length; n++) result[n] = builder.binary(op, a[n], b[n]);
        yield result;
      }
      default -> throw new IllegalArgumentException(op + " on several limbs");
    };
  }

  Value compare(Predicate predicate, Value[] a, Value[] b) {
    Value result = builder.compare(a.length == 1 ? predicate : predicate.unsigned(), a[0], b[0]);
    for (int n = 1; n < a.length; n++) {
      Value decided =
          builder.compare(n == a.length - 1 ? predicate : predicate.unsigned(), a[n], b[n]);
      result = builder.select(builder.compare(Predicate.EQ, a[n], b[n]), result, decided);
    }
    return result;
  }

  private Value[] sum(Op op, Value[] a, Value[] b) {
    Value[] result = new Value[a.length];
    Value carry = Constant.bool(false);
    Predicate wrapped = op == Op.ADD ? Predicate.ULT : Predicate.UGT;
    for (int n = 0; n < a.length; n++) {
      Value partial = builder.binary(op, a[n], b[n]);
      result[n] = builder.binary(op, partial, builder.zext(carry, Type.I64));
      carry =
          builder.or(
              builder.compare(wrapped, partial, a[n]),
              builder.compare(wrapped, result[n], partial));
    }
    return result;
  }

  private Value[] product(Value[] a, Value[] b) {
    Value[] total = zeros(a.length);
    for (int i = 0; i < a.length; i++) {
      Value[] low = zeros(a.length);
      Value[] high = zeros(a.length);
      for (int k = 0; i + k < a.length; k++) {
        low[i + k] = builder.mul(a[i], b[k]);
        if (i + k + 1 < a.length) high[i + k + 1] = multiplyHigh(builder, a[i], b[k]);
      }
      total = sum(Op.ADD, total, sum(Op.ADD, low, high));
    }
    return total;
  }

  private static Value[] zeros(int count) {
    Value[] values = new Value[count];
    Arrays.fill(values, Constant.i64(0));
    return values;
  }

  /** First by whole limbs, then by the bits that remain. */
  private Value[] shift(Op op, Value[] a, Value amount) {
    int count = a.length;
    int direction = op == Op.SHL ? -1 : 1;
    Value fill = op == Op.ASHR ? builder.ashr(a[count - 1], 63) : Constant.i64(0);
    Value limbs = builder.lshr(amount, 6);
    Value[] moved = a.clone();
    for (int distance = 1; distance < count; distance++) {
      Value taken = builder.compare(Predicate.EQ, limbs, distance);
      for (int n = 0; n < count; n++) {
        moved[n] = builder.select(taken, limb(a, n + direction * distance, fill), moved[n]);
      }
    }
    Value bits = builder.binary(Op.AND, amount, 63);
    Value rest = builder.binary(Op.XOR, bits, 63);
    Op toward = op == Op.SHL ? Op.SHL : Op.LSHR;
    Op away = op == Op.SHL ? Op.LSHR : Op.SHL;
    Value[] result = new Value[count];
    for (int n = 0; n < count; n++) {
      Value neighbour = limb(moved, n + direction, fill);
      Value entering =
          bits.isConstant(0)
              ? bits
              : builder.binary(away, builder.binary(away, neighbour, 1), rest);
      result[n] = builder.or(builder.binary(toward, moved[n], bits), entering);
    }
    return result;
  }

  private static Value limb(Value[] values, int index, Value fill) {
    return index >= 0 && index < values.length ? values[index] : fill;
  }
}
