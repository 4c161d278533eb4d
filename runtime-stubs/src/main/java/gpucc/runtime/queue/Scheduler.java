package gpucc.runtime.queue;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.Progress;
import gpucc.emulator.memory.AccessListener;
import gpucc.runtime.abi.Watch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs each operation as soon as those that it depends on are done, on a thread that runs nothing
 * else meanwhile. So kernels of different streams can wait for each other, and for the host.
 */
public final class Scheduler {
  /** A longer queue makes its submitter wait, as on a GPU. */
  private static final int LONGEST_QUEUE = 4096;

  private static final long CALLBACK_STACK_BYTES = 8 << 20;

  /** A thread that has not called yet may be about to release a kernel. */
  private static final long DEADLOCK_NANOSECONDS = 5_000_000_000L;

  /** How long a watched copy leaves the host to touch its target too early. */
  private static final long WATCH_NANOSECONDS = 50_000_000;

  private final Progress progress;
  private final Consumer<DeviceFault> onFault;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform()
              .daemon()
              .stackSize(CALLBACK_STACK_BYTES)
              .uncaughtExceptionHandler(Scheduler::crash)
              .factory());

  private final Map<Integer, Stream> legacyStreams = new HashMap<>();

  /** The streams whose last operation the host has not seen done. */
  private final Set<Stream> unseen = new LinkedHashSet<>();

  private @Nullable RaceCheck races;
  private int streams;
  private volatile int hostThreads = 1;
  private int waitingThreads;
  private boolean hostIsStuck;

  public Scheduler(Progress progress, Consumer<DeviceFault> onFault) {
    this.progress = progress;
    this.onFault = onFault;
    progress.waitAtLeast(DEADLOCK_NANOSECONDS);
    progress.join();
  }

  private static void crash(Thread thread, Throwable cause) {
    System.err.println("gpucc: internal error of the emulator");
    cause.printStackTrace(System.err);
    Runtime.getRuntime().halt(1);
  }

  public void setHostThreads(int count) {
    hostThreads = count;
  }

  public synchronized void checkRaces(Watch table, int count) {
    races = new RaceCheck(new HostWatches(table, count), onFault);
  }

  public synchronized Stream legacy(int device) {
    return legacyStreams.computeIfAbsent(device, _ -> new Stream(0, device, false));
  }

  public synchronized Stream newStream(int device, boolean blocking) {
    return new Stream(++streams, device, blocking);
  }

  /** Adds work to a stream, after its earlier work and after {@code event}. */
  public Operation submit(Stream stream, Work work, @Nullable Operation event) {
    Operation operation;
    synchronized (this) {
      if (stream.unfinished >= LONGEST_QUEUE) {
        waitUntil(() -> stream.unfinished < LONGEST_QUEUE / 2);
      }
      operation = enqueue(stream, work, event);
      if (operation.unfinishedDependencies > 0) return operation;
    }
    if (work.kind() == Work.Kind.QUICK && !isWatched(operation)) {
      for (Operation follower : perform(operation)) start(follower);
    } else {
      start(operation);
    }
    return operation;
  }

  private Operation enqueue(Stream stream, Work work, @Nullable Operation event) {
    Stream legacy = legacy(stream.device);
    List<Operation> after = workOf(stream);
    if (event != null) after.add(event);
    if (stream.blocking && legacy.last != null) after.add(legacy.last);
    Operation operation =
        new Operation(stream, work, stream.last == null ? 1 : stream.last.number + 1);
    for (Operation earlier : after) {
      if (earlier.done) continue;
      earlier.followers.add(operation);
      operation.unfinishedDependencies++;
    }
    if (races != null) races.submitted(operation, after);
    stream.last = operation;
    stream.unfinished++;
    unseen.add(stream);
    stream.ahead.clear();
    if (stream.blocking) legacy.ahead.add(stream);
    return operation;
  }

  /** What a wait for a stream waits for. */
  public synchronized List<Operation> workOf(Stream stream) {
    List<Operation> work = lastOf(stream.ahead);
    if (stream.last != null) work.add(stream.last);
    return work;
  }

  public synchronized List<Operation> allWork(int device) {
    List<Operation> work = lastOf(unseen);
    work.removeIf(operation -> operation.stream.device != device);
    return work;
  }

  private static List<Operation> lastOf(Set<Stream> some) {
    List<Operation> work = new ArrayList<>();
    for (Stream stream : some) {
      if (stream.last != null) work.add(stream.last);
    }
    return work;
  }

  /** A thread goes on with one of the operations that it has made ready. */
  private void start(Operation first) {
    threads.execute(
        () -> {
          for (List<Operation> ready = perform(first); !ready.isEmpty(); ) {
            for (Operation other : ready.subList(1, ready.size())) start(other);
            ready = perform(ready.getFirst());
          }
        });
  }

  /** Gives the operations that were waiting only for this one. */
  private List<Operation> perform(Operation operation) {
    // A launch's own threads say whether it is stuck.
    boolean counts = operation.work.kind() != Work.Kind.KERNEL;
    if (counts) progress.join();
    AccessListener listener = begin(operation);
    try {
      operation.work.action().accept(listener);
    } catch (DeviceFault fault) {
      onFault.accept(fault);
    }
    if (counts) progress.leave();
    return finish(operation);
  }

  private synchronized boolean isWatched(Operation operation) {
    return races != null && operation.work.hostPages().stream().anyMatch(Work.HostPages::written);
  }

  /** A copy's target is open to the host while the copy runs, so that should not be at once. */
  private synchronized AccessListener begin(Operation operation) {
    RaceCheck check = races;
    if (check == null) return AccessListener.NONE;
    long deadline = operation.submitNanoseconds + WATCH_NANOSECONDS;
    while (isWatched(operation) && waitingThreads == 0 && System.nanoTime() < deadline) pause(1);
    return check.started(operation);
  }

  private synchronized List<Operation> finish(Operation operation) {
    if (races != null) races.finished(operation);
    operation.endNanoseconds = System.nanoTime();
    operation.done = true;
    operation.stream.unfinished--;
    List<Operation> ready = new ArrayList<>(1);
    for (Operation follower : operation.followers) {
      if (--follower.unfinishedDependencies == 0) ready.add(follower);
    }
    operation.followers.clear();
    if (operation.awaited || operation.stream.unfinished == LONGEST_QUEUE / 2 - 1) notifyAll();
    return ready;
  }

  public synchronized void await(List<Operation> operations) {
    for (Operation operation : operations) awaitUnseen(operation);
    see(operations);
  }

  /** Waits, but gives the host no right to what the operation used. */
  public synchronized void awaitUnseen(Operation operation) {
    operation.awaited = true;
    if (!operation.done) waitUntil(() -> operation.done);
  }

  /** Says whether the operations are done. */
  public synchronized boolean poll(List<Operation> operations) {
    for (Operation operation : operations) {
      if (!operation.done) return false;
    }
    see(operations);
    return true;
  }

  private void see(List<Operation> operations) {
    for (Operation operation : operations) {
      if (operation == operation.stream.last) unseen.remove(operation.stream);
    }
    if (races != null) races.hostSaw(operations);
  }

  private void waitUntil(BooleanSupplier condition) {
    countWaiting(1);
    while (!condition.getAsBoolean()) pause(0);
    countWaiting(-1);
  }

  private void countWaiting(int change) {
    waitingThreads += change;
    boolean stuck = waitingThreads > 0 && waitingThreads >= hostThreads;
    if (stuck != hostIsStuck) progress.setStuck(stuck);
    hostIsStuck = stuck;
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private synchronized void pause(long milliseconds) {
    try {
      wait(milliseconds);
    } catch (InterruptedException e) {
      throw new IllegalStateException("nothing interrupts the emulator's threads", e);
    }
  }
}
