package gpucc.benchmark;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints compile times and code quality beside the peers, for programs that check themselves. */
@CommandLine.Command(name = "benchmark", mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
  private enum Part {
    TIME,
    DEVICE_TIME,
    CODE
  }

  private record Code(long instructions, long cycles, long vgprs) {}

  @Option(names = "--runs", description = "Timed runs of each command, of which the median counts.")
  private int runs = 5;

  @Option(names = "--target", description = "The GPU to compile for.")
  private String target = "gfx942";

  @Option(
      names = "--part",
      description = "Tables to print: ${COMPLETION-CANDIDATES}; all by default.")
  private List<Part> parts = List.of(Part.values());

  @Parameters(description = "Programs; the project's kernels by default.")
  private List<Path> programs = List.of();

  private final Path scratch;

  private Benchmark(Path scratch) {
    this.scratch = scratch;
  }

  public static void main(String[] arguments) throws IOException {
    Path scratch = Files.createTempDirectory("gpucc-benchmark");
    int status =
        new CommandLine(new Benchmark(scratch))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments);
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
    }
    System.exit(status);
  }

  @Override
  public Integer call() throws IOException {
    if (programs.isEmpty()) {
      try (Stream<Path> files =
          Files.list(Project.root().resolve("test/src/test/programs/kernels"))) {
        programs = files.sorted().toList();
      }
    }
    for (Part part : parts) {
      switch (part) {
        case TIME ->
            time("-c", Stream.of(Compiler.values()).filter(Compiler::isInstalled).toList());
        case DEVICE_TIME -> time("--cuda-device-only -S", List.of(Compiler.GPUCC, Compiler.CLANG));
        case CODE -> compareCode();
      }
    }
    return 0;
  }

  /** The compilers take turns, so that a change in the machine's load touches them all. */
  private void time(String stage, List<Compiler> compilers) throws IOException {
    List<String> columns =
        new ArrayList<>(compilers.stream().map(compiler -> compiler.program).toList());
    columns.add("Speed-up");
    Table table =
        new Table(
            "Whole-process time of -O3 "
                + stage
                + " in ms, and gpucc's speed-up over the fastest peer",
            columns);
    for (Path program : programs) {
      double[][] times = new double[compilers.size()][runs];
      for (int run = 0; run < runs; run++) {
        for (int i = 0; i < compilers.size(); i++) {
          Command command = compilers.get(i).command(program, target, scratch);
          times[i][run] =
              milliseconds(
                  command.with((Object[]) stage.split(" ", -1)).with("-o", scratch.resolve("out")));
        }
      }
      double[] medians =
          Stream.of(times)
              .mapToDouble(one -> Arrays.stream(one).sorted().toArray()[runs / 2])
              .toArray();
      double fastestPeer =
          Arrays.stream(medians).skip(1).filter(Double::isFinite).min().orElse(Double.NaN);
      List<String> cells =
          Arrays.stream(medians)
              .mapToObj(time -> Double.isNaN(time) ? "fails" : Long.toString(Math.round(time)))
              .toList();
      table.add(program.getFileName().toString(), cells, fastestPeer / medians[0]);
    }
    table.finish();
  }

  private static double milliseconds(Command command) {
    long start = System.nanoTime();
    return command.run().status() == 0 ? (System.nanoTime() - start) / 1e6 : Double.NaN;
  }

  private void compareCode() throws IOException {
    Table table =
        new Table(
            "Executed instructions, modelled cycles and most VGPRs of a kernel on "
                + target
                + ", and gpucc's instructions over clang's",
            List.of("gpucc", "clang", "Cycles", "clang's", "VGPRs", "clang's", "Ratio"));
    for (Path program : programs) {
      Code ours = measure(Compiler.GPUCC, program);
      Code theirs = measure(Compiler.CLANG, program);
      List<String> cells =
          LongStream.of(
                  ours.instructions(),
                  theirs.instructions(),
                  ours.cycles(),
                  theirs.cycles(),
                  ours.vgprs(),
                  theirs.vgprs())
              .mapToObj(Long::toString)
              .toList();
      table.add(
          program.getFileName().toString(),
          cells,
          (double) ours.instructions() / theirs.instructions());
    }
    table.finish();
  }

  /** A program that finds its own result wrong ends the benchmark. */
  private Code measure(Compiler compiler, Path program) throws IOException {
    Command compile = compiler.command(program, target, scratch);
    Path object = scratch.resolve("program.o");
    Path executable = scratch.resolve("program");
    Path statistics = Files.writeString(scratch.resolve("statistics"), "");
    compile.with("-c", "-o", object).output();
    Project.gpucc(object, "-o", executable).output();
    Command.of(executable).env("GPUCC_DEVICE", "emulator").env("GPUCC_STATS", statistics).output();
    String launches = Files.readString(statistics);
    String assembly = compile.with("--cuda-device-only", "-S", "-o", "-").output();
    return new Code(
        numbersAfter("\"instructions\":", launches).sum(),
        numbersAfter("\"cycles\":", launches).sum(),
        numbersAfter(".vgpr_count:", assembly).max().orElse(0));
  }

  private static LongStream numbersAfter(String key, String text) {
    return Pattern.compile(Pattern.quote(key) + "\\s*(\\d+)")
        .matcher(text)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)));
  }
}
