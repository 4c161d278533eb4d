package gpucc.boundary.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostRewriterTest {
  private static final String MARKER = "# 1 \"a.cu\"\n";

  private static String rewrite(String source) {
    String text =
        MARKER
            + source.replaceAll("__(global|device|host|managed)__", "__attribute__(($1))")
            + "\n";
    HostRewriter.Settings settings = new HostRewriter.Settings(Dialect.CXX, false, true);
    return new String(
        new HostRewriter(new HostText(text.getBytes(ISO_8859_1)), settings, new Diagnostics())
            .rewrite(Set.of()),
        ISO_8859_1);
  }

  private static String compact(String text) {
    return text.replaceAll("(?m)^#.*", "").replaceAll("\\s", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "k<<<1, 2>>>(a);||1,2|k(a)",
        "if (c) ::n::k<A<B>, (1 > 2)><<<f<g<h<1>>>(2), 3>>>();|if(c)|f<g<h<1>>>(2),3|::n::k<A<B>,(1>2)>()",
        "return T::template k<int> << <{1, 2}, v<1>>>>(a, b);|return|{1,2},v<1>|T::templatek<int>(a,b)",
        "if (c) (*p)<<<1, 8 >> 1>>>();|if(c)|1,8>>1|(*p)()",
        "x = 1, get(1)->table[2]<<<1, 1>>>();|x=1,|1,1|get(1)->table[2]()"
      })
  void launchesBecomeCalls(String launch, String before, String configuration, String call) {
    String expected =
        (before == null ? "" : before)
            + "(__hipPushCallConfiguration("
            + configuration
            + ")?(void)0:"
            + call
            + ");";
    assertEquals("voidf(){" + expected + "}", compact(rewrite("void f() { " + launch + " }")));
  }

  @Test
  void plainCxxIsUntouched() {
    String source =
        "friend S &operator<<<T>(S &, B<T>); auto s = R\"(k<<<1,1>>>())\"; V<V<V<int>>>(1);";
    assertEquals(MARKER + source + "\n", rewrite(source));
  }

  @Test
  void deviceFunctionsStayOnlyWhereHostCodeCanNeedThem() {
    String text =
        rewrite(
            "__device__ int gone() { return secret; } __device__ int kept() { return secret; } auto p = kept;"
                + " __device__ constexpr int two() { return 2; } int side(int a) { return 1; } __device__ int side(int b) { return secret; }");
    assertFalse(text.contains("gone") || text.contains("secret") || text.contains("int b"), text);
    assertTrue(text.contains("int kept()") && text.contains("return 2;"), text);
  }

  /** Each line of the source starts with a name that holds its number. */
  @Test
  void linesKeepTheirNumbers() {
    List<String> pieces =
        List.of(
            "__global__ void k(int a,\n float) {\n body(); }",
            "__device__ int f(\n) {\n\n return 1; }",
            "void h() { k<<<1,\n 2>>>(\n 3); }",
            "struct S { __device__ S()\n : a(1)\n { }\n };",
            "void g(int v) { use([=] __device__(int i) {\n return v + i;\n }); }",
            "__managed__ int m =\n 1;",
            "void u() {\n#pragma unroll\n for (;;); }");
    Random random = new Random(3);
    for (int round = 0; round < 100; round++) {
      StringBuilder source = new StringBuilder();
      for (int i = 0; i < 6; i++) {
        source
            .append(pieces.get(random.nextInt(pieces.size())))
            .append(random.nextBoolean() ? "\n" : " ");
        long line = source.chars().filter(c -> c == '\n').count() + 1;
        source.append("int line").append(line).append("; ");
      }
      int line = 0;
      int checked = 0;
      for (String text : rewrite(source.toString()).split("\n", -1)) {
        line = text.startsWith("# ") ? Integer.parseInt(text.split(" ", -1)[1]) - 1 : line + 1;
        if (text.contains("int line") && ++checked > 0) {
          assertTrue(text.contains("line" + line + ";"), source::toString);
        }
      }
      assertEquals(6, checked);
    }
  }

  @Test
  void tokenSoupNeverThrows() {
    String[] words =
        ("( ) [ ] { } < > << >> ; : :: , = * & ... a b 1 template struct namespace operator using if for"
                + " __global__ __device__ __managed__ auto this ~ -> const static typedef enum \n")
            .split(" ", -1);
    Random random = new Random(5);
    for (int round = 0; round < 3000; round++) {
      StringBuilder source =
          new StringBuilder(round % 2 == 0 ? "" : "void f(int a) { [=] __device__ { ");
      random
          .ints(random.nextInt(20), 0, words.length)
          .forEach(i -> source.append(words[i]).append(' '));
      String text = rewrite(source + (round % 2 == 0 ? "" : "}; }"));
      assertTrue(text.startsWith(MARKER), source::toString);
    }
  }
}
