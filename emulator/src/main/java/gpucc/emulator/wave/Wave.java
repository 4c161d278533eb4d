package gpucc.emulator.wave;

import gpucc.isa.Operand;
import gpucc.isa.Register;

/** The registers of one wave. The fields are open because every instruction works on them. */
public final class Wave {
  // Scalar registers that have names, as indices into sgprs.
  public static final int VCC = 106;
  public static final int TTMP = 108;
  public static final int M0 = 124;
  public static final int EXEC = 126;

  /** Where {@code s_setreg} puts flat_scratch on gfx10. */
  public static final int FLAT_SCRATCH = 128;

  /** Takes writes to {@code null}. */
  public static final int DISCARD = 132;

  public static final int SCALAR_SLOTS = 148;

  /** The index of {@code a0} in {@link #vgprs}. */
  public static final int FIRST_AGPR = 256;

  /** The first of four registers past the real ones, for instructions made of several steps. */
  public static final int SPARE_VGPR = 512;

  // Bits of mode. The last is set by s_set_gpr_idx_on.
  public static final int CLAMP_NAN_MODE = 1 << 8;
  public static final int IEEE_MODE = 1 << 9;
  public static final int INDEXING_MODE = 1 << 27;

  // Bits of flatSpaces.
  public static final int FLAT_REACHED_MEMORY = 1;
  public static final int FLAT_REACHED_LDS = 2;

  private static final int SPARE_VGPRS = 4;
  private static final int[][] NO_VGPRS = new int[SPARE_VGPR + SPARE_VGPRS][0];

  /** Why a wave stopped. */
  public enum Status {
    RUNNING,
    SLEEPING,
    AT_BARRIER,
    ENDED
  }

  public final WorkGroup group;

  /** The position in the work-group. */
  public final int index;

  public final int size;
  public final long allLanes;
  public final int[] sgprs = new int[SCALAR_SLOTS];

  /** One array of lanes for each register; empty if the descriptor does not allocate it. */
  public final int[][] vgprs;

  public final Scratch scratch;
  public final Workspace workspace;
  public boolean scc;

  /** The queue that dispatched the wave. */
  public long queueAddress;

  /** The MODE register: rounding in bits 0 to 3, denormals in 4 to 7. */
  public int mode;

  /** The address of the next block; while a block runs, that of its fall-through. */
  public long pc;

  public Status status = Status.ENDED;

  /** Where the flat instruction that ended the last block went; that decides its counters. */
  public int flatSpaces;

  /**
   * Whether the wave has changed memory, or read what the host may change. A loop that repeats its
   * registers without either waits for another wave.
   */
  public boolean hadEffect;

  Wave(WorkGroup group, int index, GroupShape shape, Workspace workspace) {
    this.group = group;
    this.index = index;
    this.size = shape.waveSize();
    this.allLanes = -1L >>> (64 - size);
    this.workspace = workspace;
    this.scratch = new Scratch(shape.scratchBytes(), size, index);
    vgprs = NO_VGPRS.clone();
    allocate(0, shape.vgprs());
    allocate(FIRST_AGPR, shape.agprs());
    allocate(SPARE_VGPR, SPARE_VGPRS);
  }

  private void allocate(int first, int count) {
    for (int i = 0; i < count; i++) vgprs[first + i] = new int[size];
  }

  void reset() {
    Garbage.fill(sgprs, sgprs.length, index);
    for (int i = 0; i < group.shape.vgprs(); i++) Garbage.fill(vgprs[i], size, i + index);
    for (int i = 0; i < group.shape.agprs(); i++) Garbage.fill(vgprs[FIRST_AGPR + i], size, i);
    scratch.reset();
    scc = (index & 1) == 0;
    status = Status.RUNNING;
  }

  /** The place of a vector or accumulation register in {@link #vgprs}. */
  public static int indexOf(Operand operand) {
    if (!(operand instanceof Register register) || register.isScalar()) {
      throw WaveFault.illegal("an operand must be a vector register, and is not");
    }
    return register.index() + (register.file() == Register.File.VECTOR ? 0 : FIRST_AGPR);
  }

  public long exec() {
    return pair(EXEC) & allLanes;
  }

  /** The 64 bits in two scalar registers. */
  public long pair(int first) {
    return join(sgprs[first], sgprs[first + 1]);
  }

  public void setPair(int first, long value) {
    sgprs[first] = (int) value;
    sgprs[first + 1] = (int) (value >>> 32);
  }

  /** The lane mask that starts at a scalar register: one register in wave32, two in wave64. */
  public long mask(int first) {
    return pair(first) & allLanes;
  }

  public void setMask(int first, long mask) {
    sgprs[first] = (int) mask;
    if (size == 64) sgprs[first + 1] = (int) (mask >>> 32);
  }

  /** Copies the lanes of a mask from one row to another. */
  public static void copyLanes(int[] from, int[] to, long lanes) {
    if (Long.bitCount(lanes) == to.length) {
      System.arraycopy(from, 0, to, 0, to.length);
      return;
    }
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      to[i] = from[i];
    }
  }

  public static long join(int low, int high) {
    return (low & 0xffffffffL) | ((long) high << 32);
  }
}
