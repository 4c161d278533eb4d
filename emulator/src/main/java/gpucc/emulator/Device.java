package gpucc.emulator;

import gpucc.emulator.memory.DeviceMemory;

/** An emulated GPU. It takes code objects of any supported target. */
public final class Device {
  private final DeviceMemory memory = new DeviceMemory();

  public Device(DeviceOptions options, PrintSink output) {}

  public DeviceMemory memory() {
    return memory;
  }

  /**
   * Loads one code object (an ELF file, not a bundle).
   *
   * @throws DeviceFault if it is malformed
   */
  public LoadedModule load(byte[] codeObject) {
    throw new DeviceFault(DeviceFault.Kind.INVALID_CODE_OBJECT, "loading is not written yet");
  }

  /** Frees a module's code and variables. */
  public void unload(LoadedModule module) {}

  /**
   * Runs a kernel to its end, and prints what it printed, also when it faults.
   *
   * @param arguments the explicit arguments, laid out as {@link Kernel#arguments} says; the hidden
   *     ones are filled in here
   * @throws DeviceFault if the launch is invalid or the kernel faults
   */
  public void launch(Kernel kernel, Launch launch, byte[] arguments) {
    throw new DeviceFault(DeviceFault.Kind.INVALID_LAUNCH, "launching is not written yet");
  }
}
