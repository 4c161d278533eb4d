package gpucc.driver.job;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Work on a thread of its own, with a stack deep enough for the front end's nesting limits. */
public final class Task<T> {
  private static final long STACK_BYTES = 512L << 20;

  private final FutureTask<T> future;

  public Task(Supplier<T> work) {
    future = new FutureTask<>(work::get);
    Thread thread = new Thread(null, future, "gpucc", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits for the result, and throws what the work threw. */
  public T await() {
    try {
      return future.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) throw error;
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
