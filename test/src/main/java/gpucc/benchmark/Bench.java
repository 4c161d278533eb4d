package gpucc.benchmark;

import gpucc.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Measures whole processes.
 *
 * @param runs how often each command is timed
 * @param scratch a directory for inputs and outputs
 */
record Bench(int runs, Path scratch) {
  private static final Duration SAMPLING_INTERVAL = Duration.ofMillis(10);
  private static final double PAGES_PER_MEGABYTE = 256;

  Path write(String name, String text) throws IOException {
    return Files.writeString(scratch.resolve(name), text);
  }

  /**
   * The median time of each command in milliseconds, or NaN if it fails. The commands take turns,
   * so that a change in the machine's load touches them all.
   */
  double[] time(List<Command> commands) {
    double[][] times = new double[commands.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < commands.size(); i++) {
        long start = System.nanoTime();
        boolean succeeded = commands.get(i).run().status() == 0;
        times[i][run] = succeeded ? (System.nanoTime() - start) / 1e6 : Double.NaN;
      }
    }
    return Arrays.stream(times)
        .mapToDouble(one -> Arrays.stream(one).sorted().toArray()[runs / 2])
        .toArray();
  }

  /** The most memory that the command and its children hold together, in megabytes. */
  double peakMemory(Command command) {
    CompletableFuture<String> running = CompletableFuture.supplyAsync(command::output);
    long peak = 0;
    while (!running.isDone()) {
      peak = Math.max(peak, ProcessHandle.current().descendants().mapToLong(Bench::pages).sum());
      LockSupport.parkNanos(SAMPLING_INTERVAL.toNanos());
    }
    running.join();
    return peak / PAGES_PER_MEGABYTE;
  }

  private static long pages(ProcessHandle process) {
    try {
      String sizes = Files.readString(Path.of("/proc/" + process.pid() + "/statm"));
      return Long.parseLong(sizes.split(" ", -1)[1]);
    } catch (IOException ended) {
      return 0;
    }
  }
}
