package gpucc.ir.pass;

import gpucc.ir.Function;
import gpucc.ir.Module;
import gpucc.ir.Verifier;
import gpucc.ir.text.IrPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs passes in order, and times, verifies and prints after each one. One runner serves all the
 * pipelines of a compilation: once it has stopped, it runs nothing more.
 */
public final class PassRunner {
  /**
   * What the user asked to see.
   *
   * @param printAfter pass names, or {@code all}
   * @param stopAfter stops after the first pass with this name
   * @param output takes what {@code printAfter} prints
   */
  public record Options(
      boolean verify, Set<String> printAfter, @Nullable String stopAfter, Consumer<String> output) {
    public static Options quiet(boolean verify) {
      return new Options(verify, Set.of(), null, text -> {});
    }
  }

  /** In instructions. Below it, starting threads costs more than it saves. */
  private static final int PARALLEL_SIZE = 20_000;

  private static final long WORKER_STACK = 256L << 20;

  private final Options options;
  private final Map<String, Long> nanoseconds = new LinkedHashMap<>();
  private boolean stopped;

  public PassRunner(Options options) {
    this.options = options;
  }

  public Options options() {
    return options;
  }

  /** Runs the passes, and returns false if {@code --stop-after} has ended the compilation. */
  public boolean run(List<Pass> passes, Module module) {
    for (Pass pass : passes) {
      if (stopped) break;
      long start = System.nanoTime();
      if (pass instanceof Pass.OnFunctions each) {
        run(each, module.definedFunctions());
      } else {
        run((Pass.OnModule) pass, module);
      }
      if (finished(pass.name(), start)) print(pass.name(), IrPrinter.print(module));
    }
    return !stopped;
  }

  /**
   * Runs one pass without printing or timing it. Large modules use all cores, and the first
   * function's error is reported, whichever came first.
   */
  public void run(Pass.OnFunctions pass, List<Function> functions) {
    long size = 0;
    for (Function function : functions) size += function.valueCount();
    int threads =
        size < PARALLEL_SIZE
            ? 1
            : Math.min(functions.size(), Runtime.getRuntime().availableProcessors());
    if (threads <= 1) {
      for (Function function : functions) run(pass, function);
      return;
    }
    List<FutureTask<?>> tasks = new ArrayList<>();
    for (Function function : functions) {
      tasks.add(new FutureTask<>(() -> run(pass, function), true));
    }
    // A task runs once, in whichever thread gets to it first.
    Runnable worker = () -> tasks.forEach(FutureTask::run);
    for (int n = 1; n < threads; n++) {
      Thread.ofPlatform().daemon().stackSize(WORKER_STACK).start(worker);
    }
    worker.run();
    for (FutureTask<?> task : tasks) await(task);
  }

  private static void await(FutureTask<?> task) {
    try {
      task.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) throw error;
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private void run(Pass.OnFunctions pass, Function function) {
    try {
      pass.body().accept(function);
      if (options.verify()) Verifier.verify(function);
    } catch (RuntimeException | AssertionError e) {
      throw PassFailure.blame(e, pass.name(), function);
    }
  }

  private void run(Pass.OnModule pass, Module module) {
    compute(
        pass.name(),
        () -> {
          pass.body().accept(module);
          if (options.verify()) Verifier.verify(module);
          return module;
        });
  }

  /** Runs a step that has a result, and names it if it fails. */
  public static <T> T compute(String name, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException | AssertionError e) {
      throw PassFailure.blame(e, name, null);
    }
  }

  /**
   * Accounts for a pass that began at {@code start}, by {@link System#nanoTime}, and returns
   * whether its result is to be printed. Pipelines over other forms than this IR call it
   * themselves.
   */
  public synchronized boolean finished(String name, long start) {
    nanoseconds.put(name, nanoseconds.getOrDefault(name, 0L) + System.nanoTime() - start);
    stopped |= name.equals(options.stopAfter());
    return options.printAfter().contains(name) || options.printAfter().contains("all");
  }

  public void print(String name, String text) {
    options.output().accept("; *** after " + name + " ***\n" + text);
  }

  public boolean hasStopped() {
    return stopped;
  }

  /** The time spent in each pass so far, in the order of first use. */
  public Map<String, Long> nanoseconds() {
    return Collections.unmodifiableMap(nanoseconds);
  }
}
