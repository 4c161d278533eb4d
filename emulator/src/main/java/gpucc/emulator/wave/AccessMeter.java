package gpucc.emulator.wave;

/** Learns where a wave's lanes are about to access memory. */
public interface AccessMeter {
  /** With {@code mayHit}, the first cache may serve the access, and keeps what it fetches. */
  void global(long[] addresses, long lanes, int bytes, boolean mayHit);

  void lds(long[] addresses, long lanes, int bytes, AccessKind kind);
}
