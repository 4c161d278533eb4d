package gpucc.emulator.run;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.Dim3;
import gpucc.emulator.Launch;
import gpucc.isa.Feature;
import gpucc.isa.program.KernelDescriptor;
import java.util.List;

/** Refuses the launches that the runtime or the hardware would. */
public final class LaunchLimits {
  private static final int LARGEST_BLOCK = 1024;
  private static final int PADDED_SGPRS = 16;

  private LaunchLimits() {}

  public static void check(KernelCode code, Launch launch) {
    Dim3 block = launch.block();
    checkBlock(code, block, Math.min(LARGEST_BLOCK, code.entry.kernel().maxWorkgroupSize()));
    if (code.entry.kernel().properties().get(".reqd_workgroup_size") instanceof List<?> required) {
      for (int i = 0; i < Math.min(3, required.size()); i++) {
        if (required.get(i) instanceof Number size && size.intValue() != block.along(i)) {
          throw refusal(code, "it requires blocks of " + required + ", and this is " + block);
        }
      }
    }
    checkForHardware(code, launch);
  }

  private static void checkBlock(KernelCode code, Dim3 block, int most) {
    if (!isWithin(block, most) || block.volume() > most) {
      throw refusal(code, "a block must have 1 to " + most + " threads, and this is " + block);
    }
  }

  /** What holds whatever the kernel's metadata says. */
  static void checkForHardware(KernelCode code, Launch launch) {
    Dim3 grid = launch.grid();
    checkBlock(code, launch.block(), LARGEST_BLOCK);
    if (!isWithin(grid, Integer.MAX_VALUE) || (double) grid.x() * grid.y() * grid.z() > 0x1p62) {
      throw refusal(code, "the grid " + grid + " is empty or too large");
    }
    if (code.target.has(Feature.ARCHITECTED_WORKGROUP_IDS)
        && Math.max(grid.y(), grid.z()) > 1 << 16) {
      throw refusal(
          code, "this processor counts blocks along y and z in 16 bits, and the grid is " + grid);
    }
    long lds = code.descriptor.ldsBytes() + Integer.toUnsignedLong(launch.dynamicLdsBytes());
    if (lds > code.target.maxLdsBytes()) {
      throw refusal(
          code,
          "it needs "
              + lds
              + " bytes of shared memory, and a block can have "
              + code.target.maxLdsBytes());
    }
    checkDescriptor(code);
  }

  private static void checkDescriptor(KernelCode code) {
    KernelDescriptor descriptor = code.descriptor;
    if (code.entry.entryAddress() % 256 != 0 || code.entry.descriptorAddress() % 64 != 0) {
      throw refusal(code, "its entry point must be aligned to 256 bytes, and its descriptor to 64");
    }
    if (descriptor.userSgprs()
        < KernelDescriptor.userSgprsOf(descriptor.inputs()) + code.entry.preloaded().words()) {
      throw refusal(code, "its descriptor enables more user SGPRs than it counts");
    }
    int initial = descriptor.userSgprs();
    for (KernelDescriptor.Input input : descriptor.inputs()) {
      if (!input.isUser() && input != KernelDescriptor.Input.PRIVATE_SEGMENT) initial++;
    }
    boolean padded = code.target.has(Feature.PADDED_USER_SGPRS) && descriptor.waveSize() == 32;
    if (padded && initial < PADDED_SGPRS) {
      throw refusal(code, "this processor sets up the initial SGPRs only if there are 16 of them");
    }
  }

  private static boolean isWithin(Dim3 size, int most) {
    return Math.min(size.x(), Math.min(size.y(), size.z())) >= 1
        && Math.max(size.x(), Math.max(size.y(), size.z())) <= most;
  }

  static DeviceFault refusal(KernelCode code, String reason) {
    return new DeviceFault(
        DeviceFault.Kind.INVALID_LAUNCH,
        "cannot launch kernel " + code.entry.name() + ": " + reason);
  }
}
