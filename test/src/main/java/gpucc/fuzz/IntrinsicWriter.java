package gpucc.fuzz;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a kernel in which each thread gives its own operands to a few of CUDA's exact functions.
 */
final class IntrinsicWriter {
  private static final List<String> FORMS =
      Judge.resource("intrinsics.txt").lines().filter(line -> !line.startsWith("#")).toList();
  private static final Pattern CHOICE = Pattern.compile("\\{(.*?)}");
  private static final Pattern OPERAND = Pattern.compile("\\$(\\w)");
  private static final int MOST_CALLS = 3;

  private final Dice dice;

  IntrinsicWriter(long seed) {
    dice = new Dice(seed);
  }

  String write() {
    StringBuilder text =
        new StringBuilder("__global__ void kernel(const u32 *in, u64 *out, u32 argument) {\n");
    text.append("  u64 sum = 0, key = in[THREAD] + (BLOCK * THREADS + THREAD << 16);\n");
    for (int left = dice.between(1, MOST_CALLS); left > 0; left--) {
      text.append("  sum = mix(sum, digest(").append(expression()).append("));\n");
    }
    return text + "  out[BLOCK * THREADS + THREAD] = sum;\n}\n";
  }

  /**
   * Some operands are constants, but not those of a cast, which C++ leaves undefined out of range.
   */
  private String expression() {
    String form =
        CHOICE
            .matcher(dice.oneOf(FORMS))
            .replaceAll(
                choice ->
                    Matcher.quoteReplacement(
                        dice.oneOf(choice.group(1).split("(?<!\\\\),", -1)).replace("\\", "")));
    boolean mayFold = !form.startsWith("(");
    return OPERAND
        .matcher(form)
        .replaceAll(kind -> operand(kind.group(1), mayFold && dice.oneIn(5)));
  }

  private String operand(String kind, boolean isConstant) {
    return isConstant
        ? "operand_%s(%d)".formatted(kind, dice.tag())
        : "varying<operand_%s>(key * %d)".formatted(kind, dice.tag());
  }
}
