package gpucc.benchmark;

import gpucc.testing.Command;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  private static final String THREE_MORE_TARGETS =
      "--offload-arch=gfx90a --offload-arch=gfx1030 --offload-arch=gfx1100";

  private enum Part {
    TIME,
    DEVICE_TIME,
    FAT_BINARY,
    LARGE,
    OPENCL,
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
    List<Compiler> all = Stream.of(Compiler.values()).filter(Compiler::isInstalled).toList();
    List<Compiler> withClang = List.of(Compiler.GPUCC, Compiler.CLANG);
    for (Part part : parts) {
      switch (part) {
        case TIME -> time("-O3 -c", all, programs, "-c");
        case DEVICE_TIME ->
            time("-O3 --cuda-device-only -S", withClang, programs, "--cuda-device-only -S");
        case FAT_BINARY ->
            time(
                "-O3 -c for four targets",
                withClang,
                programs.subList(0, 1),
                "-c " + THREE_MORE_TARGETS);
        case LARGE -> timeLargeInputs(all, withClang);
        case OPENCL ->
            time(
                "OpenCL C to a code object",
                withClang,
                List.of(
                    write("20-lines.cl", LargeInputs.openCl(20)),
                    write("5000-lines.cl", LargeInputs.openCl(5000))),
                "-cl-std=CL1.2");
        case CODE -> compareCode();
      }
    }
    return 0;
  }

  private void timeLargeInputs(List<Compiler> all, List<Compiler> withClang) throws IOException {
    time(
        "-O3 -c of a kernel template",
        all,
        List.of(write("200-instantiations.hip", LargeInputs.instantiations(200))),
        "-c");
    List<Path> large =
        List.of(
            write("20000-lines.hip", LargeInputs.lines(20000)),
            write("50000-instructions.hip", LargeInputs.unrolled(50000)));
    time("-O3 -c of large files", withClang, large, "-c");
    List<Path> rescaled =
        List.of(
            write("2000-instantiations.hip", LargeInputs.instantiations(2000)),
            write("2000-lines.hip", LargeInputs.lines(2000)),
            write("5000-instructions.hip", LargeInputs.unrolled(5000)));
    time("The same at ten times, or a tenth of, the size", List.of(Compiler.GPUCC), rescaled, "-c");
  }

  private Path write(String name, String source) throws IOException {
    return Files.writeString(scratch.resolve(name), source);
  }

  private void time(String title, List<Compiler> compilers, List<Path> sources, String flags)
      throws IOException {
    Timings timings = new Timings(title, compilers, runs, scratch);
    for (Path source : sources) timings.add(source, target, flags);
    timings.finish();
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
