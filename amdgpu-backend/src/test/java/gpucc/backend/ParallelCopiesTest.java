package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import gpucc.backend.Backend.Options;
import gpucc.ir.text.IrParser;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A loop whose phis pass their values to one another, in chains, trees and cycles. */
final class ParallelCopiesTest {
  private static final int ROUNDS = 3;
  private static final int THREADS = 5;

  @ParameterizedTest
  @CsvSource({
    "gfx803, 9, true",
    "gfx942, 20, true",
    "gfx942, 20, false",
    "gfx803, 70, true",
    "gfx1100, 300, false",
    "gfx90a, 300, true",
    "gfx1100, 1500, true"
  })
  void everyValueArrives(String target, int count, boolean divergent) {
    Random random = new Random(count);
    List<Integer> from = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(from, random);
    from.set(random.nextInt(count), random.nextInt(count));
    String ir =
        "target triple = \"amdgcn-amd-amdhsa\"\n" + kernel(from, divergent ? "%id" : "%rounds");
    Gpu gpu =
        new Gpu(IrParser.parse(ir, "k.ll"), Target.parse(target), new Options(0, 32, true, false));
    int[] expected =
        IntStream.range(0, THREADS).map(id -> hash(from, divergent ? id : ROUNDS)).toArray();
    assertArrayEquals(expected, gpu.run(THREADS, ROUNDS));
  }

  private static String kernel(List<Integer> from, String seed) {
    StringBuilder entry = new StringBuilder();
    StringBuilder phis = new StringBuilder();
    StringBuilder sum = new StringBuilder("%h0 = add i32 %left, 0\n");
    for (int i = 0; i < from.size(); i++) {
      entry.append("%%s%d = add i32 %s, %d\n".formatted(i, seed, i));
      phis.append(
          "%%v%d = phi i32 [%%s%1$d, %%entry], [%%v%d, %%loop]\n".formatted(i, from.get(i)));
      sum.append(
          "%%m%d = mul i32 %%h%1$d, 31\n%%h%d = add i32 %%m%1$d, %%v%1$d\n".formatted(i, i + 1));
    }
    return Gpu.kernel(
        ", i32 %rounds",
        entry
            + "br label %loop\nloop:\n"
            + phis
            + """
            %left = phi i32 [%rounds, %entry], [%fewer, %loop]
            %fewer = sub i32 %left, 1
            %ends = icmp eq i32 %left, 0
            br i1 %ends, label %done, label %loop
            done:
            """
            + sum
            + "%result = add i32 %h"
            + from.size()
            + ", 0");
  }

  private static int hash(List<Integer> from, int seed) {
    int hash = 0;
    for (int i = 0; i < from.size(); i++) {
      int origin = i;
      for (int round = 0; round < ROUNDS; round++) origin = from.get(origin);
      hash = 31 * hash + seed + origin;
    }
    return hash;
  }
}
