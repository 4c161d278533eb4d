package gpucc.runtime.queue;

import gpucc.emulator.memory.AccessListener;
import java.util.List;
import java.util.function.Consumer;

/**
 * Something that a stream does.
 *
 * @param name what a report of a race calls it
 * @param hostPages what the host must leave alone until it has waited for the work
 * @param action does the work, and tells the listener what memory it uses
 */
public record Work(
    String name, Kind kind, List<HostPages> hostPages, Consumer<AccessListener> action) {
  /** How work must be run. */
  public enum Kind {
    /** It ends by itself, so an idle stream does it during the call. */
    QUICK,
    KERNEL,
    /** It waits for something that may be outside the process. */
    WAIT,
    /** It is part of the host's program, which then knows that earlier work is done. */
    CALLBACK
  }

  /** Whole pages that a copy writes or reads. */
  public record HostPages(long start, long end, boolean written) {}

  public static Work quick(String name, Consumer<AccessListener> action) {
    return new Work(name, Kind.QUICK, List.of(), action);
  }

  public static Work kernel(String name, Consumer<AccessListener> action) {
    return new Work("kernel " + name, Kind.KERNEL, List.of(), action);
  }

  public static Work callback(Consumer<AccessListener> action) {
    return new Work("a callback", Kind.CALLBACK, List.of(), action);
  }
}
