package gpucc.benchmark;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Times whole programs on the emulator, with its start and the JIT's warm-up. Oclgrind would need
 * minutes for the same grid, so its time is scaled up from a small one, less its own start.
 */
final class EmulatorSpeed {
  private static final List<String> KERNELS =
      List.of("forces", "tiles", "stencil", "hashes", "collatz");
  private static final int GROUPS = 8192;
  private static final int PEER_GROUPS = 24;
  private static final int START_RUNS = 11;

  private final Bench bench;
  private final Report report;
  private final Path sources =
      Project.root().resolve("test/src/main/resources/gpucc/benchmark/emulator");

  private EmulatorSpeed(Bench bench, Report report) {
    this.bench = bench;
    this.report = report;
  }

  static void measure(Bench bench, Report report) throws IOException {
    EmulatorSpeed speed = new EmulatorSpeed(bench, report);
    speed.kernels();
    speed.besideNativeCode();
    speed.start();
  }

  private void kernels() throws IOException {
    Command launcher = Command.of(build("launch.cpp"), build("kernels.cl"));
    Table table =
        new Table(
            "OpenCL kernels on " + GROUPS + " groups of 256, in milliseconds",
            "Kernel",
            "Two cores",
            "One core",
            "Oclgrind",
            "Speed-up",
            "Two over one");
    for (String kernel : KERNELS) {
      Command launch = launcher.with(kernel, GROUPS);
      double[] own = bench.time(List.of(onCores("0,1", launch), onCores("0", launch)));
      double[] peer =
          new Bench(1, bench.scratch())
              .time(List.of(oclgrind(kernel, 2), oclgrind(kernel, 2 + PEER_GROUPS)));
      double scaled = (peer[1] - peer[0]) / PEER_GROUPS * GROUPS;
      table.row(
          kernel,
          own[0],
          own[1],
          scaled,
          report.series(Goal.EMULATOR_SPEED).add(kernel, scaled / own[0]),
          report.series(Goal.EMULATOR_CORES).add(kernel, own[1] / own[0]));
    }
  }

  private void besideNativeCode() {
    Command program = Command.of(build("native.cu")).env("GPUCC_DEVICE", "emulator");
    Table table =
        new Table("Processor time, in milliseconds", "Work", "Emulator", "Native", "Ratio");
    for (String work : List.of("product", "stencil", "forces")) {
      String[] times = program.with(work).output().split(" ", -1);
      double own = Double.parseDouble(times[0]);
      double peer = Double.parseDouble(times[1]);
      table.row(work, own, peer, report.series(Goal.EMULATOR_NATIVE).add(work, own / peer));
    }
  }

  private void start() throws IOException {
    Path empty =
        bench.write("Empty.java", "class Empty { public static void main(String[] a) {} }");
    ToolProvider.getSystemJavaCompiler().run(null, null, null, empty.toString());
    Command jvm =
        Command.of(Project.home().resolve("jre/bin/java"), "-cp", bench.scratch(), "Empty");
    Command program = Command.of(build("start.cu")).env("GPUCC_DEVICE", "emulator");
    double[] times = new Bench(START_RUNS, bench.scratch()).time(List.of(program, jvm));
    new Table("Starting, in milliseconds", "Program", "Emulator", "Empty JVM", "Ratio")
        .row(
            "start.cu",
            times[0],
            times[1],
            report.series(Goal.EMULATOR_START).add("start.cu", times[0] / times[1]));
  }

  private Path build(String source) {
    Path output = bench.scratch().resolve(source + ".out");
    Project.gpucc("-O3", "--offload-arch=gfx942", sources.resolve(source), "-o", output).output();
    return output;
  }

  private static Command onCores(String cores, Command command) {
    return Command.of("taskset", "-c", cores)
        .with(command.words().toArray())
        .env("GPUCC_DEVICE", "emulator");
  }

  /** The same inputs as launch.cpp gives. */
  private Command oclgrind(String kernel, int groups) throws IOException {
    String simulation =
        """
        kernels.cl
        %s
        %d 1 1
        256 1 1
        <size=262144 float range=0:1:65535>
        <size=262144 float fill=0>
        """
            .formatted(kernel, 256 * groups);
    Path file = bench.write(groups + ".sim", simulation);
    return onCores("0,1", Oracle.tool("oclgrind-kernel", "--num-threads", 2, file)).in(sources);
  }
}
