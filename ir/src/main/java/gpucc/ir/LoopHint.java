package gpucc.ir;

/**
 * A request from {@code #pragma unroll}, set as the detail of the branch that jumps back to the
 * loop's first block.
 *
 * @param unrollCount the number of copies of the body, or 0 for as many as the loop has iterations
 */
public record LoopHint(int unrollCount) implements Detail {
  public static final LoopHint UNROLL = new LoopHint(0);
  public static final LoopHint NO_UNROLL = new LoopHint(1);
}
