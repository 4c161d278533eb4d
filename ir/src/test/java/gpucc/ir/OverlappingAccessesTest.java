package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Loads and stores of every width on the same few bytes, which forwarding and merging must keep.
 */
class OverlappingAccessesTest {
  private static String program(Random random) {
    StringBuilder text =
        new StringBuilder(
            """
            @bytes = addrspace(1) global [2 x i64] zeroinitializer, align 16
            define i64 @f(i64 %s0) {
            """);
    int steps = 12;
    for (int i = 0; i < steps; i++) {
      int size = 1 << random.nextInt(4);
      int offset = random.nextInt(size == 8 ? 2 : 8 / size) * size;
      String access =
          random.nextBoolean()
              ? "%v# = NARROW i64 %s# to TYPE\nstore TYPE %v#, ptr addrspace(1) %p#\n%w# = lshr i64 %s#, 7\n"
              : "%v# = load TYPE, ptr addrspace(1) %p#\n%w# = WIDEN TYPE %v# to i64\n";
      String step =
          "%p# = getelementptr i8, ptr addrspace(1) @bytes, i64 "
              + offset
              + "\n"
              + access
              + "%m# = mul i64 %s#, 6364136223846793005\n%s"
              + (i + 1)
              + " = add i64 %m#, %w#\n";
      text.append(
          step.replace("#", "" + i)
              .replace("TYPE", "i" + 8 * size)
              .replace("NARROW", size == 8 ? "bitcast" : "trunc")
              .replace("WIDEN", size == 8 ? "bitcast" : "zext"));
    }
    return text + "ret i64 %s" + steps + "\n}\n";
  }

  @Test
  void optimisingKeepsWhatEachLoadSees() {
    Random random = new Random(1);
    for (int round = 0; round < 1000; round++) {
      String text = program(random);
      BigInteger input = new BigInteger(64, random);
      assertEquals(
          Fixture.run(Fixture.parse(text), input),
          Fixture.run(Fixture.optimize(Fixture.parse(text), 3), input),
          text);
    }
  }
}
