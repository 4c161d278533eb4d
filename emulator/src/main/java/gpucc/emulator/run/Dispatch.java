package gpucc.emulator.run;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.Dim3;
import gpucc.emulator.Launch;
import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.wave.GroupShape;
import gpucc.isa.program.KernelDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One launch. The launching thread takes blocks in order, and calls in other threads once the
 * launch has proved long enough to be worth waking them.
 */
public final class Dispatch {
  private static final long NANOSECONDS_ALONE = 200_000;

  final KernelCode code;
  final Launch launch;
  final Services services;
  final GroupShape shape;
  final InitialState initialState;
  final AccessListener listener;

  private final long started = System.nanoTime();
  private final AtomicLong nextBlock = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Statistics statistics = new Statistics();
  private final List<CompletableFuture<Void>> helpers = new ArrayList<>();
  private boolean recruited;

  private Dispatch(
      KernelCode code,
      Launch launch,
      Services services,
      InitialState initialState,
      AccessListener listener) {
    this.code = code;
    this.launch = launch;
    this.services = services;
    this.shape = shape(code, launch, services);
    this.initialState = initialState;
    this.listener = listener;
  }

  /**
   * Runs a kernel to its end.
   *
   * @throws DeviceFault if the launch is invalid or the kernel faults
   */
  public static Statistics run(
      KernelCode code,
      Launch launch,
      byte[] arguments,
      Services services,
      AccessListener listener) {
    LaunchLimits.check(code, launch);
    GroupShape shape = shape(code, launch, services);
    List<String> formats = code.image.object().printfFormats();
    if (!formats.isEmpty()) services.printfTurn.lock();
    try (ArgumentSegment inputs = new ArgumentSegment(code, launch, shape, arguments, services)) {
      var state = new InitialState(code, launch.block(), inputs.packet(), inputs.queueAddress());
      return new Dispatch(code, launch, services, state, listener).run();
    } finally {
      services.printPending(formats);
      if (!formats.isEmpty()) services.printfTurn.unlock();
    }
  }

  /** Runs a packet whose maker also serves the kernel's printf and malloc. */
  public static Statistics run(KernelCode code, Packet packet, long queue, Services services) {
    Launch launch = packet.launch(code);
    LaunchLimits.checkForHardware(code, launch);
    InitialState state = new InitialState(code, launch.block(), packet, queue);
    return new Dispatch(code, launch, services, state, AccessListener.NONE).run();
  }

  private Statistics run() {
    work(true);
    for (CompletableFuture<Void> helper : helpers) helper.join();
    Throwable thrown = failure.get();
    if (thrown instanceof RuntimeException exception) throw exception;
    if (thrown instanceof Error error) throw error;
    statistics.estimateCycles(
        code.target, code.residentBlocks(shape.threads(), launch.dynamicLdsBytes()));
    return statistics;
  }

  private static GroupShape shape(KernelCode code, Launch launch, Services services) {
    KernelDescriptor descriptor = code.descriptor;
    int scratch = descriptor.scratchBytes();
    if (descriptor.dynamicStack()) scratch = Math.max(scratch, launch.stackBytes());
    boolean enabled = descriptor.inputs().contains(KernelDescriptor.Input.PRIVATE_SEGMENT);
    return new GroupShape(
        (int) launch.block().volume(),
        descriptor.waveSize(),
        Math.min(256, descriptor.vgprs()),
        Math.min(256, descriptor.agprs()),
        descriptor.ldsBytes() + launch.dynamicLdsBytes(),
        enabled ? Math.ceilDiv(scratch, 4) * 4 : 0,
        descriptor.namedBarriers(),
        services.options().checkRaces());
  }

  private void work(boolean launching) {
    Statistics counted = new Statistics();
    services.progress().join();
    try {
      new Worker(this, counted, launching).run();
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    } finally {
      services.progress().leave();
    }
    synchronized (statistics) {
      statistics.add(counted);
    }
  }

  /** Called by the launching thread between turns. */
  void recruitIfWorthwhile() {
    if (recruited || System.nanoTime() - started < NANOSECONDS_ALONE) return;
    recruited = true;
    long left = launch.grid().volume() - nextBlock.get();
    for (int i = 0; i < Math.min(left, services.options().threads() - 1); i++) {
      helpers.add(CompletableFuture.runAsync(() -> work(false), services.helpers()));
    }
  }

  /** The index of a block that has not started, or -1. */
  long claimBlock() {
    long index = nextBlock.getAndIncrement();
    return index < launch.grid().volume() ? index : -1;
  }

  Dim3 blockPosition(long index) {
    return launch.grid().position(index);
  }

  boolean mustStop() {
    return failure.get() != null || services.isHalted();
  }
}
