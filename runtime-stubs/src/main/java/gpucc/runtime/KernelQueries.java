package gpucc.runtime;

import gpucc.emulator.Kernel;
import gpucc.emulator.memory.NativeMemory;

/** Questions about a kernel's resources and occupancy, and settings that change nothing here. */
final class KernelQueries {
  private final Modules modules;

  KernelQueries(Modules modules) {
    this.modules = modules;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipFuncGetAttributes" -> describe(modules.kernel(a.word(1)), a.pointer(0));
      case "hipFuncGetAttribute" ->
          a.setInteger(0, attribute(modules.function(a.word(2)), a.integer(1)));
      case "hipFuncSetAttribute", "hipFuncSetCacheConfig", "hipFuncSetSharedMemConfig" ->
          modules.kernel(a.word(0));
      case "hipOccupancyMaxActiveBlocksPerMultiprocessor",
          "hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags" ->
          a.setInteger(0, residentBlocks(modules.kernel(a.word(1)), a.integer(2), a.word(3)));
      case "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor" ->
          a.setInteger(0, residentBlocks(modules.function(a.word(1)), a.integer(2), a.word(3)));
      case "hipOccupancyMaxPotentialBlockSize" -> chooseBlockSize(modules.kernel(a.word(2)), a);
      case "hipModuleOccupancyMaxPotentialBlockSize" ->
          chooseBlockSize(modules.function(a.word(2)), a);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The largest block size among those that keep the most threads on a multiprocessor. */
  private static void chooseBlockSize(Kernel kernel, Arguments a) {
    int wave = kernel.waveSize();
    int limit = a.integer(4) > 0 ? a.integer(4) : Integer.MAX_VALUE;
    int bestSize = 0;
    int bestBlocks = 0;
    for (int size = Math.min(limit, kernel.maxBlockSize());
        size > 0;
        size = (size - 1) / wave * wave) {
      int blocks = residentBlocks(kernel, size, a.word(3));
      if (blocks * size > bestBlocks * bestSize) {
        bestSize = size;
        bestBlocks = blocks;
      }
    }
    a.setInteger(0, bestBlocks * DeviceQueries.MULTIPROCESSORS);
    a.setInteger(1, bestSize);
  }

  /** By its place in {@code hipFunction_attribute}. */
  private static int attribute(Kernel kernel, int which) {
    int[] values = {
      kernel.maxBlockSize(), kernel.ldsBytes(), 0, kernel.scratchBytes(), kernel.vgprs()
    };
    HipError.INVALID_VALUE.unless(which >= 0 && which < values.length);
    return values[which];
  }

  static int residentBlocks(Kernel kernel, int blockSize, long sharedBytes) {
    HipError.INVALID_VALUE.unless(blockSize > 0 && sharedBytes >= 0);
    return kernel.residentBlocks(blockSize, sharedBytes);
  }

  /** Fills a {@code hipFuncAttributes}. */
  private void describe(Kernel kernel, long result) {
    NativeMemory.write(result, new byte[56]);
    NativeMemory.putLong(result + 16, kernel.scratchBytes());
    NativeMemory.putInt(result + 24, modules.target().maxLdsBytes() - kernel.ldsBytes());
    NativeMemory.putInt(result + 28, kernel.maxBlockSize());
    NativeMemory.putInt(result + 32, kernel.vgprs());
    NativeMemory.putLong(result + 48, kernel.ldsBytes());
  }
}
