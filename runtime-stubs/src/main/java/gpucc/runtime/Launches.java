package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.DeviceFault;
import gpucc.emulator.Dim3;
import gpucc.emulator.Kernel;
import gpucc.emulator.Launch;
import gpucc.emulator.memory.NativeMemory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Launches. As on a GPU, a kernel's fault is not the launch's result: every later call gives it,
 * until the device is reset.
 */
final class Launches {

  private static final int MAX_STACK_BYTES = 128 << 10;
  private static final int BUFFER_POINTER = 1;
  private static final int BUFFER_SIZE = 2;
  private static final int END_OF_EXTRAS = 3;

  private final class Run implements Runnable {
    private final Kernel kernel;
    private final Launch launch;
    private final byte[] arguments;

    Run(Kernel kernel, Launch launch, byte[] arguments) {
      this.kernel = kernel;
      this.launch = launch;
      this.arguments = arguments;
    }

    @Override
    public void run() {
      if (fault != null) return;
      try {
        device.launch(kernel, launch, arguments);
      } catch (DeviceFault e) {
        if (e.kind() == DeviceFault.Kind.INVALID_LAUNCH) throw e;
        boolean asserted = console.takeAssertionFailure();
        if (!asserted) Console.report(String.valueOf(e.getMessage()));
        fault = asserted ? HipError.ASSERT : HipError.of(e.kind());
      } finally {
        System.out.flush();
      }
    }
  }

  private final Device device;
  private final Console console;
  private final Modules modules;
  private final Streams streams;
  private int stackBytes = Launch.DEFAULT_STACK_BYTES;
  private @Nullable HipError fault;

  Launches(Device device, Console console, Modules modules, Streams streams) {
    this.device = device;
    this.console = console;
    this.modules = modules;
    this.streams = streams;
  }

  void requireNoFault() {
    if (fault != null) throw fault.failure();
  }

  void reset() {
    fault = null;
    stackBytes = Launch.DEFAULT_STACK_BYTES;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipLaunchKernel" -> launch(a, a.word(4), false);
      case "hipLaunchCooperativeKernel" -> launch(a, a.integer(4), true);
      case "hipModuleLaunchKernel" -> launchFunction(a, a.word(10), false);
      case "hipModuleLaunchCooperativeKernel" -> launchFunction(a, 0, true);
      case "hipDeviceSetLimit" -> {
        HipError.UNSUPPORTED_LIMIT.unless(a.integer(0) == 0);
        HipError.INVALID_VALUE.unless(a.word(1) >= 0 && a.word(1) <= MAX_STACK_BYTES);
        stackBytes = (int) a.word(1);
      }
      case "hipDeviceGetLimit" -> {
        HipError.UNSUPPORTED_LIMIT.unless(a.integer(1) == 0);
        a.setWord(0, stackBytes);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The launch that a {@code hipKernelNodeParams} describes. */
  Runnable ofNode(long parameters) {
    Kernel kernel = modules.kernel(NativeMemory.getLong(parameters + 24));
    Dim3 grid = Arguments.dim3At(parameters + 32);
    Launch launch =
        shape(
            kernel,
            grid,
            Arguments.dim3At(parameters),
            NativeMemory.getInt(parameters + 56),
            false);
    return run(
        kernel,
        launch,
        NativeMemory.getLong(parameters + 48),
        NativeMemory.getLong(parameters + 16));
  }

  private void launch(Arguments a, long sharedBytes, boolean cooperative) {
    Kernel kernel = modules.kernel(a.word(0));
    Launch launch = shape(kernel, a.dim3(1), a.dim3(2), sharedBytes, cooperative);
    streams.submit(a.word(5), run(kernel, launch, a.word(3), 0));
  }

  private void launchFunction(Arguments a, long extras, boolean cooperative) {
    Kernel kernel = modules.function(a.word(0));
    Dim3 grid = new Dim3(a.integer(1), a.integer(2), a.integer(3));
    Dim3 block = new Dim3(a.integer(4), a.integer(5), a.integer(6));
    Launch launch = shape(kernel, grid, block, a.integer(7), cooperative);
    streams.submit(a.word(8), run(kernel, launch, a.word(9), extras));
  }

  private Run run(Kernel kernel, Launch launch, long table, long extras) {
    return new Run(kernel, launch, extras == 0 ? gather(kernel, table) : packed(kernel, extras));
  }

  private Launch shape(
      Kernel kernel, Dim3 grid, Dim3 block, long sharedBytes, boolean cooperative) {
    HipError.INVALID_VALUE.unless(sharedBytes >= 0 && sharedBytes < 1 << 30);
    if (cooperative) {
      long blocks = KernelQueries.residentBlocks(kernel, (int) block.volume(), sharedBytes);
      HipError.COOPERATIVE_LAUNCH_TOO_LARGE.unless(
          grid.volume() <= blocks * DeviceQueries.MULTIPROCESSORS);
    }
    return new Launch(grid, block, (int) sharedBytes, stackBytes, cooperative);
  }

  /** Lays out the arguments that {@code table} points to. */
  private static byte[] gather(Kernel kernel, long table) {
    HipError.INVALID_VALUE.unless(table != 0 || kernel.arguments().isEmpty());
    byte[] bytes = new byte[kernel.argumentBytes()];
    long entry = table;
    for (Kernel.Argument argument : kernel.arguments()) {
      byte[] value = NativeMemory.read(NativeMemory.getLong(entry), argument.size());
      System.arraycopy(value, 0, bytes, argument.offset(), value.length);
      entry += 8;
    }
    return bytes;
  }

  /** Takes arguments that the program laid out, from a list of keys and values. */
  private static byte[] packed(Kernel kernel, long extras) {
    long buffer = 0;
    long size = -1;
    for (long at = extras; NativeMemory.getLong(at) != END_OF_EXTRAS; at += 16) {
      long key = NativeMemory.getLong(at);
      long value = NativeMemory.getLong(at + 8);
      HipError.INVALID_VALUE.unless((key == BUFFER_POINTER || key == BUFFER_SIZE) && value != 0);
      if (key == BUFFER_POINTER) buffer = value;
      else size = NativeMemory.getLong(value);
    }
    HipError.INVALID_VALUE.unless(buffer != 0 && size >= 0);
    int wanted = kernel.argumentBytes();
    return Arrays.copyOf(NativeMemory.read(buffer, (int) Math.min(size, wanted)), wanted);
  }
}
