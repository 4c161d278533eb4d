package gpucc.emulator;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a device runs.
 *
 * @param threads the host threads that run blocks
 * @param statisticsFile where to append one JSON line for each launch
 * @param hotRuns at which of its runs a block of instructions is compiled
 */
public record DeviceOptions(
    int threads, @Nullable Path statisticsFile, Checks checks, int hotRuns) {
  /** About where interpreting a block has cost as much as compiling it will. */
  private static final int HOT_RUNS = Integer.getInteger("gpucc.hotRuns", 40_000);

  public DeviceOptions(int threads, @Nullable Path statisticsFile, Checks checks) {
    this(threads, statisticsFile, checks, HOT_RUNS);
  }

  /** How strict the checks of memory are. */
  public enum Checks {
    /** As on hardware, an allocation of device memory ends where its last page does. */
    PAGES,
    BYTES,
    /** Also races in shared memory, and reads of uninitialised memory. */
    RACES
  }

  public boolean checkRaces() {
    return checks == Checks.RACES;
  }

  /** Reads {@code GPUCC_STATS} and {@code GPUCC_CHECK}, and uses all cores. */
  public static DeviceOptions fromEnvironment() {
    String statistics = System.getenv("GPUCC_STATS");
    return new DeviceOptions(
        Runtime.getRuntime().availableProcessors(),
        statistics == null || statistics.isEmpty() ? null : Path.of(statistics),
        switch (String.valueOf(System.getenv("GPUCC_CHECK"))) {
          case "pages" -> Checks.PAGES;
          case "race" -> Checks.RACES;
          default -> Checks.BYTES;
        });
  }
}
