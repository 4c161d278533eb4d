package gpucc.emulator;

import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.run.Dispatch;
import gpucc.emulator.run.KernelCode;
import gpucc.emulator.run.LaunchLimits;
import gpucc.emulator.run.Packet;
import gpucc.emulator.run.Services;
import gpucc.emulator.run.Statistics;
import gpucc.isa.object.CodeObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An emulated GPU. It takes code objects of any supported target. Several threads may launch
 * kernels at once.
 */
public final class Device {
  private final DeviceMemory memory;
  private final Services services;
  private final @Nullable Path statisticsFile;
  private final Map<Long, Kernel> byDescriptor = new ConcurrentHashMap<>();

  public Device(DeviceOptions options, PrintSink output) {
    memory = new DeviceMemory(options.checkRaces(), options.checks() == DeviceOptions.Checks.PAGES);
    services = new Services(options, memory, output);
    statisticsFile = options.statisticsFile();
  }

  public DeviceMemory memory() {
    return memory;
  }

  public Progress progress() {
    return services.progress();
  }

  /** While the device is halted, kernels stop where they are, and their launches return. */
  public void setHalted(boolean halted) {
    services.setHalted(halted);
  }

  /**
   * Loads one code object (an ELF file, not a bundle), which must not change while it is loaded.
   *
   * @throws DeviceFault if it is malformed
   */
  public LoadedModule load(ByteBuffer codeObject) {
    return load(codeObject, object -> object);
  }

  /** The same, where {@code judge} may refuse the object or say how to see it. */
  public LoadedModule load(ByteBuffer codeObject, UnaryOperator<CodeObject> judge) {
    LoadedModule module;
    try {
      module =
          new LoadedModule(
              judge.apply(CodeObject.read(codeObject)), memory, statisticsFile != null);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new DeviceFault(
          DeviceFault.Kind.INVALID_CODE_OBJECT, "cannot load the code object: " + e.getMessage());
    }
    for (Kernel kernel : module.kernels()) byDescriptor.put(kernel.descriptorAddress(), kernel);
    return module;
  }

  public LoadedModule load(byte[] codeObject) {
    return load(ByteBuffer.wrap(codeObject));
  }

  /** Frees a module's code and variables. */
  public void unload(LoadedModule module) {
    for (Kernel kernel : module.kernels()) byDescriptor.remove(kernel.descriptorAddress());
    module.unload(memory);
  }

  /**
   * Does the checks of {@link #launch} that come before anything runs.
   *
   * @throws DeviceFault if the launch is invalid
   */
  public void check(Kernel kernel, Launch launch) {
    LaunchLimits.check(code(kernel), launch);
  }

  /**
   * Runs a kernel to its end, and prints what it printed, also when it faults.
   *
   * @param arguments the explicit arguments, laid out as {@link Kernel#arguments} says; the hidden
   *     ones are filled in here
   * @throws DeviceFault if the launch is invalid or the kernel faults
   */
  public void launch(Kernel kernel, Launch launch, byte[] arguments, AccessListener listener) {
    record(kernel, Dispatch.run(code(kernel), launch, arguments, services, listener));
  }

  public void launch(Kernel kernel, Launch launch, byte[] arguments) {
    launch(kernel, launch, arguments, AccessListener.NONE);
  }

  /**
   * Runs a packet that a runtime has made, as hardware would: with the arguments as they are, and
   * no look at the kernel's metadata. The packet and the queue must be in device memory.
   *
   * @throws DeviceFault if the packet is invalid or the kernel faults
   */
  public void dispatch(Packet packet, long queueAddress) {
    Kernel kernel = byDescriptor.get(packet.descriptorAddress());
    if (kernel == null) {
      throw new DeviceFault(DeviceFault.Kind.INVALID_LAUNCH, "the packet names no loaded kernel");
    }
    record(kernel, Dispatch.run(code(kernel), packet, queueAddress, services));
  }

  private static KernelCode code(Kernel kernel) {
    return kernel.module().code(kernel);
  }

  private synchronized void record(Kernel kernel, Statistics statistics) {
    if (statisticsFile == null) return;
    try {
      Files.writeString(
          statisticsFile,
          statistics.toJson(kernel.name()),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new DeviceFault(
          DeviceFault.Kind.INVALID_LAUNCH,
          "cannot write the statistics file " + statisticsFile + ": " + e);
    }
  }
}
