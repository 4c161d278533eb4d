package gpucc.benchmark;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Times gpucc's NVRTC beside NVIDIA's, and its OpenCL platform beside PoCL, in programs that can
 * use either. Each prints the time of its first compile and that of a later one.
 */
record RunTimeCompiles(Bench bench, Report report, Table table, Goal firstGoal, Goal laterGoal) {
  private static final Path SOURCES =
      Project.root().resolve("test/src/main/resources/gpucc/benchmark/run-time");

  static void measure(Bench bench, Report report) {
    Path program = build(bench, "compile.cpp", "-ldl");
    RunTimeCompiles rows =
        new RunTimeCompiles(
            bench,
            report,
            table("NVRTC", "NVIDIA's"),
            Goal.FIRST_RUN_TIME_COMPILE,
            Goal.LATER_RUN_TIME_COMPILES);
    for (String kernel : List.of("saxpy", "formula", "product", "softmax")) {
      Path source = SOURCES.resolve(kernel + ".cu");
      rows.add(
          kernel,
          Command.of(program, Project.home().resolve("lib/libnvrtc.so"), source),
          Command.of(program, Oracle.nvrtc(), source));
    }
  }

  static void measureOpenCl(Bench bench, Report report) throws IOException {
    Path program = build(bench, "build.cpp", "-lOpenCL");
    String vendors = Project.gpucc("--print-opencl-vendors").output().strip();
    RunTimeCompiles rows =
        new RunTimeCompiles(
            bench,
            report,
            table("clBuildProgram", "PoCL's"),
            Goal.FIRST_OPENCL_BUILD,
            Goal.LATER_OPENCL_BUILDS);
    for (Path source :
        List.of(
            bench.write("20-lines.cl", LargeInputs.openCl(20)),
            bench.write("500-lines.cl", LargeInputs.openCl(500)),
            SOURCES.resolveSibling("emulator/kernels.cl"))) {
      Command builds = Command.of(program, source);
      rows.add(
          source.getFileName().toString(),
          builds.env("OCL_ICD_VENDORS", vendors),
          builds
              .env("OCL_ICD_VENDORS", Oracle.poclVendors())
              .env("POCL_KERNEL_CACHE", "0")
              .env("POCL_CACHE_DIR", bench.scratch()));
    }
  }

  private static Path build(Bench bench, String source, String library) {
    Path program = bench.scratch().resolve(source + ".out");
    Path headers = Project.home().resolve("include");
    Command.of("g++", "-O1", "-I" + headers, SOURCES.resolve(source), library, "-o", program)
        .output();
    return program;
  }

  private static Table table(String api, String peers) {
    return new Table(
        api + ", ms", "Kernel", "First", peers, "Speed-up", "Later", peers, "Speed-up");
  }

  private void add(String name, Command... ownAndPeer) {
    double[][] first = new double[ownAndPeer.length][bench.runs()];
    double[][] later = new double[ownAndPeer.length][bench.runs()];
    for (int run = 0; run < bench.runs(); run++) {
      for (int i = 0; i < ownAndPeer.length; i++) {
        String[] times = ownAndPeer[i].output().split(" ", -1);
        first[i][run] = Double.parseDouble(times[0]);
        later[i][run] = Double.parseDouble(times[1]);
      }
    }
    table.row(
        name,
        median(first[0]),
        median(first[1]),
        report.series(firstGoal).add(name, median(first[1]) / median(first[0])),
        median(later[0]),
        median(later[1]),
        report.series(laterGoal).add(name, median(later[1]) / median(later[0])));
  }

  private static double median(double[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }
}
