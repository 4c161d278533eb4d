package gpucc.backend.lanes;

import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Value;

/**
 * Sets of things that one lane does and another may wait for, as the bits of a {@code long}. A
 * place <em>needs</em> the events that it waits for, and <em>offers</em> those that it makes.
 */
final class Events {
  /** Arriving at a barrier. */
  static final long BARRIER = 1;

  /** A write that may end another thread's polling. */
  static final long SIGNAL = 2;

  /** Leaving the function, after which the caller's events may follow. */
  static final long RETURN = 4;

  /** Ending the thread inside a call. */
  static final long EXIT = 8;

  /**
   * Arriving at a masked operation. Each kind has a bit for each of some classes of masks, so that
   * most operations with different constant masks are seen not to meet.
   */
  static final long MEETINGS = -1L << 16;

  private static final int CLASSES = 16;

  private Events() {}

  /** What arriving at an instruction with a served {@link Wait} means. */
  static long arrival(Instruction it, Wait wait) {
    Value mask = it.laneMask();
    if (mask == null) return BARRIER;
    long classes = mask instanceof Constant.Int known ? 1L << classOf(known) : (1L << CLASSES) - 1;
    return classes << (CLASSES * (1 + wait.ordinal() - Wait.WARP_SYNC.ordinal()));
  }

  /** The full mask has a class to itself. Only the low half counts, since a warp may be that. */
  private static int classOf(Constant.Int mask) {
    int lanes = (int) mask.value();
    return lanes == -1 ? 0 : 1 + ((lanes * 0x9e3779b1) >>> 16) % (CLASSES - 1);
  }
}
