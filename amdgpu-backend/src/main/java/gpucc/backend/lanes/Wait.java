package gpucc.backend.lanes;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import org.jspecify.annotations.Nullable;

/** What a lane that has yielded waits for. At run time it holds the ordinal. */
enum Wait {
  /** Only its turn. */
  NOTHING,
  /** A write by another thread: it runs again when no other lane can. */
  POLL,
  /** All lanes of its wave, and then the other waves. */
  BARRIER,
  /** The lanes of its warp that are behind it, which an operation without a mask counts on. */
  LOCKSTEP,
  /** The lanes of its mask, as do the next two. */
  WARP_SYNC,
  SHUFFLE,
  BALLOT;

  /** Null for an instruction that needs no other lane, and for calls. */
  static @Nullable Wait of(Instruction it) {
    if (!it.is(Op.INTRINSIC) || !it.isConvergent()) return null;
    return switch (it.intrinsic()) {
      case MASKED_WAVE_BARRIER -> WARP_SYNC;
      case MASKED_BPERMUTE -> SHUFFLE;
      case MASKED_BALLOT -> BALLOT;
      case AMDGCN_S_BARRIER -> BARRIER;
      // These two only ask which lanes are there, and are right for any.
      case AMDGCN_READFIRSTLANE -> NOTHING;
      case AMDGCN_BALLOT -> it.operand(0) instanceof Constant ? NOTHING : LOCKSTEP;
      default -> LOCKSTEP;
    };
  }

  boolean hasMask() {
    return compareTo(WARP_SYNC) >= 0;
  }

  /** Whether the scheduler does the operation, for the lanes of all places at once. */
  boolean isServed() {
    return this == BARRIER || hasMask();
  }

  Constant code() {
    return Constant.i32(ordinal());
  }
}
