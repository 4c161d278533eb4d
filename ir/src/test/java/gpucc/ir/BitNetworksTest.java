package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.ir.text.IrPrinter;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Chains of bit operations keep their meaning when they become tables or reversals. */
class BitNetworksTest {
  /** Each turns X into Y, with a constant K and a shift S. TOP is the highest bit's number. */
  private static final List<String> STEPS =
      List.of(
          "a = lshr T X, 1; b = and T X, 1; c = sub T 0, %b; d = and T %c, K; Y = xor T %a, %d",
          "a = shl T X, 1; b = icmp slt T X, 0; c = xor T %a, K; Y = select i1 %b, T %c, T %a",
          "a = lshr T X, 1; b = and T X, 1; c = icmp eq T %b, 0; d = xor T %a, K; Y = select i1 %c, T %a, T %d",
          "a = shl T X, 1; b = lshr T X, TOP; c = mul T %b, K; Y = xor T %a, %c",
          "a = ashr T X, S; b = and T %a, K; Y = xor T %b, X",
          "a = shl T X, S; b = lshr T X, TOP; c = add T %a, %b; Y = xor T %c, K",
          "a = shl T X, S; b = or T %a, K; Y = xor T %b, X",
          "a = shl T X, S; b = and T %a, X; Y = xor T %b, X");

  private static String chain(Random random, int width, int steps, int kind) {
    StringBuilder text = new StringBuilder("define i%d @f(i%<d %%x0) {\n".formatted(width));
    int constant = random.nextInt() >> (32 - width);
    for (int n = 0; n < steps; n++) {
      String step = STEPS.get(kind >= 0 ? kind : random.nextInt(STEPS.size()));
      text.append(
          step.replace("TOP", "" + (width - 1))
              .replace("T", "i" + width)
              .replace("K", "" + constant)
              .replace("S", "" + random.nextInt(1, width))
              .replaceAll("%([a-d])", "%$1" + n)
              .replaceAll("(^|; )([a-d]) =", "\n%$2" + n + " =")
              .replace("X", "%x" + n)
              .replace("; Y", "\n%x" + (n + 1)));
    }
    return text + "\nret i%d %%x%d\n}".formatted(width, steps);
  }

  private static String check(String text, int width, Random random) {
    Module before = Fixture.parse(text);
    Module after = Fixture.optimize(Fixture.parse(text), 3);
    for (int trial = 0; trial < 6; trial++) {
      BigInteger input = new BigInteger(width, random);
      assertEquals(Fixture.run(before, input), Fixture.run(after, input), text);
    }
    return IrPrinter.print(after.function("f"));
  }

  @Test
  void eightStepsOfACrcAreOneLookUp() {
    Random random = new Random(1);
    for (int kind = 0; kind < 4; kind++) {
      assertEquals(
          1, Fixture.count(check(chain(random, 32, 8, kind), 32, random), "load"), STEPS.get(kind));
      assertEquals(
          4,
          Fixture.count(check(chain(random, 32, 32, kind), 32, random), "load"),
          STEPS.get(kind));
    }
  }

  @Test
  void randomChainsKeepTheirMeaning() {
    Random random = new Random(2);
    int tables = 0;
    for (int trial = 0; trial < 200; trial++) {
      int width = 8 << random.nextInt(3);
      String text = chain(random, width, random.nextInt(2, 40), random.nextInt(-8, 7));
      if (check(text, width, random).contains("load")) tables++;
    }
    assertTrue(tables > 30, "tables: " + tables);
  }

  @Test
  void sumsOfNeighbouringBitsAreACount() {
    String text =
        """
      define i32 @f(i32 %x) {
        %a = lshr i32 %x, 1
        %b = and i32 %a, 1431655765
        %pairs = sub i32 %x, %b
        %c = and i32 %pairs, 858993459
        %d = lshr i32 %pairs, 2
        %e = and i32 %d, 858993459
        %nibbles = add i32 %c, %e
        %g = lshr i32 %nibbles, 4
        %h = add i32 %nibbles, %g
        %bytes = and i32 %h, 252645135
        %product = mul i32 %bytes, 16843009
        %count = lshr i32 %product, 24
        ret i32 %count
      }
      """;
    assertTrue(check(text, 32, new Random(4)).contains("llvm.ctpop"));
    check(text.replace("1431655765", "1431655764"), 32, new Random(5));
  }

  @Test
  void swapsOfHalvesAreReversals() {
    int[] masks = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};
    for (int first : new int[] {0, 3}) {
      StringBuilder text = new StringBuilder("define i32 @f(i32 %x" + first + ") {\n");
      for (int n = first; n < masks.length; n++) {
        text.append(
            """
            %aN = lshr i32 %xN, S
            %bN = and i32 %aN, M
            %cN = and i32 %xN, M
            %dN = shl i32 %cN, S
            %xY = or i32 %bN, %dN
            """
                .replace("N", "" + n)
                .replace("Y", "" + (n + 1))
                .replace("S", "" + (1 << n))
                .replace("M", "" + masks[n]));
      }
      String result = check(text + "ret i32 %x5\n}", 32, new Random(3));
      assertTrue(result.contains(first == 0 ? "llvm.bitreverse" : "llvm.bswap"), result);
    }
  }
}
