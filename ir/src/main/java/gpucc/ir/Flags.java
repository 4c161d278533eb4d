package gpucc.ir;

/** The bits of {@link Instruction#flags}, with LLVM's meanings. Combine them with {@code |}. */
public final class Flags {
  public static final int NONE = 0;

  public static final int NUW = 1;
  public static final int NSW = 1 << 1;
  public static final int EXACT = 1 << 2;
  public static final int DISJOINT = 1 << 3;
  public static final int NNEG = 1 << 4;
  public static final int INBOUNDS = 1 << 5;

  public static final int REASSOC = 1 << 6;
  public static final int NNAN = 1 << 7;
  public static final int NINF = 1 << 8;
  public static final int NSZ = 1 << 9;
  public static final int ARCP = 1 << 10;
  public static final int CONTRACT = 1 << 11;
  public static final int AFN = 1 << 12;
  public static final int FAST = REASSOC | NNAN | NINF | NSZ | ARCP | CONTRACT | AFN;

  /** {@code !fpmath} of 2.5 ulp or more, as OpenCL allows for single-precision divide and sqrt. */
  public static final int RELAXED_ACCURACY = 1 << 13;

  public static final int VOLATILE = 1 << 14;
  public static final int NONTEMPORAL = 1 << 15;

  /** A load from memory that does not change while the kernel runs. */
  public static final int INVARIANT = 1 << 16;

  /** A load that cannot fault, wherever its pointer is available. The optimiser sets it. */
  public static final int DEREFERENCEABLE = 1 << 17;

  /**
   * A load from global memory that nothing can have written since the kernel began, so that it may
   * go through the scalar cache. The optimiser sets it.
   */
  public static final int NO_CLOBBER = 1 << 18;

  /** An atomic that never acts on fine-grained memory, so a floating-point one may be native. */
  public static final int NO_FINE_GRAINED_MEMORY = 1 << 19;

  public static final int NO_REMOTE_MEMORY = 1 << 20;
  public static final int IGNORE_DENORMAL_MODE = 1 << 21;

  /** A load with which each four lanes read 16 aligned bytes in their order. Text drops it. */
  public static final int QUAD_ALIGNED = 1 << 22;

  private static final int BULK_ALIGNMENT_SHIFT = 24;

  private Flags() {}

  /** The flags that say how both pointers of a memcpy, memmove or memset are aligned. */
  public static int ofBulkAlignment(int alignment) {
    return Integer.numberOfTrailingZeros(Math.max(1, alignment) | 16) << BULK_ALIGNMENT_SHIFT;
  }

  public static int bulkAlignment(int flags) {
    return 1 << (flags >>> BULK_ALIGNMENT_SHIFT);
  }
}
