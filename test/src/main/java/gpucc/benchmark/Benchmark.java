package gpucc.benchmark;

import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures gpucc beside its peers, and ends with the table of targets. */
@CommandLine.Command(name = "benchmark", mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
  private enum Part {
    OBJECT,
    DEVICE_ONLY,
    SYNTAX_ONLY,
    FAT_BINARY,
    LIBRARIES,
    OPENCL,
    OPENCL_BUILDS,
    NVRTC,
    LARGE,
    SCALING,
    CODE,
    MATRICES,
    EMULATOR
  }

  @Option(names = "--runs", description = "Timed runs of each command, of which the median counts.")
  private int runs = 3;

  @Option(
      names = "--target",
      split = ",",
      description = "The GPUs whose code is compared. Times are for the first.")
  private List<String> targets = List.of("gfx942", "gfx1100");

  @Option(
      names = "--part",
      split = ",",
      description = "What to measure: ${COMPLETION-CANDIDATES}; all by default.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--chart", description = "Also draw the speed-ups into this SVG file.")
  private @Nullable Path chart;

  @Parameters(
      description =
          "Programs; the project's kernels by default. NAME.args beside one holds its arguments, one a line.")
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
        programs = files.filter(file -> !file.toString().endsWith(".h")).sorted().toList();
      }
    }
    Bench bench = new Bench(runs, scratch);
    Report report = new Report();
    CompileTimes times = new CompileTimes(bench, report, targets.getFirst());
    for (Part part : parts) {
      switch (part) {
        case OBJECT -> times.objects(programs);
        case DEVICE_ONLY -> times.deviceOnly(programs);
        case SYNTAX_ONLY -> times.syntaxOnly(programs);
        case FAT_BINARY -> times.fatBinaries(programs);
        case LIBRARIES -> times.libraries();
        case OPENCL -> times.openCl();
        case NVRTC -> RunTimeCompiles.measure(bench, report);
        case OPENCL_BUILDS -> RunTimeCompiles.measureOpenCl(bench, report);
        case LARGE -> times.largeInputs();
        case SCALING -> times.scaling();
        case CODE -> {
          for (String target : targets) new CodeQuality(bench, report, target).compare(programs);
        }
        case MATRICES -> {
          for (String target : targets) new CodeQuality(bench, report, target).compareMatrices();
        }
        case EMULATOR -> EmulatorSpeed.measure(bench, report);
      }
    }
    report.print();
    if (chart != null) Files.writeString(chart, Chart.draw(report));
    return 0;
  }
}
