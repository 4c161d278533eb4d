package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.Dim3;
import gpucc.emulator.Kernel;
import gpucc.emulator.Launch;
import gpucc.emulator.memory.NativeMemory;
import gpucc.runtime.abi.LaunchCalls;
import gpucc.runtime.pointer.CharPointer;
import gpucc.runtime.pointer.LongPointer;
import gpucc.runtime.queue.Work;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Launches. Each takes its arguments and returns, and the kernel runs in its stream's turn. */
final class Launches implements LaunchCalls {
  private final Device device;
  private final Modules modules;
  private final Streams streams;
  private final Faults faults;
  private final AtomicIntegerArray stackBytes = new AtomicIntegerArray(Ordinals.MOST);

  Launches(Device device, Modules modules, Streams streams, Faults faults) {
    this.device = device;
    this.modules = modules;
    this.streams = streams;
    this.faults = faults;
  }

  /** The native library keeps the other limits. */
  @Override
  public void hipDeviceSetLimit(int limit, long value) {
    stackBytes.set(Ordinals.current(), Math.toIntExact(value));
  }

  /** The native library turns {@code extra} into {@code arguments}. */
  @Override
  public void hipModuleLaunchKernel(
      long function,
      int gridX,
      int gridY,
      int gridZ,
      int blockX,
      int blockY,
      int blockZ,
      int sharedBytes,
      long stream,
      LongPointer arguments,
      LongPointer extra) {
    Dim3 grid = new Dim3(gridX, gridY, gridZ);
    Dim3 block = new Dim3(blockX, blockY, blockZ);
    submit(function, launch(grid, block, sharedBytes, false), arguments, stream);
  }

  @Override
  public void hipModuleLaunchCooperativeKernel(
      long function,
      int gridX,
      int gridY,
      int gridZ,
      int blockX,
      int blockY,
      int blockZ,
      int sharedBytes,
      long stream,
      LongPointer arguments) {
    Dim3 grid = new Dim3(gridX, gridY, gridZ);
    Dim3 block = new Dim3(blockX, blockY, blockZ);
    submit(function, launch(grid, block, sharedBytes, true), arguments, stream);
  }

  private Launch launch(Dim3 grid, Dim3 block, int sharedBytes, boolean cooperative) {
    int ordinal = Ordinals.current();
    return new Launch(grid, block, sharedBytes, stackBytes.get(ordinal), cooperative, ordinal);
  }

  private void submit(long function, Launch launch, LongPointer arguments, long stream) {
    Kernel kernel = modules.kernel(function);
    device.check(kernel, launch);
    byte[] values = gather(kernel, arguments);
    streams.submit(
        stream,
        Work.kernel(
            kernel.name(),
            listener -> {
              if (faults.error() == null) device.launch(kernel, launch, values, listener);
            }));
  }

  private static byte[] gather(Kernel kernel, LongPointer addresses) {
    byte[] bytes = new byte[kernel.argumentBytes()];
    int index = 0;
    for (Kernel.Argument argument : kernel.arguments()) {
      byte[] value = NativeMemory.read(addresses.get(index++), argument.size());
      System.arraycopy(value, 0, bytes, argument.offset(), value.length);
    }
    return bytes;
  }

  @Override
  public void gpuccDescribeTrap(CharPointer text, int size) {
    text.set(faults.trap(), size);
  }

  @Override
  public void gpuccRecover() {
    faults.recover();
  }
}
