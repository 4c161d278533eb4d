package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.ir.CompileException;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CallsTest {
  static final String RECURSION =
      """
      define internal i32 @walk(i32 %n) noinline {
        %done = icmp eq i32 %n, 0
        br i1 %done, label %leaf, label %deeper
      leaf:
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        ret i32 %id
      deeper:
        %less = sub i32 %n, 1
        %inner = call i32 @walk(i32 %less)
        %square = mul i32 %inner, %inner
        %mixed = xor i32 %square, %n
        ret i32 %mixed
      }
      """
          + Gpu.kernel(
              ", i32 %extra",
              """
                %depth = add i32 %id, %extra
                %result = call i32 @walk(i32 %depth)
              """);

  private static int walk(int n, int id) {
    int inner = n == 0 ? id : walk(n - 1, id);
    return n == 0 ? id : (inner * inner) ^ n;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803", "gfx906", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1201", "gfx1250"
      })
  void eachLaneRecursesToItsOwnDepth(String target) {
    Gpu gpu = Gpu.of(RECURSION, target, 3);
    assertTrue(gpu.usage().dynamicStack());
    assertArrayEquals(IntStream.range(0, 70).map(id -> walk(id + 3, id)).toArray(), gpu.run(70, 3));
  }

  /** The registers are those that llc 22 reads in the same function. */
  @ParameterizedTest
  @CsvSource({"gfx803, s16", "gfx942, s0", "gfx1100, s0"})
  void bytesTakeARegisterEachAndInregAnSgpr(String target, String scalar) {
    String ir =
        """
        define <5 x i8> @turn(<5 x i8> %bytes, i32 inreg %step, i32 %last) noinline {
          %sum = add i32 %step, %last
          %byte = trunc i32 %sum to i8
          %turned = insertelement <5 x i8> %bytes, i8 %byte, i32 1
          ret <5 x i8> %turned
        }
        """
            + Gpu.kernel(
                ", i32 %step",
                """
                  %low = trunc i32 %id to i8
                  %bytes = insertelement <5 x i8> <i8 1, i8 2, i8 3, i8 4, i8 5>, i8 %low, i32 4
                  %turned = call <5 x i8> @turn(<5 x i8> %bytes, i32 inreg %step, i32 %id)
                  %picked = shufflevector <5 x i8> %turned, <5 x i8> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
                  %result = bitcast <4 x i8> %picked to i32
                """);
    Gpu gpu = Gpu.of(ir, target, 3);
    int[] expected = IntStream.range(0, 70).map(id -> id << 24 | 0x040300 | (id + 9)).toArray();
    assertArrayEquals(expected, gpu.run(70, 9));
    String callee = gpu.assembly().split("\nturn:")[1].split("s_setpc")[0];
    assertTrue(callee.contains("v5") && callee.contains(scalar), callee);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx803", "gfx942", "gfx1100"})
  void copiesAndLargeResultsGoThroughTheStack(String target) {
    String ir =
        """
        define internal [40 x i32] @spread(ptr addrspace(5) byval([3 x i32]) align 4 %copy, i8 signext %b) noinline {
          %big = alloca [3000 x i32], align 64, addrspace(5)
          %last = getelementptr i32, ptr addrspace(5) %copy, i32 2
          %x = load i32, ptr addrspace(5) %last
          store i32 0, ptr addrspace(5) %last
          %far = getelementptr i32, ptr addrspace(5) %big, i32 2999
          store volatile i32 %x, ptr addrspace(5) %far
          %y = load volatile i32, ptr addrspace(5) %far
          %wide = sext i8 %b to i32
          %one = insertvalue [40 x i32] zeroinitializer, i32 %y, 39
          %two = insertvalue [40 x i32] %one, i32 %wide, 1
          ret [40 x i32] %two
        }
        """
            + Gpu.kernel(
                "",
                """
                  %mine = alloca [3 x i32], addrspace(5)
                  %last = getelementptr i32, ptr addrspace(5) %mine, i32 2
                  store i32 %id, ptr addrspace(5) %last
                  %all = call [40 x i32] @spread(ptr addrspace(5) byval([3 x i32]) align 4 %mine, i8 signext -5)
                  %a = extractvalue [40 x i32] %all, 39
                  %b = extractvalue [40 x i32] %all, 1
                  %kept = load i32, ptr addrspace(5) %last
                  %product = mul i32 %a, %b
                  %result = add i32 %product, %kept
                """);
    Gpu gpu = Gpu.of(ir, target, 0);
    assertFalse(gpu.usage().dynamicStack());
    assertArrayEquals(new int[] {0, -4, -8}, gpu.run(3));
  }

  @Test
  void aLeafWaitsForItsReturnAddressOnGfx12() {
    String leaf =
        "define internal i32 @leaf(i32 %x) noinline {\n %y = sub i32 0, %x\n ret i32 %y\n}\n";
    Gpu gpu = Gpu.of(leaf + Gpu.kernel("", "%result = call i32 @leaf(i32 %id)\n"), "gfx1201", 3);
    assertArrayEquals(new int[] {0, -1}, gpu.run(2));
    String callee = gpu.assembly().split("\nleaf:")[1].split("s_setpc")[0];
    assertTrue(callee.contains("s_wait_alu"), callee);
  }

  @Test
  void anUndefinedFunctionIsAnErrorAtItsCall() {
    String ir = "declare i32 @absent()\n" + Gpu.kernel("", "%result = call i32 @absent()\n");
    CompileException error = assertThrows(CompileException.class, () -> Gpu.of(ir, "gfx942", 3));
    assertEquals("undefined device function 'absent'", error.getMessage());
    assertEquals(6, error.location().line());
  }

  @Test
  void tooMuchScratchIsAnErrorWithBothNumbers() {
    String body =
        """
          %big = alloca [200000 x i8], addrspace(5)
          %at = getelementptr i8, ptr addrspace(5) %big, i32 %id
          %result = load volatile i32, ptr addrspace(5) %at
        """;
    CompileException error =
        assertThrows(CompileException.class, () -> Gpu.of(Gpu.kernel("", body), "gfx942", 3));
    assertEquals(
        "kernel 'k' needs 200000 bytes of scratch memory for each thread, but gfx942 has 131056",
        error.getMessage());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx803", "gfx942", "gfx1100"})
  void aCallMayStartABlock(String target) {
    String ir =
        """
        @tickets = internal addrspace(1) global i32 0
        define internal i32 @take() noinline {
          %old = atomicrmw add ptr addrspace(1) @tickets, i32 1 monotonic
          ret i32 %old
        }
        define internal i32 @hundred() noinline {
          ret i32 100
        }
        define i32 @twice(ptr %first, ptr %second) noinline {
          %a = call i32 %first()
          %b = call i32 %second()
          %sum = add i32 %a, %b
          ret i32 %sum
        }
        """
            + Gpu.kernel(
                "",
                """
                  br label %again
                again:
                  %ticket = call i32 @take()
                  %more = icmp slt i32 %ticket, 41
                  br i1 %more, label %again, label %done
                done:
                  %result = call i32 @twice(ptr @take, ptr @hundred)
                """);
    assertArrayEquals(new int[] {142}, Gpu.of(ir, target, 3).run(1));
  }

  @ParameterizedTest
  @CsvSource({"24, 3", "33, 0", "63, 3", "65, 0", "96, 3", "128, 0", "128, 3", "129, 3", "256, 3"})
  void wideConstantsAreArgumentsResultsAndMembers(int bits, int level) {
    String ir =
        """
        define WIDE @big() noinline {
          ret WIDE BIG
        }
        define {i8, WIDE} @paired() noinline {
          ret {i8, WIDE} {i8 1, WIDE BIG}
        }
        define i32 @top(WIDE %x) noinline {
          %high = lshr WIDE %x, SHIFT
          %low = and WIDE %x, 255
          %all = add WIDE %high, %low
          %long = zext WIDE %all to i512
          %word = trunc i512 %long to i32
          ret i32 %word
        }
        """
            + Gpu.kernel(
                ", i64 %unused",
                """
                  %never = icmp eq i32 %id, 999
                  %source = select i1 %never, ptr null, ptr @big
                  %big = call WIDE %source()
                  %pair = call {i8, WIDE} @paired()
                  %member = extractvalue {i8, WIDE} %pair, 1
                  %a = call i32 @top(WIDE %big)
                  %b = call i32 @top(WIDE %member)
                  %c = call i32 @top(WIDE BIG)
                  %d = call i32 @top(WIDE 0)
                  %e = call i32 @top(WIDE -1)
                  %ab = add i32 %a, %b
                  %cd = add i32 %c, %d
                  %abcd = add i32 %ab, %cd
                  %result = add i32 %abcd, %e
                """);
    BigInteger big = BigInteger.valueOf(0x5a).shiftLeft(bits - 8).add(BigInteger.TEN);
    String filled =
        ir.replace("WIDE", "i" + bits)
            .replace("BIG", big.toString())
            .replace("SHIFT", "" + (bits - 8));
    assertArrayEquals(
        new int[] {3 * (0x5a + 10) + 2 * 0xff}, Gpu.of(filled, "gfx942", level).run(1, 0));
  }
}
