package gpucc.ir;

import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrParser;
import gpucc.ir.text.IrPrinter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Short ways to build, optimise, inspect and run a module in a test. */
final class Fixture {
  private Fixture() {}

  /** Parses text in which {@code ptr1} and the like abbreviate pointers into an address space. */
  static Module parse(String text) {
    return IrParser.parse(text.replaceAll("ptr([1-5])", "ptr addrspace($1)"), "test.ll");
  }

  static Module optimize(Module module, int level) {
    Optimizer.run(
        module,
        new Optimizer.Options(level, 64, false),
        new PassRunner(PassRunner.Options.quiet(true)));
    return module;
  }

  /** The optimised text of the function {@code @f}. */
  static String optimized(String text) {
    return IrPrinter.print(optimize(parse(text), 3).function("f"))
        .replaceAll("ptr addrspace\\((\\d)\\)", "ptr$1");
  }

  static long count(String text, String part) {
    return text.lines().filter(line -> line.contains(part)).count();
  }

  static BigInteger run(Module module, BigInteger... arguments) {
    List<Object> values = new ArrayList<>(List.of(arguments));
    return (BigInteger) new Interpreter(module, false).call(module.function("f"), values);
  }
}
