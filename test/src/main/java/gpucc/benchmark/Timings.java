package gpucc.benchmark;

import gpucc.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One table of whole-process times. The first compiler is gpucc, and the rest are its peers. */
final class Timings {
  private final List<Compiler> compilers;
  private final int runs;
  private final Path scratch;
  private final Table table;

  Timings(String title, List<Compiler> compilers, int runs, Path scratch) {
    this.compilers = compilers;
    this.runs = runs;
    this.scratch = scratch;
    List<String> columns =
        new ArrayList<>(compilers.stream().map(compiler -> compiler.program).toList());
    columns.add("Speed-up");
    table = new Table(title + ": time in ms, and gpucc's speed-up over the fastest peer", columns);
  }

  /** The compilers take turns, so that a change in the machine's load touches them all. */
  void add(Path program, String target, String flags) throws IOException {
    double[][] times = new double[compilers.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < compilers.size(); i++) {
        Command command = compilers.get(i).command(program, target, scratch);
        times[i][run] =
            milliseconds(
                command.with((Object[]) flags.split(" ", -1)).with("-o", scratch.resolve("out")));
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

  void finish() {
    table.finish();
  }

  private static double milliseconds(Command command) {
    long start = System.nanoTime();
    return command.run().status() == 0 ? (System.nanoTime() - start) / 1e6 : Double.NaN;
  }
}
