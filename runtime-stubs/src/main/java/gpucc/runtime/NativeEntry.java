package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.DeviceFault;
import gpucc.emulator.DeviceOptions;

/** Takes the native library's calls, one at a time, and hands each to the part that knows it. */
public final class NativeEntry {
  private static final NativeEntry INSTANCE = new NativeEntry();

  private final Console console = new Console();
  private final Device device = new Device(DeviceOptions.fromEnvironment(), console);
  private final Streams streams = new Streams();
  private final Allocations allocations = new Allocations(device.memory(), streams);
  private final Modules modules = new Modules(device);
  private final Copies copies = new Copies(device.memory(), modules, streams);
  private final KernelQueries kernels = new KernelQueries(modules);
  private final Launches launches = new Launches(device, console, modules, streams);
  private final Graphs graphs = new Graphs(streams, launches, copies);
  private final DeviceQueries queries = new DeviceQueries(modules);

  private NativeEntry() {}

  /**
   * Runs a HIP function and gives its result.
   *
   * @param arguments the address of an array with the address of each argument
   */
  public static long call(String function, long arguments) {
    try {
      return INSTANCE.dispatch(function, new Arguments(arguments));
    } catch (HipError.Failure failure) {
      return failure.error.code;
    } catch (DeviceFault fault) {
      Console.report(String.valueOf(fault.getMessage()));
      return HipError.of(fault.kind()).code;
    }
  }

  private long dispatch(String function, Arguments arguments) {
    if (function.startsWith("__hip")) return modules.register(function, arguments);
    if (function.equals("hipDeviceReset")) {
      allocations.freeAll();
      modules.reset();
      launches.reset();
      return 0;
    }
    if (queries.handle(function, arguments)) return 0;
    launches.requireNoFault();
    boolean known =
        launches.handle(function, arguments)
            || kernels.handle(function, arguments)
            || copies.handle(function, arguments)
            || allocations.handle(function, arguments)
            || streams.handle(function, arguments)
            || graphs.handle(function, arguments)
            || modules.handle(function, arguments);
    if (!known) throw new IllegalArgumentException("unknown function " + function);
    return 0;
  }
}
