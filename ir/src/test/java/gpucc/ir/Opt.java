package gpucc.ir;

import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.Pass;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrParser;
import gpucc.ir.text.IrPrinter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Optimises files of IR and prints the processor time of each pass: {@code Opt LEVEL FILE...}
 * writes each result to {@code FILE.out}. With {@code -Dverify=true} it verifies after each pass.
 */
final class Opt {
  private Opt() {}

  static void main(String[] arguments) throws IOException {
    Optimizer.Options options = new Optimizer.Options(Integer.parseInt(arguments[0]), 64, true);
    PassRunner runner = new PassRunner(PassRunner.Options.quiet(Boolean.getBoolean("verify")));
    Map<String, Long> times = new LinkedHashMap<>();
    for (String file : List.of(arguments).subList(1, arguments.length)) {
      try {
        optimize(file, options, runner, times);
      } catch (CompileException e) {
        System.out.println(e.location() + ": error: " + e.getMessage());
      }
    }
    times.put("total", times.values().stream().mapToLong(Long::longValue).sum());
    times.forEach((name, time) -> System.out.print(name + " " + time / 1_000_000 + ", "));
    System.out.println();
  }

  private static void optimize(
      String file, Optimizer.Options options, PassRunner runner, Map<String, Long> times)
      throws IOException {
    Module module =
        IrParser.parse(Files.readString(Path.of(file), StandardCharsets.ISO_8859_1), file);
    for (Pass pass : Optimizer.passes(options)) {
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      runner.run(List.of(pass), module);
      times.merge(
          pass.name(),
          ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start,
          Long::sum);
    }
    Files.writeString(Path.of(file + ".out"), IrPrinter.print(module));
  }
}
