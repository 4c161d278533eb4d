package gpucc.emulator;

import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.run.Dispatch;
import gpucc.emulator.run.Services;
import gpucc.emulator.run.Statistics;
import gpucc.isa.object.CodeObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** An emulated GPU. It takes code objects of any supported target, and one launch at a time. */
public final class Device {
  private final DeviceMemory memory;
  private final Services services;
  private final @Nullable Path statisticsFile;

  public Device(DeviceOptions options, PrintSink output) {
    memory = new DeviceMemory(options.checkRaces());
    services = new Services(options, memory, output);
    statisticsFile = options.statisticsFile();
  }

  public DeviceMemory memory() {
    return memory;
  }

  /**
   * Loads one code object (an ELF file, not a bundle).
   *
   * @throws DeviceFault if it is malformed
   */
  public LoadedModule load(byte[] codeObject) {
    try {
      return new LoadedModule(
          CodeObject.read(ByteBuffer.wrap(codeObject)), memory, statisticsFile != null);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new DeviceFault(
          DeviceFault.Kind.INVALID_CODE_OBJECT, "cannot load the code object: " + e.getMessage());
    }
  }

  /** Frees a module's code and variables. */
  public void unload(LoadedModule module) {
    module.unload(memory);
  }

  /**
   * Runs a kernel to its end, and prints what it printed, also when it faults.
   *
   * @param arguments the explicit arguments, laid out as {@link Kernel#arguments} says; the hidden
   *     ones are filled in here
   * @throws DeviceFault if the launch is invalid or the kernel faults
   */
  public void launch(Kernel kernel, Launch launch, byte[] arguments) {
    Statistics statistics = Dispatch.run(kernel.module().code(kernel), launch, arguments, services);
    if (statisticsFile != null) append(statisticsFile, statistics.toJson(kernel.name()));
  }

  private static void append(Path file, String line) {
    try {
      Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new DeviceFault(
          DeviceFault.Kind.INVALID_LAUNCH, "cannot write the statistics file " + file + ": " + e);
    }
  }
}
