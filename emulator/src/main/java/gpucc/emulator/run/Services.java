package gpucc.emulator.run;

import gpucc.emulator.DeviceOptions;
import gpucc.emulator.PrintSink;
import gpucc.emulator.Progress;
import gpucc.emulator.host.Hostcalls;
import gpucc.emulator.host.PrintfBuffer;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What the launches of one device share. Each part is made when a kernel first needs it. */
public final class Services {
  /** The size that ROCm gives the state of its device allocator. */
  private static final int HEAP_STATE_BYTES = 128 << 10;

  /** As in ROCm, launches that use the buffer of clang's buffered printf take turns. */
  final ReentrantLock printfTurn = new ReentrantLock();

  private final Progress progress = new Progress();
  private final DeviceOptions options;
  private final DeviceMemory memory;
  private final PrintSink output;
  private @Nullable PrintfBuffer printfBuffer;
  private volatile @Nullable Hostcalls hostcalls;
  private @Nullable ExecutorService helpers;
  private long heapAddress;
  private volatile boolean halted;

  public Services(DeviceOptions options, DeviceMemory memory, PrintSink output) {
    this.options = options;
    this.memory = memory;
    this.output = output;
  }

  public Progress progress() {
    return progress;
  }

  public void setHalted(boolean halted) {
    this.halted = halted;
  }

  boolean isHalted() {
    return halted;
  }

  DeviceOptions options() {
    return options;
  }

  DeviceMemory memory() {
    return memory;
  }

  synchronized PrintfBuffer printfBuffer() {
    if (printfBuffer == null) printfBuffer = new PrintfBuffer(memory);
    return printfBuffer;
  }

  synchronized Hostcalls hostcalls() {
    Hostcalls known = hostcalls;
    if (known == null) {
      known = new Hostcalls(memory);
      hostcalls = known;
    }
    return known;
  }

  synchronized long heapAddress() {
    if (heapAddress == 0) {
      heapAddress = memory.allocate(HEAP_STATE_BYTES, Allocation.Kind.RUNTIME).address();
    }
    return heapAddress;
  }

  synchronized ExecutorService helpers() {
    if (helpers == null) {
      helpers = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    }
    return helpers;
  }

  /** Answers the hostcalls that are waiting, and says whether there were any. */
  boolean serveHostcalls() {
    Hostcalls known = hostcalls;
    return known != null && known.serve();
  }

  synchronized void printPending(List<String> formats) {
    Hostcalls known = hostcalls;
    if (known != null) known.drain(output);
    if (printfBuffer != null && !formats.isEmpty()) printfBuffer.drain(formats, output);
  }
}
