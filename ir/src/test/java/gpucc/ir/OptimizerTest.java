package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.ir.link.Linker;
import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.Pass;
import gpucc.ir.pass.PassFailure;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrPrinter;
import gpucc.testing.TextCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What the optimiser achieves, and what it leaves alone. Each file of {@code cases/} holds modules
 * separated by {@code ;;; title}. A line {@code ; N x text} says on how many lines of the optimised
 * function {@code @f} the text occurs.
 */
class OptimizerTest {
  @ParameterizedTest
  @MethodSource("gpucc.testing.TextCase#all")
  void optimises(TextCase it) {
    String result = Fixture.optimized(it.text());
    List<MatchResult> counts = it.comments("(\\d+) x (.*)");
    assertFalse(counts.isEmpty());
    for (MatchResult count : counts) {
      assertEquals(
          Long.parseLong(count.group(1)),
          Fixture.count(result, count.group(2)),
          count.group() + result);
    }
  }

  @Test
  void stopsAndPrintsAfterAPass() {
    List<String> printed = new ArrayList<>();
    PassRunner runner =
        new PassRunner(new PassRunner.Options(true, Set.of("prepare"), "inline", printed::add));
    assertFalse(Optimizer.run(RandomProgram.generate(1), new Optimizer.Options(3), runner));
    assertEquals(
        List.of("dead-globals", "prepare", "inline"), List.copyOf(runner.nanoseconds().keySet()));
    assertEquals(1, printed.size());
    assertTrue(printed.getFirst().startsWith("; *** after prepare ***"));
  }

  @Test
  void anInternalErrorNamesThePassAndTheFunction() {
    Module module = Fixture.parse("define void @f() {\n ret void\n}");
    Consumer<Function> broken =
        _ -> {
          throw new AssertionError("oops");
        };
    for (Pass pass :
        List.of(
            Pass.onFunctions("p", broken),
            Pass.onModule("p", _ -> PassFailure.guard(module.function("f"), broken)))) {
      PassRunner runner = new PassRunner(PassRunner.Options.quiet(false));
      assertEquals(
          "pass 'p' failed on @f: java.lang.AssertionError: oops",
          assertThrows(PassFailure.class, () -> runner.run(List.of(pass), module)).getMessage());
    }
  }

  @Test
  void aLargeModuleComesOutTheSameEveryTime() {
    List<String> results = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      List<Module> modules = new ArrayList<>();
      for (int seed = 0; seed < 60; seed++) {
        Module module = RandomProgram.generate(seed);
        for (Global global : module.globals()) {
          if (!global.isDeclaration()) global.setLinkage(Linkage.INTERNAL);
        }
        modules.add(module);
      }
      results.add(IrPrinter.print(Fixture.optimize(Linker.link(modules), 3)));
    }
    assertEquals(results.getFirst(), results.getLast());
  }
}
