package gpucc.isa;

/**
 * Which lanes give an MFMA its factors. With a sparse A the first two pick a set of indices
 * instead. With doubles, the bits of the last negate A, B and C.
 *
 * @param cbsz one block of A serves {@code 1 << cbsz} blocks
 * @param abid which of those it is
 * @param blgp the pattern by which B's lanes are permuted
 */
public record Broadcast(int cbsz, int abid, int blgp) {
  public static final Broadcast NONE = new Broadcast(0, 0, 0);
}
