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
    return run(passes, module, () -> IrPrinter.print(module));
  }

  /**
   * The same for passes that work on another form of the module's functions. Each function goes
   * through a row of passes at once, which keeps it in the processor's caches.
   */
  public boolean run(List<Pass> passes, Module module, Supplier<String> printer) {
    List<Pass.OnFunctions> row = new ArrayList<>();
    for (Pass pass : passes) {
      if (stopped) break;
      stopped = pass.name().equals(options.stopAfter());
      boolean shown =
          options.printAfter().contains(pass.name()) || options.printAfter().contains("all");
      if (pass instanceof Pass.OnFunctions each) row.add(each);
      if (!stopped && !shown && pass instanceof Pass.OnFunctions) continue;
      runRow(row, module);
      row.clear();
      if (pass instanceof Pass.OnModule whole) run(whole, module);
      String text = shown ? printer.get() : "";
      if (!text.isEmpty()) options.output().accept("; *** after " + pass.name() + " ***\n" + text);
    }
    runRow(row, module);
    return !stopped;
  }

  /**
   * Large modules use all cores, and the first function's error is reported, whichever came first.
   */
  private void runRow(List<Pass.OnFunctions> row, Module module) {
    if (row.isEmpty()) return;
    List<Function> functions = module.definedFunctions();
    long size = 0;
    for (Function function : functions) size += function.valueCount();
    int threads =
        size < PARALLEL_SIZE
            ? 1
            : Math.min(functions.size(), Runtime.getRuntime().availableProcessors());
    if (threads <= 1) {
      for (Function function : functions) run(row, function);
      return;
    }
    List<FutureTask<?>> tasks = new ArrayList<>();
    for (Function function : functions) {
      tasks.add(new FutureTask<>(() -> run(row, function), true));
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

  private void run(List<Pass.OnFunctions> row, Function function) {
    for (Pass.OnFunctions pass : row) {
      long start = System.nanoTime();
      try {
        pass.body().accept(function);
        if (options.verify()) Verifier.verify(function);
      } catch (RuntimeException | AssertionError e) {
        throw PassFailure.blame(e, pass.name(), function);
      }
      account(pass.name(), start);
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
  public <T> T compute(String name, Supplier<T> step) {
    long start = System.nanoTime();
    try {
      return step.get();
    } catch (RuntimeException | AssertionError e) {
      throw PassFailure.blame(e, name, null);
    } finally {
      account(name, start);
    }
  }

  private synchronized void account(String name, long start) {
    nanoseconds.put(name, nanoseconds.getOrDefault(name, 0L) + System.nanoTime() - start);
  }

  /** The time spent in each pass so far by all threads, in the order of first use. */
  public Map<String, Long> nanoseconds() {
    return Collections.unmodifiableMap(nanoseconds);
  }
}
