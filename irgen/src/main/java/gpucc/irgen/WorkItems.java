package gpucc.irgen;

import static gpucc.ir.Type.I16;
import static gpucc.ir.Type.I32;

import gpucc.ir.Builder;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Value;
import gpucc.sema.model.Variable;

/** A thread's place in its launch: {@code threadIdx} and its kin, and the hidden arguments. */
public final class WorkItems {
  private static final int BLOCK_COUNT_OFFSET = 0;
  private static final int GROUP_SIZE_OFFSET = 12;
  private static final int DISPATCH_GRID_SIZE_OFFSET = 12;
  private static final int DISPATCH_GROUP_SEGMENT_OFFSET = 28;
  public static final int DYNAMIC_SHARED_SIZE_OFFSET = 120;

  private WorkItems() {}

  /** The bundled headers declare these four variables, and nothing defines them. */
  static boolean isIndexVariable(Variable variable) {
    if (variable.isDefined || !variable.span.isBundled()) return false;
    return switch (variable.name) {
      case "threadIdx", "blockIdx", "blockDim", "gridDim" -> true;
      default -> false;
    };
  }

  public static Value read(Builder builder, String variable, int axis) {
    return switch (variable) {
      case "threadIdx" ->
          builder.intrinsic(
              axis == 0
                  ? Intrinsic.AMDGCN_WORKITEM_ID_X
                  : axis == 1 ? Intrinsic.AMDGCN_WORKITEM_ID_Y : Intrinsic.AMDGCN_WORKITEM_ID_Z);
      case "blockIdx" ->
          builder.intrinsic(
              axis == 0
                  ? Intrinsic.AMDGCN_WORKGROUP_ID_X
                  : axis == 1 ? Intrinsic.AMDGCN_WORKGROUP_ID_Y : Intrinsic.AMDGCN_WORKGROUP_ID_Z);
      case "blockDim" -> builder.zext(groupSize(builder, axis), I32);
      default -> hidden(builder, I32, BLOCK_COUNT_OFFSET + 4L * axis);
    };
  }

  static Value groupSize(Builder builder, int axis) {
    return hidden(builder, I16, GROUP_SIZE_OFFSET + 2L * axis);
  }

  /** The number of threads in the whole grid. */
  static Value gridSize(Builder builder, int axis) {
    return invariant(
        builder, Intrinsic.AMDGCN_DISPATCH_PTR, I32, DISPATCH_GRID_SIZE_OFFSET + 4L * axis);
  }

  /** The bytes of shared memory that each block has, static and dynamic. */
  public static Value sharedSize(Builder builder) {
    return invariant(builder, Intrinsic.AMDGCN_DISPATCH_PTR, I32, DISPATCH_GROUP_SEGMENT_OFFSET);
  }

  /** A hidden kernel argument of code object version 5. */
  public static Value hidden(Builder builder, gpucc.ir.Type type, long offset) {
    return invariant(builder, Intrinsic.AMDGCN_IMPLICITARG_PTR, type, offset);
  }

  private static Value invariant(Builder builder, Intrinsic base, gpucc.ir.Type type, long offset) {
    MemoryAccess access = MemoryAccess.plain(MemoryAccess.alignmentAt(8, offset));
    return builder.load(
        type, builder.offset(builder.intrinsic(base), offset), access, Flags.INVARIANT);
  }
}
