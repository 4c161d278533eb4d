package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.emulator.memory.NativeMemory;
import gpucc.testing.TextCase;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the files of {@code cases/}. A case is the body of a kernel that computes {@code %result}
 * from the thread's {@code %id}, any lines that start with {@code @}, and these comments:
 *
 * <pre>
 * ; on gfx942 gfx1100 at -O3
 * ; parameter i64 %n = 7                     a number, or [WORDS, FIRST] for a buffer of zeros after its first word
 * ; 64 threads end with 5 7                  the results of the last threads
 * ; 1 x s_load|v_mul                         how many lines of the assembly match
 * </pre>
 */
final class CasesTest {
  @ParameterizedTest
  @MethodSource("gpucc.testing.TextCase#all")
  void holds(TextCase it) {
    MatchResult setting = it.comments("on (.*) at -O(\\d)").getFirst();
    MatchResult run = it.comments("(\\d+) threads end with (.*)").getFirst();
    int[] expected = numbers(run.group(2));
    for (String target : setting.group(1).split(" ", -1)) {
      Gpu gpu = Gpu.of(moduleOf(it), target, Integer.parseInt(setting.group(2)));
      long[] arguments =
          it.comments("parameter .* = (.*)").stream()
              .mapToLong(value -> argument(value.group(1), gpu))
              .toArray();
      int[] results = gpu.run(Integer.parseInt(run.group(1)), arguments);
      assertArrayEquals(
          expected,
          Arrays.copyOfRange(results, results.length - expected.length, results.length),
          target);
      String assembly = gpu.assembly();
      for (MatchResult count : it.comments("(\\d+) x (.*)")) {
        long found = assembly.lines().filter(Pattern.compile(count.group(2)).asPredicate()).count();
        assertEquals(Long.parseLong(count.group(1)), found, count.group() + assembly);
      }
    }
  }

  private static String moduleOf(TextCase it) {
    String parameters =
        it.comments("parameter (.*) = .*").stream()
            .map(line -> ", " + line.group(1))
            .collect(Collectors.joining());
    String variables = it.text().replaceAll("(?m)^[^@].*\\n", "");
    return variables + Gpu.kernel(parameters, it.text().replaceAll("(?m)^@.*\\n", ""));
  }

  private static long argument(String text, Gpu gpu) {
    int[] values = numbers(text);
    if (!text.startsWith("[")) return values[0];
    long buffer = gpu.upload(new byte[4 * values[0]]);
    NativeMemory.putInt(buffer, values[1]);
    return buffer;
  }

  private static int[] numbers(String text) {
    return Pattern.compile("-?\\d+")
        .matcher(text)
        .results()
        .mapToInt(it -> Integer.parseInt(it.group()))
        .toArray();
  }
}
