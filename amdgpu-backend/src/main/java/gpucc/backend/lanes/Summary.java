package gpucc.backend.lanes;

/**
 * What a call of a function means to other lanes.
 *
 * @param traits what the function holds, its callees included
 * @param needs the {@link Events} that it may wait for
 * @param offers those that it can reach from its entry before any barrier
 * @param leaks those that some lanes may wait for while others have returned
 */
record Summary(int traits, long needs, long offers, long leaks) {
  /** A masked operation. */
  static final int MASKS = 1;

  static final int BARRIERS = 2;

  /** A loop that polls. */
  static final int POLLS = 4;

  /** The end of a thread. */
  static final int EXITS = 8;

  /** A cross-lane operation without a mask. */
  static final int LOCKSTEP = 16;

  /** A question of which lanes are active. */
  static final int ROLL_CALLS = 32;

  /** An atomic or volatile read whose result is used. */
  static final int READS = 64;

  /** A fence that makes other threads' plain writes visible. */
  static final int FENCES = 128;

  /** Running it in lockstep may be wrong, even if all lanes call it together. */
  static final int HAZARDS = 256;

  static final Summary NONE = new Summary(0, 0, 0, 0);

  boolean has(int anyOf) {
    return (traits & anyOf) != 0;
  }

  /** Whether a lane may have to stop inside it. */
  boolean yields() {
    return has(MASKS | BARRIERS | POLLS | EXITS);
  }

  boolean needsNoLanes() {
    return !yields() && !has(LOCKSTEP | ROLL_CALLS);
  }

  Summary or(Summary other) {
    return new Summary(
        traits | other.traits, needs | other.needs, offers | other.offers, leaks | other.leaks);
  }
}
