package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.DeviceFault;
import gpucc.emulator.DeviceOptions;
import gpucc.runtime.abi.Dispatcher;
import gpucc.runtime.queue.Scheduler;

/** Takes the native library's calls, from several threads at once. */
public final class NativeEntry {
  private static final Scheduler SCHEDULER;
  private static final Dispatcher DISPATCHER;

  static {
    DeviceOptions options = DeviceOptions.fromEnvironment();
    Console console = new Console();
    Device device = new Device(options, console);
    Faults faults = new Faults(device, console);
    SCHEDULER = new Scheduler(device.progress(), faults::happened);
    Streams streams = new Streams(SCHEDULER, faults, device.memory());
    String wanted = System.getenv().getOrDefault("GPUCC_EMULATOR_DEVICES", "");
    Ordinals ordinals = new Ordinals(wanted.isEmpty() ? "1" : wanted);
    Allocations allocations = new Allocations(device.memory(), ordinals);
    EmulatedDevice description = new EmulatedDevice(ordinals);
    Modules modules = new Modules(device, description);
    DISPATCHER =
        new Dispatcher(
            new Copies(device.memory(), allocations, streams),
            description,
            new Hardware(device, description),
            new Launches(device, modules, streams, faults),
            allocations,
            modules,
            new MemoryPool(allocations, streams),
            new Routines(device.memory(), streams, faults),
            streams);
  }

  private NativeEntry() {}

  /**
   * Runs a function and gives its HIP error code.
   *
   * @param arguments the address of an array with the address of each argument
   * @param callers how many of the program's living threads have made a call
   */
  public static int call(int function, long arguments, int device, int callers) {
    Ordinals.setCurrent(device);
    SCHEDULER.setHostThreads(callers);
    try {
      DISPATCHER.call(function, arguments);
      return 0;
    } catch (Refusal refusal) {
      return refusal.error.code;
    } catch (DeviceFault fault) {
      Console.report(String.valueOf(fault.getMessage()));
      return Faults.errorOf(fault.kind()).code;
    }
  }
}
