package gpucc.benchmark;

import gpucc.backend.mir.RegisterBudget;
import gpucc.isa.Target;
import gpucc.sema.abi.Demangler;
import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Compares gpucc's code with clang's kernel by kernel, by running both on the emulator. */
record CodeQuality(Bench bench, Report report, String target) {
  /** What a kernel's launches took together, and what the kernel needs. */
  private record Kernel(double instructions, double cycles, int vgprs, int waves, int spills) {}

  void compare(List<Path> programs) throws IOException {
    Table table =
        new Table(
            "Code for " + target + "; pairs are gpucc's and clang's",
            "Kernel",
            "Instructions",
            "Ratio",
            "Cycles",
            "Ratio",
            "VGPRs",
            "Waves",
            "Spills");
    for (Path program : programs) {
      Map<String, Kernel> clangs = measure(Compiler.CLANG, program);
      for (Map.Entry<String, Kernel> entry : measure(Compiler.GPUCC, program).entrySet()) {
        Kernel theirs = clangs.get(entry.getKey());
        if (theirs == null) continue; // The compilers name lambdas differently.
        String name = CompileTimes.nameOf(program) + " " + shortName(entry.getKey());
        addRow(table, name, entry.getValue(), theirs);
      }
    }
  }

  /** Kernels written with {@code mma.sync}, beside the same ones written with HIP's builtins. */
  void compareMatrices() throws IOException {
    Path programs = Project.root().resolve("test/src/test/programs");
    Table table =
        new Table("`mma.sync` on " + target, "Kernel", "Cycles", "Builtins' cycles", "Ratio");
    for (String name : List.of("gemm", "attention")) {
      double ours = cycles(Compiler.GPUCC, programs.resolve("matrices/mma-" + name + ".cu"));
      double theirs = cycles(Compiler.CLANG, programs.resolve("kernels/matrix-" + name + ".hip"));
      table.row(
          name, ours, theirs, report.series(Goal.MATRIX_CYCLES, target).add(name, ours / theirs));
    }
  }

  private double cycles(Compiler compiler, Path program) throws IOException {
    return measure(compiler, program).values().stream().mapToDouble(Kernel::cycles).sum();
  }

  private void addRow(Table table, String name, Kernel ours, Kernel theirs) {
    report.series(Goal.OCCUPANCY, target).add(name, ours.waves < theirs.waves ? 1 : 0);
    report.series(Goal.SPILLS, target).add(name, ours.spills > 0 && theirs.spills == 0 ? 1 : 0);
    table.row(
        name,
        ours.instructions,
        report.series(Goal.INSTRUCTIONS, target).add(name, ours.instructions / theirs.instructions),
        ours.cycles,
        report.series(Goal.CYCLES, target).add(name, ours.cycles / theirs.cycles),
        ours.vgprs + ", " + theirs.vgprs,
        ours.waves + ", " + theirs.waves,
        ours.spills + ", " + theirs.spills);
  }

  private static String shortName(String symbol) {
    return Demangler.demangle(symbol).replaceAll("^void |[<(].*", "");
  }

  /** The kernels that the program launches, by symbol. */
  private Map<String, Kernel> measure(Compiler compiler, Path program) throws IOException {
    Command compile = compiler.command(program, target, bench.scratch());
    String launches = run(compile, program);
    Map<String, Long> instructions = sums(launches, "instructions");
    Map<String, Long> cycles = sums(launches, "cycles");
    String assembly = compile.with("--cuda-device-only", "-S", "-o", "-").output();
    List<String> symbols = valuesOf(".symbol:", assembly);
    List<String> vgprs = valuesOf(".vgpr_count:", assembly);
    List<String> sgprs = valuesOf(".sgpr_count:", assembly);
    List<String> vgprSpills = valuesOf(".vgpr_spill_count:", assembly);
    List<String> sgprSpills = valuesOf(".sgpr_spill_count:", assembly);
    Map<String, Kernel> kernels = new LinkedHashMap<>();
    for (int i = 0; i < symbols.size(); i++) {
      String symbol = symbols.get(i);
      if (!instructions.containsKey(symbol)) continue;
      int vgprCount = Integer.parseInt(vgprs.get(i));
      kernels.put(
          symbol,
          new Kernel(
              instructions.get(symbol),
              cycles.getOrDefault(symbol, 0L),
              vgprCount,
              waves(vgprCount, Integer.parseInt(sgprs.get(i))),
              Integer.parseInt(vgprSpills.get(i)) + Integer.parseInt(sgprSpills.get(i))));
    }
    return kernels;
  }

  /** The occupancy that the registers allow. The metadata's SGPRs include the special ones. */
  private int waves(int vgprs, int sgprs) {
    Target gpu = Target.parse(target);
    return Math.min(
        RegisterBudget.wavesWithVgprs(gpu, vgprs),
        RegisterBudget.wavesWithSgprs(gpu, Math.max(sgprs - 6, 0)));
  }

  /** The statistics of the launches. A program that ends with an error ends the benchmark. */
  private String run(Command compile, Path program) throws IOException {
    Path object = bench.scratch().resolve("program.o");
    Path executable = bench.scratch().resolve("program");
    Path statistics = bench.write("statistics", "");
    compile.with("-c", "-o", object).output();
    Project.gpucc(object, "-o", executable).output();
    Path arguments = program.resolveSibling(CompileTimes.nameOf(program) + ".args");
    Command.of(executable)
        .with(Files.exists(arguments) ? Files.readAllLines(arguments).toArray() : new Object[0])
        .in(bench.scratch())
        .env("GPUCC_DEVICE", "emulator")
        .env("GPUCC_STATS", statistics)
        .output();
    return Files.readString(statistics);
  }

  private static Map<String, Long> sums(String launches, String field) {
    List<String> kernels = valuesOf("\"kernel\":", launches);
    List<String> values = valuesOf("\"" + field + "\":", launches);
    Map<String, Long> sums = new HashMap<>();
    for (int i = 0; i < kernels.size(); i++) {
      sums.merge(kernels.get(i), Long.parseLong(values.get(i)), Long::sum);
    }
    return sums;
  }

  private static List<String> valuesOf(String key, String text) {
    return Pattern.compile(Pattern.quote(key) + "\\s*[\"']?([\\w$]+)")
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
