package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.emulator.memory.NativeMemory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Expanded operations, run on the emulator, beside Java's arithmetic. */
@ParameterizedClass
@ValueSource(strings = {"gfx803", "gfx942", "gfx1100", "gfx1201"})
class ExpansionsTest {
  private static final int SAMPLES = 1024;
  private static final int LAUNCHES = Integer.getInteger("gpucc.launches", 1);

  /** Stands for the result of an operation that has none. */
  private static final long UNDEFINED = 0x5eed_dead_beef_5eedL;

  @Parameter String processor;

  /** {@code body} computes %r from %x and %y; floats may differ by {@code ulps}. */
  private record Case(String from, String to, String body, LongBinaryOperator expected, int ulps) {}

  private final List<Case> cases = new ArrayList<>();

  private void add(String from, String to, String body, LongBinaryOperator expected) {
    cases.add(new Case(from, to, body, expected, 0));
  }

  private void binary(String op, String type, LongBinaryOperator expected) {
    add(type, type, "%r = " + op + " " + type + " %x, %y", expected);
  }

  private void cast(String op, String from, String to, LongBinaryOperator expected) {
    add(from, to, "%r = " + op + " " + from + " %x to " + to, expected);
  }

  private static long signed(long value, int bits) {
    return value << (64 - bits) >> (64 - bits);
  }

  private static BigInteger big(long value, int bits, boolean signed) {
    return signed
        ? BigInteger.valueOf(signed(value, bits))
        : new BigInteger(Long.toUnsignedString(value));
  }

  private static BigInteger clamp(BigInteger value, int bits, boolean signed) {
    BigInteger max = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits).subtract(BigInteger.ONE);
    return value.min(max).max(signed ? max.not() : BigInteger.ZERO);
  }

  @Test
  void integerDivision() {
    for (int bits : new int[] {8, 16, 32, 64}) {
      String type = "i" + bits;
      binary("udiv", type, (x, y) -> y == 0 ? UNDEFINED : Long.divideUnsigned(x, y));
      binary("urem", type, (x, y) -> y == 0 ? UNDEFINED : Long.remainderUnsigned(x, y));
      binary("sdiv", type, (x, y) -> y == 0 ? UNDEFINED : signed(x, bits) / signed(y, bits));
      binary("srem", type, (x, y) -> y == 0 ? UNDEFINED : signed(x, bits) % signed(y, bits));
    }
    add(
        "i32",
        "i32",
        "%s = lshr i32 %x, 11\n%q = udiv i32 %s, %y\n%m = urem i32 %s, %y\n%r = xor i32 %q, %m",
        (x, y) -> y == 0 ? UNDEFINED : ((x >> 11) / y) ^ ((x >> 11) % y));
    add(
        "i32",
        "i64",
        "%a = sext i32 %x to i64\n%b = sext i32 %y to i64\n%r = sdiv i64 %a, %b",
        (x, y) -> y == 0 ? UNDEFINED : signed(x, 32) / signed(y, 32));
    add(
        "i64",
        "i64",
        "%q = sdiv i64 %x, %y\n%m = srem i64 %x, %y\n%r = xor i64 %q, %m",
        (x, y) -> y == 0 ? UNDEFINED : (x / y) ^ (x % y));
    check();
  }

  @Test
  void saturationAndOverflow() {
    for (int bits : new int[] {8, 32, 64}) {
      for (String op : List.of("uadd", "sadd", "usub", "ssub", "umul", "smul")) {
        String type = "i" + bits;
        boolean signed = op.startsWith("s");
        BiFunction<Long, Long, BigInteger> exact =
            (x, y) -> {
              BigInteger a = big(x, bits, signed);
              BigInteger b = big(y, bits, signed);
              return op.endsWith("add")
                  ? a.add(b)
                  : op.endsWith("sub") ? a.subtract(b) : a.multiply(b);
            };
        String arguments = "." + type + "(" + type + " %x, " + type + " %y)";
        String pair = "{" + type + ", i1}";
        add(
            type,
            "i1",
            "%p = call "
                + pair
                + " @llvm."
                + op
                + ".with.overflow"
                + arguments
                + "\n%r = extractvalue "
                + pair
                + " %p, 1",
            (x, y) -> clamp(exact.apply(x, y), bits, signed).equals(exact.apply(x, y)) ? 0 : 1);
        if (op.endsWith("mul")) continue;
        add(
            type,
            type,
            "%r = call " + type + " @llvm." + op + ".sat" + arguments,
            (x, y) -> clamp(exact.apply(x, y), bits, signed).longValue());
      }
    }
    check();
  }

  @Test
  void floatDivisionAndRoots() {
    for (FloatFormat format : FloatFormat.values()) {
      String type = format.type;
      binary("fdiv", type, (x, y) -> format.encode(format.decode(x) / format.decode(y)));
      binary("frem", type, (x, y) -> format.encode(format.decode(x) % format.decode(y)));
      unary("sqrt", format, Math::sqrt, 0);
      unary(
          "round",
          format,
          x ->
              Math.abs(x) < 0x1p52
                  ? Math.copySign(Math.floor(Math.abs(x)) + (Math.abs(x) % 1 >= 0.5 ? 1 : 0), x)
                  : x,
          0);
      add(
          type,
          type,
          "%r = call "
              + type
              + " @llvm.minimum."
              + format.suffix
              + "("
              + type
              + " %x, "
              + type
              + " %y)",
          (x, y) -> format.encode(Math.min(format.decode(x), format.decode(y))));
    }
    FloatFormat single = FloatFormat.FLOAT;
    for (float divisor : new float[] {3, -255, 0.1f, 6, 1e-40f, Float.NEGATIVE_INFINITY}) {
      String constant = "0x%016X".formatted(Double.doubleToLongBits(divisor));
      add(
          "float",
          "float",
          "%r = fdiv float %x, " + constant,
          (x, _) -> single.encode(single.decode(x) / divisor));
    }
    cases.add(
        new Case(
            "float",
            "float",
            "%r = fdiv float %x, %y, !fpmath !0",
            (x, y) -> single.encode(single.decode(x) / single.decode(y)),
            2));
    check();
  }

  @Test
  void exponentialsAndLogarithms() {
    unary("exp", FloatFormat.FLOAT, Math::exp, 2);
    unary("exp2", FloatFormat.FLOAT, x -> Math.pow(2, x), 1);
    unary("exp10", FloatFormat.FLOAT, x -> Math.pow(10, x), 2);
    unary("log", FloatFormat.FLOAT, Math::log, 2);
    unary("log2", FloatFormat.FLOAT, x -> Math.log(x) / Math.log(2), 1);
    unary("log10", FloatFormat.FLOAT, Math::log10, 2);
    unary("exp", FloatFormat.HALF, Math::exp, 1);
    check();
  }

  private void unary(String name, FloatFormat format, DoubleUnaryOperator exact, int ulps) {
    String body =
        "%r = call "
            + format.type
            + " @llvm."
            + name
            + "."
            + format.suffix
            + "("
            + format.type
            + " %x)";
    cases.add(
        new Case(
            format.type,
            format.type,
            body,
            (x, _) -> format.encode(exact.applyAsDouble(format.decode(x))),
            ulps));
  }

  @Test
  void conversions() {
    for (FloatFormat format : FloatFormat.values()) {
      for (boolean signed : new boolean[] {false, true}) {
        String toInteger = signed ? "fptosi" : "fptoui";
        cast(
            signed ? "sitofp" : "uitofp",
            "i64",
            format.type,
            (x, _) -> format.encode(big(x, 64, signed)));
        cast(
            toInteger,
            format.type,
            "i64",
            (x, _) -> {
              BigInteger whole = truncate(format.decode(x));
              return Double.isNaN(format.decode(x)) || !clamp(whole, 64, signed).equals(whole)
                  ? UNDEFINED
                  : whole.longValue();
            });
        for (int bits : format == FloatFormat.BFLOAT ? new int[0] : new int[] {8, 32, 64}) {
          String body =
              "%r = call i"
                  + bits
                  + " @llvm."
                  + toInteger
                  + ".sat.i"
                  + bits
                  + "."
                  + format.suffix
                  + "("
                  + format.type
                  + " %x)";
          add(
              format.type,
              "i" + bits,
              body,
              (x, _) -> clamp(truncate(format.decode(x)), bits, signed).longValue());
        }
      }
      if (format.bits == 16) {
        cast("fptrunc", "double", format.type, (x, _) -> format.encode(Double.longBitsToDouble(x)));
      }
    }
    check();
  }

  private static BigInteger truncate(double value) {
    return Double.isNaN(value)
        ? BigInteger.ZERO
        : new BigDecimal(Math.clamp(value, -0x1p70, 0x1p70)).toBigInteger();
  }

  private void check() {
    List<String> faults = new ArrayList<>();
    for (Case test : cases) {
      String kernel =
          """
          define amdgpu_kernel void @k(ptr addrspace(1) %data) {
            %lane = call i32 @llvm.amdgcn.workitem.id.x()
            %xp = getelementptr [2 x i64], ptr addrspace(1) %data, i32 %lane
            %yp = getelementptr i64, ptr addrspace(1) %xp, i32 1
            %x = load FROM, ptr addrspace(1) %xp
            %y = load FROM, ptr addrspace(1) %yp
            BODY
            store TO %r, ptr addrspace(1) %xp
            ret void
          }
          !0 = !{float 2.5}
          """
              .replace("FROM", test.from())
              .replace(
                  "store TO %r",
                  test.to().equals("i1")
                      ? "%byte = zext i1 %r to i8\nstore i8 %byte"
                      : "store " + test.to() + " %r")
              .replace("BODY", test.body());
      Gpu gpu = Gpu.of(kernel, processor, 2);
      Random random = new Random(test.body().hashCode() + processor.hashCode());
      int before = faults.size();
      for (int i = 0; i < LAUNCHES && faults.size() == before; i++) {
        compare(test, gpu, random, faults);
      }
    }
    assertEquals("", String.join("\n", faults));
  }

  /** The buffer after a launch of one block. */
  static long[] run(Gpu gpu, int threads, long[] data) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * data.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(data);
    long address = gpu.upload(bytes.array());
    gpu.launch(threads, address);
    int[] words = new int[2 * data.length];
    NativeMemory.read(address, words, words.length);
    bytes.asIntBuffer().put(words);
    long[] result = new long[data.length];
    bytes.asLongBuffer().get(result);
    return result;
  }

  private static void compare(Case test, Gpu gpu, Random random, List<String> faults) {
    long[] inputs = new long[2 * SAMPLES];
    for (int i = 0; i < inputs.length; i++) inputs[i] = sample(test.from(), random);
    long[] outputs = run(gpu, SAMPLES, inputs);
    FloatFormat format = FloatFormat.named(test.to());
    long mask = -1L >>> -(format == null ? Integer.parseInt(test.to().substring(1)) : format.bits);
    int checked = 0;
    for (int i = 0; i < inputs.length; i += 2) {
      long expected = test.expected().applyAsLong(inputs[i], inputs[i + 1]);
      if (expected == UNDEFINED) continue;
      checked++;
      long actual = outputs[i] & mask;
      boolean bothNan =
          format != null
              && Double.isNaN(format.decode(expected))
              && Double.isNaN(format.decode(actual));
      long error = (expected & mask) - actual;
      if (!bothNan && (error < -test.ulps() || error > test.ulps())) {
        faults.add(
            "%s of %x, %x gave %x, not %x"
                .formatted(test.body(), inputs[i], inputs[i + 1], actual, expected & mask));
        return;
      }
    }
    assertTrue(checked > SAMPLES / 8, test.body());
  }

  /**
   * Values of every magnitude, with many runs of equal bits, which is where rounding goes wrong.
   */
  private static long sample(String type, Random random) {
    FloatFormat format = FloatFormat.named(type);
    int bits = format == null ? Integer.parseInt(type.substring(1)) : format.bits;
    long value = random.nextLong();
    if (random.nextBoolean()) value = (value & (-1L << random.nextInt(64))) + random.nextInt(3) - 1;
    if (format == null) {
      return (random.nextInt(4) == 0 ? value >>> (64 - bits) : value >> (63 - random.nextInt(bits)))
          & (-1L >>> -bits);
    }
    value >>>= 64 - bits;
    double[] special = {
      0,
      -0.0,
      1,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY,
      Double.NaN,
      format.decode(1),
      format.decode(value >>> 9)
    };
    int kind = random.nextInt(8);
    if (kind == 0) return format.encode(special[random.nextInt(special.length)]);
    double number = format.decode(value);
    if (kind < 3 && !Double.isNaN(number)) return value;
    return format.encode(
        Math.scalb(number, random.nextInt(-28, kind < 6 ? 8 : 66) - Math.getExponent(number)));
  }
}
