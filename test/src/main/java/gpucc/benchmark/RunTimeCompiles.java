package gpucc.benchmark;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Times gpucc's NVRTC and NVIDIA's, from source to machine code, in a program that opens either.
 */
final class RunTimeCompiles {
  private static final Path SOURCES =
      Project.root().resolve("test/src/main/resources/gpucc/benchmark/run-time");

  private RunTimeCompiles() {}

  static void measure(Bench bench, Report report) {
    Path program = bench.scratch().resolve("compile");
    Command.of(
            "g++",
            "-O1",
            "-I" + Project.home().resolve("include"),
            SOURCES.resolve("compile.cpp"),
            "-ldl",
            "-o",
            program)
        .output();
    List<Path> libraries = List.of(Project.home().resolve("lib/libnvrtc.so"), Oracle.nvrtc());
    Table table =
        new Table(
            "NVRTC, ms",
            "Kernel",
            "First",
            "NVIDIA's",
            "Speed-up",
            "Later",
            "NVIDIA's",
            "Speed-up");
    for (String kernel : List.of("saxpy", "formula", "product", "softmax")) {
      double[][] first = new double[libraries.size()][bench.runs()];
      double[][] later = new double[libraries.size()][bench.runs()];
      for (int run = 0; run < bench.runs(); run++) {
        for (int i = 0; i < libraries.size(); i++) {
          String[] times =
              Command.of(program, libraries.get(i), SOURCES.resolve(kernel + ".cu"))
                  .output()
                  .split(" ", -1);
          first[i][run] = Double.parseDouble(times[0]);
          later[i][run] = Double.parseDouble(times[1]);
        }
      }
      table.row(
          kernel,
          median(first[0]),
          median(first[1]),
          report
              .series(Goal.FIRST_RUN_TIME_COMPILE)
              .add(kernel, median(first[1]) / median(first[0])),
          median(later[0]),
          median(later[1]),
          report
              .series(Goal.LATER_RUN_TIME_COMPILES)
              .add(kernel, median(later[1]) / median(later[0])));
    }
  }

  private static double median(double[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }
}
