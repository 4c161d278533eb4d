package gpucc.ir;

import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrParser;
import gpucc.ir.text.IrPrinter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Optimises files by hand: {@code Opt LEVEL FILE...} writes each result to {@code FILE.out}. */
final class Opt {
  private Opt() {}

  static void main(String[] arguments) throws IOException {
    int level = Integer.parseInt(arguments[0]);
    Set<String> printAfter = Set.of(System.getProperty("print", "").split(","));
    PassRunner runner =
        new PassRunner(
            new PassRunner.Options(
                !Boolean.getBoolean("time"), printAfter, null, System.out::print));
    for (int i = 1; i < arguments.length; i++) {
      String text = Files.readString(Path.of(arguments[i]), StandardCharsets.ISO_8859_1);
      try {
        Module module = IrParser.parse(text, arguments[i]);
        if (level >= 0) Optimizer.run(module, new Optimizer.Options(level, 64, true), runner);
        Files.writeString(Path.of(arguments[i] + ".out"), IrPrinter.print(module));
      } catch (CompileException e) {
        System.out.println(e.location() + ": error: " + e.getMessage());
      }
    }
    if (Boolean.getBoolean("time")) {
      runner
          .nanoseconds()
          .forEach((name, time) -> System.out.println(time / 1000000 + " ms " + name));
    }
  }
}
