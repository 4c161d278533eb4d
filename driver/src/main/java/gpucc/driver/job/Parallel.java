package gpucc.driver.job;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Runs independent jobs on all the cores. */
public final class Parallel {
  private Parallel() {}

  /** The results in the order of the items. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> job) {
    if (items.size() == 1) return List.of(job.apply(items.getFirst()));
    Semaphore cores = new Semaphore(Runtime.getRuntime().availableProcessors());
    List<Task<R>> tasks = new ArrayList<>();
    for (T item : items) {
      cores.acquireUninterruptibly();
      tasks.add(
          new Task<>(
              () -> {
                try {
                  return job.apply(item);
                } finally {
                  cores.release();
                }
              }));
    }
    List<R> results = new ArrayList<>();
    for (Task<R> task : tasks) results.add(task.await());
    return results;
  }
}
