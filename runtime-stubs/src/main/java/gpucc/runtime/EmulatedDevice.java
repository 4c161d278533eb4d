package gpucc.runtime;

import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.timing.Occupancy;
import gpucc.isa.Target;
import gpucc.runtime.abi.Constants;
import gpucc.runtime.abi.DeviceCalls;
import gpucc.runtime.abi.DeviceProperties;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.pointer.CharPointer;
import gpucc.runtime.pointer.IntPointer;

/** What the emulated devices say of themselves. */
final class EmulatedDevice implements DeviceCalls {
  /** Few, because programs size their grids by it. */
  private static final int MULTIPROCESSORS = 4;

  private static final String DEFAULT_TARGET = "gfx942";
  private static final int CLOCK_KILOHERTZ = 1_000_000;

  private final Ordinals ordinals;
  private volatile Target target = Target.parse(DEFAULT_TARGET);

  EmulatedDevice(Ordinals ordinals) {
    this.ordinals = ordinals;
  }

  Target target() {
    return target;
  }

  @Override
  public void gpuccChooseTarget(CharPointer id) {
    if (ordinals.count() == 0) {
      Console.report("GPUCC_EMULATOR_DEVICES must be a number from 1 to " + Ordinals.MOST);
      throw new Refusal(HipError.NO_DEVICE);
    }
    try {
      Target named = id.get().isEmpty() ? target : Target.parse(id.get());
      target = named.on(named.processor().members().iterator().next());
    } catch (IllegalArgumentException e) {
      Console.report("cannot choose the emulator's target: " + e.getMessage());
      throw new Refusal(HipError.INVALID_DEVICE);
    }
  }

  @Override
  public void hipGetDeviceCount(IntPointer count) {
    count.set(ordinals.count());
  }

  /** They say how the host waits, and here it always sleeps. */
  @Override
  public void hipSetDeviceFlags(int flags) {}

  @Override
  public void hipDeviceGetStreamPriorityRange(IntPointer least, IntPointer greatest) {
    least.set(1);
    greatest.set(-1);
  }

  @Override
  public void hipDeviceCanAccessPeer(IntPointer can, int device, int peer) {
    can.set(1);
  }

  @Override
  public void hipDeviceEnablePeerAccess(int peer, int flags) {
    ordinals.setAccess(peer, true);
  }

  @Override
  public void hipDeviceDisablePeerAccess(int peer) {
    ordinals.setAccess(peer, false);
  }

  @Override
  public void hipDriverGetVersion(IntPointer version) {
    hipRuntimeGetVersion(version);
  }

  @Override
  public void hipRuntimeGetVersion(IntPointer version) {
    Refusal.unless(version.address() != 0, HipError.INVALID_VALUE);
    version.set(Constants.HIP_VERSION);
  }

  /** The native library answers for the attributes that are also properties. */
  @Override
  public void hipDeviceGetAttribute(IntPointer value, int attribute, int device) {
    value.set(
        switch (attribute) {
          case Constants.HIP_DEVICE_ATTRIBUTE_CLOCK_INSTRUCTION_RATE,
              Constants.HIP_DEVICE_ATTRIBUTE_WALL_CLOCK_RATE ->
              CLOCK_KILOHERTZ;
          case Constants.HIP_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED,
              Constants.HIP_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE,
              Constants.HIP_DEVICE_ATTRIBUTE_FINE_GRAIN_SUPPORT ->
              1;
          case Constants.HIP_DEVICE_ATTRIBUTE_PHYSICAL_MULTI_PROCESSOR_COUNT -> MULTIPROCESSORS;
          default -> throw new Refusal(HipError.INVALID_VALUE);
        });
  }

  @Override
  public void hipGetDevicePropertiesR0600(DeviceProperties properties, int device) {
    NativeMemory.fill(properties.address(), DeviceProperties.BYTES, 1, 0);
    describeProcessor(properties, target);
    properties.setPciBusID(device);
    properties.setMultiProcessorCount(MULTIPROCESSORS);
    properties.setMaxThreadsPerMultiProcessor(2048);
    properties.setMaxThreadsPerBlock(1024);
    for (int axis = 0; axis < 3; axis++) {
      properties.setMaxThreadsDim(axis, 1024);
      properties.setMaxGridSize(axis, axis == 0 ? Integer.MAX_VALUE : 65535);
    }
    properties.setRegsPerBlock(65536);
    properties.setRegsPerMultiprocessor(65536);
    properties.setClockRate(CLOCK_KILOHERTZ);
    properties.setClockInstructionRate(CLOCK_KILOHERTZ);
    properties.setArch(Constants.ARCHITECTURE_FLAGS);
    properties.setConcurrentKernels(1);
    properties.setDeviceOverlap(1);
    properties.setAsyncEngineCount(2);
    properties.setStreamPrioritiesSupported(1);
    properties.setCooperativeLaunch(1);
    describeMemory(properties);
  }

  private static void describeProcessor(DeviceProperties properties, Target target) {
    String name = target.processor().toString();
    properties.setName("gpucc emulator (" + name + ")");
    properties.setGcnArchName(target.toString());
    properties.setMajor(Integer.parseInt(name, "gfx".length(), name.length() - 2, 10));
    properties.setMinor(Character.digit(name.charAt(name.length() - 2), 16));
    properties.setWarpSize(target.waveSize());
    properties.setSharedMemPerBlock(target.maxLdsBytes());
    properties.setSharedMemPerBlockOptin(target.maxLdsBytes());
    properties.setMaxSharedMemoryPerMultiProcessor(Occupancy.ldsPool(target));
  }

  private static void describeMemory(DeviceProperties properties) {
    properties.setTotalGlobalMem(Allocations.CAPACITY);
    properties.setTotalConstMem(Integer.MAX_VALUE);
    properties.setMemPitch(Integer.MAX_VALUE);
    properties.setMemoryClockRate(CLOCK_KILOHERTZ);
    properties.setMemoryBusWidth(256);
    properties.setL2CacheSize(4 << 20);
    properties.setCanMapHostMemory(1);
    properties.setHostRegisterSupported(1);
    properties.setMemoryPoolsSupported(1);
  }
}
