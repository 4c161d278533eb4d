package gpucc.emulator;

/**
 * The shape of one launch.
 *
 * @param grid the number of blocks
 * @param block the threads of each block
 * @param stackBytes each thread's stack, for kernels whose need is not known (recursion)
 * @param cooperative whether all blocks must be resident together
 * @param device which of the devices that share the emulator's memory runs it
 */
public record Launch(
    Dim3 grid, Dim3 block, int dynamicLdsBytes, int stackBytes, boolean cooperative, int device) {
  public static final int DEFAULT_STACK_BYTES = 16 * 1024;

  public Launch(Dim3 grid, Dim3 block, int dynamicLdsBytes, int stackBytes, boolean cooperative) {
    this(grid, block, dynamicLdsBytes, stackBytes, cooperative, 0);
  }

  public Launch(Dim3 grid, Dim3 block, int dynamicLdsBytes) {
    this(grid, block, dynamicLdsBytes, DEFAULT_STACK_BYTES, false);
  }

  public int dimensions() {
    if (grid.z() > 1 || block.z() > 1) return 3;
    return grid.y() > 1 || block.y() > 1 ? 2 : 1;
  }
}
