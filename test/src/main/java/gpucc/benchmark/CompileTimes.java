package gpucc.benchmark;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The tables of compile time and memory. */
record CompileTimes(Bench bench, Report report, String target) {
  private static final List<Compiler> ALL =
      Stream.of(Compiler.values()).filter(Compiler::isInstalled).toList();
  private static final List<Compiler> WITH_CLANG = List.of(Compiler.GPUCC, Compiler.CLANG);
  private static final String THREE_MORE_TARGETS =
      " --offload-arch=gfx90a --offload-arch=gfx1030 --offload-arch=gfx1100";

  /** A generated input, and the size at which it is compared with a peer. */
  private record Large(String unit, int size, IntFunction<String> generator) {}

  private static final Large LINES = new Large("lines", 20_000, LargeInputs::lines);
  private static final Large UNROLLED = new Large("instructions", 50_000, LargeInputs::unrolled);
  private static final Large INSTANTIATIONS =
      new Large("instantiations", 2_000, LargeInputs::instantiations);
  private static final List<Large> SCALED =
      List.of(
          LINES,
          UNROLLED,
          INSTANTIATIONS,
          new Large("shuffling-branches", 1_000, LargeInputs::shufflingBranches),
          new Large("early-returns", 1_000, LargeInputs::earlyReturns),
          new Large("virtual-calls", 2_000, LargeInputs::virtualCalls),
          new Large("variables", 2_000, LargeInputs::variables),
          new Large("loops", 1_000, LargeInputs::loops),
          new Large("cases", 2_000, LargeInputs::cases),
          new Large("lambdas", 500, LargeInputs::lambdas));

  void objects(List<Path> programs) throws IOException {
    List<String> columns = columns(ALL);
    columns.addAll(List.of("g++ alone", "gpucc adds"));
    Table table = new Table("`-O3 -c`, in ms", columns);
    for (Path program : programs) {
      List<Command> commands = commands(ALL, program, "-c");
      commands.add(HostFloor.command(program, bench.scratch()).with("-c", "-o", output()));
      double[] times = bench.time(commands);
      double floor = times[ALL.size()];
      List<Object> cells = cells(Goal.COMPILE, program, Arrays.copyOf(times, ALL.size()));
      cells.add(floor);
      cells.add(report.series(Goal.HOST_FLOOR).add(nameOf(program), times[0] - floor));
      table.row(cells.toArray());
    }
  }

  void deviceOnly(List<Path> programs) throws IOException {
    compare(Goal.DEVICE_ONLY, WITH_CLANG, programs, "--cuda-device-only -S");
  }

  void syntaxOnly(List<Path> programs) throws IOException {
    compare(Goal.SYNTAX_ONLY, WITH_CLANG, programs, "-fsyntax-only");
  }

  void fatBinaries(List<Path> programs) throws IOException {
    compare(Goal.FAT_BINARY, WITH_CLANG, programs, "-c" + THREE_MORE_TARGETS);
  }

  void libraries() throws IOException {
    Path sources = Project.root().resolve("test/src/test/libraries");
    compare(
        Goal.LIBRARIES,
        List.of(Compiler.GPUCC, Compiler.NVCC),
        List.of(sources.resolve("cccl.cu"), sources.resolve("eigen.cu")),
        "-c -I/usr/include/eigen3");
  }

  void openCl() throws IOException {
    List<Path> sources =
        List.of(
            bench.write("20-lines.cl", LargeInputs.openCl(20)),
            bench.write("5000-lines.cl", LargeInputs.openCl(5000)));
    compare(Goal.OPENCL, WITH_CLANG, sources, "-cl-std=CL1.2");
  }

  void largeInputs() throws IOException {
    compare(Goal.INSTANTIATIONS, ALL, List.of(write(INSTANTIATIONS, 10)), "-c");
    List<Path> large = List.of(write(LINES, 1), write(UNROLLED, 1));
    compare(Goal.LARGE_TIME, WITH_CLANG, large, "-c");
    Table table = new Table("Peak memory, in MB", "Program", "gpucc", "clang", "Ratio");
    for (Path source : large) {
      List<Command> commands = commands(WITH_CLANG, source, "-c");
      double ours = bench.peakMemory(commands.getFirst());
      double theirs = bench.peakMemory(commands.getLast());
      String name = nameOf(source);
      table.row(name, ours, theirs, report.series(Goal.LARGE_MEMORY).add(name, ours / theirs));
    }
  }

  void scaling() throws IOException {
    Table table =
        new Table(
            "Beside a tenth of the input",
            "Program",
            "ms",
            "Tenth",
            "Ratio",
            "MB",
            "Tenth",
            "Ratio");
    for (Large input : SCALED) {
      Path source = write(input, 1);
      Command whole = command(Compiler.GPUCC, source, "-c");
      Command tenth = command(Compiler.GPUCC, write(input, 10), "-c");
      double[] times = bench.time(List.of(whole, tenth));
      double[] memory = {bench.peakMemory(whole), bench.peakMemory(tenth)};
      String name = nameOf(source);
      table.row(
          name,
          times[0],
          times[1],
          report.series(Goal.SCALING_TIME).add(name, times[0] / times[1]),
          memory[0],
          memory[1],
          report.series(Goal.SCALING_MEMORY).add(name, memory[0] / memory[1]));
    }
  }

  private Path write(Large input, int divisor) throws IOException {
    int size = input.size / divisor;
    return bench.write(size + "-" + input.unit + ".hip", input.generator.apply(size));
  }

  private void compare(Goal goal, List<Compiler> compilers, List<Path> programs, String flags)
      throws IOException {
    Table table = new Table(goal.what + ", in ms", columns(compilers));
    for (Path program : programs) {
      table.row(cells(goal, program, bench.time(commands(compilers, program, flags))).toArray());
    }
  }

  private static List<String> columns(List<Compiler> compilers) {
    List<String> columns = new ArrayList<>(List.of("Program"));
    for (Compiler compiler : compilers) columns.add(compiler.program);
    columns.add("Speed-up");
    return columns;
  }

  /** The first time is gpucc's, and the rest are its peers'. */
  private List<Object> cells(Goal goal, Path program, double[] times) {
    if (Double.isNaN(times[0])) throw new IllegalStateException("gpucc refuses " + program);
    double fastestPeer =
        Arrays.stream(times).skip(1).filter(Double::isFinite).min().orElse(Double.NaN);
    List<Object> cells = new ArrayList<>(List.of(nameOf(program)));
    for (double time : times) cells.add(time);
    cells.add(report.series(goal).add(nameOf(program), fastestPeer / times[0]));
    return cells;
  }

  private List<Command> commands(List<Compiler> compilers, Path program, String flags)
      throws IOException {
    List<Command> commands = new ArrayList<>();
    for (Compiler compiler : compilers) commands.add(command(compiler, program, flags));
    return commands;
  }

  private Command command(Compiler compiler, Path program, String flags) throws IOException {
    return compiler
        .command(program, target, bench.scratch())
        .with((Object[]) flags.split(" ", -1))
        .with("-o", output());
  }

  private Path output() {
    return bench.scratch().resolve("out");
  }

  static String nameOf(Path program) {
    return program.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }
}
