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

/** What the one emulated device says of itself. */
final class EmulatedDevice implements DeviceCalls {
  /** Few, because programs size their grids by it. */
  private static final int MULTIPROCESSORS = 4;

  private static final String DEFAULT_TARGET = "gfx942";
  private static final int CLOCK_KILOHERTZ = 1_000_000;

  private volatile Target target = Target.parse(DEFAULT_TARGET);

  Target target() {
    return target;
  }

  static void requireDevice(int ordinal) {
    Refusal.unless(ordinal == 0, HipError.INVALID_DEVICE);
  }

  @Override
  public void gpuccChooseTarget(CharPointer id) {
    try {
      if (!id.get().isEmpty()) target = Target.parse(id.get());
    } catch (IllegalArgumentException e) {
      Console.report("cannot choose the emulator's target: " + e.getMessage());
      throw new Refusal(HipError.INVALID_DEVICE);
    }
  }

  @Override
  public void hipGetDeviceCount(IntPointer count) {
    count.set(1);
  }

  @Override
  public void hipSetDevice(int device) {
    requireDevice(device);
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
    Refusal.unless(can.address() != 0, HipError.INVALID_VALUE);
    requireDevice(device | peer);
    can.set(0);
  }

  @Override
  public void hipDeviceEnablePeerAccess(int peer, int flags) {
    throw new Refusal(HipError.INVALID_DEVICE);
  }

  @Override
  public void hipDeviceDisablePeerAccess(int peer) {
    throw new Refusal(HipError.INVALID_DEVICE);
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
    Refusal.unless(
        attribute == Constants.HIP_DEVICE_ATTRIBUTE_CLOCK_INSTRUCTION_RATE
            || attribute == Constants.HIP_DEVICE_ATTRIBUTE_WALL_CLOCK_RATE,
        HipError.INVALID_VALUE);
    value.set(CLOCK_KILOHERTZ);
  }

  @Override
  public void hipGetDevicePropertiesR0600(DeviceProperties properties, int device) {
    requireDevice(device);
    NativeMemory.fill(properties.address(), DeviceProperties.BYTES, 1, 0);
    describeProcessor(properties, target);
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
