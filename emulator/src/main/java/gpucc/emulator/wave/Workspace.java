package gpucc.emulator.wave;

import gpucc.emulator.memory.AccessListener;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import java.util.Arrays;

/** Temporaries that the waves of one host thread share, for the length of one launch. */
public final class Workspace {
  /** Rows 0 to 5 hold the halves of three sources, and the two after them a result. */
  public static final int RESULT_ROW = 6;

  public static final int CACHED_ALLOCATIONS = 256;

  public final int[][] rows;

  /** Where the rows of a 64-bit operation are gathered. */
  public final int[][] wideOperands = new int[RESULT_ROW + 2][];

  /** The scalar registers as they were before a fused run. */
  public final int[] savedSgprs = new int[Wave.SCALAR_SLOTS];

  public final long[] addresses;
  public final int[] words;
  public final DeviceMemory memory;
  public final int device;
  public final AccessListener listener;

  /** The allocation that each memory instruction touched last, by a hash of its address. */
  public final Allocation[] recentAllocations = new Allocation[CACHED_ALLOCATIONS];

  /** The most elements of one operand of a matrix instruction. */
  private static final int MATRIX_ELEMENTS = 2048;

  private double[][] matrices = {};

  public Workspace(int waveSize, DeviceMemory memory, int device, AccessListener listener) {
    this.device = device;
    this.rows = new int[RESULT_ROW + 2][waveSize];
    this.addresses = new long[waveSize];
    this.words = new int[8 * waveSize];
    this.memory = memory;
    this.listener = listener;
    Arrays.fill(recentAllocations, new Allocation(0, 0, Allocation.Kind.DEVICE));
  }

  /** Room for the A, B and D of a matrix instruction. */
  public double[][] matrices() {
    if (matrices.length == 0) matrices = new double[3][MATRIX_ELEMENTS];
    return matrices;
  }
}
