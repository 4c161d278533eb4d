package gpucc.emulator.run;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.Dim3;
import gpucc.emulator.Launch;
import gpucc.emulator.memory.NativeMemory;
import gpucc.emulator.wave.GroupShape;

/** HSA's kernel dispatch packet, at an address. It counts the grid in threads. */
public record Packet(long address) {
  private static final int KERNEL_DISPATCH = 2;

  // Offsets of the fields.
  private static final int HEADER = 0;
  private static final int DIMENSIONS = 2;
  private static final int BLOCK = 4;
  private static final int GRID = 12;
  private static final int PRIVATE_BYTES = 24;
  private static final int GROUP_BYTES = 28;
  private static final int DESCRIPTOR = 32;
  private static final int ARGUMENTS = 40;

  public long descriptorAddress() {
    return NativeMemory.getLong(address + DESCRIPTOR);
  }

  long argumentsAddress() {
    return NativeMemory.getLong(address + ARGUMENTS);
  }

  void write(Launch launch, GroupShape shape, long descriptorAddress, long argumentsAddress) {
    NativeMemory.put(address + HEADER, 2, KERNEL_DISPATCH);
    NativeMemory.put(address + DIMENSIONS, 2, launch.dimensions());
    for (int axis = 0; axis < 3; axis++) {
      int threads = launch.block().along(axis);
      NativeMemory.put(address + BLOCK + 2L * axis, 2, threads);
      NativeMemory.putInt(address + GRID + 4L * axis, launch.grid().along(axis) * threads);
    }
    NativeMemory.putInt(address + PRIVATE_BYTES, shape.scratchBytes());
    NativeMemory.putInt(address + GROUP_BYTES, shape.ldsBytes());
    NativeMemory.putLong(address + DESCRIPTOR, descriptorAddress);
    NativeMemory.putLong(address + ARGUMENTS, argumentsAddress);
  }

  /**
   * The launch that the packet asks for.
   *
   * @throws DeviceFault if it gives the kernel too little memory, or has partial blocks
   */
  Launch launch(KernelCode code) {
    int stack = NativeMemory.getInt(address + PRIVATE_BYTES);
    int lds = NativeMemory.getInt(address + GROUP_BYTES) - code.descriptor.ldsBytes();
    if (stack < code.descriptor.scratchBytes() || lds < 0) {
      throw LaunchLimits.refusal(code, "the packet gives it less memory than its descriptor asks");
    }
    Dim3 block = new Dim3(threads(0), threads(1), threads(2));
    Dim3 grid = new Dim3(blocks(code, 0), blocks(code, 1), blocks(code, 2));
    return new Launch(grid, block, lds, stack, false);
  }

  private int threads(int axis) {
    return NativeMemory.get(address + BLOCK + 2L * axis, 2);
  }

  private int blocks(KernelCode code, int axis) {
    int all = NativeMemory.getInt(address + GRID + 4L * axis);
    if (threads(axis) == 0 || Integer.remainderUnsigned(all, threads(axis)) != 0) {
      throw LaunchLimits.refusal(code, "the packet's grid is no whole number of blocks");
    }
    return Integer.divideUnsigned(all, threads(axis));
  }
}
