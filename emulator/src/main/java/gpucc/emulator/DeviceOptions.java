package gpucc.emulator;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a device runs.
 *
 * @param threads the host threads that run blocks
 * @param statisticsFile where to append one JSON line for each launch
 * @param checkRaces whether to report shared-memory races and reads of uninitialised memory
 */
public record DeviceOptions(int threads, @Nullable Path statisticsFile, boolean checkRaces) {
  /** Reads {@code GPUCC_STATS} and {@code GPUCC_CHECK}, and uses all cores. */
  public static DeviceOptions fromEnvironment() {
    String statistics = System.getenv("GPUCC_STATS");
    return new DeviceOptions(
        Runtime.getRuntime().availableProcessors(),
        statistics == null || statistics.isEmpty() ? null : Path.of(statistics),
        "race".equals(System.getenv("GPUCC_CHECK")));
  }
}
