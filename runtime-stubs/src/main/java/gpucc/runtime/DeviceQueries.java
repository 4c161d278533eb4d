package gpucc.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.timing.Occupancy;
import gpucc.isa.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Questions about the one emulated device, and settings that change nothing on it. */
final class DeviceQueries {
  /** Few, because programs size their grids by it. */
  static final int MULTIPROCESSORS = 4;

  private static final String BUS_ID = "00:00.0";
  private static final int CLOCK_KILOHERTZ = 1_000_000;
  private static final int FOUR_BYTE_BANKS = 1;
  private static final int HIP_VERSION = 60_200_000;
  private static final int CLOCK_INSTRUCTION_RATE = 10_000;
  private static final int WALL_CLOCK_RATE = 10_017;

  /** Everything in {@code hipDeviceArch_t} but surfaces and dynamic parallelism. */
  private static final int ARCHITECTURE_FLAGS = 0xbfff;

  private final Modules modules;
  private int flags;
  private int cacheConfig;

  DeviceQueries(Modules modules) {
    this.modules = modules;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipInit", "hipDeviceSetSharedMemConfig" -> {}
      case "hipGetDeviceCount" -> a.setInteger(0, 1);
      case "hipGetDevice" -> a.setInteger(0, 0);
      case "hipSetDevice" -> requireDevice(a.integer(0));
      case "hipSetDeviceFlags" -> flags = a.integer(0);
      case "hipGetDeviceFlags" -> a.setInteger(0, flags);
      case "hipDeviceSetCacheConfig" -> cacheConfig = a.integer(0);
      case "hipDeviceGetCacheConfig" -> a.setInteger(0, cacheConfig);
      case "hipDeviceGetSharedMemConfig" -> a.setInteger(0, FOUR_BYTE_BANKS);
      case "hipDriverGetVersion", "hipRuntimeGetVersion" -> a.setInteger(0, HIP_VERSION);
      case "hipDeviceEnablePeerAccess", "hipDeviceDisablePeerAccess" ->
          throw HipError.INVALID_DEVICE.failure();
      case "hipDeviceGetStreamPriorityRange" -> {
        if (a.word(0) != 0) a.setInteger(0, 1);
        if (a.word(1) != 0) a.setInteger(1, -1);
      }
      case "hipDeviceGet" -> {
        requireDevice(a.integer(1));
        a.setInteger(0, 0);
      }
      case "hipDeviceCanAccessPeer" -> {
        requireDevice(a.integer(1) | a.integer(2));
        a.setInteger(0, 0);
      }
      case "hipDeviceTotalMem" -> {
        requireDevice(a.integer(1));
        a.setWord(0, Allocations.CAPACITY);
      }
      case "hipDeviceGetName" -> {
        requireDevice(a.integer(2));
        a.setString(0, deviceName(modules.target()));
      }
      case "hipDeviceGetPCIBusId" -> {
        requireDevice(a.integer(2));
        a.setString(0, "0000:" + BUS_ID);
      }
      case "hipDeviceGetByPCIBusId" -> {
        HipError.INVALID_DEVICE.unless(a.name(1).endsWith(BUS_ID));
        a.setInteger(0, 0);
      }
      case "hipDeviceComputeCapability" -> {
        requireDevice(a.integer(2));
        a.setInteger(0, major(modules.target()));
        a.setInteger(1, minor(modules.target()));
      }
      case "hipGetDevicePropertiesR0600" -> {
        requireDevice(a.integer(1));
        NativeMemory.write(a.pointer(0), properties(modules.target()));
      }
      case "hipDeviceGetAttribute" -> {
        // The native library answers for the attributes that are also properties.
        int attribute = a.integer(1);
        HipError.INVALID_VALUE.unless(
            attribute == CLOCK_INSTRUCTION_RATE || attribute == WALL_CLOCK_RATE);
        a.setInteger(0, CLOCK_KILOHERTZ);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  static void requireDevice(int ordinal) {
    HipError.INVALID_DEVICE.unless(ordinal == 0);
  }

  private static String deviceName(Target target) {
    return "gpucc emulator (" + target.processor() + ")";
  }

  private static int major(Target target) {
    String name = target.processor().toString();
    return Integer.parseInt(name, "gfx".length(), name.length() - 2, 10);
  }

  private static int minor(Target target) {
    String name = target.processor().toString();
    return Character.digit(name.charAt(name.length() - 2), 16);
  }

  /** A {@code hipDeviceProp_tR0600}. */
  private static byte[] properties(Target target) {
    ByteBuffer out = ByteBuffer.allocate(1472).order(ByteOrder.LITTLE_ENDIAN);

    int lds = target.maxLdsBytes();
    out.put(0, deviceName(target).getBytes(UTF_8));
    out.put(1160, target.toString().getBytes(UTF_8)); // gcnArchName
    for (int axis = 0; axis < 3; axis++) {
      out.putInt(324 + 4 * axis, 1024); // maxThreadsDim
      out.putInt(336 + 4 * axis, axis == 0 ? Integer.MAX_VALUE : 65535); // maxGridSize
    }
    out.putLong(288, Allocations.CAPACITY); // totalGlobalMem
    out.putLong(296, lds); // sharedMemPerBlock
    out.putInt(304, 65536); // regsPerBlock
    out.putInt(308, target.waveSize()); // warpSize
    out.putLong(312, Integer.MAX_VALUE); // memPitch
    out.putInt(320, 1024); // maxThreadsPerBlock
    out.putInt(348, CLOCK_KILOHERTZ); // clockRate
    out.putLong(352, Integer.MAX_VALUE); // totalConstMem
    out.putInt(360, major(target)); // major
    out.putInt(364, minor(target)); // minor
    out.putLong(368, 256); // textureAlignment
    out.putLong(376, 256); // texturePitchAlignment
    out.putInt(388, MULTIPROCESSORS); // multiProcessorCount
    out.putInt(400, 1); // canMapHostMemory
    out.putInt(604, 1); // unifiedAddressing
    out.putInt(608, CLOCK_KILOHERTZ); // memoryClockRate
    out.putInt(612, 256); // memoryBusWidth
    out.putInt(616, 4 << 20); // l2CacheSize
    out.putInt(624, 2048); // maxThreadsPerMultiProcessor
    out.putInt(628, 1); // streamPrioritiesSupported
    out.putLong(640, Occupancy.ldsPool(target)); // sharedMemPerMultiprocessor
    out.putInt(648, 65536); // regsPerMultiprocessor
    out.putInt(652, 1); // managedMemory
    out.putInt(676, 1); // concurrentManagedAccess
    out.putInt(688, 1); // cooperativeLaunch
    out.putLong(696, lds); // sharedMemPerBlockOptin
    out.putInt(712, 32); // maxBlocksPerMultiProcessor
    out.putInt(728, 1); // hostRegisterSupported
    out.putInt(744, 1); // memoryPoolsSupported
    out.putLong(1416, Occupancy.ldsPool(target)); // maxSharedMemoryPerMultiProcessor
    out.putInt(1424, CLOCK_KILOHERTZ); // clockInstructionRate
    out.putInt(1428, ARCHITECTURE_FLAGS); // arch
    return out.array();
  }
}
