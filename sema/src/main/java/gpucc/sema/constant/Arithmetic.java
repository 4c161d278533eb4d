package gpucc.sema.constant;

import gpucc.sema.constant.Constant.Int;
import gpucc.sema.constant.Constant.Real;
import gpucc.sema.constant.Constant.Wide;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CompareOp;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Operators and conversions on constant scalars and vectors. Undefined results are refused. */
final class Arithmetic {
  static final Int FALSE = new Int(0);
  static final Int TRUE = new Int(1);

  private Arithmetic() {}

  static Int truth(boolean value) {
    return value ? TRUE : FALSE;
  }

  static BigInteger unsigned(long bits) {
    return BigInteger.valueOf(bits >>> 1).shiftLeft(1).add(BigInteger.valueOf(bits & 1));
  }

  static BigInteger exact(Type type, Constant value) {
    if (value instanceof Wide wide) return wide.value();
    long bits = ((Int) value).value();
    return type.isSigned() ? BigInteger.valueOf(bits) : unsigned(bits);
  }

  static Constant wrap(Primitive type, BigInteger value) {
    if (type == Primitive.BOOL) return truth(value.signum() != 0);
    if (type.bytes() <= 8) return new Int(type.wrap(value.longValue()));
    BigInteger range = BigInteger.ONE.shiftLeft(128);
    BigInteger low = value.mod(range);
    return new Wide(type.isSigned() && low.testBit(127) ? low.subtract(range) : low);
  }

  static Constant of(Type type, long value) {
    return convert(Primitive.LONG, type, new Int(value));
  }

  static boolean isTrue(Constant value) {
    return switch (value) {
      case Int(long bits) -> bits != 0;
      case Real(double real, _) -> real != 0;
      case Wide(BigInteger wide) -> wide.signum() != 0;
      case Constant.Address address -> !address.isNull();
      case Constant.Member member -> member.member() != null;
      case Constant.Bytes _ -> throw new NotConstantException("a vector is used as a condition");
    };
  }

  static Constant convert(Type from, Type to, Constant value) {
    if (to.unqualified() instanceof VectorType vector) {
      Primitive source = ((VectorType) from.unqualified()).element();
      List<Constant> lanes = lanes(from, value);
      for (int i = 0; i < lanes.size(); i++) {
        lanes.set(i, convert(source, vector.element(), lanes.get(i)));
      }
      return vector(vector, lanes);
    }
    Primitive target = Primitive.underlying(to);
    if (target == Primitive.BOOL) return truth(isTrue(value));
    if (value instanceof Real wide && wide.excess() != 0) {
      if (target == Primitive.LONG_DOUBLE) return wide;
      if (target == Primitive.DOUBLE) return new Real(wide.value());
      return target.isFloating()
          ? new Real(FloatFormats.round(target, LongDoubles.forNarrowing(wide)))
          : inRange(target, LongDoubles.exact(wide).toBigInteger(), wide.value());
    }
    if (value instanceof Real(double real, _)) {
      return target.isFloating()
          ? new Real(FloatFormats.round(target, real))
          : truncate(target, real);
    }
    if (!target.isFloating() && target.bytes() <= 8 && value instanceof Int(long bits)) {
      return new Int(target.wrap(bits));
    }
    BigInteger integer = exact(from, value);
    if (!target.isFloating()) return wrap(target, integer);
    if (target == Primitive.LONG_DOUBLE) return LongDoubles.of(integer);
    return new Real(
        target == Primitive.FLOAT
            ? integer.floatValue()
            : FloatFormats.round(target, integer.doubleValue()));
  }

  private static Constant truncate(Primitive target, double real) {
    if (!Double.isFinite(real)) throw outOfRange(target, real);
    // BigDecimal would do, but takes 15 ms to initialise.
    int shift = Math.max(0, Math.getExponent(real) - (Double.PRECISION - 1));
    return inRange(
        target, BigInteger.valueOf((long) Math.scalb(real, -shift)).shiftLeft(shift), real);
  }

  private static Constant inRange(Primitive target, BigInteger integer, double real) {
    Constant result = wrap(target, integer);
    if (!exact(target, result).equals(integer)) throw outOfRange(target, real);
    return result;
  }

  private static NotConstantException outOfRange(Primitive target, double real) {
    return new NotConstantException("value " + real + " is outside the range of '" + target + "'");
  }

  static Constant negate(Type type, Constant value) {
    if (value instanceof Real(double real, double excess)) return new Real(-real, 0 - excess);
    if (!(type.unqualified() instanceof VectorType vector)) {
      return binary(BinaryOp.SUBTRACT, type, of(type, 0), value);
    }
    List<Constant> lanes = lanes(type, value);
    for (int i = 0; i < lanes.size(); i++) lanes.set(i, negate(vector.element(), lanes.get(i)));
    return vector(vector, lanes);
  }

  static Constant not(Type type, Constant value) {
    if (type.is(Primitive.BOOL)) return truth(!isTrue(value));
    Constant ones =
        type.unqualified() instanceof VectorType v ? splat(v, of(v.element(), -1)) : of(type, -1);
    return binary(BinaryOp.XOR, type, value, ones);
  }

  static Constant binary(BinaryOp op, Type type, Constant left, Constant right) {
    if (type.unqualified() instanceof VectorType vector) {
      List<Constant> lanes = lanes(type, left);
      List<Constant> others = lanes(type, right);
      for (int i = 0; i < lanes.size(); i++) {
        lanes.set(i, binary(op, vector.element(), lanes.get(i), others.get(i)));
      }
      return vector(vector, lanes);
    }
    Primitive number = Primitive.underlying(type);
    if (left instanceof Real a && right instanceof Real b) {
      double result = real(op, a.value(), b.value());
      return number == Primitive.LONG_DOUBLE
          ? LongDoubles.binary(op, a, b, result)
          : new Real(FloatFormats.round(number, result));
    }
    if ((op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER) && !isTrue(right)) {
      throw new NotConstantException("division by zero");
    }
    if (left instanceof Int(long a) && right instanceof Int(long b)) {
      return new Int(integer(op, number, a, b));
    }
    return wide(op, number, exact(number, left), exact(number, right));
  }

  private static double real(BinaryOp op, double a, double b) {
    return switch (op) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      default -> throw new IllegalArgumentException(op + " of floating values");
    };
  }

  private static long integer(BinaryOp op, Primitive type, long a, long b) {
    boolean signed = type.isSigned();
    if (op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT) {
      checkShift(type, b);
      return type.wrap(op == BinaryOp.SHIFT_LEFT ? a << b : signed ? a >> b : a >>> b);
    }
    try {
      long result =
          switch (op) {
            case ADD -> signed ? Math.addExact(a, b) : a + b;
            case SUBTRACT -> signed ? Math.subtractExact(a, b) : a - b;
            case MULTIPLY -> signed ? Math.multiplyExact(a, b) : a * b;
            case DIVIDE -> signed ? Math.divideExact(a, b) : Long.divideUnsigned(a, b);
            case REMAINDER -> signed ? a % b : Long.remainderUnsigned(a, b);
            case AND -> a & b;
            case OR -> a | b;
            default -> a ^ b;
          };
      // Types narrower than int are operated on only where the result wraps.
      if (signed && type.bytes() >= 4 && type.wrap(result) != result) throw overflow(type);
      return type.wrap(result);
    } catch (ArithmeticException _) {
      throw overflow(type);
    }
  }

  private static Constant wide(BinaryOp op, Primitive type, BigInteger a, BigInteger b) {
    boolean isShift = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
    if (isShift) checkShift(type, b.bitLength() < 32 ? b.intValue() : -1);
    BigInteger result =
        switch (op) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(b);
          case REMAINDER -> a.remainder(b);
          case AND -> a.and(b);
          case OR -> a.or(b);
          case XOR -> a.xor(b);
          case SHIFT_LEFT -> a.shiftLeft(b.intValue());
          case SHIFT_RIGHT -> a.shiftRight(b.intValue());
        };
    if (type.isSigned() && !isShift && result.bitLength() > 127) throw overflow(type);
    return wrap(type, result);
  }

  private static void checkShift(Primitive type, long count) {
    if (count < 0 || count >= 8L * type.bytes()) {
      throw new NotConstantException(
          "shift count " + count + " is out of range for '" + type + "'");
    }
  }

  private static NotConstantException overflow(Primitive type) {
    return new NotConstantException("the value is outside the range of '" + type + "'");
  }

  static boolean compare(CompareOp op, Type type, Constant left, Constant right) {
    int order;
    if (left instanceof Int(long a) && right instanceof Int(long b)) {
      order = type.isSigned() ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    } else if (left instanceof Real(double a, double restOfA)
        && right instanceof Real(double b, double restOfB)) {
      if (Double.isNaN(a) || Double.isNaN(b)) return op == CompareOp.NOT_EQUAL;
      order = a < b ? -1 : a > b ? 1 : (int) Math.signum(restOfA - restOfB);
    } else if (left instanceof Wide(BigInteger a) && right instanceof Wide(BigInteger b)) {
      order = a.compareTo(b);
    } else if (left instanceof Constant.Address a
        && right instanceof Constant.Address b
        && a.hasSameTarget(b)) {
      order = Long.compare(a.offset(), b.offset());
    } else if (left instanceof Constant.Bytes
        || (op != CompareOp.EQUAL && op != CompareOp.NOT_EQUAL)) {
      throw new NotConstantException("the result of this comparison is not known until run time");
    } else {
      order = left.equals(right) ? 0 : 1;
    }
    return switch (op) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case LESS_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_EQUAL -> order >= 0;
    };
  }

  /** The elements of a vector, or a scalar alone. */
  static List<Constant> lanes(Type type, Constant value) {
    if (!(type.unqualified() instanceof VectorType vector)) return List.of(value);
    List<Constant> lanes = new ArrayList<>();
    Allocation contents = ((Constant.Bytes) value).contents();
    for (long i = 0; i < vector.length(); i++) {
      lanes.add(contents.read(i * vector.element().bytes(), vector.element()));
    }
    return lanes;
  }

  static Constant vector(VectorType type, List<Constant> lanes) {
    Allocation contents = new Allocation(type, type);
    for (int i = 0; i < lanes.size(); i++) {
      contents.write((long) i * type.element().bytes(), type.element(), lanes.get(i));
    }
    return new Constant.Bytes(contents);
  }

  static Constant splat(VectorType type, Constant lane) {
    return vector(type, Collections.nCopies(type.length(), lane));
  }
}
