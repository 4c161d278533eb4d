package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import gpucc.ir.pack.LanePairing;
import gpucc.ir.text.IrPrinter;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operations that are rewritten as other operations give the same results. */
class ArithmeticTest {
  private final Random random = new Random(7);

  private BigInteger number(int bits) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
    BigInteger value =
        random.nextInt(3) == 0
            ? BigInteger.ONE
                .shiftLeft(random.nextInt(bits))
                .add(BigInteger.valueOf(random.nextInt(3) - 1))
            : new BigInteger(1 + random.nextInt(bits), random);
    return (random.nextBoolean() ? value : value.negate()).mod(modulus);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 64})
  void dividesByConstantsWithoutDividing(int bits) {
    for (int trial = 0; trial < 200; trial++) {
      BigInteger divisor = number(bits);
      if (divisor.signum() == 0 || divisor.bitCount() == bits) continue;
      String op = List.of("udiv", "sdiv", "urem", "srem").get(trial % 4);
      int shift = trial % 3 == 0 ? random.nextInt(bits) : 0;
      String text =
          "define T @f(T %x) {\n%y = lshr T %x, S\n%r = OP T %y, D\nret T %r\n}"
              .replace("T", "i" + bits)
              .replace("S", "" + shift)
              .replace("OP", op)
              .replace("D", divisor.toString());
      Module original = Fixture.parse(text);
      Module lowered = Fixture.optimize(Fixture.parse(text), trial % 5 == 0 ? 0 : 3);
      assertFalse(IrPrinter.print(lowered).matches("(?s).*[us](div|rem).*"), text);
      for (int n = 0; n < 40; n++) {
        BigInteger near =
            number(bits).divide(divisor).multiply(divisor).add(BigInteger.valueOf(n % 3 - 1));
        BigInteger x = n % 2 == 0 ? number(bits) : near.mod(BigInteger.ONE.shiftLeft(bits));
        assertEquals(Fixture.run(original, x), Fixture.run(lowered, x), text + x);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 24, 40, 65, 128, 200})
  void computesOnIntegersOfAnyWidth(int bits) {
    List<String> bodies =
        List.of(
            "%r = add T %x, %y",
            "%r = sub T %x, %y",
            "%r = mul T %x, %y",
            "%d = or T %y, 1\n%r = udiv T %x, %d",
            "%h = shl T %y, 2\n%d = or T %h, 1\n%r = srem T %x, %d",
            "%n = urem T %y, W\n%r = shl T %x, %n",
            "%n = urem T %y, W\n%r = ashr T %x, %n",
            "%r = call T @llvm.smax.T(T %x, T %y)",
            "%r = call T @llvm.ctlz.T(T %x, i1 false)",
            "%r = call T @llvm.cttz.T(T %x, i1 false)",
            "%r = call T @llvm.fshl.T(T %x, T %y, T %y)",
            "%h = ashr T %x, 1\n%d = sitofp T %h to double\n%r = fptosi double %d to T");
    for (String body : bodies) {
      String text =
          ("define T @f(T %x, T %y) {\n" + body + "\nret T %r\n}")
              .replace("T", "i" + bits)
              .replace("W", "" + bits);
      Module original = Fixture.parse(text);
      Module lowered = Fixture.optimize(Fixture.parse(text), 3);
      for (int n = 0; n < 6; n++) {
        BigInteger x = number(bits);
        BigInteger y = number(bits);
        assertEquals(Fixture.run(original, x, y), Fixture.run(lowered, x, y), text + x + " " + y);
      }
    }
  }

  @Test
  void narrowElementsKeepTheirNeighboursInAWord() {
    for (String type : List.of("i8", "i16")) {
      String text =
          """
        define T @f(i32 %a, i32 %b) {
          %array = alloca [8 x T], addrspace(5)
          call void @llvm.memset.p5.i64(ptr5 %array, i8 3, i64 BYTES, i1 false)
          %fixed = getelementptr inbounds T, ptr5 %array, i32 5
          store T 9, ptr5 %fixed
          %first = getelementptr inbounds T, ptr5 %array, i32 %a
          store T -2, ptr5 %first
          %second = getelementptr inbounds T, ptr5 %array, i32 %b
          %value = load T, ptr5 %second
          ret T %value
        }
        """
              .replace("BYTES", type.equals("i8") ? "8" : "16")
              .replace("T", type);
      Module optimized = Fixture.optimize(Fixture.parse(text), 3);
      for (int n = 0; n < 64; n++) {
        BigInteger[] inputs = {BigInteger.valueOf(n / 8), BigInteger.valueOf(n % 8)};
        assertEquals(Fixture.run(Fixture.parse(text), inputs), Fixture.run(optimized, inputs));
      }
    }
  }

  @Test
  void bothBoundsOfAnIndexAreOneTestEvenIfTheSizeIsNegative() {
    String text =
        """
      define amdgpu_kernel i1 @f(i32 %x, i32 %y, i32 %n) {
        %a = icmp sge i32 %x, 0
        %b = icmp sge i32 %y, 0
        %c = icmp slt i32 %x, %n
        %d = icmp slt i32 %y, %n
        %e = and i1 %a, %b
        %g = and i1 %e, %c
        %h = and i1 %g, %d
        ret i1 %h
      }
      """;
    assertEquals(2, Fixture.count(Fixture.optimized(text), "icmp"));
    Module optimized = Fixture.optimize(Fixture.parse(text), 3);
    for (int trial = 0; trial < 125; trial++) {
      BigInteger[] inputs = new BigInteger[3];
      for (int n = 0, rest = trial; n < inputs.length; n++, rest /= 5) {
        inputs[n] = BigInteger.valueOf(Integer.toUnsignedLong(rest % 5 - 2));
      }
      assertEquals(Fixture.run(Fixture.parse(text), inputs), Fixture.run(optimized, inputs));
    }
  }

  @Test
  void testsOfNeighbouringValuesBecomeOneRange() {
    for (String form : List.of("eq or", "ne and")) {
      String text =
          """
        define i1 @f(i32 %x) {
          %a = icmp TEST i32 %x, -1
          %b = icmp TEST i32 %x, 1
          %c = icmp TEST i32 %x, 0
          %d = JOIN i1 %b, %c
          %e = JOIN i1 %a, %d
          ret i1 %e
        }
        """
              .replace("TEST", form.substring(0, 2))
              .replace("JOIN", form.substring(3));
      assertEquals(1, Fixture.count(Fixture.optimized(text), "icmp"));
      Module optimized = Fixture.optimize(Fixture.parse(text), 3);
      for (int x = -3; x < 4; x++) {
        BigInteger input = BigInteger.valueOf(Integer.toUnsignedLong(x));
        assertEquals(Fixture.run(Fixture.parse(text), input), Fixture.run(optimized, input));
      }
    }
  }

  @Test
  void roundsToHalvesOnce() {
    // Just above a tie: rounding to float first would land on the tie, and then go down.
    assertEquals(0x3c01, FloatBits.encode(Type.HALF, 1 + 0x1p-11 + 0x1p-40));
    assertEquals(0x3c00, FloatBits.encode(Type.HALF, 1 + 0x1p-11));
    assertEquals(0x3f81, FloatBits.encode(Type.BFLOAT, 1 + 0x1p-8 + 0x1p-40));
    assertEquals(0x7c00, FloatBits.encode(Type.HALF, 1e300));
  }

  @Test
  void pairsHalvesAgainAfterScalarizing() {
    String text =
        """
        define i32 @f(i32 %x, i32 %y) {
        entry:
          %a = bitcast i32 %x to <2 x half>
          %b = bitcast i32 %y to <2 x half>
          br label %loop
        loop:
          %sum = phi <2 x half> [ %a, %entry ], [ %next, %loop ]
          %i = phi i32 [ 0, %entry ], [ %j, %loop ]
          %scaled = fmul <2 x half> %sum, %b
          %next = fsub <2 x half> %scaled, %a
          %j = add i32 %i, 1
          %more = icmp ult i32 %j, 3
          br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
        done:
          %r = bitcast <2 x half> %next to i32
          ret i32 %r
        }
        """;
    Module paired = Fixture.optimize(Fixture.parse(text), 3);
    LanePairing.run(paired.function("f"));
    Verifier.verify(paired);
    String printed = IrPrinter.print(paired);
    assertEquals(1, Fixture.count(printed, "fmul <2 x half>"), printed);
    assertEquals(0, Fixture.count(printed, "extractelement"), printed);
    for (int n = 0; n < 50; n++) {
      BigInteger x = BigInteger.valueOf(random.nextInt() & 0xbfffbfffL);
      BigInteger y = BigInteger.valueOf(random.nextInt() & 0xbfffbfffL);
      assertEquals(Fixture.run(Fixture.parse(text), x, y), Fixture.run(paired, x, y));
    }
  }
}
