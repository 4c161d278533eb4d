package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loops that only count, recursion that is only a loop, and arithmetic that undoes itself. */
class ClosedFormsTest {
  private static void assertSameResults(String text, int... values) {
    Module before = Fixture.parse(text);
    Module after = Fixture.optimize(Fixture.parse(text), 3);
    for (int a : values) {
      for (int b : values) {
        BigInteger[] inputs = {
          BigInteger.valueOf(Integer.toUnsignedLong(a)),
          BigInteger.valueOf(Integer.toUnsignedLong(b))
        };
        assertEquals(Fixture.run(before, inputs), Fixture.run(after, inputs), a + ", " + b);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"srem, sdiv, 0", "urem, udiv, 0", "urem, sdiv, 1", "srem, udiv, 1"})
  void aQuotientIgnoresTheRemainderOfItsOwnKind(String remainder, String quotient, int left) {
    String text =
        """
        define i32 @f(i32 %a, i32 %b) {
          %r = REMAINDER i32 %a, %b
          %whole = sub i32 %a, %r
          %q = QUOTIENT i32 %whole, %b
          ret i32 %q
        }
        """
            .replace("REMAINDER", remainder)
            .replace("QUOTIENT", quotient);
    assertEquals(left, Fixture.count(Fixture.optimized(text), "sub"), Fixture.optimized(text));
    assertSameResults(text, -9, -2, 1, 2, 44, Integer.MIN_VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "and i32 %x, %less; ne i32 %y, 0",
        "lshr i32 %x, 1; ne i32 %y, 0",
        "add nsw i32 %x, 1; slt i32 %y, %b",
        "add nsw i32 %x, -1; sgt i32 %y, %b"
      })
  void aLoopThatCountsDisappears(String step, String test) {
    String text =
        """
        define i32 @f(i32 %a, i32 %b) {
        entry:
          br label %loop
        loop:
          %x = phi i32 [ %a, %entry ], [ %y, %loop ]
          %sum = phi i32 [ 5, %entry ], [ %next, %loop ]
          %next = add i32 %sum, %b
          %less = add i32 %x, -1
          %y = STEP
          %again = icmp TEST
          br i1 %again, label %loop, label %done
        done:
          %both = mul i32 %next, %sum
          ret i32 %both
        }
        """
            .replace("STEP", step)
            .replace("TEST", test);
    assertEquals(0, Fixture.count(Fixture.optimized(text), "phi"), Fixture.optimized(text));
    assertSameResults(text, -9, -1, 0, 1, 2, 44);
  }

  @Test
  void aTailCallBecomesALoop() {
    String text =
        """
        define i32 @f(i32 %a, i32 %b) {
        entry:
          %ends = icmp eq i32 %b, 0
          br i1 %ends, label %done, label %more
        more:
          %rest = urem i32 %a, %b
          %deeper = call i32 @f(i32 %b, i32 %rest)
          br label %done
        done:
          %result = phi i32 [ %a, %entry ], [ %deeper, %more ]
          ret i32 %result
        }
        """;
    assertEquals(0, Fixture.count(Fixture.optimized(text), "call"));
    assertSameResults(text, 0, 1, 12, 18, 35, -2);
    String notLast = text.replace("[ %deeper, %more ]", "[ %rest, %more ]");
    assertSameResults(notLast, 0, 12, 18);
  }
}
